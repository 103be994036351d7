use std::fmt::Debug;
use std::hash::Hash;

use bytemuck::{CheckedBitPattern, NoUninit};
use search::{Engine, Guarantee, Limits, Packed, StateSpace, Status, StopReason, space};
use tempfile::tempdir;

use crate::common::{binomials, census, cube, disk, files_of_states, plain_layers, sizes};

#[test]
fn random_graphs_agree_with_a_plain_search() {
    for seed in 0..24 {
        let (mut random, folder) = (fastrand::Rng::with_seed(seed), tempdir().unwrap());
        let (size, is_undirected) = (random.u16(1..120), seed % 2 == 0);
        let mut edges = vec![Vec::new(); size.into()];
        for _ in 0..size * 3 / 2 {
            let (from, to) = (random.u16(..size), random.u16(..size));
            edges[usize::from(from)].push(to);
            edges[usize::from(to)].extend(is_undirected.then_some(from));
        }
        let (moves, goal) =
            (|&at: &u16| edges[usize::from(at)].iter().map(|&to| (to, to, 1)), size / 2);
        let net = space(0, moves, |&at| at == goal).and_starts([size / 7, 0]).undirected();
        let [counter, mut solver] = ["count", "path"]
            .map(|name| disk(folder.path().join(name)))
            .map(|disk| if is_undirected { disk.undirected() } else { disk });

        let (mut plain, layers) = (plain_layers(&net), counter.count(&net).unwrap());
        assert_eq!(layers.counts(), sizes(&plain), "seed {seed}");
        let distance = plain.iter().position(|layer| layer.contains(&goal));
        let outcome = solver.solve(&net).unwrap();
        assert_eq!(outcome.cost(), distance, "seed {seed}");
        assert_eq!(outcome.status() == Status::Unsolvable, distance.is_none());
        let mut farthest = plain.pop().unwrap();
        farthest.sort();
        assert_eq!(layers.farthest(), farthest);
    }
}

/// A directed space of scattered states, whose layers take many runs and several rounds of merging.
fn scattered<T>(size: u64, state: fn(u64) -> T, number: fn(&T) -> u64)
where
    T: Packed + Clone + Eq + Hash + Debug + Sync,
{
    let moves = |at: &T| {
        let at = number(at);
        (1..12).map(move |turn| (turn, state((at * 11 + turn * turn) % size), 1))
    };
    let net = space(state(0), moves, |at| number(at) == size - 1);
    let (plain, folder) = (plain_layers(&net), tempdir().unwrap());
    for threads in [1, 3] {
        let limits = Limits::none().with_memory(threads << 20);
        let disk = disk(folder.path().join(threads.to_string())).with_threads(threads);
        let outcome = disk.count_with(&net, &limits, None, |_, _| {}).unwrap();
        assert_eq!(outcome.solution().unwrap().counts(), sizes(&plain));
        let (stats, states) = (outcome.stats(), sizes(&plain).iter().sum());
        assert_eq!([stats.expanded(), stats.generated()], [states, 11 * states]);
        assert!((1 << 19..=threads << 20).contains(&stats.peak_bytes()), "{stats:?}");
    }
    let path = disk(folder.path().join("path")).solve(&net).unwrap();
    assert_eq!(path.cost(), plain.iter().position(|layer| layer.contains(&state(size - 1))));
}

#[test]
#[ignore = "slow"]
fn states_of_one_word_are_counted_past_the_memory_limit() {
    scattered(
        150_001,
        |n| n.wrapping_mul(0x9e37_79b9_7f4a_7c15) << 20 | n,
        |state| state & 0xf_ffff,
    );
}

#[test]
#[ignore = "slow"]
fn wide_states_are_counted_past_the_memory_limit() {
    scattered(
        30_011,
        |n| [n as u32, !(n as u32), 7, (n % 5) as u32, (n % 3) as u32],
        |state| state[0].into(),
    );
    scattered(
        3001,
        |n| std::array::from_fn::<_, 100, _>(|at| (n >> (at / 9)) as u16),
        |state| state[0].into(),
    );
}

#[test]
fn a_struct_takes_the_derived_form() {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, NoUninit, CheckedBitPattern)]
    #[repr(C)]
    struct Lamp(u8, bool);
    let moves =
        |&Lamp(at, is_on): &Lamp| [((), Lamp((at + 1) % 3, is_on), 1), ((), Lamp(at, !is_on), 1)];
    let (lamps, folder) = (space(Lamp(0, false), moves, |_| false), tempdir().unwrap());
    let layers = disk(&folder).count(&lamps).unwrap();
    assert_eq!((layers.counts(), layers.farthest()), (&[1, 2, 2, 1][..], &[Lamp(2, true)][..]));
}

#[test]
fn symmetry_counts_real_states_and_gives_a_real_path() {
    let flips = |&on: &u32| (0..20).rev().map(move |switch| (switch, on ^ 1 << switch, 1));
    let switches = |start| {
        let switches = space(start, flips, |on| on.count_ones() == 7).undirected();
        let size = |on: &u32| binomials(20)[on.count_ones() as usize];
        switches.symmetric(|on| (1 << on.count_ones()) - 1).with_class_size(size)
    };
    for is_undirected in [false, true] {
        let folder = tempdir().unwrap();
        let [counter, mut solver] = ["count", "path"]
            .map(|name| disk(folder.path().join(name)).with_symmetry())
            .map(|disk| if is_undirected { disk.undirected() } else { disk });
        assert_eq!(
            census(&counter, &switches(0), &Limits::none()),
            (Status::Solved, binomials(20), 21)
        );
        assert!(counter.count(&switches(8)).unwrap_err().to_string().contains("whole classes"));
        let path = solver.solve(&switches(8)).unwrap().into_solution().unwrap();
        assert_eq!((path.cost(), path.states()[..2].to_vec()), (6, vec![8, 8 | 1 << 19]));
        assert_eq!(path.guarantee(), Guarantee::FewestMoves(search::Condition::Symmetry));
    }
}

#[test]
fn only_the_layers_that_a_move_can_meet_are_kept() {
    let climb = |starts: &[u32]| {
        let moves = |&on: &u32| {
            (0..10).filter(move |bit| on >> bit & 1 == 0).map(move |bit| (bit, on | 1 << bit, 1))
        };
        space(0, moves, |_| false).and_starts(starts.to_vec()).staged(|on| on.count_ones() as usize)
    };
    let (limits, [staged, undirected, mixed]) =
        (Limits::none().with_census_depth(8), [(); 3].map(|()| tempdir().unwrap()));
    let stopped = (Status::Stopped(StopReason::Depth), binomials(10)[..9].to_vec(), 968);
    assert_eq!(census(&disk(&staged).staged(), &climb(&[]), &limits), stopped);
    assert_eq!(census(&disk(&undirected).undirected(), &cube(10, |_| {}), &limits), stopped);
    assert_eq!([&staged, &undirected].map(|folder| files_of_states(folder.path()).len()), [1, 2]);

    // From starts in two stages, a state can be reached at two distances.
    let layers = disk(&mixed).staged().count(&climb(&[7])).unwrap();
    assert_eq!(layers.counts(), sizes(&plain_layers(&climb(&[7]))));
}

#[test]
fn an_impassable_move_is_no_move_and_no_start_is_no_path() {
    let roads =
        space(0, |&n: &u8| [((), 3, f32::INFINITY), ((), (n + 1).min(3), 1.0)], |&n| n == 3);
    let folder = tempdir().unwrap();
    assert_eq!(disk(folder.path().join("count")).count(&roads).unwrap().counts(), [1; 4]);
    assert_eq!(disk(folder.path().join("path")).solve(&roads).unwrap().cost(), Some(3.0));

    struct Nowhere;
    impl StateSpace for Nowhere {
        type State = u8;
        type Action = ();
        type Cost = u8;
        fn starts(&self) -> impl IntoIterator<Item = u8> {
            []
        }
        fn is_goal(&self, _: &u8) -> bool {
            true
        }
        fn successors(&self, _: &u8, _: impl FnMut((), u8, u8)) {}
    }
    let folder = tempdir().unwrap();
    assert_eq!(disk(&folder).solve(&Nowhere).unwrap().status(), Status::Unsolvable);
}
