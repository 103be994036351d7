//! Drawn maps, and walks that pay for their cells.

use domains::grid::{Cell, Manhattan, Maze, Octile, Terrain, TollRoute};
use fastrand::Rng;
use search::AStar;

use crate::common::{check_consistent, check_reverse, check_some_mutations, refused};
use crate::grid::cells;

/// The rows of `symbols`, each made a line by `line`.
fn saved(rows: &[Vec<bool>], [open, wall]: [&str; 2], gap: &str) -> Vec<String> {
    let line = |row: &Vec<bool>| {
        Vec::from_iter(row.iter().map(|&is_wall| if is_wall { wall } else { open }))
    };
    rows.iter().map(|row| line(row).join(gap)).collect()
}

#[test]
fn a_random_maze_reads_the_same_in_every_form() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..60 {
        let (width, height) = (rng.usize(3..9), rng.usize(3..9));
        let mut rows: Vec<Vec<bool>> =
            (0..height).map(|_| (0..width).map(|_| rng.bool()).collect()).collect();
        // Spaces need a wall to show where the rows begin and end.
        (rows[0][0], rows[0][width - 1], rows[1][1]) = (true, true, false);
        let form = |symbols, gap| saved(&rows, symbols, gap).join("\n");
        for text in [
            form([".", "#"], ""),
            form([" ", "#"], ""),
            form([".", "#"], " "),
            form([".", "█"], ","),
            form(["0", "1"], ""),
            form(["0.000e+00", "1.000e+00"], " "),
            form(["0", "1"], " ").replace('\n', " \r\n"),
            format!("{height} {width}\n{}\n", form([".", "#"], "")),
            format!("{height} {width}\n{}\n", form(["0", "1"], "\t")),
            format!("grid = [[{}]]", saved(&rows, ["0", "1"], ",").join("],[")),
            format!("type octile\nheight {height}\nwidth {width}\nmap\n{}", form([".", "#"], "")),
        ] {
            let maze: Maze = text.parse().unwrap_or_else(|error| panic!("{error}:\n{text}"));
            let walls = |row: &[Terrain]| Vec::from_iter(row.iter().map(|cell| cell.is_blocked()));
            assert_eq!(Vec::from_iter(maze.map().rows().map(walls)), rows, "\n{text}");
            assert!(!maze.has_costs());
        }
    }
}

#[test]
fn a_maze_marks_its_ends_and_a_margin_is_no_corridor() {
    for text in ["#S###\n#   #\n###G#", "  #S### \n  #   # \n  ###E# ", "#A###\n#...#\n###B#"] {
        let maze: Maze = text.parse().unwrap();
        assert_eq!((maze.start(), maze.goal()), (Ok(Cell::new(1, 0)), Ok(Cell::new(3, 2))));
        assert_eq!(maze.map().width(), 5);
        check_some_mutations(1000, text, |text| text.parse::<Maze>().map(drop));
    }
    check_some_mutations(1000, "2 2\n[[1,20],\n[3,4]]", |text| text.parse::<Maze>().map(drop));
    refused("S.S".parse::<Maze>().unwrap().start(), "0,0 and 2,0 are both marked");
    refused("S..".parse::<Maze>().unwrap().goal(), "no cell is marked");
    refused("#..\n#.".parse::<Maze>(), "line 2: the row has 2 cells");
    refused("#.?".parse::<Maze>(), "line 1: expected a wall");
    refused("3 3\n#..\n#..".parse::<Maze>(), "line 1: this is neither a row nor the size");
}

#[test]
fn a_walk_pays_for_each_cell_that_it_enters() {
    let mut rng = Rng::with_seed(2);
    for least in (0..4).cycle().take(40) {
        let costs: Vec<Vec<u16>> =
            (0..5).map(|_| (0..6).map(|_| rng.u16(least..10)).collect()).collect();
        let text = costs.iter().map(|row| String::from_iter(row.iter().map(u16::to_string)) + "\n");
        let maze: Maze = String::from_iter(text).parse().unwrap();
        let all = cells(maze.map());
        let mut paid = vec![f64::INFINITY; all.len()];
        paid[0] = 0.0;
        for (from, to) in (0..30 * 30 * 30).map(|at| (at / 30 % 30, at % 30)) {
            let (a, b) = (all[from], all[to]);
            if a.x().abs_diff(b.x()) + a.y().abs_diff(b.y()) == 1 {
                paid[to] = paid[to].min(paid[from] + f64::from(costs[to / 6][to % 6]));
            }
        }
        for (&goal, paid) in all.iter().zip(paid) {
            let route = TollRoute::new(&maze, all[0], goal).unwrap();
            assert_eq!(AStar::new(Manhattan::to_goal()).solve(&route).unwrap().cost(), Some(paid));
            for route in [route, route.with_diagonals()] {
                check_reverse(&route, &goal);
                check_consistent(&route, &Octile::from_start(), &goal);
                check_consistent(&route, &Manhattan::from_start(), &goal);
            }
        }
    }
}
