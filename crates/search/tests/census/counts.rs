//! The census: hashed and dense, under symmetry and at limits.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use search::{Census, Enumerable, Error, Indexed, Limits, StateSpace, Status, StopReason, space};

use crate::net::*;

#[test]
fn undirected_spaces_are_counted_alike_on_any_threads() {
    for seed in 0..100 {
        let net = random_net(seed, true);
        for runs in net.censuses(&Limits::none()) {
            let layers = runs[0].solution().unwrap();
            net.assert_counted(layers);
            assert_eq!(runs[0].stats().expanded(), layers.total());
            assert_alike(&runs);
        }
    }
}

#[test]
fn a_cube_has_binomial_layers_of_which_three_are_kept() {
    let [hashed, dense] = cube(12).censuses(&Limits::none());
    for run in hashed.iter().chain(&dense) {
        let layers = run.solution().unwrap();
        assert_eq!(layers.counts(), [1, 12, 66, 220, 495, 792, 924, 792, 495, 220, 66, 12, 1]);
        assert_eq!(layers.farthest(), [4095]);
        assert_eq!(run.stats().generated(), 12 * 4096);
    }
    assert_eq!(hashed[0].stats().stored(), 792 + 924 + 792);
}

#[test]
fn a_directed_space_is_counted_right_or_refused() {
    let mut refused = 0;
    for seed in 0..300 {
        let net = random_net(seed, false);
        let threads = THREADS[seed as usize % THREADS.len()];
        net.assert_counted(&Census::new(threads).dense().count(&net).unwrap());
        match Census::new(threads).count(&net) {
            Ok(layers) => net.assert_counted(&layers),
            Err(Error::OneWay { .. }) => refused += 1,
            Err(other) => panic!("{other}"),
        }
    }
    assert!(refused > 100);
}

#[test]
fn one_move_back_to_a_forgotten_state_is_caught() {
    let shortcut = net(256, |corner| {
        corners_beside(corner, 8).into_iter().chain((corner == 255).then_some(3)).collect()
    });
    let error = Census::new(1).count(&shortcut).unwrap_err();
    assert!(matches!(error, Error::OneWay { state, .. } if state == "3"));
}

/// A sweep for each layer would read 10^11 words here.
#[test]
#[ignore = "slow"]
fn a_deep_space_in_a_wide_table_needs_no_sweeps() {
    let line = net(1 << 26, |n| vec![n.saturating_sub(1), (n + 1).min(50_000)]);
    for layers in [Census::new(1).dense().count(&line), Census::new(1).count(&line)] {
        let layers = layers.unwrap();
        assert_eq!((layers.counts().len(), layers.farthest()), (50_001, &[50_000][..]));
    }
}

#[test]
fn a_stopped_census_keeps_whole_layers_and_is_not_complete() {
    let cube = cube(14);
    let whole = Census::new(1).count(&cube).unwrap();
    let by_expansions = [0, 1, 15, 5000, (1 << 14) - 1]
        .map(|most| (Limits::none().with_expansions(most), StopReason::Expansions));
    let others = [
        (Limits::none().with_memory(4000), StopReason::Memory),
        (Limits::none().with_time(Default::default()), StopReason::Time),
    ];
    for (limits, reason) in by_expansions.into_iter().chain(others) {
        for runs in cube.censuses(&limits) {
            let layers = runs[0].best().unwrap();
            assert_eq!(runs[0].status(), Status::Stopped(reason));
            assert!(runs[0].solution().is_none() && !layers.is_complete());
            assert!(whole.counts().starts_with(layers.counts()));
            assert!(runs[0].stats().expanded() <= limits.expansions().unwrap_or(u64::MAX));
            assert_alike(&runs);
        }
    }
    let exact = cube.censuses(&Limits::none().with_expansions(1 << 14));
    assert!(exact.iter().flatten().all(|run| run.status() == Status::Solved));
}

#[test]
fn cancelling_ends_a_layer_early() {
    for dense in [false, true] {
        let (flag, calls) = (Arc::new(AtomicBool::new(false)), AtomicUsize::new(0));
        let slowing = net(1 << 18, |corner| {
            if calls.fetch_add(1, Relaxed) >= 110_000 {
                flag.store(true, Relaxed);
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
            corners_beside(corner, 18)
        });
        let limits = Limits::none().with_cancel(flag.clone());
        let census = Census::new(THREADS[THREADS.len() / 2]);
        let outcome = match dense {
            true => census.dense().count_with(&slowing, &limits, None, |_, _| {}),
            false => census.count_with(&slowing, &limits, None, |_, _| {}),
        };
        assert_eq!(outcome.unwrap().status(), Status::Stopped(StopReason::Cancelled));
        assert!(calls.into_inner() < 110_500);
    }
}

#[test]
fn faulty_indexes_and_settings_are_errors() {
    /// An endless line whose `index_count` doubles with each call, and whose `state_at` is shifted.
    struct Faulty(AtomicUsize, usize);
    impl StateSpace for Faulty {
        type State = usize;
        type Action = ();
        type Cost = u8;
        fn starts(&self) -> impl IntoIterator<Item = usize> {
            [0]
        }
        fn is_goal(&self, _: &usize) -> bool {
            false
        }
        fn successors(&self, n: &usize, mut emit: impl FnMut((), usize, u8)) {
            emit((), n + 40, 1);
        }
    }
    impl Indexed for Faulty {
        fn index_count(&self) -> usize {
            50 << self.0.fetch_add(1, Relaxed)
        }
        fn index(&self, state: &usize) -> usize {
            *state
        }
    }
    impl Enumerable for Faulty {
        fn state_at(&self, index: usize) -> usize {
            index + self.1
        }
    }

    let dense = Census::new(1).dense();
    let [growing, shifted] = [0, 1].map(|shift| dense.count(&Faulty(0.into(), shift)));
    assert!(matches!(growing, Err(Error::IndexOutOfRange { index: 80, count: 50, .. })));
    assert!(matches!(shifted, Err(Error::NotInverse { index: 0, .. })));
    let endless = |size| net(size, |n| vec![n + 1]);
    assert!(matches!(dense.count(&endless(5)), Err(Error::IndexOutOfRange { index: 5, .. })));
    assert_eq!(dense.count(&endless(usize::MAX)), Err(Error::Stopped(StopReason::Allocation)));
    assert!(matches!(Census::new(0).count(&cube(2)), Err(Error::Setting(_))));
}

#[test]
fn a_census_under_symmetry_counts_real_states_from_whole_classes_only() {
    let from = |starts: &[usize]| Net { starts: starts.to_vec(), ..cube(4) };
    for &threads in THREADS {
        let both = |net| {
            let census = Census::new(threads).with_symmetry();
            [census.count(&net), census.dense().count(&net)]
        };
        for starts in [&[0][..], &[15, 0, 15], &[8, 4, 2, 1, 2]] {
            let plain = Census::new(1).count(&from(starts)).unwrap();
            for layers in both(from(starts)) {
                assert_eq!(layers.unwrap().counts(), plain.counts());
            }
        }
        for refusal in both(from(&[0, 2, 4, 4, 4])) {
            let message = refusal.unwrap_err().to_string();
            assert!(message.ends_with("start 2 has the size 4, and the starts in it number 2"));
        }
    }
}

#[test]
fn mirrored_states_are_expanded_once_and_counted_twice() {
    const BITS: u32 = 15;
    let mirror = |corner: u32| corner.reverse_bits() >> (32 - BITS);
    let flips = |&corner: &u32| (0..BITS).map(move |bit| ((), corner ^ 1 << bit, 1));
    let cube =
        space(0, flips, |_| false).undirected().symmetric(|&corner| corner.min(mirror(corner)));
    let census = Census::new(THREADS[THREADS.len() / 2]).with_symmetry();
    assert!(census.count(&cube).unwrap_err().to_string().contains("needs a `class_size`"));
    for (size, error) in [(0, "needs a `class_size`"), (u64::MAX, "2^64"), (1 << 51, "overflow")] {
        let faulty = cube.clone().with_class_size(|&corner| if corner == 0 { 1 } else { size });
        assert!(census.count(&faulty).unwrap_err().to_string().contains(error), "{size}");
    }

    let cube = cube.with_class_size(|&corner| 1 + u64::from(corner != mirror(corner)));
    let outcome = census.count_with(&cube, &Limits::none(), None, |_, _| {}).unwrap();
    assert_eq!(outcome.solution().unwrap().counts(), Census::new(1).count(&cube).unwrap().counts());
    assert_eq!(outcome.stats().expanded(), ((1 << BITS) + (1 << 8)) / 2);
}

/// A tree of 4096 states with two moves each, and under it 4096 with `fan` moves among themselves.
fn sudden_fan(fan: usize, calls: &AtomicUsize) -> Net<impl Rule> {
    net(8192, move |n| {
        calls.fetch_add(usize::from(n >= 4096), Relaxed);
        match n {
            0 => vec![1],
            1..4096 => vec![n / 2, 2 * n, 2 * n + 1],
            _ => (0..fan).map(|to| 4096 + to % 4096).chain([n / 2]).collect(),
        }
    })
}

#[test]
fn states_with_many_moves_are_expanded_a_few_at_a_time() {
    let (calls, limit) = (AtomicUsize::new(0), 1 << 20);
    let limits = Limits::none().with_memory(limit).with_expansions(4096 + 20);
    let [hashed, _] = sudden_fan(5000, &calls).censuses(&limits);
    assert_eq!(hashed[0].status(), Status::Stopped(StopReason::Expansions));
    assert_eq!(hashed[0].stats().generated(), 1 + 3 * 4095 + 20 * 5001);
    assert_alike(&hashed);

    // The moves of one such state do not fit, and each attempt at a round ends after one a thread.
    calls.store(0, Relaxed);
    let limits = Limits::none().with_memory(limit);
    let outcome = Census::new(1).count_with(&sudden_fan(100_000, &calls), &limits, None, |_, _| {});
    assert_eq!(outcome.unwrap().status(), Status::Stopped(StopReason::Memory));
    assert!(calls.load(Relaxed) < 8);

    let wide = net(20_000, |n| if n < 3 { (0..20_000 / (3 - n)).collect() } else { vec![] });
    for &threads in THREADS {
        let outcome =
            Census::new(threads).dense().count_with(&wide, &limits, None, |_, _| {}).unwrap();
        wide.assert_counted(outcome.solution().unwrap());
        assert_eq!(work(&outcome)[..2], [20_000, 6666 + 10_000 + 20_000]);
    }
}
