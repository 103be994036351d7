//! The settings of one run, and what they let an engine claim or refuse.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use search::check::trial::{Case, Exact, Report, Verdict};
use search::check::{Trial, TrialCost};
use search::queues::TieBreak;
use search::{Capped, Condition, Engine, Error, Guarantee, Limits, Solver, Status, StopReason};

use crate::engines::{Entry, Make, Promise};

macro_rules! require {
    ($is_right:expr, $($problem:tt)*) => {
        if $is_right { Ok(()) } else { Err(format!($($problem)*)) }?
    };
}
pub(crate) use require;

#[derive(Clone, Debug)]
pub struct Setup {
    pub is_capped: bool,
    pub dominance: bool,
    pub symmetry: bool,
    pub stages: bool,
    pub reopens: bool,
    pub table: Option<usize>,
    pub ties: Option<TieBreak>,
    pub weight: f64,
    pub width: usize,
    pub threads: usize,
    /// The expansions of a slice.
    pub slice: u64,
    /// What else pauses a search in slices.
    pub pause: StopReason,
}

impl Setup {
    pub fn new(seed: u64) -> Self {
        use StopReason::{Cancelled, Expansions, Memory, Time};
        use TieBreak::{Any, LargerEstimate, SmallerEstimate};
        let rng = &mut Rng::with_seed(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        Self {
            is_capped: rng.u8(..3) == 0,
            dominance: rng.u8(..5) < 2,
            symmetry: rng.u8(..5) < 2,
            stages: rng.bool(),
            reopens: rng.u8(..3) > 0,
            table: [None, None, Some(0), Some(200), Some(1 << 14)][rng.usize(..5)],
            ties: [None, Some(Any), Some(LargerEstimate), Some(SmallerEstimate)][rng.usize(..4)],
            weight: [1.0, 1.5, 4.0][rng.usize(..3)],
            width: [1, 2, 50][rng.usize(..3)],
            threads: rng.usize(1..=2),
            slice: rng.u64(1..=3),
            pause: [Expansions, Time, Memory, Cancelled][rng.usize(..4)],
        }
    }

    pub fn apply<E>(&self, mut engine: Solver<E>) -> Solver<E> {
        let switches: [(bool, fn(Solver<E>) -> Solver<E>); _] = [
            (self.dominance, Solver::with_dominance),
            (self.symmetry, Solver::with_symmetry),
            (self.stages, Solver::staged),
            (!self.reopens, Solver::without_reopening),
        ];
        for (_, switch) in switches.into_iter().filter(|switch| switch.0) {
            engine = switch(engine);
        }
        if let Some(bytes) = self.table {
            engine = engine.with_table(bytes);
        }
        if let Some(ties) = self.ties { engine.with_tie_break(ties) } else { engine }
    }

    /// The limits of slices that have at most `expansions`, to be taken in turn.
    pub fn slices(&self, expansions: u64) -> [Limits; 2] {
        let plain = Limits::none().with_expansions(expansions);
        let other = match self.pause {
            StopReason::Time => plain.clone().with_time(Duration::ZERO),
            StopReason::Memory => plain.clone().with_memory(0),
            StopReason::Cancelled => plain.clone().with_cancel(Arc::new(true.into())),
            _ => plain.clone(),
        };
        [plain, other]
    }

    pub fn cap(&self, case: &Case) -> Option<Exact> {
        self.is_capped.then_some(case.cap)
    }
}

/// One engine with its settings, on one space.
pub struct Run<'a, C> {
    pub entry: &'a Entry<C>,
    pub setup: &'a Setup,
    pub case: &'a Case,
    /// A space to search first, with an engine that is then used again.
    pub other: &'a Case,
}

impl<C: TrialCost> Run<'_, C> {
    pub fn space(&self) -> Trial<C> {
        Trial::new(&self.case.graph)
    }

    pub fn cap(&self) -> Option<Exact> {
        self.setup.cap(self.case)
    }

    pub fn engine(&self) -> Option<Box<dyn Engine<Trial<C>>>> {
        let engine: Box<dyn Engine<_>> = match self.entry.make {
            Make::One(make) => make(self.setup),
            Make::All(make) => make(self.setup),
            Make::KBest => return None,
        };
        Some(match self.cap() {
            Some(cap) => Box::new(Capped::new(engine, C::of(cap))),
            None => engine,
        })
    }

    /// What the engine's bounds may rest on.
    fn condition(&self) -> Condition {
        let (condition, setup) = (self.entry.needs.condition, self.setup);
        let reopens = setup.reopens || setup.is_capped || setup.dominance || setup.symmetry;
        let may_close = condition == Condition::Admissible && !reopens && !C::MAXIMISES;
        if may_close { Condition::Consistent } else { condition }
    }

    /// Whether the list says that the engine cannot search this space.
    pub fn must_refuse(&self) -> bool {
        let needs = self.entry.needs;
        let is_blind = needs.promise == Promise::FewestMoves && self.setup.is_capped;
        C::MAXIMISES && (!needs.takes_gains || is_blind)
    }

    /// Fails unless `report` is true, and gives an answer wherever the list promises one.
    pub fn judge(&self, report: &Report) -> Verdict {
        let (needs, graph) = (self.entry.needs, &self.case.graph);
        self.case.judge(report, self.cap(), self.condition())?;
        let lacks_stages = needs.needs_stages && graph.stage_size.is_none();
        let takes_negative = needs.condition == Condition::Always
            && !(needs.promise == Promise::FewestMoves && self.setup.is_capped);
        let is_excused = match &report.ending {
            Err(Error::Setting(_)) => self.must_refuse() || lacks_stages,
            _ if self.must_refuse() || lacks_stages => false,
            Err(Error::NegativeCost { .. }) => !takes_negative,
            Err(Error::Overestimate { .. }) => needs.condition == Condition::Consistent,
            Err(Error::Cycle { .. }) => needs.needs_no_cycle,
            Err(Error::Overflow) => self.may_overflow(),
            Ok(Status::Stopped(StopReason::Pruned)) => needs.promise == Promise::Nothing,
            _ => true,
        };
        require!(is_excused, "the list does not allow for {:?}", report.ending);
        match &report.path {
            Some(path) if report.ending == Ok(Status::Solved) => self.judge_promise(path.guarantee),
            _ => Ok(()),
        }
    }

    /// A sum of numbers that never falls is no cause for an error if the answer, or a cap, is less.
    fn may_overflow(&self) -> bool {
        let (needs, truth) = (self.entry.needs, &self.case.truth);
        let has_answer = truth.best().is_some_and(|best| C::KIND.clamp(best) == best);
        let may_fall = C::SIGNED && needs.condition == Condition::Always;
        C::KIND.pairs
            || C::MAXIMISES
            || may_fall
            || !truth.holds(needs.condition)
            || !(self.setup.is_capped || has_answer)
            || needs.overflows_early
    }

    /// Fails if `guarantee` is weaker than the list's, or rests on what was not asked for.
    pub fn judge_promise(&self, guarantee: Guarantee) -> Verdict {
        let (needs, setup) = (self.entry.needs, self.setup);
        let is_strong = match (needs.promise, guarantee) {
            (Promise::SomePath | Promise::Nothing, _) => return Ok(()),
            (Promise::FewestMoves, Guarantee::Optimal(_)) => setup.is_capped,
            (_, Guarantee::Optimal(_)) | (Promise::FewestMoves, Guarantee::FewestMoves(_)) => true,
            (Promise::WithinWeight, Guarantee::WithinFactor(factor, _)) => factor <= setup.weight,
            _ => false,
        };
        let allowed = [
            (setup.dominance, Condition::Dominance),
            (setup.symmetry, Condition::Symmetry),
            (true, self.condition()),
            (setup.is_capped, Condition::NoNegativeCost),
            (needs.is_depth_first, Condition::MovePruning),
        ];
        let allowed =
            allowed.iter().filter(|it| it.0).fold(needs.condition, |all, it| all.and(it.1));
        require!(
            is_strong && guarantee.condition().is_some_and(|condition| allowed.includes(condition)),
            "\"{guarantee}\" is less than the list promises"
        );
        Ok(())
    }
}
