//! One process's place in a cluster, and the searches that it can join.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use search::{
    Budget, Guarantee, Halt, Layers, Limits, Observer, Solution, SolutionOf, StateSpace, Tally,
    Usage,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::connect::connect;
use crate::handshake::{Handshake, MAX_NAME};
use crate::owner::fingerprints;
use crate::run::Share;
use crate::searches::{census, refuse_nan, shortest_path};
use crate::workers::Workers;
use crate::{Error, Hosts, Key, Run};

const MAX_THREADS: usize = 256;

/// One process of several that search together. Each search connects them anew.
///
/// All must make the same call on the same space, with the same hosts, [key](Self::with_key),
/// [name](Self::with_name) and number of threads. They then get the same answer. Each process stores
/// its share of every state met.
///
/// # Limits
///
/// The limit on expansions is for the whole cluster, and that on memory for this process, whose
/// threads have equal parts of it. Moves on their way between workers count toward it. When one
/// process reaches a limit or is cancelled, all stop. An observer sees only progress.
///
/// # Failures
///
/// | A peer | The error | When |
/// |---|---|---|
/// | never comes | [`Error::Absent`] | after the [patience](Self::with_patience) |
/// | has another key | [`Error::Absent`] | after the patience |
/// | has another name, start or setting | [`Error::Mismatch`] | at once for the higher rank; the lower one waits out its patience for a peer that fits |
/// | has other moves or goals | [`Error::Mismatch`] or [`Error::Peer`] | when that [shows](Self::with_name) |
/// | dies, or what it sent was changed | [`Error::Lost`] | at the end of the round, and two seconds at most |
/// | hangs, or is cut off | [`Error::Silent`] | after the patience, and two seconds |
/// | has a faulty model, or panics | [`Error::Peer`] | as if it had died |
///
/// A panic in this process's model reaches the caller.
///
/// ```no_run
/// use cluster::Cluster;
/// use domains::pancake::Pancakes;
/// use search::Limits;
///
/// let hosts = std::fs::read_to_string("hosts.txt")?.parse()?;
/// let rank = std::env::args().nth(1).ok_or("give the rank")?.parse()?;
/// let cluster = Cluster::new(hosts, rank)?.with_threads(8).with_name("12 pancakes");
///
/// let show = |distance, count| println!("{count} at distance {distance}");
/// let run = cluster.count(&Pancakes::<u64>::solved(12)?, &Limits::none(), None, show)?;
/// println!("{} states are held here", run.states_held());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cluster {
    pub(crate) hosts: Hosts,
    pub(crate) rank: usize,
    pub(crate) threads: usize,
    pub(crate) name: String,
    pub(crate) patience: Duration,
    pub(crate) key: Option<Key>,
    pub(crate) notes: Notes,
}

#[derive(Clone)]
pub(crate) struct Notes(pub(crate) Arc<dyn Fn(&str) + Send + Sync>);

impl fmt::Debug for Notes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Notes").finish_non_exhaustive()
    }
}

impl Cluster {
    /// The process at place `rank` of `hosts`, from zero, with one thread. It needs a
    /// [name](Self::with_name) before it can search.
    ///
    /// # Errors
    ///
    /// [`Error::Setting`] if `hosts` has no such place.
    pub fn new(hosts: Hosts, rank: usize) -> Result<Self, Error> {
        let last = hosts.addresses().len() - 1;
        if rank > last {
            return Err(Error::Setting(format!(
                "the hosts have ranks 0 to {last}, but not {rank}"
            )));
        }
        Ok(Self {
            hosts,
            rank,
            threads: 1,
            name: String::new(),
            patience: Duration::from_secs(60),
            key: None,
            notes: Notes(Arc::new(|_| {})),
        })
    }

    /// Runs this many workers in each process, from 1 to 256.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Names the puzzle, in up to 1000 bytes, so that a peer with another is refused. A search
    /// without a name fails.
    ///
    /// Processes also compare their starts, the moves of some states of each layer, and their goal
    /// tests: on the goal that is found or, if there is none, on every state. Spaces may still
    /// differ elsewhere, so put every parameter of the puzzle in its name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Uses `key`, instead of the one in [`Key::default_file`].
    #[must_use]
    pub fn with_key(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Calls `note` with a line that says why a connection was dropped while the process waited for
    /// its peers. It tells each once, and 32 at most.
    #[must_use]
    pub fn with_notes(self, note: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { notes: Notes(Arc::new(note)), ..self }
    }

    /// Waits this long, instead of a minute, for a peer to come or to answer. It must outlast a few
    /// dozen expansions, and the doubling of a worker's hash table.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Counts the states at each number of moves from the starts, as [`search::Census`] does, but
    /// for any space. It calls `report(distance, count)` as each layer ends, so those are known
    /// even if it then fails. If it stops, the outcome's `best` has the finished layers.
    ///
    /// The counts do not depend on the number of workers. The choice of farthest states may.
    ///
    /// # Errors
    ///
    /// A [failure](Self#failures) of a peer, a bad setting, an address that cannot be used, or
    /// states that do not survive serde.
    pub fn count<S>(
        &self,
        space: &S,
        limits: &Limits,
        observer: Option<&mut dyn Observer<S>>,
        report: impl FnMut(usize, u64),
    ) -> Result<Run<Layers<S::State>, S::Cost>, Error>
    where
        S: StateSpace<State: Serialize + DeserializeOwned> + Sync,
    {
        let mut ending = Ending::default();
        let outcome = Tally::run(space, limits, observer, report, |budget, tally| {
            ending.watch(|share| {
                self.join("a census", space, limits, budget)?.run(
                    share,
                    |peers| census(space, peers, Some((budget, tally))),
                    |peers| census(space, peers, None),
                )
            })
        });
        ending.with(outcome)
    }

    /// Searches breadth first for a path of the [fewest moves](Guarantee::FewestMoves(search::Condition::Always)), which every
    /// process gets. Among equally short paths, the choice depends on the number of workers.
    ///
    /// # Errors
    ///
    /// As [`count`](Self::count), or [`Error::Search`] for a NaN cost, a path whose cost overflows,
    /// or one that cannot be replayed.
    pub fn solve<S>(
        &self,
        space: &S,
        limits: &Limits,
        observer: Option<&mut dyn Observer<S>>,
    ) -> Result<Run<SolutionOf<S>, S::Cost>, Error>
    where
        S: StateSpace<State: Serialize + DeserializeOwned> + Sync,
    {
        space.suspect_cost().map_or(Ok(()), |(state, cost)| refuse_nan(&state, cost))?;
        let mut ending = Ending::default();
        let outcome = Budget::run(space, limits, observer, |budget| {
            let states = ending.watch(|share| {
                self.join("a shortest path", space, limits, budget)?.run(
                    share,
                    |peers| shortest_path(space, peers, Some(budget)),
                    |peers| shortest_path(space, peers, None).map(drop),
                )
            })?;
            let replay = |states: Vec<_>| {
                Solution::replay(space, &states, Guarantee::FewestMoves(search::Condition::Always))
            };
            Ok(states.map(replay).transpose()?)
        });
        ending.with(outcome)
    }

    fn join<'a, S: StateSpace>(
        &'a self,
        search: &str,
        space: &S,
        limits: &'a Limits,
        budget: &mut Budget<'_, S>,
    ) -> Result<Workers<'a>, Error> {
        let threads = self.threads;
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(Error::Setting(format!(
                "a process runs from 1 thread to the limit of {MAX_THREADS}, not {threads}"
            )));
        }
        if self.name.trim().is_empty() {
            return Err(Error::Setting(
                "a cluster needs the puzzle's name and parameters: call `with_name`".into(),
            ));
        }
        if self.name.len() > MAX_NAME {
            return Err(Error::Setting(format!("the name is past the limit of {MAX_NAME} bytes")));
        }
        let handshake = Handshake::new(self, search, fingerprints(space));
        Workers::new(
            self,
            limits,
            connect(self, &handshake, || Ok(budget.check(Usage::default())?))?,
        )
    }
}

/// Carries round a budget what it has no room for: this process's share, and the cluster's errors.
#[derive(Default)]
struct Ending {
    share: Share,
    failure: Option<Error>,
}

impl Ending {
    fn watch<R>(&mut self, search: impl FnOnce(&mut Share) -> Result<R, Error>) -> Result<R, Halt> {
        search(&mut self.share).map_err(|error| match error {
            Error::Search(error) => error.into(),
            failure => search::Error::Setting(self.failure.insert(failure).to_string()).into(),
        })
    }

    fn with<R, C>(
        self,
        outcome: Result<search::Outcome<R, C>, search::Error>,
    ) -> Result<Run<R, C>, Error> {
        let outcome = outcome.map_err(|error| self.failure.unwrap_or(error.into()))?;
        Ok(Run { outcome, share: self.share })
    }
}
