//! One pass of a beam: of each layer, only the states with the best cost plus estimate go on.

use std::fmt::Debug;
use std::hash::Hash;

use super::sieve::{Member, Part, Prospect, Repeats, part_of};
use super::{LARGE_LAYER, Label, Link, Links, expand};
use crate::model::{Cost, Forward, Halt, Heuristic, StateSpace, StopReason, least, total};
use crate::run::{Budget, Guarantee, SolutionOf};
use crate::storage::{NodeId, Rank, Usage, grow};

/// The layers of a beam. A pass is [`start`](Self::start), then [`cut`](Self::cut) and
/// [`expand`](Self::expand) in turn.
#[derive(Debug)]
pub struct Pass<T, C> {
    pub(super) layer: Vec<Member<T, C>>,
    heap: usize,
    /// The candidates for the next layer, in a part for each thread.
    pub(super) parts: Vec<Part<T, C>>,
    pub(super) repeats: Repeats,
    ranks: Vec<Rank<C>>,
    longest: Longest,
    links: Links,
    /// The cost of the best path known, from any pass.
    pub(super) incumbent: Option<C>,
    /// That path's last move, until it is taken.
    goal: Option<Label<C>>,
    /// The least that a path may cost which this pass has lost, if it has lost any.
    pub(super) least_lost: Option<C>,
    /// While the layer is being expanded: the next of its states, and the link of its first move.
    cursor: Option<(usize, Link)>,
    /// The least cost plus estimate in the layer, from its cut to the end of its expansion.
    in_beam: Option<C>,
}

/// The most of each that a search has held. Their memory stays in use.
#[derive(Clone, Copy, Debug, Default)]
struct Longest {
    layer: usize,
    ranks: usize,
    /// Of a layer and its candidates together.
    states: usize,
}

impl Longest {
    fn usage<T, C>(self, layer: &[Member<T, C>], heap: usize) -> Usage {
        let bytes = self.layer * size_of::<Member<T, C>>() + self.ranks * size_of::<Rank<C>>();
        Usage::new(layer.len(), bytes + heap)
    }
}

default_fields!([T, C] Pass<T, C> {
    layer, heap, parts, repeats: Repeats::Impossible, ranks, longest, links, incumbent, goal,
    least_lost, cursor, in_beam,
});

impl<T, C> Pass<T, C> {
    /// Begins a search.
    pub(super) fn reset(&mut self, parts: usize, repeats: Repeats, by_class: bool) {
        self.parts.resize_with(parts, Part::default);
        for Part { candidates, sieve } in &mut self.parts {
            candidates.reset();
            sieve.earlier.reset();
            sieve.repeats = repeats;
        }
        self.links.reset(by_class);
        (self.repeats, self.longest, self.incumbent) = (repeats, Longest::default(), None);
    }

    pub(super) fn usage(&self) -> Usage {
        let held = self.longest.usage(&self.layer, self.heap) + self.links.usage();
        self.parts.iter().fold(held, |sum, part| sum + part.usage())
    }

    /// Whether a pause has fallen among the expansions of the layer.
    pub(super) fn is_mid_layer(&self) -> bool {
        self.cursor.is_some()
    }

    pub(super) fn has_solution(&self) -> bool {
        self.goal.is_some()
    }
}

impl<T: Clone + Eq + Hash + Debug, C: Cost> Pass<T, C> {
    /// Begins a pass that looks only for paths that beat the incumbent.
    #[inline(never)]
    pub(super) fn start<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
        heuristic: &dyn Heuristic<S>,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        self.layer.clear();
        self.links.clear();
        budget.forget_cuts();
        for Part { candidates, sieve } in &mut self.parts {
            candidates.clear();
            sieve.earlier.clear();
            (sieve.incumbent, sieve.goal, sieve.least_lost) = (self.incumbent, None, None);
        }
        (self.heap, self.goal, self.least_lost, self.cursor, self.in_beam) = Default::default();
        for (choice, start) in space.starts().into_iter().enumerate() {
            let label = Label { cost: C::ZERO, link: Link::start(choice) };
            let start = budget.class_of(space, start);
            let estimate = |start: &T| heuristic.estimate(space, start);
            let part = part_of(space, &start, self.parts.len(), budget);
            self.parts[part].offer(space, start, label, estimate, budget)?;
        }
        self.gather();
        Ok(())
    }

    /// Takes over the parts' goals and losses. Of equal goals it keeps the first to be generated.
    #[inline]
    fn gather(&mut self) {
        let mut first: Option<Label<C>> = None;
        for Part { sieve, .. } in &mut self.parts {
            if let Some(goal) = sieve.goal.take()
                && first.is_none_or(|first| (goal.cost, goal.link) < (first.cost, first.link))
            {
                first = Some(goal);
            }
            if let Some(lost) = sieve.least_lost {
                self.least_lost = Some(least(self.least_lost, lost));
            }
        }
        if let Some(goal) = first.filter(|goal| self.incumbent.is_none_or(|best| goal.cost < best))
        {
            (self.incumbent, self.goal) = (Some(goal.cost), first);
        }
    }

    /// Makes the best `width` candidates the layer, and returns the least cost plus estimate among
    /// them, or `None` if there are none. After a pause it gives that of the unfinished layer.
    pub(super) fn cut<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
        width: usize,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<C>, Halt> {
        if self.in_beam.is_some() {
            return Ok(self.in_beam);
        }
        let first_cut = self.first_cut(space, width, budget)?;
        let Self { layer, heap, parts, .. } = self;
        layer.clear();
        *heap = 0;
        let (mut before, mut in_beam) = (0, None);
        for Part { candidates, sieve } in parts.iter_mut() {
            let (first, count) = (layer.len(), candidates.len() as u32);
            // Only now do the parts learn of each other's goals, so that their timing plays no part.
            sieve.incumbent = self.incumbent;
            for (at, entry) in candidates.drain() {
                let rank = rank(entry.cost, entry.data, before + at);
                if first_cut.is_none_or(|cut| rank.precedes(&cut)) && sieve.may_improve(rank.first)
                {
                    in_beam = Some(least(in_beam, rank.first));
                    *heap += space.heap_bytes(&entry.state);
                    grow::push(layer, (entry.state, entry.cost, entry.data))?;
                }
            }
            before += count;
            if self.repeats != Repeats::Impossible {
                for (state, cost, _) in &layer[first..] {
                    let key = budget.key_of(space, state);
                    sieve.earlier.push(space, (state.clone(), key), *cost, ())?;
                }
            }
        }
        (self.in_beam, self.longest.layer) = (in_beam, self.longest.layer.max(layer.len()));
        if layer.is_empty() && self.repeats != Repeats::Impossible {
            let by_key = budget.settings.dominance;
            budget.review::<Forward>(&|state| {
                parts.iter().find_map(|part| part.sieve.earlier.cost_of(space, state, by_key))
            });
        }
        if self.links.is_due() {
            self.links.compact(&mut |visit| {
                layer.iter_mut().for_each(|(.., prospect)| visit(&mut prospect.link));
                self.goal.iter_mut().for_each(|goal| visit(&mut goal.link));
            })?;
        }
        Ok(in_beam)
    }

    /// The rank of the best candidate for which `width` has no room. A pause may fall in this.
    #[inline(never)]
    fn first_cut<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
        width: usize,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<Rank<C>>, Halt> {
        let count = self.parts.iter().map(|part| part.candidates.len()).sum();
        let mut held = Usage::default();
        // Adding up the usage of every narrow layer would take a tenth of a small search.
        if count + self.layer.len() > self.longest.states || !(1..LARGE_LAYER).contains(&count) {
            self.longest.states = self.longest.states.max(count + self.layer.len());
            held = self.usage();
            budget.record(held);
        }
        if count >= LARGE_LAYER {
            budget.check(held + self.usage_to_cut(count, width)?)?;
        }
        let (parts, ranks, by_key) = (&mut self.parts, &mut self.ranks, budget.settings.dominance);
        if self.repeats == Repeats::Impossible && !budget.overflows().is_empty() {
            budget.review::<Forward>(&|state| {
                parts.iter().find_map(|part| part.candidates.cost_of(space, state, by_key))
            });
            budget.overflows().settle();
        }
        for part in parts.iter_mut() {
            part.candidates.sweep(space, &mut || budget.check(held))?;
        }
        if count <= width {
            return Ok(None);
        }
        ranks.clear();
        grow::reserve(ranks, count)?;
        let mut before = 0;
        for Part { candidates, .. } in parts {
            ranks.extend(candidates.iter().map(|(at, it)| rank(it.cost, it.data, before + at)));
            before += candidates.len() as u32;
        }
        self.longest.ranks = self.longest.ranks.max(ranks.len());
        let first_cut = Rank::after(ranks, width);
        self.least_lost =
            first_cut.map(|cut| least(self.least_lost, cut.first)).or(self.least_lost);
        Ok(first_cut)
    }

    /// The further memory that it takes to cut `count` candidates.
    fn usage_to_cut(&self, count: usize, width: usize) -> Result<Usage, Halt> {
        if count > NodeId::LIMIT {
            return Err(StopReason::NodeIds.into());
        }
        let ranks = if count > width { count.saturating_sub(self.longest.ranks) } else { 0 };
        let members = count.min(width).saturating_sub(self.longest.layer);
        let mut bytes = ranks * size_of::<Rank<C>>() + members * size_of::<Member<T, C>>();
        if self.repeats != Repeats::Impossible {
            let copies = |part: &Part<T, C>| part.candidates.bytes_for(width / self.parts.len());
            bytes += self.parts.iter().map(copies).sum::<usize>();
        }
        Ok(Usage::new(0, bytes))
    }

    /// The next state of the layer to expand, and the link of its first move.
    #[inline]
    pub(super) fn cursor<S: StateSpace>(
        &mut self,
        budget: &mut Budget<'_, S>,
    ) -> Result<(usize, Link), Halt> {
        if let Some(cursor) = self.cursor {
            return Ok(cursor);
        }
        let Self { layer, heap, parts, longest, links, .. } = self;
        let held =
            || parts.iter().fold(longest.usage(layer, *heap), |sum, part| sum + part.usage());
        let first = links.extend(layer.iter().map(|(.., prospect)| prospect.link), held, budget)?;
        Ok(*self.cursor.insert((0, first)))
    }

    /// Notes that `count` more states of the layer have been expanded.
    #[inline]
    pub(super) fn advance(&mut self, count: usize) {
        self.gather();
        self.cursor = self.cursor.map(|(at, link)| (at + count, link.cousin(count)));
        if self.cursor.take_if(|(at, _)| *at == self.layer.len()).is_some() {
            self.in_beam = None;
        }
    }

    /// Makes candidates of the layer's successors, in a pass that has one part.
    pub(super) fn expand<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S>,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        let (first, first_link) = self.cursor(budget)?;
        let held = || self.longest.usage(&self.layer, self.heap) + self.links.usage();
        let part = &mut self.parts[0];
        let (mut link, mut result) = (first_link, Ok(()));
        for &(ref state, cost, Prospect { estimate, .. }) in &self.layer[first..] {
            if let Err(stop) = budget.expand(1, || held() + part.usage()) {
                result = Err(stop);
                break;
            }
            expand(
                space,
                state,
                cost,
                link,
                budget,
                #[inline(always)]
                |budget, action, next, step, link| {
                    let child = (action, next, step, link);
                    part.follow(space, heuristic, (state, cost, estimate), child, budget)
                },
            )?;
            link = link.cousin(1);
        }
        self.advance(link.past(first_link));
        result
    }

    /// The best path that this pass has found, unless it has been taken.
    pub(super) fn take_solution<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
    ) -> Result<Option<SolutionOf<S>>, Halt> {
        self.goal.take().map(|goal| self.links.solution(space, goal, Guarantee::None)).transpose()
    }

    /// The states of the path to one state of the layer.
    pub(super) fn sample_path<S: StateSpace<State = T, Cost = C>>(
        &self,
        space: &S,
    ) -> Result<Vec<T>, Halt> {
        let Some((.., prospect)) = self.layer.first() else { return Ok(Vec::new()) };
        Ok(self.links.path(space, prospect.link, Guarantee::None)?.states)
    }
}

/// Between equal sums, the state that relies less on its estimate comes first.
#[inline]
fn rank<C: Cost>(cost: C, Prospect { estimate, .. }: Prospect<C>, at: u32) -> Rank<C> {
    // The sum was seen to fit when the state became a candidate.
    let bound = total(cost, estimate).unwrap_or(cost);
    Rank::new(bound, if C::MAXIMISES { cost } else { estimate }, at)
}
