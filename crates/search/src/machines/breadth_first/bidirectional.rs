//! Two breadth-first searches that go toward each other. They use no rule of the model, since a
//! rule speaks only of the ways on from a state.

use super::FEWEST;
use super::wave::{Aim, Wave};
use crate::answers::{FoundAll, SolveAll, build_by_label};
use crate::machines::Intersection;
use crate::model::{
    Backward, Direction, FirstFailure, Forward, Halt, Heuristic, Reversible, StateSpace,
};
use crate::run::{Budget, Engine, Found, Limits, Nearest};
use crate::storage::{Layout, NodeId, Relayout, Storage, Usage, grow};

/// Breadth-first search from the starts and from the goals, always growing the narrower side.
#[derive(Debug)]
pub struct BothEnds<T, K: Layout> {
    forward: Wave<T, K>,
    backward: Wave<T, K>,
    meetings: Meetings<T>,
}

/// The states where the two sides meet.
#[derive(Debug)]
struct Meetings<T> {
    first: Option<Intersection>,
    /// All of them, if all are wanted.
    states: Option<Vec<T>>,
}

default_fields!([T, K: Layout] BothEnds<T, K> {
    forward, backward, meetings: Meetings { first: None, states: None },
});

impl<T, L: Layout> Relayout for BothEnds<T, L> {
    type In<K: Layout> = BothEnds<T, K>;

    fn relayout<K: Layout>(self) -> Self::In<K> {
        BothEnds::default()
    }
}

/// Looks up each state that one search reaches in the `other`.
struct Meet<'a, S: StateSpace, K: Layout> {
    space: &'a S,
    other: &'a Wave<S::State, K>,
    meetings: &'a mut Meetings<S::State>,
    is_backward: bool,
}

impl<S: StateSpace, K: Storage<S>> Aim<S> for Meet<'_, S, K> {
    #[inline(always)]
    fn reached(&mut self, state: &S::State, id: NodeId) -> Result<(), Halt> {
        let Some((other, _)) = self.other.store.find(self.space, state) else { return Ok(()) };
        self.meetings.first.get_or_insert(Intersection::new(self.is_backward, id, other));
        self.meetings.states.as_mut().map_or(Ok(()), |states| grow::push(states, state.clone()))
    }

    fn usage(&self) -> Usage {
        self.other.usage()
    }
}

impl<S: StateSpace, K: Storage<S>> Meet<'_, S, K> {
    /// Expands a layer of `own`, or as much of it as the meetings that are wanted need.
    fn expand_layer<D: Direction<S>>(
        mut self,
        own: &mut Wave<S::State, K>,

        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        loop {
            own.step::<S, D, _>(self.space, usize::MAX, &mut self, budget)?;
            let has_enough = self.meetings.first.is_some() && self.meetings.states.is_none();
            if own.done == 0 || (has_enough && own.may_end(budget)) {
                return Ok(());
            }
        }
    }
}

fn start<S: Reversible, K: Storage<S>>(
    both: &mut BothEnds<S::State, K>,
    space: &S,
    wants_all: bool,
    budget: &mut Budget<'_, S>,
) -> Result<(), Halt> {
    let BothEnds { forward, backward, meetings } = both;
    *meetings = Meetings { first: None, states: wants_all.then(Vec::new) };
    budget.settings = budget.settings.without_rules();
    forward.start::<S, Forward>(space, &mut (), budget)?;
    backward.start::<S, Backward>(
        space,
        &mut Meet { space, other: forward, meetings, is_backward: true },
        budget,
    )
}

/// Grows the narrower side by a layer until the two meet or one has nowhere to go.
#[inline(never)]
fn meet<S: Reversible, K: Storage<S>>(
    both: &mut BothEnds<S::State, K>,
    space: &S,
    budget: &mut Budget<'_, S>,
) -> Result<(), Halt> {
    let BothEnds { forward, backward, meetings } = both;

    budget.settings = budget.settings.without_rules();
    // A pause may have fallen inside a layer, whose side is then still the narrower.
    let mut is_inside = forward.done + backward.done > 0;
    while (std::mem::take(&mut is_inside) || meetings.first.is_none())
        && !forward.layer.is_empty()
        && !backward.layer.is_empty()
    {
        if forward.layer.len() <= backward.layer.len() {
            Meet { space, other: backward, meetings, is_backward: false }
                .expand_layer::<Forward>(forward, budget)?;
        } else {
            Meet { space, other: forward, meetings, is_backward: true }
                .expand_layer::<Backward>(backward, budget)?;
        }
    }
    meetings.first.take_if(|_| budget.has_cut());
    Ok(())
}

impl<S: Reversible, K: Storage<S>> Engine<S> for BothEnds<S::State, K> {
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        start(self, space, false, budget)?;
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        meet(self, space, budget)?;
        let stores = [&self.forward.store, &self.backward.store];
        self.meetings.first.map(|meeting| meeting.solution(space, stores, FEWEST)).transpose()
    }

    fn usage(&self) -> Usage {
        self.forward.usage() + self.backward.usage()
    }

    fn closest_with(&self, space: &S, heuristic: &dyn Heuristic<S>, limits: &Limits) -> Nearest<S> {
        self.forward.tree(space).closest(heuristic, limits)
    }
}

impl<S: Reversible, K: Storage<S>> SolveAll<S> for BothEnds<S::State, K> {
    fn search_all(&mut self, space: &S, budget: &mut Budget<'_, S>) -> FoundAll<S> {
        start(self, space, true, budget)?;
        meet(self, space, budget)?;
        let Some((_, middle)) = self.meetings.first.zip(self.meetings.states.take()) else {
            return Ok(None);
        };
        let held = Engine::<S>::usage(self);
        flag_ancestors(space, budget, held, &mut self.forward, middle)?;

        // The depth labels say which moves lie on a shortest path, so no parent lists are needed.
        let Self { forward, backward, .. } = self;
        let length = forward.depth + backward.depth;
        let depth_of = |from: Option<(u32, S::Cost)>, state: &S::State| {
            let depth = from.map_or(0, |(depth, _)| depth + 1);
            let on_path = if depth < forward.depth {
                let (_, node) = forward.store.find(space, state)?;
                node.is_flagged() && node.cost() == depth
            } else {
                backward.store.find(space, state)?.1.cost() + depth == length
            };
            on_path.then_some(depth)
        };
        build_by_label(space, budget, held, FEWEST, depth_of).map(Some)
    }
}

/// Flags the states on the shortest paths from the starts to `layer`, the deepest of `search`.
fn flag_ancestors<S: Reversible, K: Storage<S>>(
    space: &S,
    budget: &mut Budget<'_, S>,
    held: Usage,
    search: &mut Wave<S::State, K>,
    mut layer: Vec<S::State>,
) -> Result<(), Halt> {
    let mut above = Vec::new();
    for depth in (0..search.depth).rev() {
        let mut failure = FirstFailure::default();
        for (done, state) in layer.drain(..).enumerate() {
            if done % 256 == 255 {
                budget.check(held)?;
            }
            space.predecessors(&state, |previous, _| {
                if let Some((id, node)) = search.store.find(space, &previous)
                    && node.cost() == depth
                    && !node.is_flagged()
                {
                    search.store.set(id, node.flagged());
                    failure.note(grow::push(&mut above, previous));
                }
            });
        }
        failure.into_result()?;
        std::mem::swap(&mut layer, &mut above);
    }
    Ok(())
}
