//! The result of searching from the starts to everywhere.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::OnceLock;

use foldhash::HashMap;

use crate::model::{Error, Failure, Halt, StateSpace};
use crate::run::{Budget, Engine, Guarantee, Outcome, SolutionOf, walk_back};
use crate::storage::{Hashed, Layout, Node, NodeId, Storage, Store, Usage, grow};

/// An engine that settles states in the order of their distance from the starts:
/// [`Bfs`](crate::Bfs), [`Dijkstra`](crate::Dijkstra), or either under a cap.
#[diagnostic::on_unimplemented(
    message = "this engine does not find the distance to every state of `{S}`",
    note = "`Bfs` and `Dijkstra` do"
)]
pub trait Flood<S: StateSpace>: Engine<S> {
    /// The number of moves, or their cost.
    type Distance: Copy;
    /// How it stores states.
    type Layout: Storage<S>;
    #[doc(hidden)]
    type Scratch: Default;
    #[doc(hidden)]
    const GUARANTEE: Guarantee;

    #[doc(hidden)]
    fn begin(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Result<(), Halt>;

    /// Settles a few more states, flags their nodes and shows them. It is false if none is left.
    #[doc(hidden)]
    fn settle(
        &mut self,
        space: &S,
        scratch: &mut Self::Scratch,
        budget: &mut Budget<'_, S>,
        visit: impl FnMut(&S::State, NodeId, Self::Distance) -> Result<(), Halt>,
    ) -> Result<bool, Halt>;

    #[doc(hidden)]
    fn store(&mut self) -> &mut Store<S::State, Node<Self::Distance>, Self::Layout>;
}

/// The distance `D` from the starts to each state `T` that a search settled, which is every
/// reachable one unless a limit or a cap stopped it.
///
/// ```
/// use search::{Dijkstra, space};
///
/// let clock = space(0, |&h: &u8| [("+1", (h + 1) % 12, 2), ("+5", (h + 5) % 12, 3)], |_| false);
/// let distances = Dijkstra::new().distances(&clock)?;
/// assert_eq!((distances.len(), distances.cost_to(&11)), (12, Some(8)));
/// assert_eq!(distances.states_to(&10), Some(vec![0, 5, 10]));
/// assert_eq!(distances.path_to(&clock, &10)?.unwrap().actions(), ["+5", "+5"]);
/// # Ok::<(), search::Error>(())
/// ```
pub struct Distances<T, D, K: Layout = Hashed> {
    store: Store<T, Node<D>, K>,
    len: usize,
    /// The states, if the store keeps none.
    listed: Vec<(T, NodeId)>,
    /// Their ids and the place of each id, made when they are first asked for without the model.
    index: OnceLock<(HashMap<T, NodeId>, HashMap<NodeId, usize>)>,
    guarantee: Guarantee,
}

debug_fields!([T, D, K: Layout] Distances<T, D, K>, len);

impl<T: Clone + Eq + Hash + Debug, D: Copy, K: Layout> Distances<T, D, K> {
    /// Runs `engine` to its end or to a stop, and keeps what it has settled.
    pub(crate) fn of<S: StateSpace<State = T>, E: Flood<S, Distance = D, Layout = K>>(
        engine: &mut E,
        space: &S,
        mut budget: Budget<'_, S>,
    ) -> Result<Outcome<Self, S::Cost>, Error> {
        let (mut len, mut listed, mut scratch) = (0, Vec::new(), Default::default());

        let mut result = Budget::refuse_known_nan(space)
            .and_then(|()| engine.begin(space, &mut budget))
            .map(|()| true);
        while let Ok(true) = result {
            result = engine.settle(space, &mut scratch, &mut budget, |state, id, _| {
                len += 1;
                if K::IS_DENSE { grow::push(&mut listed, (state.clone(), id)) } else { Ok(()) }
            });
            budget.hold(Usage::of_slice(&listed));
        }
        budget.record(engine.usage());
        let is_whole = !budget.has_cut();
        let outcome = budget.finish(space, result.map(|_| is_whole.then_some(())))?;
        let store = std::mem::take(engine.store());
        let Outcome { status, stats, .. } = outcome;
        let answer =
            Some(Self { store, len, listed, index: OnceLock::new(), guarantee: E::GUARANTEE });
        Ok(Outcome { status, answer, lower_bound: None, stats })
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no state.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Each state and its distance.
    pub fn iter(&self) -> impl Iterator<Item = (&T, D)> {
        let kept = K::entries(&self.store.table).unwrap_or_default().iter();
        let kept =
            kept.filter(|entry| entry.1.is_flagged()).map(|(state, node)| (state, node.cost()));
        kept.chain(
            self.listed.iter().filter_map(|(state, id)| Some((state, self.store.get(*id)?.cost()))),
        )
    }

    /// The distance to `state`, or `None` if it was not reached. For a dense store, the first call
    /// makes a hash table of the states, which [`get`](Self::get) does without.
    pub fn cost_to(&self, state: &T) -> Option<D> {
        self.settled(self.id_of(state)?).map(Node::cost)
    }

    /// The states of a shortest path to `state`, from a start on.
    pub fn states_to(&self, state: &T) -> Option<Vec<T>> {
        let end = self.id_of(state).filter(|&id| self.settled(id).is_some())?;
        let state_of = |id: &NodeId| match K::entries(&self.store.table) {
            Some(entries) => entries[id.index()].0.clone(),
            None => self.listed[self.index().1[id]].0.clone(),
        };
        Some(self.store.chain(end, Node::parent).ok()?.iter().rev().map(state_of).collect())
    }

    /// As [`cost_to`](Self::cost_to), by the index of the space that was searched.
    pub fn get<S: StateSpace<State = T>>(&self, space: &S, state: &T) -> Option<D>
    where
        K: Storage<S>,
    {
        self.settled(self.store.find(space, state)?.0).map(Node::cost)
    }

    /// As [`states_to`](Self::states_to), with the actions, which it asks the model for again.
    ///
    /// # Errors
    ///
    /// [`Error::Replay`] if the space no longer has that path, or [`Error::Overflow`].
    pub fn path_to<S: StateSpace<State = T>>(
        &self,
        space: &S,
        state: &T,
    ) -> Result<Option<SolutionOf<S>>, Error>
    where
        K: Storage<S>,
    {
        let end = self.store.find(space, state).filter(|found| found.1.is_flagged());
        let Some((end, _)) = end else { return Ok(None) };
        let chain = self.store.chain(end, Node::parent)?;
        let path = walk_back((&self.store, space, false), &chain, self.guarantee);
        Ok(Some(Failure::of(space).and(path)?))
    }

    fn settled(&self, id: NodeId) -> Option<Node<D>> {
        self.store.get(id).filter(Node::is_flagged)
    }

    fn id_of(&self, state: &T) -> Option<NodeId> {
        match K::entries(&self.store.table) {
            Some(_) => K::kept_id(&self.store.table, state),
            None => self.index().0.get(state).copied(),
        }
    }

    fn index(&self) -> &(HashMap<T, NodeId>, HashMap<NodeId, usize>) {
        let places =
            || self.listed.iter().enumerate().map(|(place, entry)| (entry.1, place)).collect();
        self.index.get_or_init(|| (self.listed.iter().cloned().collect(), places()))
    }
}
