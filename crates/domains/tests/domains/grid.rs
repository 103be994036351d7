use domains::grid::{Cell, DIAGONAL, Map, Octile, Route, Terrain, parse_scenarios};
use fastrand::Rng;
use search::{AStar, Bae, Dijkstra, Heuristic, StateSpace};

use crate::common::*;

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GSW\nT@O.\n";
const SCENARIOS: &str = "version 1.0\n3 maps/my map.map 4 2 0 0 2 0 2.00\n0 m 4 2 0 0 0 1 0\n";

fn random_map(rng: &mut Rng) -> (Vec<String>, Map) {
    let (width, height) = (rng.usize(1..12), rng.usize(1..12));
    let mut symbol = || rng.choice(".....SWW@T".chars().collect::<Vec<_>>()).unwrap();
    let rows: Vec<String> = (0..height).map(|_| (0..width).map(|_| symbol()).collect()).collect();
    let text = format!("type octile\nheight {height}\nwidth {width}\nmap\n{}", rows.join("\n"));
    (rows, text.parse().unwrap())
}

pub fn cells(map: &Map) -> Vec<Cell> {
    (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| Cell::new(x, y))).collect()
}

/// The cost of the move between two cells, straight from the rules.
pub fn step_cost(rows: &[String], from: Cell, to: Cell) -> Option<f64> {
    let symbol = |x: u16, y: u16| rows[usize::from(y)].as_bytes()[usize::from(x)];
    let open: &[u8] = if symbol(from.x(), from.y()) == b'W' { b"W" } else { b".S" };
    let is_open = |x| [from.y(), to.y()].iter().all(|&y| open.contains(&symbol(x, y)));
    let cost = match (from.x().abs_diff(to.x()), from.y().abs_diff(to.y())) {
        (1, 1) => DIAGONAL,
        (0, 1) | (1, 0) => 1.0,
        _ => return None,
    };
    (is_open(from.x()) && is_open(to.x())).then_some(cost)
}

#[test]
fn moves_follow_the_rules() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..40 {
        let (rows, map) = random_map(&mut rng);
        let cells = cells(&map);
        let [start, goal] = [(); 2].map(|()| *rng.choice(&cells).unwrap());
        let route = Route::new(&map, start, goal).unwrap();
        for &from in &cells {
            let moves = moves(&route, &from);
            assert!(moves.iter().all(|(_, to, _)| cells.contains(to)));
            for &to in &cells {
                let cost = moves.iter().find(|(_, next, _)| *next == to).map(|&(.., cost)| cost);
                assert_eq!(cost, step_cost(&rows, from, to), "{from} to {to} in {rows:?}");
            }
            check_reverse(&route, &from);
            check_index(&route, &from);
            check_consistent(&route, &Octile::to_goal(), &from);
            check_consistent(&route, &Octile::from_start(), &from);
        }
        assert_eq!(Octile::to_goal().estimate(&route, &goal), Some(0.0));
        assert_eq!(Octile::from_start().estimate(&route, &start), Some(0.0));
    }
}

#[test]
fn sums_of_diagonals_are_exact() {
    assert_eq!(size_of::<Cell>(), 4);
    assert!((DIAGONAL - 2_f64.sqrt()).abs() < 1.2e-11);
    assert_eq!((0..100_000).map(|_| DIAGONAL).sum::<f64>(), 100_000.0 * DIAGONAL);
}

#[test]
fn files_read_the_same_in_any_form() {
    use Terrain::{Ground, Swamp, Trees, Wall, Water};
    let map: Map = MAP.parse().unwrap();
    assert!(map.rows().eq([[Ground, Ground, Swamp, Water], [Trees, Wall, Wall, Ground]]));
    check_forms(MAP, str::parse::<Map>);
    check_forms(SCENARIOS, |text| {
        Ok(parse_scenarios(text)?
            .iter()
            .map(|s| (s.start(), s.goal(), s.length()))
            .collect::<Vec<_>>())
    });
    let first = &parse_scenarios(SCENARIOS).unwrap()[0];
    assert_eq!((first.line(), first.bucket(), first.map_name()), (2, 3, "maps/my map.map"));
    assert_eq!((first.goal(), first.length()), ("(2, 0)".parse().unwrap(), 2.0));
}

#[test]
fn the_version_and_the_size_may_be_left_out() {
    let map: Map = MAP.replace('G', "E").parse().unwrap();
    assert_eq!(map, MAP.parse().unwrap());
    let bare = "0 m 0 0 0 0 2 0 2\n1 m 4 2 2 0 0 0 2";
    check_forms(bare, |text| {
        Ok(parse_scenarios(text)?.iter().map(|s| s.goal()).collect::<Vec<_>>())
    });
    let goals = parse_scenarios(bare).unwrap().into_iter().map(|s| s.route(&map).unwrap().goal());
    assert!(goals.eq([Cell::new(2, 0), Cell::new(0, 0)]));
    refused(parse_scenarios("0 m 4 0 0 0 2 0 2").unwrap()[0].route(&map), "4 wide and 0 high");
    refused(parse_scenarios("My queries\nversion 1"), "line 1: expected the line `version 1`");
}

#[test]
fn a_blocked_end_leaves_no_start() {
    let map: Map = MAP.parse().unwrap();
    let (open, tree) = (Cell::new(0, 0), Cell::new(0, 1));
    for (start, goal) in [(open, tree), (tree, open), (tree, tree)] {
        let route = Route::new(&map, start, goal).unwrap();
        assert_eq!((route.blocked_end(), route.starts().into_iter().count()), (Some(tree), 0));
    }
    refused(Route::new(&map, open, Cell::new(4, 0)), "the goal 4,0 is off the map");
}

#[test]
fn faults_name_their_line_and_cause() {
    for (old, new, naming) in [
        ("octile", "hex", "line 1: expected a type"),
        ("width 4", "width 99999", "line 3: the width is 99999, past the limit of 16384"),
        ("width 4\n", "", "line 3: `height` and `width`"),
        ("height 2", "height 3", "line 6: the map ends after 2 rows"),
        ("height 2", "height 1", "line 6: there are more rows"),
        (".GSW", ".GS", "line 5: the row has 3 cells"),
        (".GSW", ".GS?", "line 5: expected a terrain"),
    ] {
        refused(MAP.replace(old, new).parse::<Map>(), naming);
    }
    let map: Map = MAP.parse().unwrap();
    let route = |line| parse_scenarios(&format!("version 1\n{line}"))?[0].route(&map);
    refused(route("0 m 4 2 0 0 2 0"), "line 2: a scenario has 9 fields, not 8");
    refused(route("0 m 2 4 0 0 1 0 1"), "line 2: the scenario is for a map 2 wide");
    refused(route("0 m 4 2 0 2 1 0 1"), "line 2: the start 0,2 is off the map");
    refused(parse_scenarios("version 2"), "line 1");
    refused("3".parse::<Cell>(), "X,Y");
}

#[test]
fn damage_never_panics() {
    let map: Map = MAP.parse().unwrap();
    check_mutations(MAP, |text| text.parse::<Map>().map(drop));
    check_mutations(SCENARIOS, |text| {
        parse_scenarios(text)?.iter().try_for_each(|scenario| scenario.route(&map).map(drop))
    });
    check_mutations("12,7", |text| text.parse::<Cell>().map(drop));
}

#[test]
fn engines_agree_to_the_last_bit() {
    let mut rng = Rng::with_seed(9);
    let mut astar = AStar::new(Octile::to_goal()).dense();
    let mut both_ways = Bae::new(Octile::to_goal(), Octile::from_start());
    for _ in 0..300 {
        let (_, map) = random_map(&mut rng);
        let [start, goal] = [(); 2].map(|()| rng.choice(cells(&map)).unwrap());
        let route = Route::new(&map, start, goal).unwrap();
        let wanted = Dijkstra::new().solve(&route).unwrap().cost();
        assert_eq!(astar.solve(&route).unwrap().cost(), wanted);
        assert_eq!(both_ways.solve(&route).unwrap().cost(), wanted);
    }
}
