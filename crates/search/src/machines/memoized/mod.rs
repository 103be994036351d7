//! The memoized machine: depth-first evaluation of each state once, on a stack of its own.

mod cheapest;
mod descent;
mod policy;
mod topological;

use std::fmt::Debug;

use crate::model::{Error, Halt, StateSpace, text};
use crate::run::Budget;
use crate::storage::{Handle, Layout, NodeId, Storage, Store, Usage, grow};

pub(crate) use cheapest::CheapestRest;
use descent::Descent;
pub(crate) use policy::{Edge, Policy};

/// A state that is being evaluated. Its moves wait from `first_waiting` on.
struct Frame<H, Q> {
    handle: H,
    id: NodeId,
    first_waiting: usize,
    /// The next of them, unless they are reversed.
    next: usize,
    partial: Q,
}

/// Gives a value `V` to each state `T` that the starts lead to. A move has a note `X` and a cost
/// `C`, and `Q` sums up a state's moves so far.
pub(crate) struct Memoized<T, X, C, V, Q, K: Layout> {
    /// A node is `None` while its state is being evaluated.
    pub(crate) store: Store<T, Option<V>, K>,
    /// The states above the one in hand, each with the move that it is following.
    stack: Vec<(Frame<Handle<T, K>, Q>, X, C)>,
    /// The moves to look up, each after its key in the store, whose place is being fetched.
    waiting: Vec<(u32, T, X, C)>,
    /// The new state to go on from: a start, or one whose expansion the budget has refused.
    unexpanded: Option<(NodeId, Handle<T, K>)>,
    /// The starts to look up, the next one last.
    roots: Vec<T>,
    starts: Vec<NodeId>,
    /// The most heap memory that a state has owned.
    heap: usize,
}

debug_fields!([T, X, C, V, Q, K: Layout] Memoized<T, X, C, V, Q, K>, store);

default_fields!([T, X, C, V, Q, K: Layout] Memoized<T, X, C, V, Q, K> {
    store, stack, waiting, unexpanded, roots, starts, heap,
});

type MemoizedOf<S, P, K> = Memoized<
    <S as StateSpace>::State,
    <P as Policy<S, K>>::Note,
    <S as StateSpace>::Cost,
    <P as Policy<S, K>>::Value,
    <P as Policy<S, K>>::Partial,
    K,
>;

impl<T: Clone + Debug, X, C, V: Copy, Q, K: Layout> Memoized<T, X, C, V, Q, K> {
    /// Forgets any earlier search.
    pub(crate) fn start<S>(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Result<(), Halt>
    where
        S: StateSpace<State = T>,
        K: Storage<S>,
    {
        self.stack.clear();
        self.roots.clear();
        self.waiting.clear();
        self.starts.clear();
        (self.unexpanded, self.heap) = (None, 0);
        self.store.reset(space)?;
        for start in space.starts() {
            grow::push(&mut self.roots, budget.class_of(space, start))?;
        }
        self.roots.reverse();
        Ok(())
    }

    pub(crate) fn usage<S: StateSpace, P: Policy<S, K>>(&self, policy: &P) -> Usage {
        let Self { store, stack, waiting, roots, heap, .. } = self;
        let stacks = Usage::of_slice(stack) + Usage::of_slice(waiting) + Usage::of_slice(roots);
        let owned =
            store.handle_usage(stack.len()) + Usage::new(0, (waiting.len() + roots.len()) * heap);
        store.usage() + stacks + owned + policy.usage(*heap, stack.len() + waiting.len())
    }

    /// The value of each start, in their order, once the search is over.
    pub(crate) fn starts(&self) -> impl Iterator<Item = V> {
        self.starts.iter().filter_map(|&id| self.store.get(id)?)
    }

    /// The cycle from the state `first` to the `last` one, which is in hand.
    #[cold]
    #[inline(never)]
    fn cycle(&self, first: NodeId, last: Handle<T, K>) -> Halt {
        let mut states = Vec::new();
        for (frame, ..) in self.stack.iter().skip_while(|(frame, ..)| frame.id != first) {
            states.push(text(self.store.state(&frame.handle)));
        }
        states.push(text(self.store.state(&last)));
        states.push(states[0].clone());
        Error::Cycle { states }.into()
    }
}

/// Gives every start its value. After a stop from `budget`, it can be called again.
#[inline(never)]
pub(crate) fn evaluate<S: StateSpace, K: Storage<S>, P: Policy<S, K>>(
    it: &mut MemoizedOf<S, P, K>,
    space: &S,
    policy: &mut P,
    budget: &mut Budget<'_, S>,
) -> Result<(), Halt> {
    Descent { it, space, policy }.run(budget)?;
    budget.record(it.usage(policy));
    Ok(())
}
