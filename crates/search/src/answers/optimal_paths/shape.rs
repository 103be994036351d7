//! The optimal-path graph as numbers, without its states, actions and costs. All that needs no more
//! is compiled once.

use std::ops::Range;

use crate::model::Halt;
use crate::storage::{Usage, grow};

const DROPPED: u32 = u32::MAX;

/// Unless it is `cyclic`, every edge leads to a later state. A state without edges is a goal.
#[derive(Clone, Debug, Default)]
pub(super) struct Shape {
    /// Where each state's edges end, which is where the next one's begin.
    pub(super) edge_ends: Vec<usize>,
    /// The state that each edge leads to.
    pub(super) targets: Vec<u32>,
    pub(super) starts: Vec<u32>,
    pub(super) cyclic: bool,
}

/// A part of a graph, with the place that each of its states and edges has in the whole.
#[derive(Default)]
pub(super) struct Part {
    pub(super) shape: Shape,
    pub(super) states: Vec<u32>,
    pub(super) edges: Vec<usize>,
}

/// The edges into each state, as `(from, edge)`.
pub(super) struct Entering {
    ends: Vec<usize>,
    edges: Vec<(u32, usize)>,
}

#[inline]
fn share(ends: &[usize], state: usize) -> Range<usize> {
    state.checked_sub(1).map_or(0, |before| ends[before])..ends[state]
}

impl Entering {
    pub(super) fn of(&self, state: usize) -> &[(u32, usize)] {
        &self.edges[share(&self.ends, state)]
    }
}

impl Shape {
    /// The number of states.
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.edge_ends.len()
    }

    #[inline]
    pub(super) fn edges_of(&self, state: usize) -> Range<usize> {
        share(&self.edge_ends, state)
    }

    #[inline]
    pub(super) fn to(&self, edge: usize) -> usize {
        self.targets[edge] as usize
    }

    pub(super) fn usage(&self) -> Usage {
        Usage::of_slice(&self.edge_ends) + Usage::of_slice(&self.targets)
    }

    pub(super) fn entering(&self) -> Result<Entering, Halt> {
        let mut ends = grow::filled(0, self.len())?;
        self.targets.iter().for_each(|&to| ends[to as usize] += 1);
        let mut sum = 0;
        ends.iter_mut().for_each(|end| sum += std::mem::replace(end, sum));
        let mut edges = grow::filled((0, 0), self.targets.len())?;
        for from in 0..self.len() {
            for edge in self.edges_of(from) {
                let end = &mut ends[self.to(edge)];
                edges[*end] = (from as u32, edge);
                *end += 1;
            }
        }
        Ok(Entering { ends, edges })
    }

    /// The states without edges, which in a tidy graph are its goals.
    pub(super) fn goals(&self) -> Vec<u32> {
        (0..self.len() as u32).filter(|&state| self.edges_of(state as usize).is_empty()).collect()
    }

    /// What lies between the starts and `goals` along the edges that `keeps(from, edge)` accepts,
    /// in topological order if it has one.
    pub(super) fn tidied(
        &self,
        goals: &[u32],
        keeps: &dyn Fn(usize, usize) -> bool,
    ) -> Result<Part, Halt> {
        let is_live = &self.between(goals, keeps)?;
        let live = || (0..self.len()).filter(|&state| is_live[state]);
        let live_edges = |state| {
            self.edges_of(state).filter(move |&edge| keeps(state, edge) && is_live[self.to(edge)])
        };
        let mut entering = grow::filled(0_usize, self.len())?;
        live().flat_map(live_edges).for_each(|edge| entering[self.to(edge)] += 1);
        let mut order: Vec<usize> = live().filter(|&state| entering[state] == 0).collect();
        let mut done = 0;
        while let Some(&state) = order.get(done) {
            done += 1;
            for to in live_edges(state).map(|edge| self.to(edge)) {
                entering[to] -= 1;
                if entering[to] == 0 {
                    grow::push(&mut order, to)?;
                }
            }
        }
        let mut part = Part::default();
        part.shape.cyclic = order.len() < live().count();
        if part.shape.cyclic {
            order = live().collect();
        }
        let mut places = grow::filled(DROPPED, self.len())?;
        order.iter().enumerate().for_each(|(place, &state)| places[state] = place as u32);
        for state in order {
            grow::push(&mut part.states, state as u32)?;
            for edge in live_edges(state) {
                grow::push(&mut part.edges, edge)?;
                grow::push(&mut part.shape.targets, places[self.to(edge)])?;
            }
            grow::push(&mut part.shape.edge_ends, part.edges.len())?;
        }
        let starts = self.starts.iter().map(|&start| places[start as usize]);
        part.shape.starts = starts.filter(|&place| place != DROPPED).collect();
        Ok(part)
    }

    /// Which states a start leads to, that lead to one of `goals`.
    fn between(
        &self,
        goals: &[u32],
        keeps: &dyn Fn(usize, usize) -> bool,
    ) -> Result<Vec<bool>, Halt> {
        let (entering, mut stack) = (self.entering()?, goals.to_vec());
        let mut leads_to_goal = grow::filled(false, self.len())?;
        while let Some(state) = stack.pop().map(|state| state as usize) {
            if !std::mem::replace(&mut leads_to_goal[state], true) {
                let mut kept =
                    entering.of(state).iter().filter(|into| keeps(into.0 as usize, into.1));
                kept.try_for_each(|&(from, _)| grow::push(&mut stack, from))?;
            }
        }
        let mut is_live = grow::filled(false, self.len())?;
        stack.extend(&self.starts);
        while let Some(state) = stack.pop().map(|state| state as usize) {
            if leads_to_goal[state] && !std::mem::replace(&mut is_live[state], true) {
                let mut kept = self.edges_of(state).filter(|&edge| keeps(state, edge));
                kept.try_for_each(|edge| grow::push(&mut stack, self.targets[edge]))?;
            }
        }
        Ok(is_live)
    }
}

impl Part {
    /// As [`Shape::tidied`], and still a part of the same whole.
    pub(super) fn tidied(
        &self,
        goals: &[u32],
        keeps: &dyn Fn(usize, usize) -> bool,
    ) -> Result<Self, Halt> {
        let mut part = self.shape.tidied(goals, keeps)?;
        part.states.iter_mut().for_each(|state| *state = self.states[*state as usize]);
        part.edges.iter_mut().for_each(|edge| *edge = self.edges[*edge]);
        Ok(part)
    }
}
