//! Finding out, during a search, that processes with one name have different models.

use std::ops::Range;

use search::{Budget, StateSpace};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;
use crate::breadth_first::{BreadthFirst, Node};
use crate::owner::digest_moves;

/// The states of each layer whose moves a worker has compared.
const SAMPLE: usize = 32;
/// About how many bytes of states a worker shows the others at once.
const SHOWN: usize = 1 << 16;

impl<S: StateSpace<State: Serialize + DeserializeOwned>, N: Node> BreadthFirst<'_, '_, S, N> {
    /// Compares the moves of some states of the layer that is about to be expanded.
    pub(crate) fn compare_moves(&mut self) -> Result<(), Error> {
        let (space, layer) = (self.space, self.layer());
        let sample = layer.clone().step_by(layer.len().div_ceil(SAMPLE).max(1));
        let describe = |state: &_, digest| format!("fingerprint {digest:016x} at {state:?}");
        self.compare(sample, "set of moves", |state| digest_moves(space, state), describe)
    }

    /// Compares the goal tests on the states at `positions`, which only their owner has tested.
    pub(crate) fn compare_goals(
        &mut self,
        mut positions: Range<usize>,
        mut budget: Option<&mut Budget<'_, S>>,
    ) -> Result<(), Error> {
        let (space, at_once) =
            (self.space, SHOWN / self.peers.workers() / size_of::<S::State>().max(1));
        let describe = |state: &_, is_goal| {
            format!("{state:?} is {}", if is_goal { "a goal" } else { "no goal" })
        };
        while self.peers.gather(!positions.is_empty() && self.has_company())?.contains(&true) {
            budget.as_mut().map_or(Ok(()), |budget| budget.check(Default::default()))?;
            let shown = positions.by_ref().take(at_once.max(1));
            self.compare(shown, "goal", |state| space.is_goal(state), describe)?;
        }
        Ok(())
    }

    fn has_company(&self) -> bool {
        self.peers.workers() > self.peers.threads()
    }

    /// Has one worker of each other process `ask` its own model about the states at `positions`.
    fn compare<A: Copy + PartialEq + Serialize + DeserializeOwned>(
        &mut self,
        positions: impl Iterator<Item = usize>,
        what: &'static str,
        ask: impl Fn(&S::State) -> A,
        describe: impl Fn(&S::State, A) -> String,
    ) -> Result<(), Error> {
        if !self.has_company() {
            return Ok(());
        }
        let states = positions.map(|position| self.store.state(&self.queue[position]));
        let answers: Vec<_> = states.map(|state| (state.clone(), ask(state))).collect();
        let (own, threads) = (self.peers.index(), self.peers.threads());
        let is_shown = |to: usize| to != own && to % threads == own % threads;
        let post = |to| if is_shown(to) { answers.clone() } else { Vec::new() };
        let received = self.peers.exchange((0..self.peers.workers()).map(post).collect())?;
        for (from, answers) in received.into_iter().enumerate() {
            if let Some((state, theirs)) = answers.iter().find(|told| ask(&told.0) != told.1) {
                let [theirs, ours] = [*theirs, ask(state)].map(|answer| describe(state, answer));
                return Err(Error::Mismatch { rank: from / threads, what, theirs, ours });
            }
        }
        Ok(())
    }
}
