//! What a search explored.

use std::collections::HashSet;

use indexmap::IndexSet;
use search::{Cost, Expansion, SolutionOf, StateSpace};

use crate::report::Show;
use crate::report::{Amount, Answer};

/// An expansion, or one of its moves. States are places in a list.
pub(super) struct Event<A, C> {
    pub(super) expanded: usize,
    pub(super) is_backward: bool,
    /// The cost of the path to the state expanded or reached, if the engine keeps that.
    pub(super) total: Option<C>,
    pub(super) step: Option<Step<A, C>>,
}

pub(super) struct Step<A, C> {
    pub(super) action: Option<A>,
    pub(super) reached: usize,
    pub(super) cost: C,
    /// No earlier path from this side to the state was as cheap.
    pub(super) is_best: bool,
}

pub(crate) struct Record<S: StateSpace> {
    states: IndexSet<S::State>,
    events: Vec<Event<S::Action, S::Cost>>,
    max_events: usize,
    /// The place among `events` of the latest expansion.
    current: usize,
    /// For each state, and each side that has reached it, the least cost if that is known.
    least: Vec<[Option<Option<S::Cost>>; 2]>,
    /// The states expanded, and whether backward. A picture needs many more of them than of events.
    pub(super) expansions: Vec<(S::State, bool)>,
    max_expansions: usize,
}

/// A record without the puzzle's types.
pub(super) struct Explored {
    pub(super) labels: Vec<String>,
    /// Of each state that has a label, if the puzzle gives places.
    pub(super) places: Vec<[f64; 2]>,
    pub(super) events: Vec<Event<String, Amount>>,
    /// The first path of the answer, or the end of a long one.
    pub(super) path: Vec<Visit>,
    pub(super) answer_states: HashSet<usize>,
    pub(super) answer_moves: HashSet<(usize, usize)>,
    is_cut: bool,
}

/// A state of a path.
pub(super) struct Visit {
    /// Its place in the record, if the search was seen to reach it.
    pub(super) recorded: Option<usize>,
    pub(super) label: String,
    pub(super) place: Option<[f64; 2]>,
    /// The move that led to it.
    pub(super) action: Option<String>,
    /// The cost of the path, if that ends here in a goal.
    pub(super) cost_at_goal: Option<Amount>,
}

impl Explored {
    pub(super) fn cap_note(&self) -> Option<String> {
        let cap = self.events.len();
        self.is_cut
            .then(|| format!("only the first {cap} expansions and moves, which is the limit"))
    }
}

/// Those of an answer's states and moves that have a `place` in the record.
fn recorded(
    states: usize,
    moves: &[(usize, usize)],
    place: &dyn Fn(usize) -> Option<usize>,
) -> (HashSet<usize>, HashSet<(usize, usize)>) {
    let moves = moves.iter().filter_map(|&(from, to)| place(from).zip(place(to)));
    ((0..states).filter_map(place).collect(), moves.collect())
}

impl<S: StateSpace> Record<S> {
    pub(crate) fn new(max_events: usize, max_expansions: usize) -> Self {
        let (states, events, least, expansions) = Default::default();
        Self { states, events, max_events, current: 0, least, expansions, max_expansions }
    }

    pub(crate) fn has_room(&self) -> bool {
        self.events.len() < self.max_events || self.expansions.len() < self.max_expansions
    }

    pub(crate) fn add_expansion(&mut self, expansion: &Expansion<'_, S>) {
        let (state, is_backward) = (expansion.state(), expansion.is_backward());
        if self.expansions.len() < self.max_expansions {
            self.expansions.push((state.clone(), is_backward));
        }
        if self.events.len() < self.max_events {
            let total = expansion.cost();
            let (expanded, _) = self.reach(state, is_backward, total);
            self.current = self.events.len();
            self.events.push(Event { expanded, is_backward, total, step: None });
        }
    }

    /// Adds a move of the latest expansion.
    pub(crate) fn add_move(&mut self, action: Option<&S::Action>, next: &S::State, cost: S::Cost) {
        if self.events.len() < self.max_events
            && let Some(&Event { expanded, is_backward, total, .. }) = self.events.get(self.current)
        {
            let total = total.and_then(|total| total.checked_add(cost));
            let (reached, is_best) = self.reach(next, is_backward, total);
            let step = Some(Step { action: action.cloned(), reached, cost, is_best });
            self.events.push(Event { expanded, is_backward, total, step });
        }
    }

    #[inline(never)]
    fn reach(
        &mut self,
        state: &S::State,
        is_backward: bool,
        total: Option<S::Cost>,
    ) -> (usize, bool) {
        let (at, _) = self.states.insert_full(state.clone());
        self.least.resize(self.states.len(), [None; 2]);
        let least = &mut self.least[at][usize::from(is_backward)];
        let is_best = least.is_none_or(|least| total.is_some() && total < least);
        if is_best {
            *least = Some(total);
        }
        (at, is_best)
    }

    #[inline(never)]
    pub(super) fn in_words(
        &self,
        show: &Show<'_, S>,
        space: Option<&S>,
        answer: Option<&Answer<S>>,
        max_events: usize,
    ) -> Explored {
        let notation = show.notation(space);
        let kept = &self.events[..self.events.len().min(max_events)];
        let events = kept.iter().map(|event| Event {
            expanded: event.expanded,
            is_backward: event.is_backward,
            total: event.total.map(|total| notation.amount(&total)),
            step: event.step.as_ref().map(|step| Step {
                action: space.zip(step.action.as_ref()).map(|(s, action)| (show.action)(s, action)),
                reached: step.reached,
                cost: notation.amount(&step.cost),
                is_best: step.is_best,
            }),
        });
        let newest =
            |event: &Event<_, _>| event.step.as_ref().map_or(event.expanded, |s| s.reached);
        let seen =
            self.states.iter().take(kept.iter().map(newest).max().map_or(0, |last| last + 1));
        let (states, moves) = answer.map(Answer::graph).unwrap_or_default();
        let place = |at: usize| self.states.get_index_of(&states[at]);
        let (answer_states, answer_moves) = recorded(states.len(), &moves, &place);
        let mut path = Vec::new();
        if let Some((space, answer)) = space.zip(answer) {
            answer.each_path(&mut |first| {
                path = self.visits(show, space, first, max_events);
                false
            });
        }
        Explored {
            labels: seen.clone().filter_map(|state| Some((show.state)(space?, state))).collect(),
            places: seen.filter_map(|state| Some(show.place.as_ref()?(space?, state))).collect(),
            events: events.collect(),
            path,
            answer_states,
            answer_moves,
            is_cut: self.events.len() > max_events,
        }
    }

    #[inline(never)]
    fn visits(
        &self,
        show: &Show<'_, S>,
        space: &S,
        path: &SolutionOf<S>,
        most: usize,
    ) -> Vec<Visit> {
        let (states, mut visits) = (path.states(), Vec::new());
        for (at, state) in states.iter().enumerate().skip(states.len().saturating_sub(most)) {
            let is_goal = at + 1 == states.len() && space.is_goal(state);
            visits.push(Visit {
                recorded: self.states.get_index_of(state),
                label: (show.state)(space, state),
                place: show.place.as_ref().map(|place| place(space, state)),
                action: path.actions()[..at].last().map(|action| (show.action)(space, action)),
                cost_at_goal: is_goal.then(|| show.notation(Some(space)).amount(&path.cost())),
            });
        }
        visits
    }
}
