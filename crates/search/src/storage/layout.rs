//! What the two layouts of a store have in common.

use std::borrow::Borrow;
use std::fmt::Debug;
use std::hash::Hash;

use crate::model::{Halt, StateSpace};
use crate::storage::Usage;

/// The number of a stored state. It is valid until its store is reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// Ids leave their top bit free for a flag, and their largest value for "none".
    pub(crate) const LIMIT: usize = (1 << 31) - 1;

    /// The id as an array index: the order of insertion in a [`Hashed`](crate::stores::Hashed) store, and
    /// the model's index in a [`Dense`](crate::stores::Dense) one.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a queue holds in order to expand a stored state later: four bytes for a
/// [`Hashed`](crate::stores::Hashed) store, and the state itself for a [`Dense`](crate::stores::Dense) one.
pub struct Handle<T, K: Layout = super::Hashed>(pub(crate) K::Token<T>);

/// What is inside a [`Handle`].
pub(crate) type Token<T, K> = <K as RawLayout>::Token<T>;

impl<T: Clone, K: Layout> Clone for Handle<T, K> {
    #[inline]
    fn clone(&self) -> Self {
        Self(K::copy(&self.0))
    }
}

debug_fields!([T, K: Layout] Handle<T, K>);

/// One move out of a state that is being expanded.
#[derive(Debug)]
pub struct Step<'a, T, A, C, K = super::Hashed> {
    pub(crate) parent: &'a T,
    pub(crate) action: A,
    pub(crate) state: &'a T,
    pub(crate) cost: C,
    pub(crate) id: NodeId,
    pub(crate) layout: std::marker::PhantomData<K>,
}

impl<'a, T: Clone, A, C: Copy, K: Layout> Step<'a, T, A, C, K> {
    /// The state that is being expanded.
    #[inline(always)]
    pub fn parent(&self) -> &'a T {
        self.parent
    }

    /// The move's action.
    #[inline(always)]
    pub fn action(&self) -> &A {
        &self.action
    }

    /// The state that the move reaches.
    #[inline(always)]
    pub fn state(&self) -> &'a T {
        self.state
    }

    /// The move's own cost.
    #[inline(always)]
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The id that the state has, or will have if it is stored now.
    #[inline(always)]
    pub fn id(&self) -> NodeId {
        self.id
    }

    /// The handle that the state has, or will have if it is stored now.
    #[inline(always)]
    pub fn handle(&self) -> Handle<T, K> {
        Handle(K::token(self.id, self.state))
    }
}

/// How a store is laid out: [`Hashed`](crate::stores::Hashed) or [`Dense`](crate::stores::Dense). It is sealed.
pub trait Layout: RawLayout {}

/// A [`Layout`] that can hold the states of `S`. It is sealed.
pub trait Storage<S: StateSpace>: Layout + RawStorage<S> {}

/// An engine that can be given another [`Layout`]. One that stores no states stays as it is.
pub trait Relayout {
    /// The engine with the layout `K`.
    type In<K: Layout>;

    /// A fresh engine with the layout `K`.
    fn relayout<K: Layout>(self) -> Self::In<K>;
}

/// Implements [`Relayout`] for an engine that has no use for a layout.
macro_rules! keeps_layout {
    ([$($generics:tt)*] $engine:ty) => {
        impl<$($generics)*> $crate::storage::Relayout for $engine {
            type In<K: $crate::storage::Layout> = Self;

            fn relayout<K: $crate::storage::Layout>(self) -> Self {
                self
            }
        }
    };
}
pub(crate) use keeps_layout;

pub trait RawLayout: Debug + Sized {
    type Table<T, N>: Default;
    type Token<T>;
    const IS_DENSE: bool;
    /// What can be read of a table while a state is offered to it.
    type View<T, N>: ?Sized;
    fn token<T: Clone>(id: NodeId, state: &T) -> Self::Token<T>;
    fn copy<T: Clone>(token: &Self::Token<T>) -> Self::Token<T>;
    fn state<'a, T, N>(table: &'a Self::Table<T, N>, token: &'a Self::Token<T>) -> &'a T;
    /// The state of a token. A token of no state gives `or`, since a panic would cost a check even
    /// where the state is not looked at.
    fn viewed<'a, T, N>(view: &'a Self::View<T, N>, token: &'a Self::Token<T>, or: &'a T) -> &'a T;
    /// The state, in a form that lets the table change meanwhile.
    fn detached<'a, T: Clone, N>(
        table: &Self::Table<T, N>,
        token: &'a Self::Token<T>,
    ) -> impl Borrow<T> + use<'a, Self, T, N>;
    /// The entries, if the table keeps its states.
    fn entries<T, N>(table: &Self::Table<T, N>) -> Option<&[(T, N)]>;
    /// The id of `state`, if the table keeps it.
    fn kept_id<T: Hash + Eq, N>(_: &Self::Table<T, N>, _: &T) -> Option<NodeId> {
        None
    }
    fn node<T, N: Copy>(table: &Self::Table<T, N>, id: NodeId) -> Option<N>;
    fn set<T, N>(table: &mut Self::Table<T, N>, id: NodeId, node: N);
    fn len<T, N>(table: &Self::Table<T, N>) -> usize;
    fn usage<T, N>(table: &Self::Table<T, N>) -> Usage;
    /// The heap bytes that a token may own.
    fn token_heap<T, N>(table: &Self::Table<T, N>) -> usize;
    /// Starts fetching what expanding the token will read.
    fn prefetch<T, N>(table: &Self::Table<T, N>, token: &Self::Token<T>);
}

pub trait RawStorage<S: StateSpace>: RawLayout {
    fn reset<N>(table: &mut Self::Table<S::State, N>, space: &S) -> Result<(), Halt>;

    fn id(space: &S, token: &Self::Token<S::State>) -> NodeId;

    /// The number of indexes, in a layout that has them.
    fn index_count(_: &S) -> usize {
        0
    }
    /// Whether `state` is the one with this id.
    fn is<N>(table: &Self::Table<S::State, N>, space: &S, id: NodeId, state: &S::State) -> bool;

    fn find<N: Copy>(
        table: &Self::Table<S::State, N>,
        space: &S,
        state: &S::State,
    ) -> Option<(NodeId, N)>;

    /// Shows `decide` the node that the state with this key and hint has, and stores the one that it returns.
    fn offer<N: Copy>(
        table: &mut Self::Table<S::State, N>,
        space: &S,
        key: (usize, Option<u32>),
        state: S::State,
        decide: impl FnOnce(
            &Self::View<S::State, N>,
            &S::State,
            NodeId,
            Option<N>,
        ) -> Result<Option<N>, Halt>,
    ) -> Result<(), Halt>;

    /// Whether moves are stored sooner if they wait for each other. `only_new` says that moves to
    /// known states may be dropped.
    fn defers<N>(table: &Self::Table<S::State, N>, only_new: bool) -> bool;

    /// Starts a look-up of `state`. It gives the hash or the index, and whether the state is plainly
    /// known already.
    fn probe<N>(
        table: &Self::Table<S::State, N>,
        space: &S,
        state: &S::State,
    ) -> Result<(u32, bool), Halt>;

    /// Takes the look-ups of waiting moves a step further, and may give each key a hint.
    #[inline(always)]
    fn advance<'a, N>(_: &Self::Table<S::State, N>, _: impl Iterator<Item = (u32, &'a mut u32)>) {}

    /// The hash or the index of `state`, for a look-up that does not wait.
    fn key(space: &S, state: &S::State) -> usize;
}
