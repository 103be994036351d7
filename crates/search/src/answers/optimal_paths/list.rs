//! Listing optimal paths one at a time.

use std::iter::FusedIterator;
use std::ops::Range;

use super::OptimalPaths;
use super::shape::Shape;
use crate::model::Cost;
use crate::run::Solution;

/// The paths of an [`OptimalPaths`], in order.
///
/// The time from one path to the next never depends on how many paths there are.
#[derive(Clone, Debug)]
pub struct Paths<'a, T, A, C> {
    graph: &'a OptimalPaths<T, A, C>,
    cursor: Cursor,
}

#[derive(Clone, Debug, Default)]
struct Cursor {
    /// How many starts have been taken.
    starts: usize,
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
        let blocked = vec![false; if graph.shape.cyclic { graph.states.len() } else { 0 }];
        Self { graph, cursor: Cursor { blocked, ..Cursor::default() } }
    }
}

impl Cursor {
    fn retreat(&mut self, shape: &Shape) {
        let Some((state, _)) = self.stack.pop() else { return };
        if shape.cyclic {
            self.dead_ends.push(state);
            // A state that leads to a goal has left the stack, which may free the dead ends.
            if self.stack.len() < self.fruitful {
                self.fruitful = self.stack.len();
                self.dead_ends.drain(..).for_each(|state| self.blocked[state as usize] = false);
            }
        }
    }

    /// Makes the stack the next path, if there is one.
    fn advance(&mut self, shape: &Shape) -> Option<()> {
        loop {
            let state = match self.stack.last_mut().map(|(_, untried)| untried.next()) {
                None => *shape.starts.get(self.starts).inspect(|_| self.starts += 1)?,
                Some(Some(edge)) => shape.targets[edge],
                Some(None) => {
                    self.retreat(shape);
                    continue;
                }
            };
            if shape.cyclic && std::mem::replace(&mut self.blocked[state as usize], true) {
                continue;
            }
            let edges = shape.edges_of(state as usize);
            let is_goal = edges.is_empty();
            self.stack.push((state, edges));
            if is_goal {
                self.fruitful = self.stack.len();
                return Some(());
            }
        }
    }
}

impl<T: Clone, A: Clone, C: Cost> Iterator for Paths<'_, T, A, C> {
    type Item = Solution<T, A, C>;

    fn next(&mut self) -> Option<Self::Item> {
        self.cursor.advance(&self.graph.shape)?;
        let stack = &self.cursor.stack;
        let taken = stack[..stack.len() - 1].iter().map(|(_, untried)| untried.start - 1);
        Some(self.graph.solution(stack[0].0, taken))
    }
}

impl<T: Clone, A: Clone, C: Cost> FusedIterator for Paths<'_, T, A, C> {}
