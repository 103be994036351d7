//! Breadth-first search on several threads.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::machines::sharded::{Place, SHARDS, Shards};
use crate::model::{
    Direction, FirstFailure, Forward, Halt, StateSpace, refuse_gains, refuse_known_negative,
    refuse_nan, refuse_negative,
};
use crate::run::{Budget, Condition, Engine, Found, Guarantee, Workers, replay, stands_for};
use crate::solver::Solver;
use crate::storage::{Usage, grow, keeps_layout};

/// The parent of a start.
const NOWHERE: Place = Place { shard: u32::MAX, id: 0 };

/// Breadth-first search on several threads: a path of the [fewest moves](Guarantee::FewestMoves),
/// whatever they cost.
///
/// The space must be `Sync`, and its states `Send` and `Sync`. The path and the statistics are the
/// same for any number of threads, though among equally short paths it may choose another than
/// [`Bfs`](crate::Bfs). It stores every state it meets, and gains from threads once a layer has
/// some thousands of them. An observer is called on the calling thread.
///
/// A search fails with [`Error::Setting`](crate::Error::Setting) unless it can start its threads,
/// from 1 to 1024. A panic in the model reaches the caller.
///
/// ```
/// use search::{ParallelBfs, space};
///
/// let numbers = space(1, |&n: &u32| [("double", 2 * n, 1), ("add", n + 1, 1)], |&n| n == 1000);
/// assert_eq!(ParallelBfs::new(2).solve(&numbers)?.cost(), Some(14));
/// # Ok::<(), search::Error>(())
/// ```
pub type ParallelBfs<T> = Solver<Rounds<T>>;

impl<T> ParallelBfs<T> {
    /// An engine for states `T` that runs on `threads` threads.
    pub fn new(threads: usize) -> Self {
        Self::of(Rounds { threads, shards: Shards::new(), goals: [None; _], is_mid_round: false })
    }
}

#[derive(Debug)]
pub struct Rounds<T> {
    threads: usize,
    /// Each state's node is its parent.
    shards: Shards<T, Place>,
    /// The first goal of each shard.
    goals: [Option<Place>; SHARDS],
    /// Whether moves have been made that are still to be stored.
    is_mid_round: bool,
}

keeps_layout!([T] Rounds<T>);

impl<S: StateSpace<State: Send + Sync> + Sync> Engine<S> for Rounds<S::State> {
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        if budget.cap().is_some() {
            refuse_gains::<S::Cost>("breadth-first search under a cap")?;
            refuse_known_negative(space)?;
        }
        let shards = &mut self.shards;
        shards.start(
            space,
            space.starts().into_iter().map(|start| budget.class_of(space, start)),
            NOWHERE,
        )?;
        (self.goals, self.is_mid_round) = ([None; _], false);
        self.goals[0] = shards.layer().find(|&start| space.is_goal(&shards.get(start).0));
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        let Self { threads, shards, goals, is_mid_round } = self;
        let (workers, by_class, has_class) =
            (Workers::new(*threads)?, budget.settings.symmetry, AtomicBool::new(false));
        let admit = |parent: &S::State, next, cost| {
            let class = by_class.then(|| space.canonical(&next)).flatten();
            if class.is_some() && !has_class.load(Relaxed) {
                has_class.store(true, Relaxed);
            }
            refuse_nan(parent, cost).map(|()| class.unwrap_or(next))
        };
        while *is_mid_round
            || shards.round().is_split()
            || (goals.iter().all(Option::is_none) && shards.waiting() > 0)
        {
            if !*is_mid_round {
                shards.expand(space, &workers, workers.threads(), budget, admit)?;
                *is_mid_round = true;
            }
            if has_class.load(Relaxed) {
                budget.assume(Condition::Symmetry);
            }
            shards.deliver(
                space,
                &workers,
                budget,
                goals,
                #[inline(always)]
                |goal, round, arrival| {
                    let (state, place) = arrival.new?;
                    if space.is_goal(state) {
                        goal.get_or_insert(place);
                    }
                    Some(round.place(arrival.origin))
                },
            )?;
            *is_mid_round = false;
            if budget.cap().is_some() {
                price_round(space, shards, budget)?;
            }
            if shards.waiting() == 0 {
                if budget.finish_layer() {
                    return Ok(None);
                }
                shards.next_layer();
            }
        }

        let Some(mut place) = goals.iter().copied().flatten().next() else { return Ok(None) };
        let mut chain = Vec::new();
        while place != NOWHERE {
            let (state, parent) = shards.get(place);
            grow::push(&mut chain, state)?;
            place = *parent;
        }
        let wanted = |at: usize, _, state: &S::State| {
            stands_for(space, by_class, state, |state| chain[chain.len() - 1 - at] == state)
        };
        replay(space, chain.len(), Guarantee::FewestMoves(Condition::Always), &wanted).map(Some)
    }

    fn usage(&self) -> Usage {
        self.shards.usage()
    }
}

/// Tells the budget of the round's cheapest move into the next layer. Costs need not be `Send`, so
/// the calling thread asks the model again.
#[cold]
fn price_round<S: StateSpace<State: Send + Sync>>(
    space: &S,
    shards: &Shards<S::State, Place>,
    budget: &mut Budget<'_, S>,
) -> Result<(), Halt> {
    let (mut cheapest, mut failure) = (None, FirstFailure::default());
    for origin in 0..shards.round().len() {
        let state = &shards.get(shards.round().place(origin)).0;
        Forward::cold_moves(space, state, &mut |_, next, step| {
            if cheapest.is_none_or(|cheapest| step < cheapest)
                && shards.is_in_next_layer(&budget.class_of(space, next))
            {
                cheapest = Some(step);
            }
            failure.note(refuse_negative(state, step));
        });
    }
    if let Some(step) = cheapest {
        budget.note_step(step);
    }
    failure.into_result()
}
