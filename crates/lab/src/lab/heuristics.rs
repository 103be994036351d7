//! The heuristics of a puzzle, and the engines that follow them.

use search::{Heuristic, Limits, Reversible, Scalar, StateSpace};

use super::Lab;
use crate::catalog::{Prepare, Rows, Tables, lazily};

struct Closure<F>(F);

impl<S: StateSpace, F: Fn(&S, &S::State) -> S::Cost> Heuristic<S> for Closure<F> {
    #[inline]
    fn estimate(&self, space: &S, state: &S::State) -> Option<S::Cost> {
        Some(self.0(space, state))
    }
}

/// # Heuristics
///
/// A heuristic appears in `--heuristic` under its name, and `--check` checks it. The first one adds
/// `astar`, `weighted-astar`, `anytime-astar`, `ees`, `greedy`, `beam`, `complete-beam`, `idastar`
/// and `branch-and-bound`.
/// Where a cost is no single number, use [`bound`](Self::bound).
impl<'a, S: StateSpace<Cost: Scalar> + 'a, K: Tables<S>, const E: u64> Lab<'a, S, K, E> {
    /// Adds a heuristic that serves every instance.
    pub fn heuristic(self, name: &str, heuristic: impl Heuristic<S> + 'a) -> Self {
        self.with_heuristic(name, Rows::<S, K, E>::copying(heuristic).for_all())
    }

    /// As [`heuristic`](Self::heuristic), for a function of the space and a state.
    pub fn estimate(self, name: &str, estimate: impl Fn(&S, &S::State) -> S::Cost + 'a) -> Self {
        self.heuristic(name, Closure(estimate))
    }

    /// Adds a heuristic that takes work to build, such as a pattern database.
    ///
    /// `build` is called when an engine first needs it, and again whenever `key` differs from that
    /// of the instance before. So let `key` give all that the heuristic depends on. `build` should
    /// keep to the limits that it is given, return [`search::Error::Stopped`] if it reaches one,
    /// and call [`progress`](crate::progress).
    ///
    /// ```
    /// use search::{Limits, estimate, space};
    ///
    /// let line = |from| space(from, |&n: &usize| [((), n + 1, 1)], |&n| n == 99);
    /// let lab = lab::Lab::new().lazy_heuristic("table", |_| (), |line, _: &Limits| {
    ///     let table: Vec<u32> = (0..100).rev().collect();
    ///     Ok(estimate(line, move |&n| table[n]))
    /// });
    /// let (_, text) = lab.capture("--no-paths", [("far", line(0)), ("near", line(90))])?;
    /// assert!(text.starts_with("far: cost 99"));
    /// # Ok::<(), lab::Error>(())
    /// ```
    pub fn lazy_heuristic<Key: PartialEq + 'a, H: Heuristic<S> + 'a>(
        self,
        name: &str,
        key: impl Fn(&S) -> Key + 'a,
        build: impl Fn(&S, &Limits) -> Result<H, search::Error> + 'a,
    ) -> Self {
        let prepare = lazily(key, move |space, resources| {
            build(space, &resources.limits).map(Rows::<S, K, E>::copying)
        });
        self.with_heuristic(name, prepare)
    }

    /// Adds `bae` and `nbs`, which also need an estimate of the cost from the start to a state. `make` gives
    /// that for each instance. It is paired with the heuristic `name`, and the first one added is
    /// also paired with those that have none of their own.
    pub fn heuristic_from_start<H: Heuristic<S> + 'a>(
        mut self,
        name: &str,
        make: impl Fn(&S) -> H + 'a,
    ) -> Self
    where
        S: Reversible,
    {
        self.puzzle.catalog.backward.add(name, Box::new(move |space| Box::new(make(space))));
        Rows::<S, K, E>::informed_both_ways(&mut self.puzzle.catalog);
        self
    }

    /// Adds a heuristic, and the engines that follow one.
    pub(super) fn with_heuristic(self, name: &str, prepare: Prepare<'a, S>) -> Self {
        let mut lab = self.with_bound(name, prepare);
        Rows::<S, K, E>::weighted(&mut lab.puzzle.catalog);
        lab
    }
}

/// # Heuristics for any cost
impl<'a, S: StateSpace + 'a, K: Tables<S>, const E: u64> Lab<'a, S, K, E> {
    /// As [`heuristic`](Self::heuristic), for a cost that is no single number, such as a tuple or a
    /// [`Peak`](search::Peak). It adds no weighted engine.
    /// For a [`Gain`](search::Gain), give an optimistic bound on what can still be gained.
    ///
    /// ```
    /// use search::{Gain, estimate, space};
    ///
    /// let picks = space(0, |&n: &u32| [("low", n + 1, Gain(1)), ("high", n + 1, Gain(5))], |&n| n == 3);
    /// let lab = lab::Lab::new().bound("best-case", estimate(&picks, |n| Gain(5 * (3 - n))));
    /// let (_, text) = lab.capture("", [("picks", picks)])?;
    /// assert!(text.starts_with("value 15, optimal"));
    /// # Ok::<(), lab::Error>(())
    /// ```
    pub fn bound(self, name: &str, bound: impl Heuristic<S> + 'a) -> Self {
        self.with_bound(name, Rows::<S, K, E>::copying(bound).for_all())
    }

    /// Lets `--closest` go by `distance` instead of the heuristic. It adds no engine, and need not be
    /// a bound.
    pub fn closest_by(mut self, distance: impl Fn(&S, &S::State) -> S::Cost + 'a) -> Self {
        self.puzzle.distance = Some(Box::new(Closure(distance)));
        self
    }

    /// Without `--heuristic`, uses this one instead of the first.
    pub fn default_heuristic(mut self, name: &str) -> Self {
        self.puzzle.catalog.menu.default_heuristic = Some(name.into());
        self
    }

    /// Adds a heuristic, and the engines that follow one whatever the cost.
    pub(super) fn with_bound(mut self, name: &str, prepare: Prepare<'a, S>) -> Self {
        self.puzzle.catalog.add_heuristic(name, prepare);
        Rows::<S, K, E>::informed(&mut self.puzzle.catalog);
        self
    }
}

/// # Heuristics for several threads
///
/// These also add `parallel-beam`, whose parameter is its number of threads.
///
/// ```
/// let line = search::space(0, |&n: &u32| [((), n + 1, 1)], |&n| n == 9);
/// let lab = lab::Lab::new().parallel_heuristic("distance", search::estimate(&line, |n| 9 - n));
/// let (_, text) = lab.capture("--engine parallel-beam:2", [("line", line)])?;
/// assert!(text.starts_with("cost 9, optimal"));
/// # Ok::<(), lab::Error>(())
/// ```
impl<'a, S, K: Tables<S>, const E: u64> Lab<'a, S, K, E>
where
    S: StateSpace<State: Send + Sync, Action: Send, Cost: Send + Sync> + Sync + 'a,
{
    /// As [`heuristic`](Self::heuristic), for one that threads can share.
    pub fn parallel_heuristic(
        self,
        name: &str,
        heuristic: impl Heuristic<S> + Send + Sync + 'a,
    ) -> Self
    where
        S::Cost: Scalar,
    {
        let mut lab = self.parallel_bound(name, heuristic);
        Rows::<S, K, E>::weighted(&mut lab.puzzle.catalog);
        lab
    }

    /// As [`bound`](Self::bound), for one that threads can share.
    pub fn parallel_bound(self, name: &str, bound: impl Heuristic<S> + Send + Sync + 'a) -> Self {
        let mut lab = self.with_bound(name, Rows::<S, K, E>::shared(bound).for_all());
        Rows::<S, K, E>::informed_on_threads(&mut lab.puzzle.catalog);
        lab
    }
}
