//! Expanding a beam's layer on several threads, a round of its states at a time.
//!
//! Each thread first makes the moves out of some states, and sorts them by the part that they lead
//! into. Then each sifts the moves into one part. A part gets its moves in the order of the layer,
//! so neither the size of the rounds nor the timing changes what it keeps.

use std::mem;
use std::time::Duration;

use super::pass::Pass;
use super::sieve::{Child, Member, part_of};
use super::widening::Crew;
use super::{Link, expand};
use crate::model::{Halt, Heuristic, StateSpace};
use crate::run::{Budget, NO_LIMITS, Notes, Workers};
use crate::storage::{Usage, grow};

/// The most that a round should take, since limits are checked only between rounds.
const LONG_ROUND: Duration = Duration::from_millis(10);
/// A round that takes less is not worth waking the threads.
const SHORT_ROUND: Duration = Duration::from_micros(150);
/// The moves that a thread should make in a round, and those after which it ends the round.
const USUAL_MOVES: usize = 1 << 14;
const MOST_MOVES: usize = 4 * USUAL_MOVES;

type Job<'a> = Box<dyn FnMut() -> Result<(), Halt> + Send + 'a>;

/// The [`Crew`] of the parallel beam.
pub struct Threads<T, A, C> {
    count: usize,
    workers: Option<Workers>,
    desks: Vec<Desk<T, A, C>>,
    /// How many states the next round may have.
    round: usize,
    /// The time that one state took in the last round, on all threads together.
    pace: Duration,
    /// The most bytes that the moves of a round have taken.
    bytes: usize,
}

/// What one thread works with.
#[repr(align(128))]
struct Desk<T, A, C> {
    /// Its moves by the part that they lead into, and then its part's moves by who made them.
    trays: Vec<Tray<Child<T, A, C>>>,
    expanded: usize,
    moves: usize,
    heap: usize,
    time: Duration,
    notes: Option<Notes<T, C>>,
}

/// Its length changes with every move, so it has a cache line to itself.
#[repr(align(128))]
struct Tray<M>(Vec<M>);

impl<T, A, C> Threads<T, A, C> {
    pub(crate) fn new(count: usize) -> Self {
        Self { count, workers: None, desks: Vec::new(), round: 1, pace: Duration::ZERO, bytes: 0 }
    }

    /// Hands each tray to the desk of its part.
    fn deliver(&mut self) {
        for to in 0..self.desks.len() {
            let (earlier, desk) = self.desks.split_at_mut(to);
            for (from, other) in earlier.iter_mut().enumerate() {
                mem::swap(&mut other.trays[to], &mut desk[0].trays[from]);
            }
        }
    }

    /// Fits the next round to one of so many `states` and `moves`.
    fn adapt(&mut self, states: usize, moves: usize) {
        let threads = self.desks.len();
        let work: Duration = self.desks.iter_mut().map(|desk| mem::take(&mut desk.time)).sum();
        self.pace = work / states as u32;
        let by_time = (LONG_ROUND.as_nanos() / self.pace.as_nanos().max(1)) as usize;
        let by_moves = USUAL_MOVES * states / moves.max(states);
        self.round = (threads * by_time.min(by_moves)).min(self.round.max(4 * states)).max(1);
    }
}

debug_fields!([T, A, C] Threads<T, A, C>, count);

impl<S, H> Crew<S, H> for Threads<S::State, S::Action, S::Cost>
where
    S: StateSpace<State: Send + Sync, Action: Send, Cost: Send + Sync> + Sync,
    H: Heuristic<S> + Sync,
{
    fn begin(&mut self) -> Result<usize, Halt> {
        let parts = match &self.workers {
            Some(workers) => workers.threads(),
            None => self.workers.insert(Workers::new(self.count)?).threads(),
        };
        let trays = || (0..parts).map(|_| Tray(Vec::new())).collect();
        let desk = |_| Desk {
            trays: trays(),
            expanded: 0,
            moves: 0,
            heap: 0,
            time: Duration::ZERO,
            notes: None,
        };
        self.desks = (0..parts).map(desk).collect();
        (self.round, self.pace, self.bytes) = (1, Duration::ZERO, 0);
        Ok(parts)
    }

    fn expand(
        &mut self,
        pass: &mut Pass<S::State, S::Cost>,
        space: &S,
        heuristic: &H,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        loop {
            let (first, link) = pass.cursor(budget)?;
            let rounds = (pass.layer.len() - first).div_ceil(self.round);
            let wanted = (pass.layer.len() - first).div_ceil(rounds);
            let count = budget.admit(wanted, || pass.usage() + Usage::new(0, self.bytes))?;
            let members = &pass.layer[first..first + count];
            let is_shared = self.pace * count as u32 >= SHORT_ROUND;
            let (expanded, moves) = make_moves(self, space, (members, link), is_shared, budget)?;
            budget.settle(count, (expanded, moves));

            let share = budget.share();
            let jobs = self.desks.iter_mut().zip(&mut pass.parts).map(|(desk, part)| -> Job<'_> {
                Box::new(move || {
                    let mut budget = share.budget(&NO_LIMITS);
                    for Tray(children) in &mut desk.trays {
                        for child in children.drain(..) {
                            let (state, cost, prospect) = &members[child.3.past(link)];
                            let parent = (state, *cost, prospect.estimate);
                            part.follow(space, heuristic, parent, child, &mut budget)?;
                        }
                    }
                    desk.time += budget.stats().elapsed;
                    desk.notes = Some(budget.take_notes());
                    Ok(())
                })
            });
            run(self.workers.as_ref().filter(|_| is_shared), jobs.collect())?;
            let notes = self.desks.iter_mut().filter_map(|desk| desk.notes.take());
            notes.for_each(|notes| budget.add_notes(notes));

            self.adapt(expanded, moves);
            pass.advance(expanded);
            if !pass.is_mid_layer() {
                return Ok(());
            }
        }
    }
}

/// Fills each desk's trays with the moves into its part, out of the first few `members` or all, and
/// counts those states and their moves. `link` is that of the first move.
fn make_moves<S>(
    it: &mut Threads<S::State, S::Action, S::Cost>,
    space: &S,
    (members, link): (&[Member<S::State, S::Cost>], Link),
    is_shared: bool,
    budget: &mut Budget<'_, S>,
) -> Result<(usize, usize), Halt>
where
    S: StateSpace<State: Send + Sync, Action: Send, Cost: Send + Sync> + Sync,
{
    // An observer that wants states gets rounds of one.
    budget.show(space, &members[0].0, Some(members[0].1));
    let (share, each) = (budget.share(), members.len().div_ceil(it.desks.len()));
    let jobs = it.desks.iter_mut().zip(members.chunks(each)).enumerate();
    let jobs = jobs.map(|(place, (desk, members))| -> Job<'_> {
        Box::new(move || {
            let mut budget = share.budget(&NO_LIMITS);
            (desk.expanded, desk.moves, desk.heap) = (0, 0, 0);
            while let Some((state, cost, _)) = members.get(desk.expanded)
                && desk.moves < MOST_MOVES
            {
                let link = link.cousin(place * each + desk.expanded);
                expand(
                    space,
                    state,
                    *cost,
                    link,
                    &mut budget,
                    #[inline(always)]
                    |budget, action, next, step, link| {
                        let part = part_of(space, &next, desk.trays.len(), budget);
                        desk.moves += 1;
                        desk.heap += space.heap_bytes(&next);
                        grow::push(&mut desk.trays[part].0, (action, next, step, link))
                    },
                )?;
                desk.expanded += 1;
            }
            desk.time += budget.stats().elapsed;
            desk.notes = Some(budget.take_notes());
            Ok(())
        })
    });
    run(it.workers.as_ref().filter(|_| is_shared), jobs.collect())?;

    let (mut expanded, mut moves, mut heap) = (0, 0, 0);
    for (place, desk) in it.desks.iter_mut().enumerate() {
        match desk.notes.take() {
            Some(notes) if expanded == place * each => {
                budget.add_notes(notes);
                (expanded, moves, heap) =
                    (expanded + desk.expanded, moves + desk.moves, heap + desk.heap);
            }
            // An earlier desk has ended the round, and these moves would come out of order.
            _ => desk.trays.iter_mut().for_each(|tray| tray.0.clear()),
        }
    }
    it.bytes = it.bytes.max(moves * size_of::<Child<S::State, S::Action, S::Cost>>() + heap);
    it.deliver();
    Ok((expanded, moves))
}

/// Not generic, so that the threads' code is compiled once.
fn run(workers: Option<&Workers>, mut jobs: Vec<Job<'_>>) -> Result<(), Halt> {
    match workers {
        Some(workers) => workers.run(&mut jobs, |job| job()),
        None => jobs.iter_mut().try_for_each(|job| job()),
    }
}
