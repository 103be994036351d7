//! The times of an instance, as whole numbers.

use input::{Decimal, Error};

use crate::rounding;
use crate::text::check_count;

/// The most nodes, the depot among them.
pub const MAX_NODES: usize = 256;

/// The greatest time, in units of an instance's last decimal place. No sum of a tour overflows.
pub const MAX_TIME: u64 = (1 << 55) - 1;

/// A number of a file, and its line.
pub(super) type Written = (Decimal, usize);

/// The travel times and the windows that a [`Tsptw`](super::Tsptw) is made of.
///
/// It parses from the number of nodes, the matrix of travel times, and each node's earliest and
/// latest time; or from Solomon's columns of coordinates, windows and times of service. Decimals are
/// exact if they fit [`MAX_TIME`] in units of their last place. If not, they are rounded, and one of
/// the [`notes`](Self::notes) says so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Times {
    /// Row by row.
    pub(super) travel: Vec<u64>,
    pub(super) windows: Vec<(u64, u64)>,
    /// How long a tour stays at each node once its window is open.
    pub(super) services: Vec<u64>,
    pub(super) places: u32,
    pub(super) notes: Vec<String>,
}

impl Times {
    /// An earliest and a latest time for each node, and `travel(from, to)` between two of them,
    /// numbered from 0. A detour may be quicker than the direct way.
    ///
    /// # Errors
    ///
    /// Unless there are from 1 to [`MAX_NODES`] nodes, and no time is above [`MAX_TIME`].
    pub fn new(
        windows: &[(u64, u64)],
        mut travel: impl FnMut(usize, usize) -> u64,
    ) -> Result<Self, Error> {
        let nodes = check_count("the number of nodes", windows.len(), MAX_NODES)?;
        let travel = Vec::from_iter((0..nodes * nodes).map(|at| travel(at / nodes, at % nodes)));
        let ends = windows.iter().map(|&(earliest, latest)| earliest.max(latest));
        if let Some(time) = ends.chain(travel.iter().copied()).find(|&time| time > MAX_TIME) {
            return Err(Error::limit("a time", time, MAX_TIME));
        }
        let (services, notes) = (vec![0; nodes], Vec::new());
        Ok(Self { travel, windows: windows.into(), services, places: 0, notes })
    }

    /// `windows` has each node's earliest and latest time in turn.
    pub(super) fn rounded(
        travel: &[Written],
        windows: &[Written],
        services: &[Written],
    ) -> Result<Self, Error> {
        let all = || travel.iter().chain(windows).chain(services);
        let too_large = |places| all().find(|(time, _)| rounding::units(*time, places) > MAX_TIME);
        if let Some(&(time, line)) = too_large(0) {
            return Err(Error::limit("a time", time, MAX_TIME).at(line));
        }
        let written = rounding::written(all().map(|&(time, _)| time));
        let places = rounding::most_places(written, |places| too_large(places).is_none());
        let units = |&(time, _): &Written| rounding::units(time, places);
        let ends = Vec::from_iter(windows.chunks(2).map(|ends| (units(&ends[0]), units(&ends[1]))));
        if let Some(node) = ends.iter().position(|(earliest, latest)| latest < earliest) {
            let cause = format!("the window of node {node} closes before it opens");
            return Err(Error::invalid(cause).at(windows[2 * node].1));
        }
        let [travel, services] = [travel, services].map(|times| times.iter().map(units).collect());
        let notes = Vec::from_iter(rounding::note("times", written, places));
        Ok(Self { travel, windows: ends, services, places, notes })
    }

    /// The number of nodes, the depot among them.
    pub fn nodes(&self) -> usize {
        self.windows.len()
    }

    /// Sentences for the user, on whatever in the file may not have been meant as it was read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}
