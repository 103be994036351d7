//! The two ends that a heuristic may measure against.

/// An end of a search. As a number, it picks from a pair of tables with the goal's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum End {
    #[default]
    Goal,
    Start,
}

/// Gives a heuristic that wraps an [`End`] its two constructors.
macro_rules! either_end {
    ($heuristic:ident) => {
        impl $heuristic {
            /// Estimates the cost from a state to the space's goal. This is the default.
            pub const fn to_goal() -> Self {
                Self($crate::end::End::Goal)
            }

            /// Estimates the cost from the space's start to a state, for a backward search.
            pub const fn from_start() -> Self {
                Self($crate::end::End::Start)
            }
        }
    };
}

pub(crate) use either_end;
