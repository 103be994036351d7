//! The k best paths.

mod explored;
mod graph;
mod ranking;
mod views;

use std::iter::FusedIterator;

use self::explored::Explored;
use self::ranking::{Progress, Ranking, block_bytes};
use crate::model::{
    Cost, Error, Failure, Halt, Heuristic, StateSpace, beats, refuse_passing, sum_exceeds,
};
use crate::run::{
    Budget, Condition, Guarantee, Limits, NO_LIMITS, Observer, Outcome, SolutionOf, least_of,
};
use crate::storage::{Usage, grow};

/// The paths that repeat no state, cheapest first, if no cost is negative and the heuristic never
/// overestimates. Pass [`Zero`](crate::Zero) for none.
///
/// It is a lazy iterator, which explores little more than A* would need for the last path taken, and
/// expands no state twice. Parallel moves make different paths. The list ends after an error.
///
/// ```
/// use search::{KBest, Zero, space};
///
/// let line = space(0, |&n: &u32| (n < 3).then_some([("step", n + 1, 2), ("leap", n + 2, 3)]).into_iter().flatten(), |&n| n == 3);
/// let paths = KBest::new(&line, Zero).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(paths.iter().map(|path| path.cost()).collect::<Vec<_>>(), [5, 5, 6]);
/// # Ok::<(), search::Error>(())
/// ```
pub struct KBest<'a, S: StateSpace, H> {
    heuristic: H,
    list: List<'a, S>,
}

/// All but the heuristic, so that it is compiled once for a space.
struct List<'a, S: StateSpace> {
    explored: Explored<'a, S>,
    ranking: Ranking<S::Cost>,
    cap: Option<S::Cost>,
    /// The cost of the first path.
    least: Option<S::Cost>,
    /// The terms of the least sum that overflowed.
    lost: Option<[S::Cost; 2]>,
    has_started: bool,
    failure: Option<Halt>,
}

impl<'a, S: StateSpace, H: Heuristic<S>> KBest<'a, S, H> {
    /// The paths of `space`. Nothing is searched until one is asked for.
    pub fn new(space: &'a S, heuristic: H) -> Self {
        let (explored, ranking) = (Explored::new(space), Ranking::new());
        let (cap, least, lost, has_started, failure) = Default::default();
        Self { heuristic, list: List { explored, ranking, cap, least, lost, has_started, failure } }
    }

    /// Ends the list before the first path that costs more than `cap`, in an infinite space too.
    #[must_use]
    pub fn with_max_cost(mut self, cap: S::Cost) -> Self {
        self.list.cap = Some(cap);
        self
    }

    /// The next `count` paths, or as many as there are, under `limits` and in sight of `observer`.
    ///
    /// With no further path the outcome is unsolvable, or stopped by the cap. One that a limit has
    /// stopped has the paths so far as its [`best`](Outcome::best), and a bound on the others. The
    /// next call goes on from there.
    ///
    /// # Errors
    ///
    /// As [`Engine::solve`](crate::Engine::solve).
    pub fn take_with(
        &mut self,
        count: usize,
        limits: &Limits,
        observer: Option<&mut dyn Observer<S>>,
    ) -> Result<Outcome<Vec<SolutionOf<S>>, S::Cost>, Error> {
        self.list.take(&self.heuristic, count, Budget::new(limits, observer))
    }
}

impl<S: StateSpace> List<'_, S> {
    #[inline(never)]
    fn take(
        &mut self,
        heuristic: &dyn Heuristic<S>,
        count: usize,
        mut budget: Budget<'_, S>,
    ) -> Result<Outcome<Vec<SolutionOf<S>>, S::Cost>, Error> {
        let (mut paths, mut bytes, mut result) = (Vec::new(), 0, Ok(Some(())));
        while paths.len() < count && result == Ok(Some(())) {
            result = self.next(heuristic, &mut budget, bytes).and_then(|path| {
                let Some(path) = path else { return Ok(None) };
                bytes += self.bytes_of(&path);
                grow::push(&mut paths, path).map(Some)
            });
        }
        budget.record(self.explored.usage() + self.ranking.usage() + Usage::new(0, bytes));
        // Rounding can put two paths that all but tie in the wrong order. So few are out of place
        // that insertion will do, which spares compiling the standard sort for each space.
        for end in 1..paths.len() {
            for at in (0..end).rev() {
                if paths[at].cost <= paths[at + 1].cost {
                    break;
                }
                paths.swap(at, at + 1);
            }
        }
        let has_paths = !paths.is_empty();
        let outcome = budget
            .finish(self.explored.space, result.map(|ended| ended.or(has_paths.then_some(()))))?;
        let Outcome { status, answer, lower_bound, stats } = outcome;
        let answer = (has_paths || answer.is_some()).then_some(paths);
        Ok(Outcome { status, answer, lower_bound, stats })
    }

    /// What `path` takes in a list, with its share of the room to sort that.
    fn bytes_of(&self, path: &SolutionOf<S>) -> usize {
        let heap: usize =
            path.states.iter().map(|state| self.explored.space.heap_bytes(state)).sum();
        let own = size_of_val(path) + if S::Cost::ROUNDS { size_of_val(path) / 2 } else { 0 };
        own + block_bytes(size_of_val(path.states()))
            + block_bytes(size_of_val(path.actions()))
            + heap
    }

    /// The next path. Only a limit leaves the list fit to go on.
    fn next(
        &mut self,
        heuristic: &dyn Heuristic<S>,
        budget: &mut Budget<'_, S>,
        bytes: usize,
    ) -> Result<Option<SolutionOf<S>>, Halt> {
        self.failure.clone().map_or(Ok(()), Err)?;
        let result =
            self.advance(heuristic, budget, bytes).map_err(|halt| self.explored.translate(halt));
        let result = Failure::of(self.explored.space).and(result);
        self.failure = result.as_ref().err().filter(|halt| !halt.is_pause()).cloned();
        result
    }

    #[inline(never)]
    fn advance(
        &mut self,
        heuristic: &dyn Heuristic<S>,
        budget: &mut Budget<'_, S>,
        bytes: usize,
    ) -> Result<Option<SolutionOf<S>>, Halt> {
        let Self { explored, ranking, .. } = self;
        self.cap.map_or(Ok(()), |cap| budget.set_cap(cap))?;
        refuse_passing(explored.space, "a list of the best paths")?;
        if !std::mem::replace(&mut self.has_started, true) {
            explored.start(heuristic)?;
            ranking.start(&explored.graph)?;
        }
        loop {
            if let Some(terms) = self.lost {
                budget.overflows().add(None, terms, terms);
            }
            let Some(bound) = ranking.bound().filter(|&bound| !budget.is_over_cap(bound)) else {
                let is_lost = self
                    .lost
                    .is_some_and(|lost| self.cap.is_none_or(|cap| !sum_exceeds(lost, cap)));
                return if is_lost { Err(Error::Overflow.into()) } else { Ok(None) };
            };
            budget.prove(bound);
            let held = ranking.usage() + Usage::new(0, bytes);
            budget.check(explored.usage() + held)?;
            let optimal = Guarantee::Optimal(Condition::Admissible);
            if ranking.has_next() {
                budget.confirm(bound, optimal)?;
            }
            match ranking.step(&explored.graph, &budget.remaining())? {
                Progress::Refined => {}
                Progress::Unexplored(vertex) => explored.extend(heuristic, vertex, budget, held)?,
                Progress::Overflowed(terms) => self.lost = least_of(self.lost, terms),
                Progress::Listed => {
                    let is_dearer = beats(*self.least.get_or_insert(bound), bound);
                    let guarantee = if is_dearer { Guarantee::None } else { optimal };
                    return explored.solution(ranking.last(), guarantee).map(Some);
                }
            }
        }
    }
}

impl<S: StateSpace, H: Heuristic<S>> Iterator for KBest<'_, S, H> {
    type Item = Result<SolutionOf<S>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.list.failure.is_some() {
            return None;
        }
        let mut budget = Budget::new(&NO_LIMITS, None);
        self.list.next(&self.heuristic, &mut budget, 0).map_err(Error::from).transpose()
    }
}

impl<S: StateSpace, H: Heuristic<S>> FusedIterator for KBest<'_, S, H> {}

debug_fields!([S: StateSpace, H] KBest<'_, S, H>);
