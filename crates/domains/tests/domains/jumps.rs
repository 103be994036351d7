//! Jump points and straight routes, against distances worked out from the rules alone.

use domains::grid::{Cell, JumpMap, Jumps, Manhattan, Map, Octile, Route, StraightRoute};
use fastrand::Rng;
use search::{AStar, Dijkstra, WeightedAStar};

use crate::common::*;
use crate::grid::{cells, step_cost};

fn parsed(rows: &[String]) -> Map {
    let (height, width) = (rows.len(), rows[0].len());
    format!("height {height}\nwidth {width}\nmap\n{}", rows.join("\n")).parse().unwrap()
}

/// From open ground to clutter, with or without water.
fn random_rows(rng: &mut Rng, width: usize, height: usize) -> Vec<String> {
    let (walls, water) = (rng.choice([0, 2, 10, 30]).unwrap(), rng.choice([0, 0, 5, 40]).unwrap());
    let mut symbol = || match rng.u8(..100) {
        draw if draw < walls => '@',
        draw if draw < walls + water => 'W',
        draw => ['.', 'S'][usize::from(draw % 2)],
    };
    (0..height).map(|_| (0..width).map(|_| symbol()).collect()).collect()
}

/// The least cost of each cell, by relaxing the steps up to `longest` until nothing changes.
fn distances(rows: &[String], start: Cell, longest: f64) -> Vec<Option<f64>> {
    let (width, height) = (rows[0].len() as u16, rows.len() as u16);
    let index = |cell: Cell| usize::from(cell.y() * width + cell.x());
    let mut least = vec![None; usize::from(width * height)];
    let mut changed = std::collections::VecDeque::new();
    if rows[usize::from(start.y())].as_bytes()[usize::from(start.x())] != b'@' {
        least[index(start)] = Some(0.0);
        changed.push_back(start);
    }
    while let Some(from) = changed.pop_front() {
        let around = |at: u16, end: u16| at.saturating_sub(1)..end.min(at + 2);
        for y in around(from.y(), height) {
            for to in around(from.x(), width).map(|x| Cell::new(x, y)) {
                let step = step_cost(rows, from, to).filter(|&step| step <= longest);
                let cost = step.map(|step| least[index(from)].unwrap() + step);
                if cost.is_some() && least[index(to)].is_none_or(|known| cost < Some(known)) {
                    least[index(to)] = cost;
                    changed.push_back(to);
                }
            }
        }
    }
    least
}

/// The length of the single steps between `points`, each of which must keep the rules.
fn walked(rows: &[String], points: &[Cell]) -> f64 {
    let steps = points.windows(2).flat_map(|jump| jump[0].steps_to(jump[1]));
    let walk: Vec<Cell> = [points[0]].into_iter().chain(steps.map(|(_, cell)| cell)).collect();
    assert_eq!(walk.last(), points.last());
    walk.windows(2).map(|step| step_cost(rows, step[0], step[1]).unwrap()).sum()
}

fn check_from(rows: &[String], starts: impl Fn(&Map) -> Vec<Cell>) {
    let map = parsed(rows);
    let jump_map = JumpMap::new(&map);
    let mut astar = AStar::new(Octile::to_goal()).dense();
    for start in starts(&map) {
        for (goal, least) in cells(&map).into_iter().zip(distances(rows, start, 2.0)) {
            let outcome = astar.solve(&Jumps::new(&jump_map, start, goal).unwrap()).unwrap();
            assert_eq!(outcome.cost(), least, "{start} to {goal} in {rows:#?}");
            assert_eq!(outcome.solution().map(|path| walked(rows, path.states())), least);
        }
    }
}

#[test]
#[ignore = "slow"]
fn jumps_are_right_on_every_map_of_three_by_three() {
    for number in 0..3_usize.pow(9) {
        let symbol = |at: u32| ['.', '@', 'W'][number / 3_usize.pow(at) % 3];
        let rows: Vec<String> =
            (0..3).map(|y| (0..3).map(|x| symbol(3 * y + x)).collect()).collect();
        // The other starts are these on a map that is turned.
        check_from(&rows, |_| vec![Cell::new(0, 0), Cell::new(1, 0), Cell::new(1, 1)]);
    }
}

#[test]
fn jumps_are_right_at_any_width() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let long = rng.choice([1, 2, 7, 14, 20, 63, 64, 65, 130]).unwrap();
        let short = rng.usize(1..=if long > 20 { 5 } else { 20 });
        let (width, height) = if rng.bool() { (long, short) } else { (short, long) };
        let start = Cell::new(rng.u16(..width as u16), rng.u16(..height as u16));
        check_from(&random_rows(&mut rng, width, height), |_| vec![start]);
    }
}

#[test]
fn any_engine_can_jump() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..200 {
        let rows = random_rows(&mut rng, 24, 17);
        let map = parsed(&rows);
        let [start, goal] = [(); 2].map(|()| rng.choice(cells(&map)).unwrap());
        let jump_map = JumpMap::new(&map);
        let jumps = Jumps::new(&jump_map, start, goal).unwrap();
        let least = distances(&rows, start, 2.0)[usize::from(goal.y() * 24 + goal.x())];
        assert_eq!(Dijkstra::new().solve(&jumps).unwrap().cost(), least);
        let quick = WeightedAStar::new(Octile::to_goal(), 2.0).solve(&jumps).unwrap().cost();
        assert!(least <= quick && quick <= least.map(|least| 2.0 * least));
        for cell in depths(&jumps).keys() {
            check_index(&jumps, cell);
            check_consistent(&jumps, &Octile::to_goal(), cell);
            for (way, next, _) in moves(&jumps, cell) {
                assert_eq!(cell.steps_to(next).next().unwrap().0, way);
            }
        }
    }
}

#[test]
fn a_wall_across_an_open_map_costs_a_few_expansions() {
    let mut rows = vec![".".repeat(300); 300];
    rows[150] = "@".repeat(290) + &".".repeat(10);
    let (map, start, goal) = (parsed(&rows), Cell::new(5, 5), Cell::new(5, 295));
    let mut astar = AStar::new(Octile::to_goal()).dense();
    let by_cells = astar.solve(&Route::new(&map, start, goal).unwrap()).unwrap();
    let by_jumps = astar.solve(&Jumps::new(&JumpMap::new(&map), start, goal).unwrap()).unwrap();
    assert_eq!((by_jumps.cost(), by_jumps.stats().expanded()), (by_cells.cost(), 3));
    assert!(by_cells.stats().expanded() > 40_000);
}

#[test]
fn straight_routes_take_no_diagonal() {
    let mut rng = Rng::with_seed(6);
    let mut astar = AStar::new(Manhattan::to_goal()).dense();
    for _ in 0..60 {
        let rows = random_rows(&mut rng, 9, 7);
        let map = parsed(&rows);
        let start = rng.choice(cells(&map)).unwrap();
        for (goal, least) in cells(&map).into_iter().zip(distances(&rows, start, 1.0)) {
            let route = StraightRoute::new(&map, start, goal).unwrap();
            assert_eq!(astar.solve(&route).unwrap().cost(), least, "{start} to {goal}: {rows:?}");
            check_reverse(&route, &goal);
            check_index(&route, &goal);
            check_consistent(&route, &Manhattan::from_start(), &goal);
        }
    }
}
