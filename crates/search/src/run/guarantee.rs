//! What is promised of a path.

use std::fmt;

/// What an engine promises of a solution.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Guarantee {
    /// No path costs less, if the condition holds. With floats, a path that
    /// [ties](crate::Cost::ties) with the cheapest counts as optimal.
    Optimal(Condition),
    /// It costs at most this many times the least cost, if the condition holds.
    WithinFactor(f64, Condition),
    /// No path has fewer moves, if the condition holds. It is also the cheapest if all moves cost
    /// the same.
    FewestMoves(Condition),
    /// It is a legal path, and no more.
    None,
}

impl Guarantee {
    /// What the promise rests on, if there is one.
    pub fn condition(self) -> Option<Condition> {
        match self {
            Self::Optimal(condition)
            | Self::WithinFactor(_, condition)
            | Self::FewestMoves(condition) => Some(condition),
            Self::None => None,
        }
    }

    /// The same promise, if `more` holds as well.
    pub(crate) fn given(mut self, more: Condition) -> Self {
        if let Self::Optimal(condition)
        | Self::WithinFactor(_, condition)
        | Self::FewestMoves(condition) = &mut self
        {
            *condition = condition.and(more);
        }
        self
    }
}

/// The things that a [`Guarantee`] rests on, which the engine cannot see for itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Condition(u8);

#[allow(non_upper_case_globals, reason = "each is used as a variant would be")]
impl Condition {
    /// Nothing: the engine saw every move.
    pub const Always: Self = Self(0);
    /// No move has a negative cost, those that the search never reached included.
    pub const NoNegativeCost: Self = Self(1);
    /// No cost is negative, and the heuristic never overestimates.
    pub const Admissible: Self = Self(2);
    /// No cost is negative, and the heuristic is consistent.
    pub const Consistent: Self = Self(4);
    /// The model's rule of [dominance](crate::StateSpace::dominates) holds.
    pub const Dominance: Self = Self(8);
    /// The model's [classes](crate::StateSpace::canonical) are alike.
    pub const Symmetry: Self = Self(16);
    /// Letting the last move [rule out the next](crate::InPlace::actions) keeps a best path.
    pub const MovePruning: Self = Self(32);

    const CLAUSES: [(Self, &str); 6] = [
        (Self::NoNegativeCost, "no cost is negative"),
        (Self::Admissible, "the heuristic is admissible"),
        (Self::Consistent, "the heuristic is consistent"),
        (Self::Dominance, "the dominance rule holds"),
        (Self::Symmetry, "the symmetry holds"),
        (Self::MovePruning, "the move pruning keeps a best path"),
    ];

    /// Both conditions.
    #[must_use]
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether all of `other` is among these.
    pub fn includes(self, other: Self) -> bool {
        self.and(other) == self
    }

    /// What is left to ask for once `granted` is known to hold.
    #[must_use]
    pub fn without(self, granted: Self) -> Self {
        Self(self.0 & !granted.0)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = Self::CLAUSES.iter().filter(|clause| self.includes(clause.0));
        match &held.map(|clause| clause.1).collect::<Vec<_>>()[..] {
            [] => f.write_str("always"),
            clauses => write!(f, "if {}", clauses.join(" and ")),
        }
    }
}

impl fmt::Debug for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Guarantee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal(_) => f.write_str("optimal")?,
            Self::WithinFactor(factor, _) => {
                // Rounding up keeps the claim true.
                let shown = ((factor * 1000.0).next_down().ceil() / 1000.0).max(*factor);
                write!(f, "within {shown} times the optimum")?;
            }
            Self::FewestMoves(_) => f.write_str("fewest moves")?,
            Self::None => f.write_str("no guarantee")?,
        }
        match self.condition() {
            None | Some(Condition::Always) => Ok(()),
            Some(condition) => write!(f, " {condition}"),
        }
    }
}
