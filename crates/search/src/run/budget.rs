//! The one place where limits are checked and work is counted.

use std::time::Duration;

use web_time::Instant;

use crate::model::{Direction, Error, Forward, Halt, StateSpace, StopReason, refuse_nan};
use crate::run::{
    Expansion, Findings, Limits, NO_LIMITS, Observer, Outcome, Settings, SolutionOf, Stats,
};
use crate::storage::Usage;

/// Expansions and generations between two looks at the clock, the flag and the memory. Counting
/// work instead of time makes a stop for memory repeatable.
const CHECK_INTERVAL: u64 = 512;
const NEVER: u64 = i64::MAX as u64;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// The first checks come early, for models whose every expansion is slow.
#[inline]
fn interval(work: u64) -> u64 {
    CHECK_INTERVAL.min(4 * work + 32)
}

/// What an engine's loop reports to: it counts the work, enforces the [`Limits`], tells the
/// [`Observer`], and keeps what has been proved in case the search stops.
///
/// [`Engine`](crate::Engine) shows one in use.
pub struct Budget<'a, S: StateSpace> {
    expanded: u64,
    /// The expansions and moves that are left until the `horizon`, so that a step counts one number
    /// down. Past it, each step asks slowly.
    fuel: i64,
    horizon: u64,
    next_check: u64,
    peak: Usage,
    /// How many more checks of a slice's first steps leave the clock alone.
    untimed_checks: u8,
    limits: &'a Limits,
    /// A search whose statistics nobody sees does not read the clock.
    started: Option<Instant>,
    next_progress: Duration,
    observer: Option<&'a mut dyn Observer<S>>,
    shows_states: bool,
    /// What is held for the engine, by whoever drives it.
    held: Usage,
    pub(crate) settings: Settings,
    pub(crate) findings: Findings<S>,
}

impl<'a, S: StateSpace> Budget<'a, S> {
    #[inline]
    pub(crate) fn new(
        limits: &'a Limits,
        observer: Option<&'a mut (dyn Observer<S> + '_)>,
    ) -> Self {
        // With nothing to enforce or to show, a tiny search is spared the check of its first step.
        let first = if observer.is_none() && !limits.can_stop() { 1 + interval(1) } else { 0 };
        Self {
            fuel: first.cast_signed(),
            horizon: first,
            next_check: first,
            limits,
            started: Some(Instant::now()),
            shows_states: observer.as_ref().is_some_and(|observer| observer.wants_states()),
            observer: observer.map(|observer| observer as &mut dyn Observer<S>),
            ..Self::unwatched()
        }
    }

    /// For a search without limits, observer or statistics, which has nothing to check.
    #[inline]
    pub(crate) fn unwatched() -> Self {
        Self {
            expanded: 0,
            fuel: i64::MAX,
            horizon: NEVER,
            next_check: NEVER,
            peak: Usage::default(),
            untimed_checks: 0,

            limits: &NO_LIMITS,
            started: None,
            next_progress: PROGRESS_INTERVAL,
            shows_states: false,
            observer: None,
            held: Usage::default(),
            settings: Settings::default(),
            findings: Findings::default(),
        }
    }

    /// The expansions and the moves so far.
    #[inline]
    fn work(&self) -> u64 {
        self.horizon.wrapping_sub(self.fuel.cast_unsigned())
    }

    /// Lets the search go on unchecked until it has done this much `work`.
    #[inline]
    pub(super) fn check_at(&mut self, work: u64) {
        let horizon = if self.shows_states { 0 } else { work };
        self.fuel = horizon.wrapping_sub(self.work()).cast_signed();
        (self.horizon, self.next_check) = (horizon, work);
    }

    #[inline]
    fn expansions_left(&self) -> u64 {
        self.limits.expansions().unwrap_or(u64::MAX).saturating_sub(self.expanded)
    }

    #[inline]
    fn elapsed(&self) -> Duration {
        self.started.map_or(Duration::ZERO, |started| started.elapsed())
    }

    /// Runs `search` under `limits`, and makes an outcome of what it returns: solved for `Some`,
    /// unsolvable for `None`, and stopped or an error for a [`Halt`].
    ///
    /// [`Engine::solve`](crate::Engine::solve) does this for you. Call it for a search whose
    /// answer is not a path.
    ///
    /// # Errors
    ///
    /// The fault that `search` reports, or [`Error::Overflow`] if it finds nothing after
    /// [`add`](Self::add) has overflowed.
    pub fn run<R>(
        space: &S,
        limits: &'a Limits,
        observer: Option<&'a mut (dyn Observer<S> + '_)>,
        search: impl FnOnce(&mut Self) -> Result<Option<R>, Halt>,
    ) -> Result<Outcome<R, S::Cost>, Error> {
        let mut budget = Self::new(limits, observer);
        let result = Self::refuse_known_nan(space).and_then(|()| search(&mut budget));
        budget.finish(space, result)
    }

    #[inline]
    pub(crate) fn refuse_known_nan(space: &S) -> Result<(), Halt> {
        space.suspect_cost().map_or(Ok(()), |(state, cost)| refuse_nan(&state, cost))
    }

    /// Asks leave for `count` expansions, and counts them. `usage` is called now and then.
    ///
    /// # Errors
    ///
    /// A stop, if a limit has been reached. The expansions are then not counted.
    #[inline(always)]
    pub fn expand(&mut self, count: usize, usage: impl FnOnce() -> Usage) -> Result<(), Halt> {
        if self.allows(count) { Ok(()) } else { self.expand_slowly(count as u64, usage()) }
    }

    /// Counts `count` expansions if that needs no check, and no observer wants to see them.
    #[inline(always)]
    pub(crate) fn allows(&mut self, count: usize) -> bool {
        let allows = self.fuel >= count as i64;
        if allows {
            self.count(count as u64, 0);
        }
        allows
    }

    /// How many expansions to ask for at once: `wanted`, or fewer near the limit, but never none.
    #[inline(always)]
    pub(crate) fn batch(&self, wanted: usize) -> usize {
        self.expansions_left().min(wanted as u64).max(1) as usize
    }

    /// How many further expansions may be done first and [counted](Self::count) afterward.
    pub(crate) fn leeway(&self) -> u64 {
        let left = if self.shows_states { 0 } else { self.expansions_left() };
        match self.limits.can_interrupt() || self.observer.is_some() {
            true => left.min(2 * CHECK_INTERVAL * self.expanded / self.work().max(1)),
            false => left,
        }
    }

    pub(crate) fn limits(&self) -> &'a Limits {
        self.limits
    }

    /// Counts work that has been done within the limits, without asking.
    #[inline(always)]
    pub(crate) fn count(&mut self, expanded: u64, generated: u64) {
        self.expanded += expanded;
        self.fuel -= (expanded + generated).cast_signed();
    }

    /// Asks leave for a batch of up to `wanted` expansions, and returns its size. An observer sees
    /// one at a time.
    #[inline(always)]
    pub(crate) fn admit(
        &mut self,
        wanted: usize,
        usage: impl FnOnce() -> Usage,
    ) -> Result<usize, Halt> {
        if self.allows(wanted) { Ok(wanted) } else { self.admit_slowly(wanted, usage()) }
    }

    #[cold]
    #[inline(never)]
    fn admit_slowly(&mut self, wanted: usize, usage: Usage) -> Result<usize, Halt> {
        let count = if self.shows_states { 1 } else { self.batch(wanted) };
        self.expand_slowly(count as u64, usage).map(|()| count)
    }

    /// Counts the work that was `done` of an `admitted` batch, and returns its expansions.
    #[inline(always)]
    pub(crate) fn settle(&mut self, admitted: usize, (done, moves): (usize, usize)) -> usize {
        self.expanded -= (admitted - done) as u64;
        self.fuel += (admitted - done) as i64;
        self.generate(moves);
        done
    }

    /// Puts off the first look at the clock, so that even the shortest slice gets some work done.
    pub(crate) fn allow_first_steps(&mut self) {
        if self.limits.time().is_some() && !self.limits.is_cancelled() {
            self.check_at(self.expansions_left().min(32));
            self.untimed_checks = 4;
        }
    }

    /// Lets `held` count toward the memory limit from now on, beside what the engine reports.
    #[inline]
    pub(crate) fn hold(&mut self, held: Usage) {
        self.held = held;
    }

    /// The time that is left and the cancel flag, for a search inside this one.
    pub(crate) fn remaining(&self) -> Limits {
        self.limits.after(self.elapsed())
    }

    /// Counts moves generated.
    #[inline(always)]
    pub fn generate(&mut self, count: usize) {
        self.fuel -= count as i64;
    }

    #[cold]
    #[inline(never)]
    fn expand_slowly(&mut self, count: u64, usage: Usage) -> Result<(), Halt> {
        let work = self.work() + count;
        if work > self.next_check {
            self.untimed_checks = 0;
            self.check(usage)?;
            let left = self.expansions_left().checked_sub(count).ok_or(StopReason::Expansions)?;

            self.check_at(work + left.min(interval(work)));
        }
        self.count(count, 0);
        Ok(())
    }

    /// Checks the memory, the clock and the cancel flag now. Call it before a large allocation,
    /// with the usage that will follow, and during long work that expands nothing.
    ///
    /// # Errors
    ///
    /// A stop, if a limit has been reached.
    pub fn check(&mut self, usage: Usage) -> Result<(), Halt> {
        self.findings.overflows.refuse_fatal()?;
        let usage = usage + self.held + self.findings.overflows.usage();
        if self.limits.memory().is_some_and(|limit| usage.bytes() > limit) {
            return Err(StopReason::Memory.into());
        }
        self.record(usage);
        if self.limits.is_cancelled() {
            return Err(StopReason::Cancelled.into());
        }
        if self.limits.time().is_none() && self.observer.is_none() {
            return Ok(());
        }
        if self.untimed_checks > 0 {
            self.untimed_checks -= 1;
            return Ok(());
        }
        let stats = self.stats();
        if self.limits.time().is_some_and(|limit| stats.elapsed >= limit) {
            return Err(StopReason::Time.into());
        }
        let bound = self.lower_bound();
        if let Some(observer) = &mut self.observer
            && stats.elapsed >= self.next_progress
        {
            self.next_progress = stats.elapsed + PROGRESS_INTERVAL;
            observer.progress(&stats, bound);
        }
        Ok(())
    }

    /// Lets `usage` count toward the peaks in the statistics, and checks nothing.
    pub fn record(&mut self, usage: Usage) {
        self.peak = self.peak.larger(usage);
    }

    /// The statistics so far.
    pub fn stats(&self) -> Stats {
        let Self { expanded, peak, .. } = *self;
        Stats { expanded, generated: self.work() - expanded, peak, elapsed: self.elapsed() }
    }

    pub(super) fn show_solution(&mut self, solution: &SolutionOf<S>) {
        let (bound, stats) = (self.lower_bound(), self.stats());
        let Some(observer) = &mut self.observer else { return };
        observer.progress(&stats, bound);
        observer.improved(solution, bound);
    }

    /// Shows the observer, if there is one, that `state` is expanded, and each of its successors.
    /// `cost` is that of the path to it.
    #[inline(always)]
    pub fn show(&mut self, space: &S, state: &S::State, cost: Option<S::Cost>) {
        if self.shows_states {
            self.show_moves::<Forward>(space, state, cost);
        }
    }

    #[inline(always)]
    pub(crate) fn shows_states(&self) -> bool {
        self.shows_states
    }

    /// Asking the model again keeps the observer out of every engine's inner loop.
    #[cold]
    #[inline(never)]
    pub(crate) fn show_moves<D: Direction<S>>(
        &mut self,
        space: &S,
        state: &S::State,
        cost: Option<S::Cost>,
    ) {
        let Some(observer) = self.observer.as_mut().filter(|_| self.shows_states) else { return };
        let expansion = Expansion { state, cost, backward: D::BACKWARD };
        observer.expanded(&expansion);
        D::cold_moves(space, state, &mut |action, next, cost| {
            observer.generated(&expansion, D::forward_action(&action), &next, cost);
        });
        self.shows_states = observer.wants_states();
    }
}

debug_fields!([S: StateSpace] Budget<'_, S>, limits, stats());
