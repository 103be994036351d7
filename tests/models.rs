//! The model checker, on every model and heuristic that ships.

use domains::grid::{Cell, Map, Octile, Route};
use domains::pancake::{Gap, Pancakes};
use domains::tiles::{Board, Goal, LinearConflict, Manhattan, Patterns, Tiles};
use domains::tsp::{CheapestIncoming, SpanningTree, Tsp};
use domains::{Word, dimacs};
use ladder::{Dictionary, Hamming, Query};
use ring::{EveryOccurrence, Nearest, Puzzle, SingleSteps};
use search::check::Checker;

type Checked<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[test]
fn rings() -> Checked {
    let puzzle = Puzzle::new("abracadabra", "cabbarad")?;
    assert!(Checker::new(&Nearest::new(&puzzle)).indexed().run()?.is_complete());
    assert!(Checker::new(&EveryOccurrence::new(&puzzle)).indexed().run()?.is_complete());
    assert!(Checker::new(&SingleSteps::new(&puzzle)).indexed().run()?.is_complete());
    Ok(())
}

#[test]
fn ladders() -> Checked {
    let english = Dictionary::english();
    for (from, to) in [("cold", "warm"), ("xat", "dog"), ("xat", "xot"), ("cat", "qog")] {
        let query = Query::new(from, to, &english)?;
        let checker = Checker::new(&query)
            .heuristic(&Hamming::ToLast)
            .heuristic_from_start(&Hamming::ToFirst);
        assert!(checker.reversible().enumerable().undirected().run()?.is_complete());
    }
    Ok(())
}

/// Checks a board some moves from its goal, and says whether that covered its whole space.
fn tiles<W: Word>(size: &str, goal: Goal, has_index: bool) -> Checked<bool> {
    let solved = Tiles::<W>::solved(size.parse()?, goal)?;
    let (start, _) = search::Bfs::new().explore(&solved).take(300).last().ok_or("no state")??;
    let tiles =
        Tiles::<W>::new(&Board::new(solved.size(), &start.tiles().collect::<Vec<_>>())?, goal)?;
    let to_goal = (Manhattan::to_goal(), LinearConflict::to_goal());
    let from_start = (Manhattan::from_start(), LinearConflict::from_start());
    let patterns =
        (solved.size().cells() < 12).then(|| Patterns::build(solved.size(), goal)).transpose()?;
    let mut checker = Checker::new(&tiles).with_max_states(3000).reversible().undirected();
    checker = checker.heuristic(&to_goal.0).heuristic(&to_goal.1);
    checker = checker.heuristic_from_start(&from_start.0).heuristic_from_start(&from_start.1);
    if let Some(patterns) = &patterns {
        checker = checker.heuristic(patterns);
    }
    Ok(if has_index { checker.enumerable() } else { checker }.run()?.is_complete())
}

#[test]
#[ignore = "slow"]
fn sliding_tiles() -> Checked {
    for goal in [Goal::BlankFirst, Goal::BlankLast] {
        assert!(tiles::<u64>("2x3", goal, true)?);
        for size in ["3x3", "5x2", "4x4"] {
            assert!(!tiles::<u64>(size, goal, true)?);
        }
        assert!(!tiles::<u128>("5x5", goal, false)?);
    }
    Ok(())
}

#[test]
fn pancakes() -> Checked {
    let (to_goal, from_start) = (Gap::to_goal(), Gap::from_start());
    let small = Pancakes::<u64>::new(&"3 6 1 5 2 4".parse()?)?;
    let checker = Checker::new(&small).heuristic(&to_goal).heuristic_from_start(&from_start);
    assert_eq!(checker.reversible().enumerable().undirected().run()?.states(), 720);
    let tall = Pancakes::<u128>::solved(20)?;
    assert!(
        !Checker::new(&tall)
            .with_max_states(500)
            .heuristic(&to_goal)
            .reversible()
            .undirected()
            .run()?
            .is_complete()
    );
    Ok(())
}

#[test]
fn grids() -> Checked {
    let map: Map =
        "type octile\nheight 4\nwidth 6\nmap\nWW..@.\nWW.T..\n.S..@.\n@....G\n".parse()?;
    let (to_goal, from_start) = (Octile::to_goal(), Octile::from_start());
    for start in [Cell::new(0, 0), Cell::new(0, 2)] {
        let route = Route::new(&map, start, Cell::new(5, 0))?;
        let checker = Checker::new(&route).heuristic(&to_goal).heuristic_from_start(&from_start);
        assert!(checker.reversible().enumerable().run()?.is_complete());
    }
    Ok(())
}

#[test]
fn tours() -> Checked {
    let mut rng = fastrand::Rng::with_seed(1);
    let (incoming, tree) = (CheapestIncoming::new(), SpanningTree::new());
    for cities in 2..9 {
        let tsp = Tsp::new(cities, |_, _| rng.u32(..50))?;
        assert!(
            Checker::new(&tsp)
                .heuristic(&incoming)
                .heuristic(&tree)
                .enumerable()
                .run()?
                .is_complete()
        );
    }
    Ok(())
}

#[test]
fn graphs() -> Checked {
    let roads = dimacs::parse("p sp 4 6\na 1 2 3\na 1 2 1\na 2 2 0\na 2 3 4\na 3 1 1\na 4 3 2\n")?;
    let trip = search::graph(&roads, 0.into(), 2.into(), |arc| *arc.weight());
    assert_eq!(Checker::new(&trip).reversible().enumerable().run()?.states(), 3);
    Ok(())
}
