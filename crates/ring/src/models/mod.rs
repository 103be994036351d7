//! Four state spaces for one puzzle. They differ in what a move is, and agree on the least cost.

/// The part of `StateSpace` that is the same for every model with a `puzzle` field.
macro_rules! start_and_goal {
    () => {
        type State = crate::State;
        type Action = crate::Move;
        type Cost = u64;

        #[inline]
        fn starts(&self) -> impl IntoIterator<Item = crate::State> {
            [crate::State::START]
        }

        #[inline]
        fn is_goal(&self, state: &crate::State) -> bool {
            state.spelled() == self.puzzle.key_len()
        }
    };
}

/// The stages of a model in which every move ends with a press: the number of letters spelled.
macro_rules! a_stage_a_letter {
    () => {
        #[inline]
        fn stage(&self, state: &crate::State) -> Option<usize> {
            Some(state.spelled())
        }
    };
}

/// The capabilities of a model in which every move ends with a press.
macro_rules! one_press_a_move {
    ($model:ty) => {
        /// One index for each occurrence of the letter just spelled.
        impl search::Indexed for $model {
            #[inline]
            fn index_count(&self) -> usize {
                self.puzzle.pressed_count()
            }

            #[inline]
            fn index(&self, state: &crate::State) -> usize {
                self.puzzle.pressed_index(*state)
            }
        }
    };
}

mod cheapest;
mod every_occurrence;
mod nearest;
mod single_steps;

pub use cheapest::Cheapest;
pub use every_occurrence::EveryOccurrence;
pub use nearest::Nearest;
pub use single_steps::SingleSteps;

// A move costs at most a lap and a press, so no way of spelling a key overflows a cost.
const _: () = assert!(
    (crate::MAX_RING_LETTERS as u64 + 1).checked_mul(crate::MAX_KEY_LETTERS as u64).is_some()
);
