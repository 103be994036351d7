//! Beam search, of one width or of ever more.

use crate::machines::layers::{Alone, Narrow, Widening};
use crate::solver::Solver;

/// Beam search: breadth-first search that keeps only the `width` states of each depth with the
/// least g + h, and returns the cheapest goal of the first depth that has one.
///
/// Its memory grows only with the depth. It [promises nothing](crate::Guarantee::None) of the cost, and
/// where it finds no path it stops with [`StopReason::Pruned`](crate::StopReason::Pruned). A negative cost is an error, but it
/// maximises a [`Gain`](crate::Gain). [`CompleteBeam`](crate::CompleteBeam) needs no width, and ends
/// with a proof.
///
/// ```
/// use search::{Beam, estimate, space};
///
/// let line = space(0, |&n: &i32| [("back", n - 1, 1), ("on", n + 1, 1)], |&n| n == 50);
/// let outcome = Beam::new(estimate(&line, |n| (50 - n).abs()), 1).solve(&line)?;
/// assert_eq!((outcome.cost(), outcome.stats().expanded()), (Some(50), 50));
/// # Ok::<(), search::Error>(())
/// ```
pub type Beam<H, T, C> = Solver<Narrow<H, T, C>>;

impl<H, T, C> Beam<H, T, C> {
    /// An engine that follows `heuristic`. A `width` of zero makes every search fail with
    /// [`Error::Setting`](crate::Error::Setting).
    pub fn new(heuristic: H, width: usize) -> Self {
        Self::of(Narrow::new(heuristic, width))
    }
}

/// Beam search that starts again with a wider beam until it has proved its best solution optimal.
/// That needs a heuristic that never overestimates, and costs that are not negative; or a
/// [`Gain`](crate::Gain) and an optimistic bound.
///
/// It has a solution early, and prunes by it. Each better one goes to
/// [`Observer::improved`](crate::Observer::improved), and a search that is stopped has the last as
/// [`Outcome::best`](crate::Outcome::best), with a [bound](crate::Outcome::lower_bound).
///
/// It takes any finite space, but is made for a sequence of choices: see [`staged`](Self::staged).
/// A cycle that gains is [`Error::NegativeCycle`](crate::Error::NegativeCycle).
///
/// ```
/// use search::{CompleteBeam, Gain, estimate, space};
///
/// // Pack the most value in 10 kg. A state is the next item and the room that is left.
/// let items = [(5, 10), (4, 40), (6, 30), (3, 50)];
/// let choices = |&(item, room): &(usize, u32)| {
///     let (weight, value) = items[item];
///     let take = room.checked_sub(weight).map(|room| ("take", (item + 1, room), Gain(value)));
///     take.into_iter().chain([("leave", (item + 1, room), Gain(0))])
/// };
/// let pack = space((0, 10), choices, |at| at.0 == 4).staged(|at| at.0).dominance(|at| at.0, |a, b| a.1 >= b.1);
/// let all_that_is_left = estimate(&pack, |at| Gain(items[at.0..].iter().map(|item| item.1).sum()));
/// let outcome = CompleteBeam::new(all_that_is_left).staged().with_dominance().solve(&pack)?;
/// assert_eq!(outcome.cost(), Some(Gain(90)));
/// # Ok::<(), search::Error>(())
/// ```
pub type CompleteBeam<H, T, C> = Solver<Widening<H, T, C, Alone>>;

impl<H, T, C> CompleteBeam<H, T, C> {
    /// An engine that orders and prunes states by `heuristic`. Its first pass has a width of one, and
    /// each is four times as wide as the last, since doubling repeats more work.
    pub fn new(heuristic: H) -> Self {
        Self::of(Widening::new(heuristic, Alone))
    }
}

impl<H, T, C, X> Solver<Widening<H, T, C, X>> {
    /// Begins with a pass of this width, which must be at least 1.
    pub fn with_first_width(mut self, width: usize) -> Self {
        self.engine.first_width = width;
        self
    }

    /// Makes each pass this many times as wide as the last, which must be at least 2.
    pub fn with_widening(mut self, factor: usize) -> Self {
        self.engine.factor = factor;
        self
    }
}
