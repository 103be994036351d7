//! Branch and bound in plunges, which are nearly as quick as a recursion written by hand.
//!
//! While no better solution turns up, the order of the children matters little. So the search then
//! takes some expansions, its *fuel*, in the model's own order and without a look for repeats. When
//! the fuel ends, the moves that are left are sorted, and the path is searched for a repeat. Once
//! one has been seen there are no more plunges.
//!
//! A plunge recurses inside the model's `emit`. To pause, to reach a goal or to spare the call stack,
//! it *spills* its moves onto the machine's stack and goes on from there, which changes nothing in
//! what it searches.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;
use std::mem::take;

use super::DepthFirst;
use super::frames::{Frame, overflow, sort_best_last, sums};
use super::policy::Policy;
use super::walk::{Place, Walk, Walker};
use crate::model::{Cost, Halt, StateSpace, beats};
use crate::run::Budget;
use crate::storage::grow;

/// A plunge gets one unit of fuel for so many expansions since the last solution.
const EXPANSIONS_A_UNIT: u64 = 16;
const MOST_FUEL: u64 = 4096;
/// The bytes of the call stack after which a recursion goes no deeper.
const CALL_STACK: usize = 32 << 10;

/// When to plunge, and what is left of the plunge that is under way.
#[derive(Default)]
pub(super) struct Plunge {
    pub(super) since_better: u64,
    pub(super) has_seen_repeat: bool,
    fuel: u64,
    /// The frames from here up belong to the plunge.
    base: usize,
    /// The depth at which its path first repeats a state, as far as the path has been entered.
    repeat: Option<u32>,
}

impl Plunge {
    /// Whether the top one of so many waiting `frames` belongs to a plunge.
    #[inline(always)]
    pub(super) fn goes_on(&mut self, frames: usize) -> bool {
        if self.fuel > 0 && frames <= self.base {
            (self.fuel, self.repeat) = (0, None);
        }
        self.fuel > 0
    }

    /// Begins a plunge above so many `frames`, if one is due.
    #[inline(always)]
    pub(super) fn begins(&mut self, frames: usize) -> bool {
        let fuel = (self.since_better / EXPANSIONS_A_UNIT).min(MOST_FUEL);
        let is_due = fuel > 1 && !self.has_seen_repeat;
        if is_due {
            (self.fuel, self.base) = (fuel, frames);
        }
        is_due
    }

    /// Notes that the plunge's path now ends at `depth`.
    #[inline(always)]
    pub(super) fn enter(&mut self, depth: u32, is_repeat: bool) {
        self.repeat = self.repeat.filter(|&first| first < depth).or(is_repeat.then_some(depth));
    }

    /// Ends the plunge, and says whether its path is free of repeats.
    pub(super) fn end<M, C: Cost>(&mut self, stack: &mut Vec<Frame<M, C>>) -> bool {
        let repeat = self.repeat.take();
        if let Some(depth) = repeat {
            stack.truncate(stack.partition_point(|frame| frame.depth <= depth));
        }
        stack[self.base..].chunk_by_mut(|a, b| a.depth == b.depth).for_each(sort_best_last);
        (self.fuel, self.has_seen_repeat) = (0, repeat.is_some());
        repeat.is_none()
    }
}

impl<T: Clone + Eq + Hash + Debug, C: Cost, W: Walk> DepthFirst<T, C, W> {
    /// Expands the state at the end of the path, which `budget` has counted, and searches below it
    /// for a cost that beats `best`.
    #[inline(never)]
    pub(super) fn plunge<S, H, P: Policy<C>>(
        &mut self,
        (space, heuristic): (&S, &H),
        Frame { next: made, cost, estimate, depth }: Frame<W::Made, C>,
        best: C,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        W: Walker<S, H>,
    {
        let allowed = self.plunge.fuel.min(budget.leeway().saturating_add(1));
        let first = self.stack.len();
        let mut recursion = Recursion::<S, H, W, P> {
            space,
            heuristic,
            best,
            left: allowed,
            unspent: 0,
            generated: 0,
            floor: stack_address().saturating_sub(CALL_STACK),
            stack: &mut self.stack,
            trail: Vec::new(),
            overflows: Vec::new(),
            failure: None,
            policy: PhantomData,
        };
        recursion.visit(self.walk.state(), self.walk.before(), &made, cost, estimate);
        let Recursion { left, unspent, generated, trail, overflows, failure, .. } = recursion;
        let spent = allowed - left - unspent;
        budget.count(spent - 1, generated);
        failure.map_or(Ok(()), Err)?;

        let deepest = depth + trail.len() as u32;
        self.stack[first..].reverse();
        self.stack[first..].iter_mut().for_each(|frame| frame.depth = deepest + 1 - frame.depth);
        for (depth, (next, cost)) in (depth + 1..).zip(trail.into_iter().rev()) {
            let (_, is_repeat) = self.enter::<S, H>(space, depth, next, cost)?;
            self.plunge.enter(depth, is_repeat);
        }
        for (risen, terms) in overflows {
            // A path that repeats a state is no loss.
            if self.plunge.repeat.is_none_or(|repeat| deepest - risen < repeat) {
                budget.set_aside(terms);
            }
        }
        self.plunge.since_better += spent;
        self.plunge.fuel -= spent;
        if self.plunge.fuel == 0 {
            self.plunge.end(&mut self.stack);
        }
        Ok(())
    }
}

/// It knows no depths. What it spills is marked with how far it has risen since it began to spill.
struct Recursion<'a, S: StateSpace, H, W: Walk, P> {
    space: &'a S,
    heuristic: &'a H,
    best: S::Cost,
    /// The expansions that it may still make. At zero it spills.
    left: u64,
    unspent: u64,
    generated: u64,
    /// The lowest address of the call stack that it may use.
    floor: usize,
    stack: &'a mut Vec<Frame<W::Move, S::Cost>>,
    /// The moves that led to where it began to spill, the last first, with their paths' costs.
    trail: Vec<(W::Move, S::Cost)>,
    overflows: Vec<(u32, [S::Cost; 2])>,
    failure: Option<Halt>,
    policy: PhantomData<P>,
}

impl<S: StateSpace, H, W: Walker<S, H>, P: Policy<S::Cost>> Recursion<'_, S, H, W, P> {
    fn visit(
        &mut self,
        state: &S::State,
        before: &S::State,
        made: &W::Made,
        cost: S::Cost,
        estimate: S::Cost,
    ) {
        self.left -= 1;
        if stack_address() < self.floor {
            self.stop();
        }
        let space = self.space;
        let moves = W::children(
            space,
            self.heuristic,
            Place { state, before, made, estimate },
            true,
            #[inline(always)]
            |next, step, estimate| {
                match sums(cost, step, estimate) {
                    None => self.lose(overflow(cost, step, estimate)),
                    Some((_, total)) if P::BOUNDS && !beats(total, self.best) => {}
                    Some((cost, _)) => self.follow(space, state, next, cost, estimate),
                }
                Ok(())
            },
        );
        match moves {
            Ok(moves) => self.generated += moves as u64,
            Err(halt) => self.fail(halt),
        }
    }

    #[inline(always)]
    fn follow(
        &mut self,
        space: &S,
        from: &S::State,
        next: W::Move,
        cost: S::Cost,
        estimate: S::Cost,
    ) {
        if self.left == 0 {
            return self.spill(next, cost, estimate);
        }
        let (state, made) = W::make(space, from, next);
        if space.is_goal(&state) {
            if beats(cost, self.best) {
                return self.spill(W::unmake(state, made), cost, estimate);
            } else if !(S::Cost::MAXIMISES && space.passes_goals()) {
                return;
            }
        }
        self.visit(&state, from, &made, cost, estimate);
        if self.left == 0 {
            self.rise(W::unmake(state, made), cost);
        }
    }

    #[cold]
    fn stop(&mut self) {
        self.unspent += take(&mut self.left);
    }

    #[cold]
    #[inline(never)]
    fn spill(&mut self, next: W::Move, cost: S::Cost, estimate: S::Cost) {
        self.stop();
        let frame = Frame { next, cost, estimate, depth: self.trail.len() as u32 };
        grow::push(self.stack, frame).unwrap_or_else(|halt| self.fail(halt));
    }

    #[cold]
    #[inline(never)]
    fn rise(&mut self, made: W::Move, cost: S::Cost) {
        self.trail.push((made, cost));
    }

    #[cold]
    #[inline(never)]
    fn lose(&mut self, terms: [S::Cost; 2]) {
        self.stop();
        self.overflows.push((self.trail.len() as u32, terms));
    }

    #[cold]
    #[inline(never)]
    fn fail(&mut self, halt: Halt) {
        self.stop();
        self.failure.get_or_insert(halt);
    }
}

#[inline(always)]
fn stack_address() -> usize {
    let marker = std::mem::MaybeUninit::<u8>::uninit();
    marker.as_ptr().addr()
}
