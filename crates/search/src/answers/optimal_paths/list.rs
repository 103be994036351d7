//! Listing optimal paths one at a time.

use std::iter::FusedIterator;
use std::ops::Range;

use super::OptimalPaths;
use crate::model::Cost;
use crate::run::Solution;

/// The paths of an [`OptimalPaths`], in order.
///
/// The time from one path to the next never depends on how many paths there are.
#[derive(Clone, Debug)]
pub struct Paths<'a, T, A, C> {
    graph: &'a OptimalPaths<T, A, C>,
    starts: std::slice::Iter<'a, u32>,
    /// The states of the current path, each with the edges that it has still to try.
    stack: Vec<(u32, Range<usize>)>,
    /// How many states at the bottom of the stack were on the path that was listed last.
    fruitful: usize,
    /// Only with a cycle: the states on the stack, and those in `dead_ends`.
    blocked: Vec<bool>,
    /// The states from which every way to a goal crosses the stack.
    dead_ends: Vec<u32>,
}

impl<'a, T: Clone, A: Clone, C: Cost> Paths<'a, T, A, C> {
    pub(super) fn new(graph: &'a OptimalPaths<T, A, C>) -> Self {
        let blocked = vec![false; if graph.cyclic { graph.states.len() } else { 0 }];
        Self {
            graph,
            starts: graph.starts.iter(),
            stack: Vec::new(),
            fruitful: 0,
            blocked,
            dead_ends: Vec::new(),
        }
    }

    fn retreat(&mut self) {
        let Some((state, _)) = self.stack.pop() else { return };
        if self.graph.cyclic {
            self.dead_ends.push(state);
            // A state that leads to a goal has left the stack, which may free the dead ends.
            if self.stack.len() < self.fruitful {
                self.fruitful = self.stack.len();
                self.dead_ends.drain(..).for_each(|state| self.blocked[state as usize] = false);
            }
        }
    }
}

impl<T: Clone, A: Clone, C: Cost> Iterator for Paths<'_, T, A, C> {
    type Item = Solution<T, A, C>;

    fn next(&mut self) -> Option<Self::Item> {
        let graph = self.graph;
        loop {
            let state = match self.stack.last_mut().map(|(_, untried)| untried.next()) {
                None => *self.starts.next()?,
                Some(Some(edge)) => graph.edges[edge].to,
                Some(None) => {
                    self.retreat();
                    continue;
                }
            };
            if self
                .blocked
                .get_mut(state as usize)
                .is_some_and(|blocked| std::mem::replace(blocked, true))
            {
                continue;
            }
            let (edges, depth) = (graph.edge_range(state as usize), self.stack.len());
            let is_goal = edges.is_empty();
            self.stack.push((state, edges));
            if is_goal {
                self.fruitful = depth + 1;
                let taken = self.stack[..depth].iter().map(|(_, untried)| untried.start - 1);
                return Some(graph.solution(self.stack[0].0, taken));
            }
        }
    }
}

impl<T: Clone, A: Clone, C: Cost> FusedIterator for Paths<'_, T, A, C> {}
