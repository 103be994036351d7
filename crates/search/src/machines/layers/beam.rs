//! One pass of a beam: of each layer, only the states with the best cost plus estimate go on.

use std::fmt::Debug;
use std::hash::Hash;

use super::sieve::{Prospect, Repeats, Sieve};
use super::{LARGE_LAYER, Label, Link, Links, expand, least};
use crate::model::{
    Cost, Error, Forward, Halt, Heuristic, StateSpace, StopReason, refuse_known_negative,
    refuse_negative, total,
};
use crate::run::{Budget, Engine, Found, Guarantee, SolutionOf};
use crate::storage::{Front, Rank, Usage, grow, keeps_layout};

/// The layers of a beam. A pass is [`start`](Self::start), then [`cut`](Self::cut) and
/// [`expand`](Self::expand) in turn.
#[derive(Debug)]
pub(crate) struct Pass<T, C> {
    layer: Vec<(T, C, Prospect<C>)>,
    heap: usize,
    candidates: Front<T, C, Prospect<C>>,
    ranks: Vec<Rank<C>>,
    links: Links,
    pub(super) sieve: Sieve<T, C>,
    /// While the layer is being expanded: the next of its states, and the link of its first move.
    cursor: Option<(usize, Link)>,
    /// The least cost plus estimate in the layer, from its cut to the end of its expansion.
    in_beam: Option<C>,
}

impl<T, C> Default for Pass<T, C> {
    fn default() -> Self {
        Self {
            layer: Vec::new(),
            heap: 0,
            candidates: Front::default(),
            ranks: Vec::new(),
            links: Links::default(),
            sieve: Sieve::default(),
            cursor: None,
            in_beam: None,
        }
    }
}

impl<T, C> Pass<T, C> {
    fn settled_usage(&self) -> Usage {
        Usage::new(self.layer.len(), grow::bytes(&self.layer) + self.heap)
            + self.sieve.earlier.usage()
    }

    pub(crate) fn usage(&self) -> Usage {
        self.settled_usage() + self.candidates.usage() + self.links.usage()
    }
}

impl<T: Clone + Eq + Hash + Debug, C: Cost> Pass<T, C> {
    /// Begins a pass that looks only for paths that beat `incumbent`.
    pub(crate) fn start<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S>,
        repeats: Repeats,
        incumbent: Option<C>,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        let Self { layer, heap, candidates, links, sieve, .. } = self;
        layer.clear();
        candidates.clear();
        links.reset(budget.settings.symmetry);
        budget.forget_cuts();
        sieve.reset(repeats, incumbent);
        (*heap, self.cursor, self.in_beam) = (0, None, None);
        for (choice, start) in space.starts().into_iter().enumerate() {
            let label = Label { cost: C::ZERO, link: Link::start(choice) };
            let start = budget.class_of(space, start);
            let estimate = |start: &T| heuristic.estimate(space, start);
            sieve.offer(space, candidates, start, label, estimate, budget)?;
        }
        Ok(())
    }

    /// Makes the best `width` candidates the layer, and returns the least cost plus estimate among
    /// them, or `None` if there are none. After a pause it gives that of the unfinished layer.
    pub(crate) fn cut<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
        width: usize,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<C>, Halt> {
        if self.in_beam.is_some() {
            return Ok(self.in_beam);
        }
        let (held, count) = (self.usage(), self.candidates.len());
        budget.record(held);
        if count >= LARGE_LAYER {
            budget.check(held + self.usage_to_cut(width))?;
        }
        let (Self { layer, heap, candidates, ranks, links, sieve, in_beam, .. }, by_key) =
            (self, budget.settings.dominance);
        if sieve.repeats == Repeats::Impossible {
            budget.review::<Forward>(&|state| candidates.cost_of(space, state, by_key));
            budget.overflows().settle();
        }
        candidates.sweep(space, &mut || budget.check(held))?;
        ranks.clear();
        if count > width {
            grow::reserve(ranks, count)?;
            ranks.extend(candidates.iter().map(|(at, entry)| rank(entry.cost, entry.data, at)));
        }
        let first_cut = Rank::after(ranks, width);
        if let Some(first_cut) = first_cut {
            sieve.lose(first_cut.first);
        }

        layer.clear();
        *heap = 0;

        for (at, entry) in candidates.drain() {
            let rank = rank(entry.cost, entry.data, at);
            if first_cut.is_none_or(|cut| rank.precedes(&cut)) && sieve.may_improve(rank.first) {
                *in_beam = Some(least(*in_beam, rank.first));
                *heap += space.heap_bytes(&entry.state);
                grow::push(layer, (entry.state, entry.cost, entry.data))?;
            }
        }
        if sieve.repeats != Repeats::Impossible {
            for (state, cost, _) in layer.iter() {
                sieve.earlier.push(
                    space,
                    (state.clone(), budget.key_of(space, state)),
                    *cost,
                    (),
                )?;
            }
            if layer.is_empty() {
                budget.review::<Forward>(&|state| sieve.earlier.cost_of(space, state, by_key));
            }
        }
        if links.is_due() {
            links.compact(&mut |visit| {
                layer.iter_mut().for_each(|(.., prospect)| visit(&mut prospect.link));
                sieve.goal.iter_mut().for_each(|goal| visit(&mut goal.link));
            })?;
        }
        Ok(*in_beam)
    }

    /// The further memory that [`cut`](Self::cut) needs.
    fn usage_to_cut(&self, width: usize) -> Usage {
        let count = self.candidates.len();
        let ranks = if count > width { count * size_of::<Rank<C>>() } else { 0 };
        let more = count.min(width).saturating_sub(self.layer.len());
        let copies = match self.sieve.repeats {
            Repeats::Impossible => 0,
            _ => self.candidates.usage().bytes() / count * count.min(width),
        };
        Usage::new(0, ranks + more * size_of::<(T, C, Prospect<C>)>() + copies)
    }

    /// Makes candidates of the layer's successors.
    pub(crate) fn expand<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S>,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        let held = self.settled_usage();
        let Self { layer, candidates, links, sieve, cursor, .. } = self;
        let behind = layer.iter().map(|(.., prospect)| prospect.link);
        let (first, mut first_link) = match *cursor {
            Some(cursor) => cursor,
            None => (0, links.extend(behind, held + candidates.usage(), budget)?),
        };
        let (held, by_class) = (held + links.usage(), budget.settings.symmetry);
        for (at, &(ref state, cost, Prospect { estimate, .. })) in
            layer.iter().enumerate().skip(first)
        {
            budget
                .expand(1, || held + candidates.usage())
                .inspect_err(|_| *cursor = Some((at, first_link)))?;
            expand(
                space,
                state,
                cost,
                first_link,
                budget,
                #[inline(always)]
                |budget, action, next, step, link| {
                    refuse_negative(state, step)?;
                    // An action leads to a state of the class, but not to its canonical form.
                    let estimate = |next: &T| match by_class {
                        true => heuristic.estimate(space, next),
                        false => heuristic.estimate_after(space, state, estimate, &action, next),
                    };
                    if cost.checked_add(step).is_none() && estimate(&next).is_none() {
                        return Ok(());
                    }
                    let Some(cost) = budget.extend::<Forward>(cost, step, &next) else {
                        return Ok(());
                    };
                    sieve.offer(space, candidates, next, Label { cost, link }, estimate, budget)
                },
            )?;
            first_link = first_link.cousin();
        }
        (self.cursor, self.in_beam) = (None, None);
        Ok(())
    }

    /// The least that a path may cost which this pass has lost, if it has lost any.
    pub(crate) fn least_lost(&self) -> Option<C> {
        self.sieve.least_lost
    }

    /// Whether a pause has fallen among the expansions of the layer.
    pub(crate) fn is_mid_layer(&self) -> bool {
        self.cursor.is_some()
    }

    pub(crate) fn incumbent(&self) -> Option<C> {
        self.sieve.incumbent
    }

    pub(crate) fn has_solution(&self) -> bool {
        self.sieve.goal.is_some()
    }

    /// The best path that this pass has found, unless it has been taken.
    pub(crate) fn take_solution<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
    ) -> Result<Option<SolutionOf<S>>, Halt> {
        let goal = self.sieve.goal.take();
        goal.map(|goal| self.links.solution(space, goal, Guarantee::None)).transpose()
    }

    /// The states of the path to one state of the layer.
    pub(crate) fn sample_path<S: StateSpace<State = T, Cost = C>>(
        &self,
        space: &S,
    ) -> Result<Vec<T>, Halt> {
        let Some((.., prospect)) = self.layer.first() else { return Ok(Vec::new()) };
        Ok(self.links.path(space, prospect.link, Guarantee::None)?.states)
    }
}

/// One pass of a beam of a fixed width, to the first depth that has a goal.
#[derive(Debug)]
pub struct Narrow<H, T, C> {
    heuristic: H,
    width: usize,
    pass: Pass<T, C>,
}

keeps_layout!([H, T, C] Narrow<H, T, C>);

impl<H, T, C> Narrow<H, T, C> {
    pub(crate) fn new(heuristic: H, width: usize) -> Self {
        Self { heuristic, width, pass: Pass::default() }
    }
}

impl<S: StateSpace, H: Heuristic<S>> Engine<S> for Narrow<H, S::State, S::Cost> {
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        if self.width == 0 {
            return Err(Error::Setting("the beam's width must be at least 1".into()).into());
        }
        refuse_known_negative(space)?;
        self.pass.start(space, &self.heuristic, Repeats::Dropped, None, budget)?;
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        let (pass, goes_on) = (&mut self.pass, S::Cost::MAXIMISES && space.passes_goals());
        while (goes_on || !pass.has_solution() || pass.is_mid_layer())
            && pass.cut(space, self.width, budget)?.is_some()
        {
            pass.expand(space, &self.heuristic, budget)?;
        }
        // The cap is to blame only if the beam itself lost no path.
        let is_explained =
            !budget.overflows().is_empty() || (budget.has_cut() && pass.least_lost().is_none());
        match pass.take_solution(space)? {
            None if !is_explained => Err(StopReason::Pruned.into()),
            found => Ok(found),
        }
    }

    fn usage(&self) -> Usage {
        self.pass.usage()
    }
}

/// Between equal sums, the state that relies less on its estimate comes first.
#[inline]
fn rank<C: Cost>(cost: C, Prospect { estimate, .. }: Prospect<C>, at: u32) -> Rank<C> {
    // The sum was seen to fit when the state became a candidate.
    let bound = total(cost, estimate).unwrap_or(cost);
    Rank::new(bound, if C::MAXIMISES { cost } else { estimate }, at)
}
