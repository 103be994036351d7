//! The built-in engines, one row each, under what they need of the puzzle.
//!
//! Most follow their heuristic behind `dyn`, and so are compiled once for a space. That costs a call
//! for each state, which is little beside storing it. IDA* stores nothing and would feel the call, so
//! it is compiled for each type of heuristic.

use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

use search::stores::{Dense, Hashed, Storage};
use search::{
    AStar, AnytimeAStar, Bae, Beam, BellmanFord, Bfs, BidirectionalBfs, BidirectionalDijkstra,
    BranchAndBound, CompleteBeam, Cost, Dijkstra, Dp, Ees, Greedy, Heuristic, IdaStar, InPlace,
    Incremental, Indexed, KBest, Layered, Nbs, ParallelBeam, ParallelBfs, ParallelIdaStar,
    Reversible, Scalar, StateSpace, WeightedAStar,
};

use super::menu::Parameter::{self, Count, Factor, Weight};
use super::named::{AnyEngine, NamedEngine, Setup};
use super::prepared::Prepared;
use super::selection::holds;
use super::stock::Catalog;

/// The storage of a [`Lab`](crate::Lab)'s engines: [`Hashed`], or [`Dense`] for an [`Indexed`] space.
pub trait Tables<S: StateSpace>: Storage<S> + 'static {}

impl<S: StateSpace> Tables<S> for Hashed {}
impl<S: Indexed> Tables<S> for Dense {}

/// The engines of the set `E` for the space `S`, in the storage `K`.
pub(crate) struct Rows<S, K, const E: u64>(PhantomData<(S, K)>);

/// Lists each engine that is in `E` and fits the cost. No other is compiled.
macro_rules! list {
    ($catalog:ident, $setup:ident; $(
        $name:literal $(if $fits:expr)? => $form:ident($($engine:expr)?) $(.$mark:ident($($value:expr)?))*;
    )*) => {$(
        if const { holds(E, $name) $(&& $fits)? } {
            let engine = NamedEngine::$form($name $(, |$setup| $setup.tune($engine))?);
            $catalog.add(engine $(.$mark($($value)?))*);
        }
    )*};
}

/// Gives a heuristic its own form of each engine that is listed as `of_heuristic`.
macro_rules! bring {
    ($prepared:ident, $setup:ident; $($name:literal with $heuristic:ident => $engine:expr;)*) => {$(
        if const { holds(E, $name) } {
            let $heuristic = $heuristic.clone();
            $prepared.engines.push(($name, Box::new(move |$setup: &Setup<'a, S>| {
                let $heuristic = $heuristic.clone();
                AnyEngine::One(Box::new($engine))
            })));
        }
    )*};
}

fn threads() -> Parameter {
    Count(std::thread::available_parallelism().map_or(1, usize::from))
}

impl<'a, S: StateSpace + 'a, K: Tables<S>, const E: u64> Rows<S, K, E> {
    const MINIMISES: bool = !S::Cost::MAXIMISES;

    pub(crate) fn uninformed(catalog: &mut Catalog<'a, S>) {
        list! { catalog, setup;
            "bfs" if Self::MINIMISES => finding_all(Bfs::new().stored_in::<K>());
            "dijkstra" if Self::MINIMISES => finding_all(Dijkstra::new().stored_in::<K>());
            "dp" => finding_all(Dp::new().stored_in::<K>());
            "bellman-ford" if S::Cost::SIGNED || S::Cost::MAXIMISES => new(BellmanFord::new());
        }
        if const { holds(E, "k-best") } {
            catalog.menu.has_k_best = true;
            catalog.k_best = Some(|space, heuristic, cap, count, limits, observer| {
                let mut paths =
                    cap.into_iter().fold(KBest::new(space, heuristic), KBest::with_max_cost);
                paths.take_with(count, limits, Some(observer))
            });
        }
    }

    pub(crate) fn staged(catalog: &mut Catalog<'a, S>) {
        list! { catalog, setup;
            "layered" => new(Layered::new().stored_in::<K>());
        }
    }

    pub(crate) fn reversible(catalog: &mut Catalog<'a, S>)
    where
        S: Reversible,
    {
        list! { catalog, setup;
            "bidirectional-bfs" if Self::MINIMISES =>
                finding_all(BidirectionalBfs::new().stored_in::<K>());
            "bidirectional-dijkstra" if Self::MINIMISES =>
                new(BidirectionalDijkstra::new().stored_in::<K>());
        }
    }

    pub(crate) fn parallel(catalog: &mut Catalog<'a, S>)
    where
        S: StateSpace<State: Send + Sync> + Sync,
    {
        list! { catalog, setup;
            "parallel-bfs" if Self::MINIMISES => new(ParallelBfs::new(setup.count())).taking(threads());
        }
    }

    pub(crate) fn informed(catalog: &mut Catalog<'a, S>) {
        list! { catalog, setup;
            "astar" => finding_all(AStar::new(setup.heuristic()).stored_in::<K>()).informed();
            "branch-and-bound" => of_heuristic();
            "idastar" => of_heuristic();
            "greedy" if Self::MINIMISES => new(Greedy::new(setup.heuristic()).stored_in::<K>()).informed();
            "beam" => new(Beam::new(setup.heuristic(), setup.count())).informed().taking(Count(1000));
            "complete-beam" => new(CompleteBeam::new(setup.heuristic()).with_widening(setup.count()))
                .informed().taking(Factor(4));
        }
    }

    pub(crate) fn weighted(catalog: &mut Catalog<'a, S>)
    where
        S::Cost: Scalar,
    {
        list! { catalog, setup;
            "weighted-astar" =>
                new(setup.reopening(WeightedAStar::new(setup.heuristic(), setup.parameter()))
                    .stored_in::<K>()).informed().taking(Weight(1.5));
            "anytime-astar" => new(AnytimeAStar::new(setup.heuristic(), setup.parameter()).stored_in::<K>())
                .informed().taking(Weight(2.0));
            "ees" => new(Ees::new(setup.heuristic(), setup.parameter()).stored_in::<K>())
                .informed().taking(Weight(1.5));
        }
    }

    pub(crate) fn informed_both_ways(catalog: &mut Catalog<'a, S>)
    where
        S: Reversible<Cost: Scalar>,
    {
        list! { catalog, setup;
            "bae" => new(Bae::new(setup.heuristic(), setup.heuristic_from_start()).stored_in::<K>())
                .bidirectional();
            "nbs" => new(Nbs::new(setup.heuristic(), setup.heuristic_from_start()).stored_in::<K>())
                .bidirectional();
        }
    }

    /// `heuristic`, with depth-first engines that copy states.
    pub(crate) fn copying(heuristic: impl Heuristic<S> + 'a) -> Prepared<'a, S> {
        let typed = Rc::new(heuristic);
        let erased: Rc<dyn Heuristic<S> + 'a> = typed.clone();
        let mut prepared = Prepared::new(erased.clone());
        bring! { prepared, setup;
            "idastar" with typed => setup.tune_idastar(IdaStar::new(typed));
            "branch-and-bound" with erased => setup.tune_branch_and_bound(BranchAndBound::new(erased));
        }
        prepared
    }
}

impl<'a, S, K: Tables<S>, const E: u64> Rows<S, K, E>
where
    S: StateSpace<State: Send + Sync, Action: Send, Cost: Send + Sync> + Sync + 'a,
{
    pub(crate) fn informed_on_threads(catalog: &mut Catalog<'a, S>) {
        list! { catalog, setup;
            "parallel-beam" => of_heuristic().taking(threads());
        }
    }

    /// As [`copying`](Self::copying), for a heuristic that threads can share.
    pub(crate) fn shared(heuristic: impl Heuristic<S> + Send + Sync + 'a) -> Prepared<'a, S> {
        let typed = Arc::new(heuristic);
        let erased: Arc<dyn Heuristic<S> + Send + Sync + 'a> = typed.clone();
        let mut prepared = Self::copying(typed);
        bring! { prepared, setup;
            "parallel-beam" with erased => setup.tune(ParallelBeam::new(erased, setup.count()));
        }
        prepared
    }
}

impl<'a, S, K: Tables<S>, const E: u64> Rows<S, K, E>
where
    S: InPlace<State: Send + Sync, Action: Send + Sync, Cost: Send + Sync, Undo: Send + Sync>,
    S: Sync + 'a,
{
    pub(crate) fn moving_in_place(catalog: &mut Catalog<'a, S>) {
        list! { catalog, setup;
            "parallel-idastar" => of_heuristic().taking(threads());
        }
    }

    /// `heuristic`, with depth-first engines that move in place.
    pub(crate) fn in_place<H>(heuristic: H) -> Prepared<'a, S>
    where
        H: Incremental<S, Parts: Send + Sync + 'a> + Send + Sync + 'a,
    {
        let typed = Arc::new(heuristic);
        let erased: Arc<dyn Incremental<S, Parts = H::Parts> + 'a> = typed.clone();
        let mut prepared = Prepared::new(Rc::new(typed.clone()));
        bring! { prepared, setup;
            "idastar" with typed => setup.tune_idastar(IdaStar::new(typed).in_place());
            "parallel-idastar" with typed => ParallelIdaStar::new(typed, setup.count()).in_place();
            "branch-and-bound" with erased =>
                setup.tune_branch_and_bound(BranchAndBound::new(erased).in_place());
        }
        prepared.prices = Some(Box::new(typed));
        prepared
    }
}
