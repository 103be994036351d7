//! Yen's ranking of paths, with Lawler's branching, on the part of a space that has been explored.
//!
//! Each path that has been listed splits the rest into *detours*: those that follow it for a while
//! and then leave it. A detour is searched only when its bound is the least. If the best that it
//! offers ends at the edge of what has been explored, more is explored.

use smallvec::SmallVec;

use super::graph::{Graph, ROOT, SINK};
use super::views::{View, ViewEngine, engine};

use crate::model::{Cost, Error, Halt, StopReason, sum_exceeds, total};
use crate::run::{Budget, Engine, Limits};
use crate::storage::{Entry, TieBreak, Usage, grow, heap};

const TIES: TieBreak = TieBreak::SmallerEstimate;

/// What the allocator takes for a block of `bytes`. A list has millions of small ones.
pub(super) fn block_bytes(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { (bytes + 8).next_multiple_of(16).max(32) }
}

/// The paths that follow the listed path that begins at `path` for `shared` edges, and then take none of
/// the `banned` ones.
struct Detour<C> {
    path: usize,
    shared: usize,
    /// The cost of the shared edges.
    cost: C,
    /// In the order of their numbers.
    banned: SmallVec<[u32; 4]>,
    /// The further edges of the best of them, once it has been searched.
    best: Option<Box<[u32]>>,
}

impl<C> Detour<C> {
    fn heap_bytes(&self) -> usize {
        let banned = if self.banned.spilled() { self.banned.capacity() } else { 0 };
        let best = self.best.as_deref().map_or(0, size_of_val);
        block_bytes(banned * size_of::<u32>()) + block_bytes(best)
    }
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
    /// The edges of the listed paths, one after another, each from the root to a goal.
    listed: Vec<u32>,
    /// Where the last of them begins.
    last: usize,
    /// A heap. Among equal bounds, the detours that have been searched come first.
    detours: Vec<Entry<C, bool, Detour<C>>>,
    /// What the detours own.
    heap: usize,
    /// The vertices of the shared part of the detour that is being looked at.
    blocked: Vec<bool>,
    astar: ViewEngine<C>,
}

impl<C: Cost> Ranking<C> {
    pub(crate) fn new() -> Self {
        Self {
            listed: Vec::new(),
            last: 0,
            detours: Vec::new(),
            heap: 0,
            blocked: Vec::new(),
            astar: engine(),
        }
    }

    /// Makes the one detour that holds every path.
    pub(crate) fn start(&mut self, graph: &Graph<C>) -> Result<(), Halt> {
        self.blocked.resize(graph.len(), false);
        let all = Detour { path: 0, shared: 0, cost: C::ZERO, banned: SmallVec::new(), best: None };
        self.add(graph, all, ROOT, C::ZERO)
    }

    pub(crate) fn usage(&self) -> Usage {
        let astar = Engine::<View<'_, C>>::usage(&self.astar).bytes();
        let own = grow::bytes(&self.listed) + self.heap + self.blocked.len();
        Usage::new(0, astar + own) + Usage::of_slice(&self.detours)
    }

    /// A cost that no further path is below, or `None` if there is no further path.
    pub(crate) fn bound(&self) -> Option<C> {
        self.detours.first().map(|entry| entry.priority)
    }

    /// Whether the next step lists a path.
    pub(crate) fn has_next(&self) -> bool {
        self.detours.first().is_some_and(|entry| entry.item.best.is_some())
    }

    pub(crate) fn last(&self) -> &[u32] {
        &self.listed[self.last..]
    }

    /// Looks at the detour of the least bound. After a stop, it can be called again.
    #[inline(never)]
    pub(crate) fn step(&mut self, graph: &Graph<C>, limits: &Limits) -> Result<Progress<C>, Halt> {
        let Some(entry) = heap::pop(&mut self.detours, TIES) else { return Ok(Progress::Refined) };
        let mut detour = entry.item;
        self.heap -= detour.heap_bytes();
        self.blocked.resize(graph.len(), false);
        if let Some(best) = detour.best.take() {
            return self.list(graph, detour, &best, entry.priority).map(|()| Progress::Listed);
        }

        let from = self.block(graph, detour.path, detour.shared, true);
        let Detour { cost, ref banned, .. } = detour;
        let onward = View::Onward { graph, from, cost, banned, blocked: &self.blocked };
        let mut budget = Budget::new(limits, None);
        let result = self.astar.search(&onward, &mut budget);
        let result = budget.overflows().refuse_fatal().and(result);
        let lost = budget.overflows().least();
        self.block(graph, detour.path, detour.shared, false);
        let path = match result {
            Ok(Some(path)) => path,
            Ok(None) => return Ok(lost.map_or(Progress::Refined, Progress::Overflowed)),
            Err(halt) => return self.queue(entry.priority, detour).and(Err(halt)),
        };
        let end = path.states.iter().copied().rfind(|&vertex| vertex != SINK).unwrap_or(ROOT);
        // A lost path that is dearer than this one is met again in the detours of this one.
        let lost = lost.filter(|&lost| !sum_exceeds(lost, path.cost));
        if !graph.is_goal(end) {
            let bound = if lost.is_some() { entry.priority } else { path.cost };
            self.queue(bound, detour)?;
            return Ok(Progress::Unexplored(end));
        }
        let mut best = Vec::new();
        grow::reserve(&mut best, path.actions.iter().flatten().count())?;
        best.extend(path.actions.iter().flatten());
        self.queue(path.cost, Detour { best: Some(best.into()), ..detour })?;
        Ok(lost.map_or(Progress::Refined, Progress::Overflowed))
    }

    fn queue(&mut self, bound: C, detour: Detour<C>) -> Result<(), Halt> {
        self.heap += detour.heap_bytes();
        heap::push(
            &mut self.detours,
            TIES,
            Entry { priority: bound, estimate: detour.best.is_none(), item: detour },
        )
    }

    /// Marks or unmarks the vertices of the first `shared` edges of a path, and returns the last.
    #[inline(never)]
    fn block(&mut self, graph: &Graph<C>, path: usize, shared: usize, mark: bool) -> u32 {
        let vertices = self.listed[path..][..shared].iter().map(|&edge| graph.edge(edge).to);
        vertices.inspect(|&vertex| self.blocked[vertex as usize] = mark).last().unwrap_or(ROOT)
    }

    /// Lists the `best` path of `detour`, and splits the others by where they leave that one.
    #[inline(never)]
    fn list(
        &mut self,
        graph: &Graph<C>,
        detour: Detour<C>,
        best: &[u32],
        whole: C,
    ) -> Result<(), Halt> {
        let Detour { path, shared: first, mut cost, mut banned, .. } = detour;
        let len = first + best.len();
        self.listed.try_reserve(len).map_err(|_| StopReason::Allocation)?;
        self.last = self.listed.len();
        self.listed.extend_from_within(path..path + first);
        self.listed.extend(best);
        let path = self.last;
        let mut from = self.block(graph, path, first, true);
        for (shared, &number) in (first..).zip(best) {
            banned.insert(banned.partition_point(|&other| other < number), number);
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
    #[inline(never)]
    fn add(
        &mut self,
        graph: &Graph<C>,
        detour: Detour<C>,
        from: u32,
        floor: C,
    ) -> Result<(), Halt> {
        let edges = graph.leaving_but(from, &detour.banned);
        let edges = edges.filter(|(_, edge)| !self.blocked[edge.to as usize]);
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
            Some(bound) => self.queue(bound, detour),
            None => Ok(()),
        }
    }
}
