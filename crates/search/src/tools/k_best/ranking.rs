//! Yen's ranking of paths, with Lawler's branching, on the part of a space that has been explored.
//!
//! Each path that has been listed splits the rest into *detours*: those that follow it for a while
//! and then leave it. A detour is searched only when its bound is the least. If the best that it
//! offers ends at the edge of what has been explored, more is explored.

use smallvec::SmallVec;

use super::graph::{Graph, ROOT, SINK};
use super::views::{Onward, Rest};
use crate::engines::AStar;
use crate::model::{Cost, Error, Halt, sum_exceeds, total};
use crate::run::{Budget, Engine, Limits};
use crate::storage::{Dense, PriorityQueue, TieBreak, Usage, grow};

/// The paths that follow the listed path number `path` for `shared` edges, and then take none of
/// the `banned` ones.
struct Detour<C> {
    path: usize,
    shared: usize,
    /// The cost of the shared edges.
    cost: C,
    banned: SmallVec<[u32; 4]>,
    /// The further edges of the best of them, once it has been searched.
    best: Option<Vec<u32>>,
}

/// What came of looking at the detour of the least bound.
pub(crate) enum Progress<C> {
    /// Its best path is the next of the list.
    Listed,
    /// It has been searched, and has a truer bound or is gone.
    Refined,
    /// Its best path leaves the explored part at this vertex.
    Unexplored(u32),
    /// It was searched, but a path whose cost has these terms overflowed and may have been its best.
    Overflowed([C; 2]),
}

pub(crate) struct Ranking<C> {
    /// The edges of each listed path, from the root to a goal.
    listed: Vec<Vec<u32>>,
    /// Among equal bounds, the detours that have been searched come first.
    detours: PriorityQueue<C, bool, Detour<C>>,
    edges_held: usize,
    /// The vertices of the shared part of the detour that is being looked at.
    blocked: Vec<bool>,
    astar: AStar<Rest, u32, C, Dense>,
}

impl<C: Cost> Ranking<C> {
    pub(crate) fn new() -> Self {
        Self {
            listed: Vec::new(),
            detours: PriorityQueue::new(TieBreak::SmallerEstimate),
            edges_held: 0,
            blocked: Vec::new(),
            astar: AStar::new(Rest).dense(),
        }
    }

    /// Makes the one detour that holds every path.
    pub(crate) fn start(&mut self, graph: &Graph<C>) -> Result<(), Halt> {
        self.blocked.resize(graph.len(), false);
        self.listed.push(Vec::new());
        let all = Detour { path: 0, shared: 0, cost: C::ZERO, banned: SmallVec::new(), best: None };
        self.add(graph, all, ROOT, C::ZERO)
    }

    pub(crate) fn usage(&self) -> Usage {
        let astar = Engine::<Onward<'_, C>>::usage(&self.astar).bytes();
        Usage::new(0, astar + 4 * self.edges_held + self.blocked.len()) + self.detours.usage()
    }

    /// A cost that no further path is below, or `None` if there is no further path.
    pub(crate) fn bound(&mut self) -> Result<Option<C>, Halt> {
        Ok(self.detours.peek()?.map(|entry| entry.priority))
    }

    /// Whether the next step lists a path.
    pub(crate) fn has_next(&mut self) -> Result<bool, Halt> {
        Ok(self.detours.peek()?.is_some_and(|entry| entry.item.best.is_some()))
    }

    pub(crate) fn last(&self) -> &[u32] {
        self.listed.last().map_or(&[], Vec::as_slice)
    }

    /// Looks at the detour of the least bound. After a stop, it can be called again.
    pub(crate) fn step(&mut self, graph: &Graph<C>, limits: &Limits) -> Result<Progress<C>, Halt> {
        let Some(entry) = self.detours.pop()? else { return Ok(Progress::Refined) };
        let mut detour = entry.item;
        self.blocked.resize(graph.len(), false);
        if let Some(best) = detour.best.take() {
            return self.list(graph, detour, best, entry.priority).map(|()| Progress::Listed);
        }

        let from = self.block(graph, detour.path, detour.shared, true);
        let Detour { cost, ref banned, .. } = detour;
        let onward = Onward { graph, from, cost, banned, blocked: &self.blocked };
        let mut budget = Budget::new(limits, None);
        let result = self.astar.search(&onward, &mut budget);
        let result = budget.overflows().refuse_fatal().and(result);
        let lost = budget.overflows().least();
        self.block(graph, detour.path, detour.shared, false);
        let path = match result {
            Ok(Some(path)) => path,
            Ok(None) => return Ok(lost.map_or(Progress::Refined, Progress::Overflowed)),
            Err(halt) => return self.detours.push(entry.priority, true, detour).and(Err(halt)),
        };
        let end = path.states.iter().copied().rfind(|&vertex| vertex != SINK).unwrap_or(ROOT);
        // A lost path that is dearer than this one is met again in the detours of this one.
        let lost = lost.filter(|&lost| !sum_exceeds(lost, path.cost));
        if !graph.is_goal(end) {
            let bound = if lost.is_some() { entry.priority } else { path.cost };
            self.detours.push(bound, true, detour)?;
            return Ok(Progress::Unexplored(end));
        }
        let best: Vec<u32> = path.actions.into_iter().flatten().collect();
        self.edges_held += best.len();
        self.detours.push(path.cost, false, Detour { best: Some(best), ..detour })?;
        Ok(lost.map_or(Progress::Refined, Progress::Overflowed))
    }

    /// Marks or unmarks the vertices of the first `shared` edges of a path, and returns the last.
    fn block(&mut self, graph: &Graph<C>, path: usize, shared: usize, mark: bool) -> u32 {
        let vertices = self.listed[path][..shared].iter().map(|&edge| graph.edge(edge).to);
        vertices.inspect(|&vertex| self.blocked[vertex as usize] = mark).last().unwrap_or(ROOT)
    }

    /// Lists the `best` path of `detour`, and splits the others by where they leave that one.
    fn list(
        &mut self,
        graph: &Graph<C>,
        detour: Detour<C>,
        best: Vec<u32>,
        whole: C,
    ) -> Result<(), Halt> {
        let Detour { path, shared: first, mut cost, mut banned, .. } = detour;
        let edges = [&self.listed[path][..first], &best].concat();
        let (path, len) = (self.listed.len(), edges.len());
        grow::push(&mut self.listed, edges)?;
        self.edges_held += first;
        let mut from = self.block(graph, path, first, true);
        for (shared, number) in (first..).zip(best) {
            banned.push(number);
            let banned = std::mem::take(&mut banned);
            self.add(graph, Detour { path, shared, cost, banned, best: None }, from, whole)?;
            let edge = graph.edge(number);
            cost = cost.checked_add(edge.cost).ok_or(Error::Overflow)?;
            from = edge.to;
            self.blocked[from as usize] = true;
        }
        self.block(graph, path, len, false);
        Ok(())
    }

    /// Queues a detour that leaves at `from` by the best of its first edges, if it has any. `floor`
    /// serves where that sum overflows.
    fn add(
        &mut self,
        graph: &Graph<C>,
        detour: Detour<C>,
        from: u32,
        floor: C,
    ) -> Result<(), Halt> {
        let is_open =
            |number, to: u32| !self.blocked[to as usize] && !detour.banned.contains(&number);
        let edges = graph.leaving(from).filter(|(number, edge)| is_open(*number, edge.to));
        let bounds = edges.filter_map(|(_, edge)| {
            let rest = graph.rest(edge.to)?;
            Some(
                detour
                    .cost
                    .checked_add(edge.cost)
                    .and_then(|cost| total(cost, rest))
                    .unwrap_or(floor),
            )
        });
        match bounds.reduce(|a, b| if b < a { b } else { a }) {
            Some(bound) => self.detours.push(bound, true, detour),
            None => Ok(()),
        }
    }
}
