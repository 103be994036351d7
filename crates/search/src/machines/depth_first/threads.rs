//! One pass of IDA*, shared among threads.
//!
//! A thread searches a task for a while, and then cuts what is left of its stack into new tasks.
//! Tasks are taken in the order in which one thread would reach them, and the first that ends the
//! pass wins. So little is searched that one thread would skip, and the path is the same.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fmt, mem};

use web_time::Instant;

use super::answers::solution;
use super::policy::Threshold;
use super::walk::{Walk, Walker};
use super::{DepthFirst, Frame};
use crate::model::{Cost, Halt, StateSpace, StopReason};
use crate::run::{Budget, Found, Limits, Notes, Settings, Share, Workers};
use crate::storage::Usage;

/// How long the threads run between two looks at the budget, which they cannot share.
const SLICE: Duration = Duration::from_millis(20);
/// The expansions after which a task is cut up: soon if a thread may be idle, otherwise seldom.
const SHORT_TURN: u64 = 1 << 9;
const LONG_TURN: u64 = 1 << 16;
const PIECES: usize = 16;

/// Tasks sort by their places as one thread would reach them.
type Place = Vec<u8>;

/// Searches on to a goal, and gives the states that lead to it and its cost. Behind `dyn`, it lets
/// the rest of this module be compiled once for all heuristics.
type Turn<'a, S, T, C, W> = &'a (
        dyn Fn(
    &mut DepthFirst<T, C, W>,
    &mut Threshold<C>,
    &mut Budget<'_, S>,
) -> Result<Option<(Vec<T>, C)>, Halt>
            + Sync
    );

struct Task<C, W: Walk> {
    /// The path that the frames branch from, and its costs.
    path: Arc<(W, Vec<C>)>,
    frames: Vec<Frame<W::Move, C>>,
    starts_left: usize,
    usage: Usage,
}

/// The threads of parallel IDA*.
pub struct Threads<T, C, W: Walk> {
    pub(crate) count: usize,
    workers: Option<Workers>,
    pass: Pass<T, C, W>,
}

/// What is left of a pass, and what it has found.
struct Pass<T, C, W: Walk> {
    waiting: BTreeMap<Place, Task<C, W>>,
    /// The earliest goal, as the states that lead to it and its cost, or the earliest fault.
    ending: Option<(Place, Result<(Vec<T>, C), Halt>)>,
    /// One for each thread.
    machines: Vec<DepthFirst<T, C, W>>,
}

default_fields!([T, C, W: Walk] Pass<T, C, W> { waiting, ending, machines });

debug_fields!([T, C, W: Walk] Threads<T, C, W>, count);

/// What the threads of one slice share.
struct Board<'a, T, C, W: Walk> {
    pass: &'a mut Pass<T, C, W>,
    threshold: &'a mut Threshold<C>,
    busy: usize,
    /// The expansions that may still be handed out.
    allowed: u64,
    expanded: u64,
    generated: u64,
    notes: Vec<Notes<T, C>>,
    stop: Option<Halt>,
}

struct Slice<'a, S: StateSpace, W: Walk> {
    search: Turn<'a, S, S::State, S::Cost, W>,
    board: Mutex<Board<'a, S::State, S::Cost, W>>,
    changed: Condvar,
    threads: usize,
    limits: Limits,
    share: Share<S::Cost>,
    end: Instant,
}

impl<T, C, W: Walk> Threads<T, C, W> {
    pub(crate) fn new(count: usize) -> Self {
        Self { count, workers: None, pass: Pass::default() }
    }

    pub(crate) fn usage(&self) -> Usage {
        self.pass.usage()
    }

    /// Gets ready for a search. The threads share no table, and so use no rule.
    pub(crate) fn begin<S: StateSpace>(&mut self, budget: &mut Budget<'_, S>) -> Result<(), Halt> {
        (self.pass, budget.settings) = (Pass::default(), Settings::default());
        if self.workers.is_none() {
            self.workers = Some(Workers::new(self.count)?);
        }
        Ok(())
    }

    /// Searches on in the pass of `machine`, which gives up its work, to the first goal.
    pub(crate) fn first_goal<S, H: Sync>(
        &mut self,
        machine: &mut DepthFirst<T, C, W>,
        (space, heuristic): (&S, &H),
        threshold: &mut Threshold<C>,
        budget: &mut Budget<'_, S>,
    ) -> Found<S>
    where
        S: StateSpace<State = T, Cost = C> + Sync,
        T: Clone + Eq + Hash + fmt::Debug + Send + Sync,
        C: Cost + Send + Sync,
        W: Walker<S, H, Move: Send> + Clone + Send + Sync,
    {
        let search: Turn<'_, S, T, C, W> = &|machine, threshold, budget| {
            let goal = machine.next_goal::<S, H, _>(space, heuristic, threshold, budget)?;
            Ok(goal.map(|cost| (machine.walk.states(space, false), cost)))
        };
        let is_shared = self.pass.is_under_way() || (self.count > 1 && !budget.shows_states());
        let goal = match self.workers.as_ref().filter(|_| is_shared) {
            Some(workers) => self.pass.share(workers, machine, search, threshold, budget)?,
            None => search(machine, threshold, budget)?,
        };
        goal.map(|(states, cost)| solution(space, &states, cost)).transpose()
    }
}

impl<T, C, W: Walk> Pass<T, C, W> {
    fn is_under_way(&self) -> bool {
        !self.waiting.is_empty() || self.ending.is_some()
    }

    fn usage(&self) -> Usage {
        let held = self.machines.iter().map(DepthFirst::usage);
        held.chain(self.waiting.values().map(|task| task.usage))
            .fold(Usage::default(), |a, b| a + b)
    }
}

impl<T, C, W> Pass<T, C, W>
where
    T: Clone + Eq + Hash + fmt::Debug + Send + Sync,
    C: Cost + Send + Sync,
    W: Walk<Move: Send> + Clone + Send + Sync,
{
    fn share<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        workers: &Workers,
        machine: &mut DepthFirst<T, C, W>,
        search: Turn<'_, S, T, C, W>,
        threshold: &mut Threshold<C>,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<(Vec<T>, C)>, Halt> {
        // The search's own machine takes the first turn, so a short pass wakes no thread.
        let (mut is_first, threads) = (!self.is_under_way(), workers.threads());
        self.cut_up(machine, Place::new());
        while !self.waiting.is_empty() {
            budget.check(self.usage() + machine.usage())?;
            let (limits, spent) = (budget.limits(), budget.stats());
            let allowed =
                limits.expansions().map_or(u64::MAX, |all| all.saturating_sub(spent.expanded));
            let time =
                limits.time().map_or(SLICE, |all| all.saturating_sub(spent.elapsed).min(SLICE));
            let mut limits = limits.clone();
            if let Some(bytes) = limits.memory() {
                limits = limits.with_memory(bytes / threads);
            }
            let mut machines = mem::take(&mut self.machines);
            if !is_first {
                let helper =
                    || DepthFirst { starts: machine.starts.clone(), ..DepthFirst::default() };
                machines.resize_with(threads, helper);
            }
            let board = Board {
                pass: self,
                threshold,
                busy: 0,
                allowed,
                expanded: 0,
                generated: 0,
                notes: Vec::new(),
                stop: None,
            };
            let (board, changed, end) = (Mutex::new(board), Condvar::new(), Instant::now() + time);
            let slice =
                Slice { search, board, changed, threads, limits, share: budget.share(), end };
            if mem::take(&mut is_first) {
                slice.turn(machine);
            } else {
                workers.run(&mut machines, |machine| {
                    while slice.turn(machine) {}
                    Ok(())
                })?;
            }
            let board = slice.board.into_inner().unwrap_or_else(PoisonError::into_inner);
            let Board { expanded, generated, notes, stop, .. } = board;
            budget.count(expanded, generated);
            notes.into_iter().for_each(|notes| budget.add_notes(notes));
            self.machines = machines;
            stop.map_or(Ok(()), Err)?;
        }
        self.ending.take().map(|(_, ending)| ending).transpose()
    }

    /// Makes tasks of all that `machine` has still to search, which belongs at `place`.
    fn cut_up(&mut self, machine: &mut DepthFirst<T, C, W>, place: Place) {
        if machine.stack.is_empty() && machine.starts_left == 0 {
            return;
        }
        let (mut usage, size) = (machine.usage(), machine.stack.len().div_ceil(PIECES));
        let path = Arc::new((machine.walk.clone(), machine.costs.clone()));
        let mut pieces = Vec::new();
        while !machine.stack.is_empty() {
            pieces.push((
                machine.stack.drain(machine.stack.len().saturating_sub(size)..).collect(),
                0,
            ));
        }
        if machine.starts_left > 0 {
            pieces.push((Vec::new(), mem::take(&mut machine.starts_left)));
        }
        let count = pieces.len();
        for (piece, (frames, starts_left)) in pieces.into_iter().enumerate().rev() {
            let mut place = place.clone();
            place.extend((count > 1).then_some(piece as u8));
            // The last piece is taken last, so it answers for the path that they share.
            let usage = mem::take(&mut usage);
            self.waiting
                .insert(place, Task { path: Arc::clone(&path), frames, starts_left, usage });
        }
    }
}

impl<'a, S, W> Slice<'a, S, W>
where
    S: StateSpace<State: Send + Sync, Cost: Send + Sync>,
    W: Walk<Move: Send> + Clone + Send + Sync,
{
    fn lock(&self) -> MutexGuard<'_, Board<'a, S::State, S::Cost, W>> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Searches the first task for a while. It is false if the slice has no more for this thread.
    fn turn(&self, machine: &mut DepthFirst<S::State, S::Cost, W>) -> bool {
        let mut board = self.lock();
        let (place, task, time) = loop {
            let time = self.end.saturating_duration_since(Instant::now());
            if board.stop.is_some() || time.is_zero() || (board.allowed == 0 && board.busy > 0) {
                return false;
            }
            match board.pass.waiting.pop_first() {
                Some((place, task)) => break (place, task, time),
                None if board.busy == 0 => return false,
                // The timeout also frees this thread if a busy one panics.
                None => {
                    board = self
                        .changed
                        .wait_timeout(board, time)
                        .unwrap_or_else(PoisonError::into_inner)
                        .0
                }
            }
        };
        let turn = if board.pass.waiting.len() < self.threads { SHORT_TURN } else { LONG_TURN };
        // Each piece costs a copy of the path, which a turn must outweigh.
        let depth = task.frames.first().map_or(0, |frame| u64::from(frame.depth));
        let allowed = board.allowed.min(turn + PIECES as u64 * depth);
        board.allowed -= allowed;
        board.busy += 1;
        let mut threshold = *board.threshold;
        drop(board);

        (machine.walk, machine.costs) = Arc::unwrap_or_clone(task.path);
        (machine.stack, machine.starts_left) = (task.frames, task.starts_left);
        // No state is closer than this, so no path is saved.
        machine.closest = Some((S::Cost::ZERO, S::Cost::ZERO));
        let limits = self.limits.clone().with_expansions(allowed).with_time(time);
        let mut budget = self.share.budget(&limits);
        let found = (self.search)(machine, &mut threshold, &mut budget);

        let (mut board, spent) = (self.lock(), budget.stats());
        board.busy -= 1;
        board.allowed += allowed - spent.expanded;
        board.expanded += spent.expanded;
        board.generated += spent.generated;
        board.notes.push(budget.take_notes());
        if let Some(total) = threshold.next() {
            board.threshold.cut(total);
        }
        if board.pass.ending.as_ref().is_none_or(|(first, _)| place < *first) {
            match found.transpose() {
                None => {}
                Some(Err(halt))
                    if halt.stop_reason().is_some_and(|why| why != StopReason::Allocation) =>
                {
                    board.pass.cut_up(machine, place);
                    let goes_on = match halt.stop_reason() {
                        Some(StopReason::Expansions) => allowed > 0,
                        why => why == Some(StopReason::Time),
                    };
                    board.stop = board.stop.take().or((!goes_on).then_some(halt));
                }
                Some(ending) => {
                    board.pass.waiting.split_off(&place);
                    board.pass.ending = Some((place, ending));
                }
            }
        }
        drop(board);
        self.changed.notify_all();
        true
    }
}
