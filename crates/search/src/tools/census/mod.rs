//! Counting the states at each distance from the starts.

mod cells;
mod classes;
mod last_layers;
mod layers;
mod two_bit;

use std::marker::PhantomData;

use crate::model::{Enumerable, Error, Undirected};
use crate::run::{Limits, NO_LIMITS, Observer, Outcome};
use crate::storage::{Dense, Hashed};

#[cfg(feature = "disk")]
pub(super) use classes::bad_class_size;
pub use layers::{Layers, Tally};

/// Counts the states at each number of moves from the starts. Goals and costs play no part.
///
/// | Census | The space must be | It holds |
/// |---|---|---|
/// | `Census::new(threads)` | [`Undirected`] | the states of three layers, hashed |
/// | `Census::new(threads).dense()` | [`Enumerable`] | two bits for each index |
///
/// The [`Layers`] and the statistics are the same for any number of threads. More than one needs
/// the feature `parallel`. A panic in the model reaches the caller.
///
/// ```
/// use search::{Census, Enumerable, Indexed, Limits, StateSpace, Undirected};
///
/// /// Four switches, of which a move flips one.
/// struct Switches;
///
/// impl StateSpace for Switches {
///     type State = u8;
///     type Action = u8;
///     type Cost = u8;
///     fn starts(&self) -> impl IntoIterator<Item = u8> { [0] }
///     fn is_goal(&self, _: &u8) -> bool { false }
///     fn successors(&self, on: &u8, mut emit: impl FnMut(u8, u8, u8)) {
///         (0..4).for_each(|switch| emit(switch, on ^ 1 << switch, 1));
///     }
/// }
/// impl Undirected for Switches {}
/// impl Indexed for Switches {
///     fn index_count(&self) -> usize { 16 }
///     fn index(&self, on: &u8) -> usize { *on as usize }
/// }
/// impl Enumerable for Switches {
///     fn state_at(&self, index: usize) -> u8 { index as u8 }
/// }
///
/// let layers = Census::new(1).dense().count(&Switches)?;
/// assert_eq!(layers.counts(), [1, 4, 6, 4, 1]);
/// assert_eq!(layers.farthest(), [0b1111]);
///
/// let limits = Limits::none().with_expansions(6);
/// let show = |distance, count| println!("{count} at distance {distance}");
/// let stopped = Census::new(1).count_with(&Switches, &limits, None, show)?;
/// assert!(stopped.solution().is_none());
/// assert_eq!(stopped.best().unwrap().counts(), [1, 4, 6]);
/// # Ok::<(), search::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Census<K = Hashed> {
    threads: usize,
    by_class: bool,
    kind: PhantomData<K>,
}

impl Census {
    /// A census on `threads` threads that keeps only the last layers.
    pub fn new(threads: usize) -> Self {
        Self { threads, by_class: false, kind: PhantomData }
    }
}

impl<K> Census<K> {
    /// The same census, expanding one state of each [class](crate::StateSpace::canonical).
    /// It still counts real states, by their [`class_size`](crate::StateSpace::class_size).
    /// The statistics count classes, and the farthest states are canonical forms.
    ///
    /// The states of a class must lie at one distance. They do if each symmetry turns moves into
    /// moves, and the starts are whole classes, as a solved position usually is. Other starts, or a
    /// missing size, fail with [`Error::Setting`].
    ///
    /// ```
    /// use search::{Census, space};
    ///
    /// // Twenty switches, of which a move flips one. Their order makes no difference.
    /// let flips = |&on: &u32| (0..20).map(move |switch| (switch, on ^ 1 << switch, 1));
    /// let choices = |on: &u32| (0..u64::from(on.count_ones())).fold(1, |n, k| n * (20 - k) / (k + 1));
    /// let switches = space(0, flips, |_| false).undirected();
    /// let switches = switches.symmetric(|on| (1 << on.count_ones()) - 1).with_class_size(choices);
    /// assert_eq!(Census::new(1).with_symmetry().count(&switches)?.total(), 1 << 20);
    /// # Ok::<(), search::Error>(())
    /// ```
    #[must_use]
    pub fn with_symmetry(self) -> Self {
        Self { by_class: true, ..self }
    }
}

impl Census<Hashed> {
    /// The same census with two bits for each index of an [`Enumerable`] space.
    pub fn dense(self) -> Census<Dense> {
        Census { threads: self.threads, by_class: self.by_class, kind: PhantomData }
    }

    /// Counts every reachable state.
    ///
    /// # Errors
    ///
    /// As [`count_with`](Self::count_with), or [`Error::Stopped`] if the system has no more memory.
    pub fn count<S>(&self, space: &S) -> Result<Layers<S::State>, Error>
    where
        S: Undirected<State: Send + Sync> + Sync,
    {
        self.count_with(space, &NO_LIMITS, None, |_, _| {})?.complete()
    }

    /// Counts under `limits` and in sight of `observer`, and calls `report(distance, count)` as
    /// each layer ends. If it stops, [`Outcome::best`] has the layers that were finished.
    ///
    /// # Errors
    ///
    /// [`Error::Setting`] unless it can start its threads, from 1 to 1024.
    ///
    /// [`Error::OneWay`] if the space has a move that cannot be undone, and that could make a count
    /// wrong. It shows when the layer is expanded, so a complete census is always right, but the
    /// last layer that such a space reported may be too large.
    pub fn count_with<S>(
        &self,
        space: &S,
        limits: &Limits,
        observer: Option<&mut dyn Observer<S>>,
        report: impl FnMut(usize, u64),
    ) -> Result<Outcome<Layers<S::State>, S::Cost>, Error>
    where
        S: Undirected<State: Send + Sync> + Sync,
    {
        Tally::run(space, limits, observer, report, |budget, tally| {
            last_layers::count(space, (self.threads, self.by_class), budget, tally)
        })
    }
}

impl Census<Dense> {
    /// Counts every reachable state.
    ///
    /// # Errors
    ///
    /// As `count_with`, or [`Error::Stopped`] if the table does not fit in memory.
    pub fn count<S: Enumerable + Sync>(&self, space: &S) -> Result<Layers<S::State>, Error> {
        self.count_with(space, &NO_LIMITS, None, |_, _| {})?.complete()
    }

    /// Counts under `limits`, and calls `report(distance, count)` as each layer ends. If it stops,
    /// [`Outcome::best`] has the layers that were finished. It does not begin a layer that the
    /// limit on expansions would cut short. The observer sees only progress.
    ///
    /// # Errors
    ///
    /// [`Error::Setting`] unless it can start its threads, from 1 to 1024;
    /// [`Error::IndexOutOfRange`]; and [`Error::IndexCollision`] or [`Error::NotInverse`]. For
    /// those two, a debug build tries every state, and a release build the first few thousand and
    /// then a sample.
    pub fn count_with<S: Enumerable + Sync>(
        &self,
        space: &S,
        limits: &Limits,
        observer: Option<&mut dyn Observer<S>>,
        report: impl FnMut(usize, u64),
    ) -> Result<Outcome<Layers<S::State>, S::Cost>, Error> {
        Tally::run(space, limits, observer, report, |budget, tally| {
            two_bit::count(space, (self.threads, self.by_class), budget, tally)
        })
    }
}
