//! How a puzzle's states, actions and paths are put into words.

use std::fmt::{self, Display, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};

use search::{Condition, SolutionOf, StateSpace};

use super::Notation;

/// How a path is printed for people. JSON always has both its states and its actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathStyle {
    /// Each action beside the state that it leads to. With many instances, as `Actions`.
    #[default]
    Steps,
    /// The states, on one line.
    States,
    /// The actions, on one line.
    Actions,
}

/// A path in words, which [`Lab::show_steps`](crate::Lab::show_steps) fills.
#[derive(Default)]
pub struct Steps {
    text: String,
    /// Where each step's action begins, where its state begins, and where it ends. The first step
    /// is the start, which has no action.
    bounds: Vec<[usize; 3]>,
    is_late: Option<Box<dyn Fn() -> bool + Send + Sync + UnwindSafe + RefUnwindSafe>>,
    is_cut: bool,
}

/// The steps between two looks at the clock.
const CHECK_INTERVAL: usize = 1024;

impl fmt::Debug for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl Steps {
    /// Adds an action and the state that it leads to.
    pub fn push(&mut self, action: impl Display, state: impl Display) {
        if self.bounds.len() % CHECK_INTERVAL == CHECK_INTERVAL - 1 && !self.is_cut {
            self.is_cut = self.is_late.as_ref().is_some_and(|is_late| is_late());
        }
        if self.is_cut {
            return;
        }
        let mut append = |part: &dyn Display| {
            let begin = self.text.len();
            let _ = write!(self.text, "{part}");
            begin
        };
        let (action, state) = (append(&action), append(&state));
        self.bounds.push([action, state, self.text.len()]);
    }

    /// Whether a limit has been reached, so that the path will not be printed and further steps
    /// are ignored. Ask this to leave a long loop.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// No steps, to be cut once `is_late` says so.
    pub(crate) fn until(
        is_late: impl Fn() -> bool + Send + Sync + UnwindSafe + RefUnwindSafe + 'static,
    ) -> Self {
        Self { is_late: Some(Box::new(is_late)), ..Self::default() }
    }

    fn begin(&mut self, start: &str) {
        self.text.clear();
        self.bounds.clear();
        self.push("", start);
    }

    /// Adds a step unless the path is cut, and says whether it did.
    fn add(&mut self, action: &str, state: &str) -> bool {
        self.push(action, state);
        !self.is_cut
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let step = |&[action, state, end]: &[usize; 3]| {
            (&self.text[action..state], &self.text[state..end])
        };
        self.bounds.iter().map(step)
    }

    pub(crate) fn states(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(_, state)| state)
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = &str> {
        self.iter().skip(1).map(|(action, _)| action)
    }
}

pub(crate) struct Show<'a, S: StateSpace> {
    pub(crate) state: Box<dyn Fn(&S, &S::State) -> String + 'a>,
    pub(crate) action: Box<dyn Fn(&S, &S::Action) -> String + 'a>,
    pub(crate) steps: Option<Box<dyn Fn(&S, &SolutionOf<S>, &mut Steps) + 'a>>,
    pub(crate) why_unsolvable: Box<dyn Fn(&S) -> Option<String> + 'a>,
    pub(crate) place: Option<Box<dyn Fn(&S, &S::State) -> [f64; 2] + 'a>>,
    pub(crate) style: PathStyle,
    pub(crate) decimal_places: Option<Box<dyn Fn(&S) -> u32 + 'a>>,
    /// What holds of every heuristic.
    pub(crate) known: Option<Condition>,
}

impl<S: StateSpace> Default for Show<'_, S> {
    fn default() -> Self {
        Self {
            state: Box::new(|_, state| format!("{state:?}")),
            action: Box::new(|_, action| format!("{action:?}")),
            steps: None,
            why_unsolvable: Box::new(|_| None),
            place: None,
            style: PathStyle::default(),
            decimal_places: None,
            known: None,
        }
    }
}

impl<S: StateSpace> Show<'_, S> {
    pub(crate) fn notation(&self, space: Option<&S>) -> Notation {
        let places = space.zip(self.decimal_places.as_ref()).map(|(space, places)| places(space));
        Notation::of::<S::Cost>(places.unwrap_or(0))
    }

    /// Replaces `steps` with those of `path`.
    pub(crate) fn path(&self, space: &S, path: &SolutionOf<S>, steps: &mut Steps) {
        let Some((start, later)) = path.states().split_first() else { return };
        steps.begin(&(self.state)(space, start));
        if let Some(fill) = &self.steps {
            return fill(space, path, steps);
        }
        for (action, state) in path.actions().iter().zip(later) {
            if !steps.add(&(self.action)(space, action), &(self.state)(space, state)) {
                break;
            }
        }
    }
}
