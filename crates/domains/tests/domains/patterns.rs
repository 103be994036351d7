use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use domains::Word;
use domains::tiles::{Board, Goal, LinearConflict, Manhattan, Partition, Patterns, State, Tiles};
use fastrand::Rng;
use search::{
    AStar, Error, Heuristic, IdaStar, InPlace, Incremental, Limits, StopReason, TableBuilder,
};

use crate::common::*;
use crate::tiles::{random_board, scrambled, size, sizes};

#[test]
#[ignore = "slow"]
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
#[ignore = "slow"]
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
#[ignore = "slow"]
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
    let partition =
        Partition::standard(&Tiles::<u64>::solved(size("3x3"), Goal::BlankLast).unwrap());
    let mut build = |limits: Limits| {
        let report = |filled, total| reports.push((filled, total));
        let mut builder =
            TableBuilder::new().with_threads(1).with_limits(limits).with_progress(report);
        Patterns::build_for(&partition, &mut builder).map(|_| builder.stats().expanded())
    };
    let work = build(Limits::none()).unwrap();
    assert_eq!(build(Limits::none().with_expansions(work)), Ok(work));
    let cut_short = build(Limits::none().with_expansions(work - 1));
    assert_eq!(cut_short, Err(Error::Stopped(StopReason::Expansions)));
    assert_eq!(build(Limits::none().with_memory(1000)), Err(Error::Stopped(StopReason::Memory)));
    assert!(reports.iter().all(|(filled, total)| filled <= total));
    assert!(reports.iter().any(|(filled, total)| filled == total));
}

/// The least cost from each board to `goal`, where `cost` gives that of a tile's slide.
fn least_costs(goal: &Board, cost: impl Fn(u8) -> u16) -> HashMap<Vec<u8>, u16> {
    let (mut costs, width) = (HashMap::new(), goal.size().columns());
    let mut heap = BinaryHeap::from([Reverse((0, goal.tiles().to_vec()))]);
    while let Some(Reverse((so_far, tiles))) = heap.pop() {
        if costs.contains_key(&tiles) {
            continue;
        }
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let apart =
            |at: usize| (at / width).abs_diff(blank / width) + (at % width).abs_diff(blank % width);
        for from in (0..tiles.len()).filter(|&at| apart(at) == 1) {
            let mut next = tiles.clone();
            next.swap(from, blank);
            heap.push(Reverse((so_far + cost(tiles[from]), next)));
        }
        costs.insert(tiles, so_far);
    }
    costs
}

fn weighed<W: Word>(start: &Board, goal: &Board, is_heavy: bool) -> Tiles<W> {
    let space = Tiles::between(start, goal).unwrap();
    if is_heavy { space.heavy() } else { space }
}

fn build(partition: Result<Partition, domains::Error>) -> Patterns {
    Patterns::build_for(&partition.unwrap(), &mut TableBuilder::new()).unwrap()
}

/// Checks each move in place out of `state`, and its price, against the plain forms.
fn check_priced<W: Word, H>(space: &Tiles<W>, heuristic: &H, state: &State<W>)
where
    H: Incremental<Tiles<W>, Parts: PartialEq + std::fmt::Debug>,
{
    check_consistent(space, heuristic, state);
    let afresh = |state| (heuristic.estimate(space, state).unwrap(), heuristic.parts(space, state));
    let ((estimate, parts), successors) = (afresh(state), moves(space, state));
    let mut listed = Vec::new();
    space.actions(state, None, |slide, cost| {
        listed.push((slide, space.applied(state, &slide), cost))
    });
    assert_eq!(listed, successors);
    for (slide, next, _) in &successors {
        assert_eq!(heuristic.price(space, state, estimate, &parts, slide), Some(afresh(next)));
        let mut onward = Vec::new();
        space.actions(next, Some(slide), |slide, _| onward.push(slide));
        let not_back = moves(space, next).into_iter().filter(|(_, after, _)| after != state);
        assert!(not_back.map(|(slide, ..)| slide).eq(onward));
    }
}

#[test]
fn each_entry_is_the_least_cost_of_its_own_tiles() {
    let mut rng = Rng::with_seed(21);
    for (shape, is_heavy) in [("2x3", true), ("3x2", true), ("2x4", true), ("4x2", false)] {
        // None of these is reflected: the tiles are heavy, or the sides are even and differ.
        let goal = random_board(size(shape), &mut rng);
        let tiles = shuffled(1..goal.size().cells() as u8, &mut rng);
        let groups = [tiles[..3].to_vec(), tiles[3..].to_vec()];
        let home = weighed::<u64>(&goal, &goal, is_heavy);
        let patterns = build(Partition::new(&home, groups.clone()));
        let mut sums = HashMap::new();
        for group in groups {
            let own = |tile| if group.contains(&tile) { tile } else { u8::from(tile != 0) * 99 };
            let cost =
                |tile| u16::from(group.contains(&tile)) * if is_heavy { tile.into() } else { 1 };
            let (costs, mut least) = (least_costs(&goal, cost), HashMap::new());
            let pattern = |tiles: &[u8]| tiles.iter().copied().map(own).collect::<Vec<u8>>();
            for (tiles, &cost) in &costs {
                let known = least.entry(pattern(tiles)).or_insert(cost);
                *known = cost.min(*known);
            }
            for tiles in costs.keys() {
                *sums.entry(tiles.clone()).or_insert(0) += least[&pattern(tiles)];
            }
        }
        for state in depths(&home).keys() {
            let tiles: Vec<u8> = state.tiles().collect();
            assert_eq!(patterns.estimate(&home, state), Some(sums[&tiles]), "{shape} {state}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn every_heuristic_follows_the_goal_and_the_weights() {
    let mut rng = Rng::with_seed(22);
    // Between them these have each kind of reflection, and none.
    let goals =
        ["1 2 3/8 0 4/7 6 5", "1 2 0/3 4 5/6 7 8", "1 0 2/3 4 5", "1 2/0 3/4 5", "4 1 0 2/3 5 6 7"];
    let heavy = goals[2..].iter().map(|&goal| (goal, true));
    for (goal, is_heavy) in goals.map(|goal| (goal, false)).into_iter().chain(heavy) {
        let goal: Board = goal.parse().unwrap();
        let home = weighed::<u64>(&goal, &goal, is_heavy);
        let patterns = build(Partition::parse(&home, &format!("3-{}", goal.size().cells() - 4)));
        let exact = least_costs(&goal, |tile| if is_heavy { tile.into() } else { 1 });
        let (manhattan, conflict) = (Manhattan::to_goal(), LinearConflict::to_goal());
        for state in walk(&home, 5000, &mut rng) {
            let least = manhattan.estimate(&home, &state).unwrap();
            let truth = exact[&state.tiles().collect::<Vec<u8>>()];
            for estimate in [conflict.estimate(&home, &state), patterns.estimate(&home, &state)] {
                assert!((least..=truth).contains(&estimate.unwrap()), "{goal} {state}");
            }
            check_priced(&home, &manhattan, &state);
            check_priced(&home, &conflict, &state);
            check_priced(&home, &patterns, &state);
        }
        let start = scrambled(&goal, 99, &mut rng);
        let cost = IdaStar::new(&patterns).solve(&weighed::<u64>(&start, &goal, is_heavy));
        assert_eq!(cost.unwrap().cost(), Some(exact[start.tiles()]));
    }
}

#[test]
#[ignore = "slow"]
fn the_largest_board_is_priced_as_it_is_estimated() {
    let (goal, mut rng) = (Board::solved(size("5x5"), Goal::BlankLast), Rng::with_seed(23));
    let start = scrambled(&goal, 5000, &mut rng);
    let spaces = [false, true].map(|is_heavy| weighed::<u128>(&start, &goal, is_heavy));
    for (at, space) in spaces.iter().enumerate() {
        let (patterns, other) =
            (build(Partition::parse(space, "3-3-3-3-3-3-3-3")), &spaces[1 - at]);
        for state in walk(space, 1000, &mut rng) {
            check_priced(space, &patterns, &state);
            check_priced(space, &LinearConflict::to_goal(), &state);
            check_priced(other, &patterns, &state);
            let manhattan = Manhattan::to_goal().estimate(other, &state);
            assert_eq!(patterns.estimate(other, &state), manhattan);
        }
    }
}

#[test]
fn a_partition_holds_each_tile_once() {
    let space = |shape| Tiles::<u128>::solved(size(shape), Goal::BlankFirst).unwrap();
    let (eight, large) = (space("3x3"), space("5x5"));
    // Korf and Felner's groups.
    let published = "1+2+5+6+7+12/3+4+8+9+13+14/10+11+15+16+20+21/17+18+19+22+23+24";
    assert_eq!(
        Partition::parse(&large, "6-6-6-6").unwrap(),
        Partition::parse(&large, published).unwrap()
    );
    refused(Partition::parse(&eight, "7-8"), "15 tiles, but a 3x3 board has 8");
    refused(Partition::parse(&eight, "8-0"), "at least 1");
    refused(Partition::parse(&eight, "1+2+3+4/5+6+7+7"), "tile 7 appears twice");
    refused(Partition::new(&eight, [vec![0, 1, 2, 3, 4, 5, 6, 7]]), "tile 0 is not from 1 to 8");
    refused(Partition::parse(&large, "8-8-8"), "limit of 7");
    refused(Partition::parse(&large, &["2"; 12].join("-")), "limit of 8");
    for text in ["3-5", "1+2+3/4+5+6+7+8"] {
        check_mutations(text, |text| Partition::parse(&eight, text).map(drop));
    }
}

#[test]
fn a_long_board_has_tables() {
    let (goal, mut rng) = (Board::solved(size("2x7"), Goal::BlankLast), Rng::with_seed(5));
    let tiles = Tiles::<u64>::between(&scrambled(&goal, 60, &mut rng), &goal).unwrap().heavy();
    let partition = Partition::parse(&tiles, "4-3-3-3").unwrap();
    let patterns = Patterns::build_for(&partition, &mut TableBuilder::new()).unwrap();
    let least = AStar::new(Manhattan::to_goal()).solve(&tiles).unwrap().cost();
    assert_eq!(AStar::new(&patterns).solve(&tiles).unwrap().cost(), least);
    assert_eq!(AStar::new(LinearConflict::to_goal()).solve(&tiles).unwrap().cost(), least);
}
