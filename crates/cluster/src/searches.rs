//! The census and the breadth-first search, as each worker runs them.

use std::fmt::Debug;

use search::{Budget, Cost, Halt, StateSpace, Tally};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::breadth_first::{BreadthFirst, Node};
use crate::communicator::Communicator;

/// The states of each layer that a worker offers as the farthest: as many as a tally keeps.
const SAMPLE: usize = 32;

impl Node for () {
    const START: Self = ();

    fn child_of(_: usize, _: usize) {}
}

pub(crate) fn census<S: StateSpace<State: Serialize + DeserializeOwned>>(
    space: &S,
    peers: &mut Communicator<'_>,
    lead: Option<(&mut Budget<'_, S>, &mut Tally<'_, S::State>)>,
) -> Result<(), Error> {
    let (mut budget, mut tally) = lead.unzip();
    let mut bfs = BreadthFirst::<S, ()>::start(space, peers)?;
    while let count @ 1.. = bfs.next_layer()? {
        bfs.drop_expanded();
        let sample = bfs.queue.iter().take(SAMPLE).map(|handle| bfs.store.state(handle).clone());
        let samples = bfs.peers.gather(sample.collect::<Vec<_>>())?;
        if let Some(tally) = &mut tally {
            tally.add(count, samples.into_iter().flatten())?;
        }
        while bfs.advance(budget.as_deref_mut(), |_, _| Ok(()))? {}
    }
    Ok(())
}

/// A state's worker, and its position in that worker's queue.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Place {
    worker: u32,
    position: u32,
}

impl Node for Place {
    const START: Self = Self { worker: u32::MAX, position: 0 };

    fn child_of(worker: usize, position: usize) -> Self {
        Self { worker: worker as u32, position: position as u32 }
    }
}

pub(crate) fn refuse_nan<C: Cost>(state: &impl Debug, cost: C) -> Result<(), Error> {
    cost.partial_cmp(&cost).map(drop).ok_or_else(|| Halt::bad_cost(state, cost).into())
}

/// The states of a shortest path, from its start.
pub(crate) fn shortest_path<S: StateSpace<State: Serialize + DeserializeOwned>>(
    space: &S,
    peers: &mut Communicator<'_>,
    mut budget: Option<&mut Budget<'_, S>>,
) -> Result<Option<Vec<S::State>>, Error> {
    let (mut bfs, mut tested) = (BreadthFirst::<S, Place>::start(space, peers)?, 0);
    let goal = loop {
        let is_goal = |&at: &usize| space.is_goal(bfs.store.state(&bfs.queue[at]));
        let found = (tested..bfs.queue.len()).find(is_goal);
        tested = bfs.queue.len();
        let found = found.map(|position| Place::child_of(bfs.peers.index(), position));
        if let Some(goal) = bfs.peers.gather(found)?.into_iter().flatten().next() {
            break goal;
        }
        if !bfs.advance(budget.as_deref_mut(), refuse_nan)? && bfs.next_layer()? == 0 {
            return bfs.compare_goals(0..bfs.queue.len(), budget).map(|()| None);
        }
    };
    let (at, is_own) = (goal.position as usize, goal.worker as usize == bfs.peers.index());
    bfs.compare_goals(at..at + usize::from(is_own), None)?;
    bfs.gather_status(budget)?;

    let (mut states, mut place) = (Vec::new(), goal);
    while place != Place::START {
        let mut own = None;
        if place.worker as usize == bfs.peers.index() {
            let handle = &bfs.queue[place.position as usize];
            own = Some((bfs.store.state(handle).clone(), bfs.store.node(space, handle)?.1));
        }
        let told = bfs.peers.gather(own)?.into_iter().flatten().next();
        let (state, parent) = told.ok_or_else(|| Error::transfer("a parent has no worker"))?;
        states.push(state);
        place = parent;
    }
    states.reverse();
    Ok(Some(states))
}
