//! How a lab shows its answers.

use std::fmt::Display;

use search::{Condition, SolutionOf, StateSpace};

use super::Lab;
use crate::export::{Scene, Svg};
use crate::report::{PathStyle, Steps};

/// # Showing the answer
///
/// ```
/// use lab::{Lab, PathStyle};
///
/// let stairs = search::space(0, |&n: &u8| [((), n + 1, 1)], |&n| n == 2);
/// let lab = Lab::new().show_states(|_, n| format!("floor {n}")).path_style(PathStyle::States);
/// let (_, text) = lab.capture("--engine bfs", [("up", stairs)])?;
/// assert_eq!(text, "cost 2, fewest moves\nfloor 0, floor 1, floor 2\n");
/// # Ok::<(), lab::Error>(())
/// ```
impl<'a, S: StateSpace, K, const E: u64> Lab<'a, S, K, E> {
    /// Shows states with `show` instead of `Debug`. The text may have several lines.
    pub fn show_states(mut self, show: impl Fn(&S, &S::State) -> String + 'a) -> Self {
        self.puzzle.show.state = Box::new(show);
        self
    }

    /// Shows actions with `show` instead of `Debug`.
    pub fn show_actions(mut self, show: impl Fn(&S, &S::Action) -> String + 'a) -> Self {
        self.puzzle.show.action = Box::new(show);
        self
    }

    /// Shows states and actions with `Display` instead of `Debug`.
    pub fn show_with_display(self) -> Self
    where
        S: StateSpace<State: Display, Action: Display>,
    {
        self.show_states(|_, state| state.to_string()).show_actions(|_, action| action.to_string())
    }

    /// Lets `fill` give the steps that follow a path's start, for a puzzle in which the steps that
    /// a person takes are not the model's moves.
    pub fn show_steps(mut self, fill: impl Fn(&S, &SolutionOf<S>, &mut Steps) + 'a) -> Self {
        self.puzzle.show.steps = Some(Box::new(fill));
        self
    }

    /// Gives each state's `x` and `y` in a `--trace`, where it is drawn as a square of side 1.
    /// Without this, states stand in columns by their number of moves from the start.
    pub fn show_places(mut self, place: impl Fn(&S, &S::State) -> [f64; 2] + 'a) -> Self {
        self.puzzle.show.place = Some(Box::new(place));
        self
    }

    /// For whole costs that stand for decimals: with 2 `places`, the cost 150 is shown as 1.5, and
    /// `--max-cost` is read likewise.
    pub fn decimal_places(mut self, places: impl Fn(&S) -> u32 + 'a) -> Self {
        self.puzzle.show.decimal_places = Some(Box::new(places));
        self
    }

    /// Vouches that every heuristic is [`Admissible`](Condition::Admissible) or
    /// [`Consistent`](Condition::Consistent), and that no cost is negative. A report for people then
    /// leaves that condition out of its guarantee. JSON still has it.
    pub fn heuristics_are(mut self, condition: Condition) -> Self {
        self.puzzle.show.known = Some(condition);
        self
    }

    /// Chooses how a path is printed for people.
    pub fn path_style(mut self, style: PathStyle) -> Self {
        self.puzzle.show.style = style;
        self
    }

    /// Adds what `why` says to the report of a space that was proved unsolvable.
    pub fn explain_unsolvable(mut self, why: impl Fn(&S) -> Option<String> + 'a) -> Self {
        self.puzzle.show.why_unsolvable = Box::new(why);
        self
    }

    /// Lets `draw` make the picture for `--svg`, which is otherwise the graph of the paths found.
    /// [`Scene`] has an example.
    pub fn picture(mut self, draw: impl Fn(&Scene<'_, S>) -> Svg + 'a) -> Self {
        self.puzzle.picture = Some(Box::new(draw));
        self
    }
}
