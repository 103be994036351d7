//! Heuristics whose tables `--tables` keeps from one run to the next.

use search::{Heuristic, InPlace, Incremental, Scalar, StateSpace, TableBuilder};

use super::Lab;
use crate::catalog::{Resources, Rows, Tables, lazily};
use crate::io::{clear_progress, note, progress_bar};

/// So many entries take several seconds to fill.
const WORTH_SAVING: u64 = 100_000_000;

impl Resources {
    fn table_builder(&self) -> TableBuilder<'static> {
        let builder = TableBuilder::new()
            .with_limits(self.limits.clone())
            .with_progress(|filled, entries| progress_bar("building tables", filled, entries));
        match &self.tables {
            Some(folder) => builder.with_folder(folder, |why| note(format_args!("note: {why}"))),
            None => builder,
        }
    }

    fn with_table_builder<H>(&self, build: impl FnOnce(&mut TableBuilder<'_>) -> H) -> H {
        let mut builder = self.table_builder();
        let heuristic = build(&mut builder);
        clear_progress();
        if self.tables.is_none() && builder.stats().expanded() >= WORTH_SAVING {
            note("note: `--tables DIR` would keep these tables for the next run");
        }
        heuristic
    }
}

/// # Pattern databases
impl<'a, S: StateSpace<Cost: Scalar> + 'a, K: Tables<S>, const E: u64> Lab<'a, S, K, E> {
    /// As [`lazy_heuristic`](Self::lazy_heuristic), for a heuristic of pattern databases.
    ///
    /// The builder keeps to the limits, uses every core and shows a progress bar. With
    /// `--tables DIR` it saves the tables there, and loads them the next time.
    ///
    /// ```
    /// use search::{Abstraction, StateSpace, Sum};
    ///
    /// fn lab<S, A>(left: A, right: A) -> lab::Lab<'static, S>
    /// where
    ///     S: StateSpace<Cost = u32> + 'static,
    ///     A: Abstraction<S, Cost = u8> + Copy + Sync + 'static,
    /// {
    ///     lab::Lab::new().table_heuristic("halves", |_| (), move |_, builder| {
    ///         Ok(Sum::new(builder.build([("left", left), ("right", right)])?))
    ///     })
    /// }
    /// ```
    pub fn table_heuristic<Key: PartialEq + 'a, H: Heuristic<S> + 'a>(
        self,
        name: &str,
        key: impl Fn(&S) -> Key + 'a,
        build: impl Fn(&S, &mut TableBuilder<'_>) -> Result<H, search::Error> + 'a,
    ) -> Self {
        let prepare = lazily(key, move |space, resources| {
            resources
                .with_table_builder(|builder| build(space, builder))
                .map(Rows::<S, K, E>::copying)
        });
        self.with_heuristic(name, prepare)
    }

    /// As [`table_heuristic`](Self::table_heuristic), [in place](Self::incremental).
    pub fn table_incremental<Key: PartialEq + 'a, H>(
        self,
        name: &str,
        key: impl Fn(&S) -> Key + 'a,
        build: impl Fn(&S, &mut TableBuilder<'_>) -> Result<H, search::Error> + 'a,
    ) -> Self
    where
        S: InPlace<State: Send + Sync, Action: Send + Sync, Cost: Send + Sync, Undo: Send + Sync>,
        S: Sync,
        H: Incremental<S, Parts: Send + Sync> + Send + Sync + 'a,
    {
        let prepare = lazily(key, move |space, resources| {
            let heuristic = resources.with_table_builder(|builder| build(space, builder));
            heuristic.map(Rows::<S, K, E>::in_place)
        });
        self.with_heuristic(name, prepare).with_moves_in_place()
    }
}
