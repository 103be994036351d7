//! Every stack of ten pancakes.

use std::cell::Cell;

use anyhow::Result;
use domains::pancake::{Flip, Pancakes, State};
use search::{Bfs, Census, Engine, Indexed, ParallelBfs, StateSpace};

use crate::contest::{Data, Role, Run, time};
use crate::peers::{moves, start};

/// The stacks without a goal, so that a search visits them all.
pub struct Stacks(pub Pancakes);

impl StateSpace for Stacks {
    type State = State;
    type Action = Flip;
    type Cost = u16;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        self.0.starts()
    }

    fn is_goal(&self, _: &State) -> bool {
        false
    }

    #[inline]
    fn successors(&self, state: &State, emit: impl FnMut(Flip, State, u16)) {
        self.0.successors(state, emit);
    }
}

impl Indexed for Stacks {
    fn index_count(&self) -> usize {
        self.0.index_count()
    }

    #[inline(always)]
    fn index(&self, state: &State) -> usize {
        self.0.index(state)
    }
}

/// The number of stacks expanded.
fn contest(role: Role, mut engine: impl Engine<Stacks>) -> Result<Run> {
    let stacks = Stacks(Pancakes::solved(10)?);
    if role == Role::Ours {
        return time(move || Ok(engine.solve(&stacks)?.stats().expanded()));
    }
    time(|| {
        let expanded = Cell::new(0_u64);
        let successors = |state: &State| {
            expanded.set(expanded.get() + 1);
            moves::<9, _, _>(&stacks, state, |next, _| next)
        };
        std::hint::black_box(pathfinding::prelude::bfs(&start(&stacks)?, successors, |_| false));
        Ok(expanded.get())
    })
}

pub fn hashed(role: Role, _: &Data) -> Result<Run> {
    contest(role, Bfs::new())
}

pub fn dense(role: Role, _: &Data) -> Result<Run> {
    contest(role, Bfs::new().dense())
}

pub fn parallel(role: Role, _: &Data) -> Result<Run> {
    match role {
        Role::Ours => contest(role, ParallelBfs::new(2)),
        _ => contest(Role::Ours, Bfs::new()),
    }
}

pub fn census(role: Role, _: &Data) -> Result<Run> {
    let (stacks, threads) = (Pancakes::<u64>::solved(10)?, if role == Role::Ours { 2 } else { 1 });
    time(|| Ok(Census::new(threads).dense().count(&stacks)?.counts().to_vec()))
}
