//! Asking for every best path.

use crate::answers::OptimalPathsOf;
use crate::model::{Error, Halt, StateSpace, refuse_passing};
use crate::run::{Budget, Engine, Limits, NO_LIMITS, Observer, Outcome};

/// An [`Engine`] that can also find every optimal path. It then uses no rule of the model, since
/// dominance and symmetry both lose ties.
///
/// ```
/// use search::{Dijkstra, space};
///
/// let moves = |&(x, y): &(u8, u8)| [("east", (x + 1, y), 1), ("south", (x, y + 1), 1)];
/// let town = space((0, 0), moves, |&at| at == (40, 40));
/// let paths = Dijkstra::new().solve_all(&town)?.into_solution().unwrap();
/// assert_eq!(paths.count()?.to_string(), "107507208733336176461620");
/// assert_eq!(paths.iter().next().unwrap().actions()[0], "east");
/// # Ok::<(), search::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "this engine cannot find all optimal paths of `{S}`",
    note = "`Bfs`, `BidirectionalBfs`, `Dijkstra`, `AStar` and `Dp` can"
)]
pub trait SolveAll<S: StateSpace>: Engine<S> {
    /// The algorithm itself. It returns `None` only if it has proved that there is no path.
    ///
    /// # Errors
    ///
    /// A stop from `budget`, or a fault of the model.
    fn search_all(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<OptimalPathsOf<S>>, Halt>;

    /// Searches for every optimal path, without limits.
    ///
    /// # Errors
    ///
    /// As [`Engine::solve`].
    fn solve_all(&mut self, space: &S) -> Result<Outcome<OptimalPathsOf<S>, S::Cost>, Error> {
        self.solve_all_with(space, &NO_LIMITS, None)
    }

    /// Searches for every optimal path, under `limits` and in sight of `observer`.
    ///
    /// # Errors
    ///
    /// As [`Engine::solve`].
    fn solve_all_with(
        &mut self,
        space: &S,
        limits: &Limits,
        observer: Option<&mut dyn Observer<S>>,
    ) -> Result<Outcome<OptimalPathsOf<S>, S::Cost>, Error> {
        drive_all(space, limits, observer, &mut |budget| {
            let result = self.search_all(space, budget);
            budget.record(self.usage());
            result
        })
    }
}

/// What surrounds every search for all best paths. It is compiled once for a space.
#[inline(never)]
fn drive_all<S: StateSpace>(
    space: &S,
    limits: &Limits,
    observer: Option<&mut dyn Observer<S>>,
    search: &mut dyn FnMut(&mut Budget<'_, S>) -> FoundAll<S>,
) -> Result<Outcome<OptimalPathsOf<S>, S::Cost>, Error> {
    Budget::run(space, limits, observer, |budget| {
        refuse_passing(space, "a search for every best path")?;
        let paths = search(budget)?;
        if let Some(paths) = &paths {
            budget.confirm(paths.cost(), paths.guarantee())?;
        }
        Ok(paths)
    })
}

/// What a search for every best path gives.
pub(crate) type FoundAll<S> = Result<Option<OptimalPathsOf<S>>, Halt>;

impl<S: StateSpace, E: SolveAll<S> + ?Sized> SolveAll<S> for &mut E {
    fn search_all(&mut self, space: &S, budget: &mut Budget<'_, S>) -> FoundAll<S> {
        E::search_all(self, space, budget)
    }
}

impl<S: StateSpace, E: SolveAll<S> + ?Sized> SolveAll<S> for Box<E> {
    fn search_all(&mut self, space: &S, budget: &mut Budget<'_, S>) -> FoundAll<S> {
        E::search_all(self, space, budget)
    }
}
