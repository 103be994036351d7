//! Trimming and measuring the optimal-path graph, on numbers in place of states and actions, so
//! that it is compiled once for each type of cost.

use super::{Edge, OptimalPaths};
use crate::model::{Cost, Error, Halt};
use crate::storage::grow;

/// A graph whose states and actions are places in the states and edges of another.
pub(super) type Outline<C> = OptimalPaths<u32, usize, C>;

const DROPPED: u32 = u32::MAX;

impl<T: Clone, A: Clone, C: Cost> OptimalPaths<T, A, C> {
    #[inline(never)]
    pub(super) fn outline(&self) -> Result<Outline<C>, Halt> {
        let edges = self.edges.iter().enumerate();
        let edges = edges.map(|(action, edge)| Edge { action, cost: edge.cost, to: edge.to });
        let (edge_ends, starts) = (self.edge_ends.clone(), self.starts.clone());
        let (states, edges) = (grow::collect(0..self.states.len() as u32)?, grow::collect(edges)?);
        let Self { cyclic, cost, dearest, guarantee, .. } = *self;
        Ok(OptimalPaths { states, edge_ends, edges, starts, cyclic, cost, dearest, guarantee })
    }

    /// The part of this graph that `outline` has kept.
    #[inline(never)]
    pub(super) fn filled(&self, outline: Outline<C>) -> Result<Self, Halt> {
        let OptimalPaths { states, edge_ends, edges, starts, cyclic, cost, dearest, guarantee } =
            outline;
        let states = grow::collect(states.iter().map(|&at| self.states[at as usize].clone()))?;
        let edges = grow::collect(
            edges.iter().map(|edge| Edge { to: edge.to, ..self.edges[edge.action].clone() }),
        )?;
        Ok(Self { states, edge_ends, edges, starts, cyclic, cost, dearest, guarantee })
    }

    pub(super) fn has_negative(&self) -> bool {
        self.edges.iter().any(|edge| edge.cost < C::ZERO)
    }

    /// The least and the greatest cost of a path. It fails if any overflows, so that listing cannot.
    #[inline(never)]
    pub(super) fn cost_range(&self) -> Result<(C, C), Halt> {
        let (least, most) = self.range_by(|a, b| if b < a { [b, a] } else { [a, b] })?;
        if least != most {
            // A tuple that lies between the two may still overflow in a later part.
            self.range_by(C::extremes)?;
        }
        Ok((least, most))
    }

    #[inline(never)]
    fn range_by(&self, extremes: fn(C, C) -> [C; 2]) -> Result<(C, C), Halt> {
        let widen = |range: Option<(C, C)>, (low, high): (C, C)| {
            let (least, most) = range.unwrap_or((low, high));
            Some((extremes(least, low)[0], extremes(most, high)[1]))
        };
        let (mut ranges, mut whole) = (grow::filled(None, self.states.len())?, None);
        self.starts().for_each(|start| ranges[start] = Some((C::ZERO, C::ZERO)));
        // Only a cycle, which costs nothing, leads back to a state that has been passed.
        // One that has negative moves may drift by rounding, so it is not gone round again.
        let goes_round = C::ROUNDS && !self.has_negative();
        let (mut in_order, mut again) = (0..self.states.len(), Vec::new());
        while let Some(state) = again.pop().or_else(|| in_order.next()) {
            let Some((low, high)) = ranges[state] else { continue };
            if self.edge_range(state).is_empty() {
                whole = widen(whole, (low, high));
            }
            for edge in self.edges_of(state) {
                let sums = low.checked_add(edge.cost).zip(high.checked_add(edge.cost));
                let (to, before) = (edge.to as usize, ranges[edge.to as usize]);
                ranges[to] = widen(before, sums.ok_or_else(|| Halt::from(Error::Overflow))?);
                if goes_round && to < in_order.start && ranges[to] != before {
                    grow::push(&mut again, to)?;
                }
            }
        }
        Ok(whole.unwrap_or((C::ZERO, C::ZERO)))
    }
}

/// The edges into each state, as `(from, edge)`.
pub(super) struct Entering {
    ends: Vec<usize>,
    edges: Vec<(u32, usize)>,
}

impl Entering {
    pub(super) fn of(&self, state: usize) -> &[(u32, usize)] {
        &self.edges[state.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[state]]
    }
}

impl<C: Cost> Outline<C> {
    #[inline(never)]
    pub(super) fn entering(&self) -> Result<Entering, Halt> {
        let mut ends = grow::filled(0, self.states.len())?;
        self.edges.iter().for_each(|edge| ends[edge.to as usize] += 1);
        let mut sum = 0;
        ends.iter_mut().for_each(|end| sum += std::mem::replace(end, sum));
        let mut edges = grow::filled((0, 0), self.edges.len())?;
        for from in 0..self.states.len() {
            for edge in self.edge_range(from) {
                let end = &mut ends[self.edges[edge].to as usize];
                edges[*end] = (from as u32, edge);
                *end += 1;
            }
        }
        Ok(Entering { ends, edges })
    }

    /// The states without edges, which in a tidy graph are its goals.
    pub(super) fn goals(&self) -> Vec<u32> {
        (0..self.states.len() as u32)
            .filter(|&state| self.edge_range(state as usize).is_empty())
            .collect()
    }

    /// What lies between the starts and `goals` along the edges that `keeps(from, edge)` accepts,
    /// in topological order if it has one.
    #[inline(never)]
    pub(super) fn tidied(
        &self,
        goals: &[u32],
        keeps: &dyn Fn(usize, usize) -> bool,
    ) -> Result<Self, Halt> {
        let is_live = self.between(goals, keeps)?;
        let live = || (0..self.states.len()).filter(|&state| is_live[state]);
        let live_edges = |state| {
            let kept = self.edge_range(state).filter(move |&edge| keeps(state, edge));
            kept.map(|edge| &self.edges[edge]).filter(|edge| is_live[edge.to as usize])
        };

        let mut entering = grow::filled(0_usize, self.states.len())?;
        live().flat_map(live_edges).for_each(|edge| entering[edge.to as usize] += 1);
        let mut order: Vec<usize> = live().filter(|&state| entering[state] == 0).collect();
        let mut done = 0;
        while let Some(&state) = order.get(done) {
            done += 1;
            for to in live_edges(state).map(|edge| edge.to as usize) {
                entering[to] -= 1;
                if entering[to] == 0 {
                    grow::push(&mut order, to)?;
                }
            }
        }
        let cyclic = order.len() < live().count();
        if cyclic {
            order = live().collect();
        }

        let mut places = grow::filled(DROPPED, self.states.len())?;
        order.iter().enumerate().for_each(|(place, &state)| places[state] = place as u32);
        let (mut states, mut edges, mut edge_ends) = (Vec::new(), Vec::new(), Vec::new());
        for state in order {
            grow::push(&mut states, self.states[state])?;
            for edge in live_edges(state) {
                grow::push(&mut edges, Edge { to: places[edge.to as usize], ..*edge })?;
            }
            grow::push(&mut edge_ends, edges.len())?;
        }
        let starts =
            self.starts().map(|start| places[start]).filter(|&place| place != DROPPED).collect();
        Ok(Self { states, edge_ends, edges, starts, cyclic, ..*self })
    }

    /// Which states a start leads to, that lead to one of `goals`.
    #[inline(never)]
    fn between(
        &self,
        goals: &[u32],
        keeps: &dyn Fn(usize, usize) -> bool,
    ) -> Result<Vec<bool>, Halt> {
        let (entering, mut stack) = (self.entering()?, goals.to_vec());
        let mut leads_to_goal = grow::filled(false, self.states.len())?;
        while let Some(state) = stack.pop() {
            if !std::mem::replace(&mut leads_to_goal[state as usize], true) {
                let kept = entering
                    .of(state as usize)
                    .iter()
                    .filter(|&&(from, edge)| keeps(from as usize, edge));
                kept.into_iter().try_for_each(|&(from, _)| grow::push(&mut stack, from))?;
            }
        }
        let mut is_live = grow::filled(false, self.states.len())?;
        stack.extend(&self.starts);
        while let Some(state) = stack.pop().map(|state| state as usize) {
            if leads_to_goal[state] && !std::mem::replace(&mut is_live[state], true) {
                let mut kept = self.edge_range(state).filter(|&edge| keeps(state, edge));
                kept.try_for_each(|edge| grow::push(&mut stack, self.edges[edge].to))?;
            }
        }
        Ok(is_live)
    }
}
