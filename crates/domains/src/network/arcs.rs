//! Collecting the arcs of a file, and fitting their weights into whole units.

use input::{Decimal, Error, ErrorKind};
use petgraph::graph::NodeIndex;

use super::graph::{Graph, MAX_ARCS, MAX_NODES, Network};
use crate::rounding;
use crate::text::check_count;

/// More places would leave no room for the weight 1.
const MAX_PLACES: u32 = 18;

/// Weights are never rounded to fewer places than this unasked.
const FEWEST_PLACES: u32 = 4;

/// The longest path in units. Some engines add up several.
const ROOM: f64 = 2e18;

#[derive(Default)]
pub(super) struct Arcs {
    network: Network,
    /// The decimal places that each arc's weight counts in so far. It is empty if all are whole.
    places: Vec<u8>,
    /// The most places that a weight was written with.
    written: u32,
    /// The places that the user wants weights rounded to.
    wanted: Option<u32>,
    rows: u32,
}

impl Arcs {
    pub(super) fn new(wanted: Option<u32>) -> Self {
        Self { wanted, ..Self::default() }
    }

    /// For a file that numbers its `nodes`, and has room for that many `arcs`.
    pub(super) fn numbered(nodes: usize, arcs: usize, wanted: Option<u32>) -> Result<Self, Error> {
        let graph = Graph::with_capacity(nodes, arcs);
        let network = Network { graph, says_direction: true, ..Network::default() };
        let mut all = Self { network, ..Self::new(wanted) };
        all.grow(nodes).map(|()| all)
    }

    pub(super) fn check_nodes(nodes: usize) -> Result<(), Error> {
        check_count("the number of nodes", nodes.max(1), MAX_NODES).map(drop)
    }

    /// Adds nodes until there are that many.
    pub(super) fn grow(&mut self, nodes: usize) -> Result<(), Error> {
        Self::check_nodes(nodes)?;
        for _ in self.network.graph.node_count()..nodes {
            self.network.graph.add_node(());
        }
        Ok(())
    }

    /// How many rows there were.
    pub(super) fn rows(&self) -> usize {
        self.rows as usize
    }

    /// Adds a row's edge, with its weight forward and backward where it can be taken that way.
    #[inline]
    pub(super) fn add_row(
        &mut self,
        [tail, head]: [usize; 2],
        [forward, backward]: [Option<Decimal>; 2],
    ) -> Result<(), Error> {
        if let Some(weight) = forward {
            self.add_arc([tail, head], weight, backward == forward)?;
        }
        if let Some(weight) = backward.filter(|_| backward != forward) {
            self.add_arc([head, tail], weight, false)?;
        }
        self.rows += 1;
        Ok(())
    }

    #[inline]
    fn add_arc(&mut self, ends: [usize; 2], weight: Decimal, two_way: bool) -> Result<(), Error> {
        let (network, [tail, head]) = (&mut self.network, ends.map(NodeIndex::new));
        let at = network.graph.edge_count();
        if at == MAX_ARCS {
            return Err(Error::limit("the number of arcs", at + 1, MAX_ARCS));
        }
        let written = weight.places().min(self.wanted.unwrap_or(u32::MAX));
        let fitted = |places| Some((places, i64::try_from(weight.rounded(places)?).ok()?));
        let Some((places, units)) = (0..written.min(MAX_PLACES) + 1).rev().find_map(fitted) else {
            let limit = if weight.is_negative() { i64::MIN } else { i64::MAX };
            return Err(Error::limit("the weight", weight, limit));
        };
        self.written = self.written.max(written);
        network.graph.add_edge(tail, head, units);
        record(&mut self.places, at, places as u8, |_| 0);
        record(&mut network.two_way, at, two_way, |_| false);
        record(&mut network.rows, at, self.rows, |arc| arc as u32);
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Network, Error> {
        if self.written > 0 {
            self.scale()?;
        }
        let mut network = self.network;
        let negative = network.graph.raw_edges().iter().find(|arc| arc.weight < 0);
        network.negative = negative.map(|arc| (arc.source(), arc.weight));
        let is_undirected = !network.two_way.is_empty() && !network.two_way.contains(&false);
        Ok(if is_undirected { network.undirected() } else { network })
    }

    /// Counts all weights in as many places as leave room for any path.
    fn scale(&mut self) -> Result<(), Error> {
        let graph = &mut self.network.graph;
        let size =
            |(&units, &places): (&i64, &u8)| (units as f64).abs() / 10_f64.powi(places.into());
        let sizes = graph.edge_weights().zip(&self.places).map(size);
        let (sum, most) = sizes.fold((0.0, 0.0), |(sum, most), size| (sum + size, size.max(most)));
        let longest = (most * graph.node_count() as f64).min(sum);
        let fits = |places| places <= MAX_PLACES && longest * 10_f64.powi(places as i32) <= ROOM;
        let places = rounding::most_places(self.written, fits);
        if places < self.written.min(FEWEST_PLACES) {
            let cause = format!(
                "with {} decimal places, a path's cost may pass the limit of 18 digits",
                self.written
            );
            return Err(Error::new(ErrorKind::Limit, cause));
        }
        for (units, &own) in graph.edge_weights_mut().zip(&self.places) {
            *units = Decimal::new(*units, own.into()).rounded(places).unwrap_or(0) as i64;
        }
        self.network.decimals = places;
        self.network.notes.extend(rounding::note("weights", self.written, places));
        Ok(())
    }
}

/// Sets the last entry of a list that stays empty while every entry is the `usual` one.
#[inline]
fn record<T: PartialEq>(list: &mut Vec<T>, at: usize, value: T, usual: impl Fn(usize) -> T) {
    if !list.is_empty() || value != usual(at) {
        list.extend((list.len()..at).map(usual));
        list.push(value);
    }
}
