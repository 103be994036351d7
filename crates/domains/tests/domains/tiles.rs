use domains::Word;
use domains::tiles::{Board, Goal, LinearConflict, Manhattan, Size, State, Tiles, parse_boards};
use fastrand::Rng;
use search::{AStar, Bae, Heuristic, IdaStar, Indexed, StateSpace, Status};

use crate::common::*;

pub fn size(text: &str) -> Size {
    text.parse().unwrap()
}

pub fn sizes(most_cells: usize) -> impl Iterator<Item = Size> {
    let all = (1..=8).flat_map(|rows| (1..=8).flat_map(move |columns| Size::new(rows, columns)));
    all.filter(move |size| size.cells() <= most_cells)
}

pub fn random_board(size: Size, rng: &mut Rng) -> Board {
    Board::new(size, &shuffled(0..size.cells() as u8, rng)).unwrap()
}

/// A random board that can reach `goal`.
pub fn scrambled(goal: &Board, steps: usize, rng: &mut Rng) -> Board {
    let space = Tiles::<u128>::between(goal, goal).unwrap();
    let last = walk(&space, steps, rng).pop().unwrap();
    Board::new(goal.size(), &last.tiles().collect::<Vec<u8>>()).unwrap()
}

/// Manhattan distance and linear conflict, the latter by trying every subset of each line.
fn distances(tiles: &[u8], target: &Board) -> [Option<u16>; 2] {
    let width = target.size().columns();
    let place = |tiles: &[u8], tile| {
        tiles.iter().position(|t| t == tile).map(|at| [at / width, at % width])
    };
    let numbered = tiles.iter().filter(|&&tile| tile != 0);
    let trips: Vec<_> =
        numbered.map(|t| place(tiles, t).zip(place(target.tiles(), t)).unwrap()).collect();
    let steps: usize =
        trips.iter().map(|(at, to)| at[0].abs_diff(to[0]) + at[1].abs_diff(to[1])).sum();
    let mut leaving = 0;
    for (axis, line) in (0..16).map(|n| (n / 8, n % 8)) {
        let at_home = trips.iter().filter(|(at, to)| at[axis] == line && to[axis] == line);
        let homes: Vec<usize> = at_home.map(|(_, to)| to[1 - axis]).collect();
        let is_in_order = |gone: &u32| {
            (0..homes.len()).filter(|n| gone >> n & 1 == 0).map(|n| homes[n]).is_sorted()
        };
        leaving +=
            (0..1 << homes.len()).filter(is_in_order).map(u32::count_ones).min().unwrap() as usize;
    }
    [steps, steps + 2 * leaving].map(|moves| Some(moves as u16))
}

fn agrees_with_vectors<W: Word>() {
    let mut rng = Rng::with_seed(3);
    for size in sizes(W::CAPACITY) {
        let goal = random_board(size, &mut rng);
        let start = scrambled(&goal, 300, &mut rng);
        let space = Tiles::<W>::between(&start, &goal).unwrap();
        assert!(space.is_solvable());
        assert_eq!(space.start().to_string(), start.to_string());
        for state in walk(&space, 300, &mut rng) {
            let tiles: Vec<u8> = state.tiles().collect();
            for (slide, next, _) in moves(&space, &state) {
                let mut slid = tiles.clone();
                assert_eq!((slid[slide.from()], slid[slide.to()]), (slide.tile(), 0));
                slid.swap(slide.from(), slide.to());
                assert!(next.tiles().eq(slid));
            }
            for (manhattan, conflict, target) in [
                (Manhattan::to_goal(), LinearConflict::to_goal(), &goal),
                (Manhattan::from_start(), LinearConflict::from_start(), &start),
            ] {
                let got = [manhattan.estimate(&space, &state), conflict.estimate(&space, &state)];
                assert_eq!(got, distances(&tiles, target));
                check_consistent(&space, &manhattan, &state);
                check_consistent(&space, &conflict, &state);
            }
            check_reverse(&space, &state);
            // Of 21 cells, the count does not fit but some indices do.
            if size.cells() != 21 {
                check_index_if(size.cells() < 21, &space, &state);
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn both_words_agree_with_vectors() {
    assert_eq!(size_of::<State>(), 8);
    agrees_with_vectors::<u64>();
    agrees_with_vectors::<u128>();
}

#[test]
fn layers_are_the_published_ones() {
    // From the OEIS.
    let published =
        [1, 2, 3, 5, 6, 7, 10, 12, 12, 16, 23, 25, 28, 39, 44, 40, 29, 21, 18, 12, 6, 1];
    for shape in ["2x3", "3x2"] {
        assert_eq!(layers(&Tiles::<u64>::solved(size(shape), Goal::BlankLast).unwrap()), published);
    }
}

#[test]
fn the_index_counts_only_the_solvable_half() {
    for shape in ["1x1", "1x2", "2x2", "2x3", "3x2", "2x4", "4x2"] {
        check_compact(&Tiles::<u64>::solved(size(shape), Goal::BlankLast).unwrap());
        check_compact(&Tiles::<u128>::solved(size(shape), Goal::BlankFirst).unwrap());
    }
    let eleven = Tiles::<u64>::solved(size("3x4"), Goal::BlankLast).unwrap();
    assert_eq!(eleven.index_count(), 239_500_800);
}

#[test]
fn parity_says_what_a_search_finds() {
    let mut rng = Rng::with_seed(4);
    for size in sizes(8) {
        for goal in [Goal::BlankLast, Goal::BlankFirst] {
            let reachable = depths(&Tiles::<u64>::solved(size, goal).unwrap());
            for _ in 0..50 {
                let board = random_board(size, &mut rng);
                let space = Tiles::new(&board, goal).unwrap();
                let is_reached = reachable.contains_key(&space.start());
                assert_eq!(board.is_solvable(goal), is_reached, "{size} {board}");
                assert_eq!(space.starts().into_iter().count(), usize::from(is_reached));
            }
        }
    }
}

#[test]
fn slides_show_the_way_that_the_tile_goes() {
    let space = Tiles::<u64>::new(&"1 2 3 4 0 5 6 7 8".parse().unwrap(), Goal::BlankLast).unwrap();
    let shown = moves(&space, &space.start()).into_iter().map(|(slide, ..)| slide.to_string());
    assert!(shown.eq(["2 down", "4 right", "5 left", "7 up"]));
}

#[test]
fn boards_parse_however_they_are_written() {
    let board = Board::new(size("2x3"), &[1, 2, 3, 4, 0, 5]).unwrap();
    for text in ["1 2 3/4 _ 5", "1,2,3\n4,0,5\n", "[[1, 2, 3], [4, 0, 5]]", "1 2 3; 4 0 5"] {
        assert_eq!(text.parse().as_ref(), Ok(&board));
        check_forms(text, |text| Board::parse(text, Some(size(" 2 X 3 "))));
    }
    assert_eq!("1\n2\n3\n0".parse::<Board>().unwrap().size(), size("2x2"));
    for goal in [Goal::BlankLast, Goal::BlankFirst] {
        assert_eq!(goal.to_string().parse(), Ok(goal));
    }
}

#[test]
fn a_line_may_begin_with_a_name() {
    let file = "# boards\n7 1 2 3 0\n\n1 2 3 0 # solved\n4: 1 2 3/4 5 0\n1 2 3/4 5 0\n9/1 2/3 0";
    let read = |text: &str| {
        let boards = parse_boards(text, None)?;
        Ok(boards.iter().map(|b| (b.name(), b.board().tiles().len())).collect::<Vec<_>>())
    };
    assert_eq!(
        read(file).unwrap(),
        [(Some(7), 4), (None, 4), (Some(4), 6), (None, 6), (Some(9), 4)]
    );
    check_forms(file, read);
    assert_eq!(parse_boards("\n6 1 2 3 4 5 0", Some(size("3x2"))).unwrap()[0].line(), 2);
    let largest = format!("1000 {}", Board::solved(size("5x5"), Goal::BlankLast));
    assert_eq!(read(&largest).unwrap(), [(Some(1000), 25)]);
}

#[test]
fn a_board_may_take_several_lines() {
    let read = |text: &str| {
        let boards = parse_boards(text, None)?;
        Ok(boards.iter().map(|listed| listed.board().clone()).collect::<Vec<_>>())
    };
    let mut rng = Rng::with_seed(9);
    for size in sizes(25).filter(|size| size.rows() > 1 && size.columns() > 1) {
        let (rows, columns) = (size.rows(), size.columns());
        let square = if rows == columns { format!("# one\n{rows}\n") } else { String::new() };
        for head in [String::new(), square, format!("{size}\n"), format!("{rows} {columns}\n")] {
            // The first rows of the last board make a board of their own, and so may its first line.
            let boards = [random_board(size, &mut rng), Board::solved(size, Goal::BlankFirst)];
            let texts = boards.clone().map(|board| {
                let line = |row| format!("{row:?} # a row\n").replace(['[', ']', ','], " ");
                let rows: String = board.tiles().chunks(columns).map(line).collect();
                head.clone() + &rows.replace(" 0 ", " x ")
            });
            assert_eq!(texts[0].parse().as_ref(), Ok(&boards[0]));
            assert_eq!(read(&texts.concat()).unwrap(), boards, "{texts:?}");
            check_forms(&texts.concat(), read);
        }
    }
    assert_eq!(read("1 2 3 0\n3 2 1 0\n,,,\n2\n1 2 _ 3").unwrap().len(), 3);
    refused(read("0 1 2 3\n\n1 2 3\n4 0 5\n7 8 8"), "line 3: tile 8 appears twice");
    refused(read("3\n1 2 3\n4 5 0"), "2x3 board, not 3x3");
    refused(read("1 2 3\n4 5 0\n7 8 8"), "tile 8 appears twice");
    refused(read("6\n1 2 3\n4 5 0"), "limit of 25");
    refused(read("1 2 3 3\n1 2 3 0\n1 2 3 0"), "line 1: tile 3 appears twice");
    refused(parse_boards("3\n1 2\n3 0", Some(size("2x2"))), "3x3, not 2x2");
}

#[test]
fn faults_name_their_cause() {
    refused("1 2 3 4 5 6 7 7 0".parse::<Board>(), "tile 7 appears twice, and 8 is missing");
    refused("1 2 3 5".parse::<Board>(), "tile 5 is not from 0 to 3, and 0 is missing");
    refused("1 2 3 4 5 0".parse::<Board>(), "give the size");
    refused("1 ".repeat(36).parse::<Board>(), "limit of 25");
    refused(Board::parse("1 2 3/4 5 0", Some(size("3x2"))), "a 2x3 board, not 3x2");
    refused(Board::parse("1 2 3 0", Some(size("3x2"))), "6 numbers, not 4");
    refused("2x9".parse::<Size>(), "limit of 8");
    refused("4x7".parse::<Size>(), "limit of 25");
    refused("0x3".parse::<Size>(), "at least 1");
    refused(parse_boards("1 2 3 0\n1 2 x 0", None), "line 2");
    refused(parse_boards("# none", None), "expected a board");
    refused(Tiles::<u64>::solved(size("4x5"), Goal::BlankLast), "limit of 16");
    let [wide, tall] = ["2x3", "3x2"].map(|shape| Board::solved(size(shape), Goal::BlankLast));
    refused(Tiles::<u64>::between(&wide, &tall), "2x3");
}

#[test]
#[ignore = "slow"]
fn damage_never_panics() {
    check_mutations("8 6 7/2 5 4/3 _ 1", |text| {
        Tiles::<u64>::new(&text.parse()?, Goal::BlankLast).map(drop)
    });
    for given in [None, Some(size("2x2")), Some(size("1x1"))] {
        check_mutations("1 1 2 3 0\n3 1/0 2", |text| parse_boards(text, given).map(drop));
    }
    check_mutations("2x3\n1 2 3\n4 x 5\n\n1 2\n3 0", |text| parse_boards(text, None).map(drop));
    check_mutations("2\n1 2 # top\n3 0", |text| text.parse::<Board>().map(drop));
    check_mutations("3x4", |text| text.parse::<Size>().map(drop));
}

#[test]
fn engines_find_the_true_distance() {
    let mut rng = Rng::with_seed(7);
    let goal = Board::solved(size("2x4"), Goal::BlankFirst);
    let depths = depths(&Tiles::<u64>::between(&goal, &goal).unwrap());
    for _ in 0..20 {
        let space = Tiles::new(&random_board(goal.size(), &mut rng), Goal::BlankFirst).unwrap();
        let wanted = depths.get(&space.start()).map(|&depth| depth as u16);
        let mut both_ways = Bae::new(Manhattan::to_goal(), Manhattan::from_start()).dense();
        assert_eq!(both_ways.solve(&space).unwrap().cost(), wanted);
        assert_eq!(IdaStar::new(LinearConflict::to_goal()).solve(&space).unwrap().cost(), wanted);
    }
}

#[test]
fn the_wrong_parity_needs_no_search() {
    let board: Board = "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0".parse().unwrap();
    let space = Tiles::<u64>::new(&board, Goal::BlankLast).unwrap();
    let outcome = AStar::new(Manhattan::to_goal()).solve(&space).unwrap();
    assert_eq!((outcome.status(), outcome.stats().expanded()), (Status::Unsolvable, 0));
}

#[test]
fn digits_may_run_together_and_the_last_number_may_be_the_blank() {
    let wanted: Board = "1 2 3 4 0 5 7 8 6".parse().unwrap();
    for text in [
        "123405786",
        "123/4_5/786",
        "123 405 786",
        "1 2 3 4 9 5 7 8 6",
        "Input: board = [[1,2,3],[4,0,5],[7,8,6]]",
    ] {
        assert_eq!(text.parse(), Ok(wanted.clone()), "{text}");
    }
    assert_eq!(parse_boards("123405786\n123456780\n", None).unwrap()[0].board(), &wanted);
    refused("1 2 3 0 9 5 7 8 6".parse::<Board>(), "9");
}
