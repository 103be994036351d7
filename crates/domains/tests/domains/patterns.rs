use domains::tiles::{Board, Goal, Manhattan, Patterns, Tiles};
use fastrand::Rng;
use search::{Engine, Heuristic, IdaStar, Limits, Status, StopReason};

use crate::common::*;
use crate::tiles::{scrambled, size, sizes};

#[test]
fn estimates_are_consistent_and_between_manhattan_and_the_truth() {
    for size in sizes(9) {
        for goal in [Goal::BlankLast, Goal::BlankFirst] {
            let patterns = Patterns::build(size, goal).unwrap();
            let space = Tiles::<u64>::solved(size, goal).unwrap();
            for (state, depth) in depths(&space) {
                let estimate = patterns.estimate(&space, &state).unwrap();
                let least = Manhattan::to_goal().estimate(&space, &state).unwrap();
                assert!((least..=depth as u16).contains(&estimate), "{size} {state}");
                // One group that holds every tile knows the whole puzzle.
                assert!(size.cells() > 7 || usize::from(estimate) == depth, "{size} {state}");
                check_consistent(&space, &patterns, &state);
            }
        }
    }
}

#[test]
fn the_wide_word_gets_the_same_estimates() {
    let (solved, mut rng) = (Board::solved(size("3x4"), Goal::BlankLast), Rng::with_seed(11));
    let patterns = Patterns::build(solved.size(), Goal::BlankLast).unwrap();
    for _ in 0..100 {
        let board = scrambled(&solved, 300, &mut rng);
        let narrow = Tiles::<u64>::between(&board, &solved).unwrap();
        let wide = Tiles::<u128>::between(&board, &solved).unwrap();
        assert_eq!(
            patterns.estimate(&narrow, &narrow.start()),
            patterns.estimate(&wide, &wide.start())
        );
    }
}

#[test]
fn korfs_boards_have_their_published_lengths() {
    let patterns = Patterns::build(size("4x4"), Goal::BlankFirst).unwrap();
    // Boards 1 and 2 of Korf, "Depth-first iterative-deepening", 1985.
    for (board, length) in [
        ("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", 57),
        ("13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6", 55),
    ] {
        let space = Tiles::<u64>::new(&board.parse().unwrap(), Goal::BlankFirst).unwrap();
        let outcome = IdaStar::new(&patterns).solve(&space).unwrap();
        assert_eq!(outcome.cost(), Some(length));
        assert!(outcome.stats().expanded() < 300_000, "{:?}", outcome.stats());
    }
}

#[test]
fn a_board_past_sixteen_cells_is_solved_optimally() {
    let (solved, mut rng) = (Board::solved(size("4x5"), Goal::BlankLast), Rng::with_seed(12));
    let patterns = Patterns::build(solved.size(), Goal::BlankLast).unwrap();
    for _ in 0..10 {
        let space = Tiles::<u128>::between(&scrambled(&solved, 80, &mut rng), &solved).unwrap();
        let wanted = IdaStar::new(Manhattan::to_goal()).solve(&space).unwrap().cost();
        assert_eq!(IdaStar::new(&patterns).solve(&space).unwrap().cost(), wanted);
        walk(&space, 200, &mut rng)
            .iter()
            .for_each(|state| check_consistent(&space, &patterns, state));
    }
}

#[test]
fn another_size_or_goal_gets_manhattan() {
    let patterns = Patterns::build(size("2x3"), Goal::BlankLast).unwrap();
    for (shape, goal) in [("2x3", Goal::BlankFirst), ("3x2", Goal::BlankLast)] {
        let space = Tiles::<u64>::solved(size(shape), goal).unwrap();
        for state in depths(&space).keys() {
            assert_eq!(
                patterns.estimate(&space, state),
                Manhattan::to_goal().estimate(&space, state)
            );
        }
    }
}

#[test]
fn limits_and_progress_cover_all_the_tables() {
    let mut reports = Vec::new();
    let mut build = |limits: Limits| {
        let report = |filled, total| reports.push((filled, total));
        Patterns::build_with(size("3x3"), Goal::BlankLast, 1, &limits, report).unwrap()
    };
    let work = build(Limits::none()).stats().expanded();
    assert_eq!(build(Limits::none().with_expansions(work)).status(), Status::Solved);
    let cut_short = build(Limits::none().with_expansions(work - 1));
    assert_eq!(cut_short.status(), Status::Stopped(StopReason::Expansions));
    assert_eq!(
        build(Limits::none().with_memory(1000)).status(),
        Status::Stopped(StopReason::Memory)
    );
    assert!(reports.iter().all(|(filled, total)| filled <= total));
    assert!(reports.iter().any(|(filled, total)| filled == total));
}
