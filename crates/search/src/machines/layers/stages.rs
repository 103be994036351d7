//! Every state of each stage in turn: forward dynamic programming.

use std::fmt::Debug;
use std::hash::Hash;

use super::next_stage::NextStage;
use super::{Label, Link, Links, expand, stage_of};
use crate::model::{Cost, Error, Forward, Halt, StateSpace, refuse_nan, text};
use crate::run::{Budget, Condition, Engine, Found, Guarantee};
use crate::storage::{Layout, Relayout, Storage, Usage, grow};

/// The machine of layered DP.
#[derive(Debug)]
pub struct Stages<T, C, K> {
    current: Current<T, C>,
    next: NextStage<T, C, K>,
}

#[derive(Debug)]
struct Current<T, C> {
    number: usize,
    stage: Vec<(T, Label<C>)>,
    heap: usize,
    links: Links,
    phase: Phase,
    /// The starts, and the stage and the place of those that have not been reached, the next last.
    starts: Vec<T>,
    waiting: Vec<(usize, usize)>,
    best: Option<Label<C>>,
}

#[derive(Clone, Copy, Debug, Default)]
enum Phase {
    #[default]
    Gathering,
    Gathered,
    /// The next state to expand, and the link of its first move.
    Expanding(usize, Link),
}

default_fields!([T, C, K] Stages<T, C, K> { current, next });
default_fields!([T, C] Current<T, C> { number, stage, heap, links, phase, starts, waiting, best });

impl<T, C, L> Relayout for Stages<T, C, L> {
    type In<K: Layout> = Stages<T, C, K>;

    fn relayout<K: Layout>(self) -> Self::In<K> {
        Stages::default()
    }
}

impl<S: StateSpace, K: Storage<S>> Engine<S> for Stages<S::State, S::Cost, K> {
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        self.next.reset();
        let it = &mut self.current;
        it.stage.clear();
        it.links.reset(budget.settings.symmetry);
        (it.heap, it.phase, it.best, it.starts, it.waiting) = Default::default();
        for (choice, start) in space.starts().into_iter().enumerate() {
            grow::push(&mut it.waiting, (stage_of(space, &start)?, choice))?;
            grow::push(&mut it.starts, budget.class_of(space, start))?;
        }
        latest_first(&mut it.waiting);
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        let it = &mut self.current;
        if it.starts.iter().any(|start| budget.key_of(space, start).is_some()) {
            it.run::<S, K, true>(space, &mut self.next, budget)
        } else {
            it.run::<S, K, false>(space, &mut self.next, budget)
        }
    }

    fn usage(&self) -> Usage {
        self.current.usage() + self.next.usage(false) + self.next.usage(true)
    }
}

impl<T, C> Current<T, C> {
    fn stage_usage(&self) -> Usage {
        Usage::new(self.stage.len(), grow::bytes(&self.stage) + self.heap)
    }

    fn usage(&self) -> Usage {
        self.stage_usage() + self.links.usage()
    }
}

impl<T: Clone + Eq + Hash + Debug, C: Cost> Current<T, C> {
    fn run<S: StateSpace<State = T, Cost = C>, K: Storage<S>, const BY_KEY: bool>(
        &mut self,
        space: &S,
        next: &mut NextStage<T, C, K>,
        budget: &mut Budget<'_, S>,
    ) -> Found<S> {
        loop {
            if let Phase::Gathering = self.phase {
                if next.usage(BY_KEY).states() == 0 {
                    let Some(&(first, _)) = self.waiting.last() else { break };
                    self.number = first;
                }
                while let Some(&(_, choice)) =
                    self.waiting.last().filter(|start| start.0 == self.number)
                {
                    let label = Label { cost: C::ZERO, link: Link::start(choice) };
                    next.offer::<S, BY_KEY>(space, (self.starts[choice].clone(), label), budget)?;
                    self.waiting.pop();
                }
                let held = self.usage();
                self.heap = next.finish::<S, BY_KEY>(space, (&mut self.stage, held), budget)?;
                self.phase = Phase::Gathered;
                self.sift(space, budget)?;
            }
            self.expand_stage::<S, K, BY_KEY>(space, next, budget)?;
            budget.review::<Forward>(&|state| next.cost_of(space, state));
            budget.overflows().settle();
            budget.overflows().refuse_if_signed()?;
            budget.record(self.usage() + next.usage(BY_KEY));
            (self.number, self.phase) = (self.number.wrapping_add(1), Phase::Gathering);
        }
        self.best
            .map(|best| self.links.solution(space, best, Guarantee::Optimal(Condition::Always)))
            .transpose()
    }

    /// Notes the goals of a stage that has been gathered, and drops the states that lead no further.
    fn sift<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        let (number, usage, best) = (self.number, self.usage(), &mut self.best);
        if self.links.is_due() {
            self.links.compact(&mut |visit| {
                let labels = self.stage.iter_mut().map(|(_, label)| label).chain(&mut *best);
                labels.for_each(|label| visit(&mut label.link));
            })?;
        }
        // A negative move could bring a path back under the cap.
        let may_prune = !C::SIGNED && budget.cap().is_some();
        let is_plain = |at: &T| (space.stage(at) == Some(number)) & !space.is_goal(at);
        if !may_prune && self.stage.iter().all(|(state, _)| is_plain(state)) {
            return Ok(());
        }
        if let Some((state, _)) = self.stage.iter().find(|at| space.stage(&at.0) != Some(number)) {
            let (from, to) = (number.wrapping_sub(1), stage_of(space, state)?);
            return Err(Error::StageSkipped { state: text(state), from, to }.into());
        }
        budget.record(usage);
        self.stage.retain(|&(ref state, label @ Label { cost, .. })| {
            let is_goal = space.is_goal(state);
            if is_goal && best.is_none_or(|best| cost < best.cost) && !budget.is_over_cap(cost) {
                *best = Some(label);
            }
            (!is_goal || space.passes_goals()) && !(may_prune && budget.is_over_cap(cost))
        });
        Ok(())
    }

    #[inline(never)]
    fn expand_stage<S: StateSpace<State = T, Cost = C>, K: Storage<S>, const BY_KEY: bool>(
        &mut self,
        space: &S,
        next: &mut NextStage<T, C, K>,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        let (behind, held) = (self.stage.iter().map(|(_, label)| label.link), self.stage_usage());
        let (first, mut first_link) = match self.phase {
            Phase::Expanding(at, link) => (at, link),
            _ => (0, self.links.extend(behind, || held + next.usage(BY_KEY), budget)?),
        };
        let (held, resumed) = (self.usage(), first_link);
        for &(ref state, Label { cost, .. }) in &self.stage[first..] {
            // To offer a move twice does no harm, so a state that is stopped halfway begins again.
            let mut result = budget.expand(1, || held + next.usage(BY_KEY));
            if result.is_ok() {
                result = expand(
                    space,
                    state,
                    cost,
                    first_link,
                    budget,
                    #[inline(always)]
                    |budget, _, end, step, link| {
                        let Some(cost) = budget.extend_any(cost, step, &end) else {
                            return refuse_nan(state, step);
                        };
                        next.offer::<S, BY_KEY>(space, (end, Label { cost, link }), budget)
                    },
                )
                .inspect_err(|_| _ = budget.settle(1, (0, 0)));
            }
            if result.is_err() {
                self.phase = Phase::Expanding(first + first_link.past(resumed), first_link);
                return result;
            }
            first_link = first_link.cousin(1);
        }
        Ok(())
    }
}

/// Not generic, so that the sort is compiled once.
fn latest_first(starts: &mut [(usize, usize)]) {
    starts.sort_unstable();
    starts.reverse();
}
