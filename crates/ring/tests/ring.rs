//! The models and the plan, against published answers and a plain solver.

use std::collections::HashSet;

use ring::{
    Error, EveryOccurrence, Instruction, MAX_KEY_LETTERS, MAX_RING_LETTERS, Move, Nearest, Plan,
    Puzzle, SingleSteps, State,
};
use search::{Bfs, Dijkstra, Dp, Engine, Indexed, Layered, Staged, StateSpace};

/// The least cost, from the full table of positions.
fn plain_cost(ring: &str, key: &str) -> u64 {
    let ring: Vec<char> = ring.chars().collect();
    let apart = |a: usize, b: usize| a.abs_diff(b).min(ring.len() - a.abs_diff(b)) as u64;
    let mut best = vec![(0, 0)];
    for letter in key.chars() {
        let reach = |to| best.iter().map(|&(at, cost)| cost + apart(at, to) + 1).min().unwrap();
        best = (0..ring.len()).filter(|&to| ring[to] == letter).map(|to| (to, reach(to))).collect();
    }
    best.iter().map(|&(_, cost)| cost).min().unwrap()
}

fn random_case(seed: u64, ring_len: usize, key_len: usize) -> (String, String) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let alphabet = &['a', 'B', 'b', 'é', '路', ' '][..rng.usize(1..=6)];
    let ring: Vec<char> = (0..ring_len).map(|_| *rng.choice(alphabet).unwrap()).collect();
    let key = (0..key_len).map(|_| rng.choice(&ring).unwrap()).collect();
    (ring.iter().collect(), key)
}

fn small_cases() -> impl Iterator<Item = (String, String)> {
    (0..300).map(|seed| random_case(seed, 1 + seed as usize % 23, seed as usize % 13))
}

/// Follows `plan` on a real dial, and gives what it spells and what that costs.
fn follow(ring: &str, plan: &Plan) -> (String, u64) {
    let mut dial: Vec<char> = ring.chars().collect();
    let (mut spelled, mut cost, mut just_turned) = (String::new(), 0, false);
    for step in plan.steps() {
        let turns = !matches!(step.instruction(), Instruction::Press(_));
        assert!(!(turns && just_turned), "two turns in a row: {plan}");
        just_turned = turns;
        match step.instruction() {
            Instruction::Anticlockwise(places @ 1..) => dial.rotate_left(places as usize),
            Instruction::Clockwise(places @ 1..) => dial.rotate_right(places as usize),
            Instruction::Press(letter) if letter == dial[0] => spelled.push(letter),
            other => panic!("cannot {other}"),
        }
        cost += step.instruction().cost();
        assert_eq!(step.reading(), String::from_iter(&dial));
        assert_eq!(ring.chars().nth(step.position()), Some(dial[0]));
    }
    (spelled, cost)
}

trait Model: Indexed<State = State, Action = Move, Cost = u64> {}
impl<S: Indexed<State = State, Action = Move, Cost = u64>> Model for S {}

/// The cost and the moves that `engine` finds.
fn run<S: Model>(mut engine: impl Engine<S>, model: &S) -> (u64, Vec<Move>) {
    let solution = engine.solve(model).unwrap().into_solution().unwrap();
    (solution.cost(), solution.into_parts().1)
}

fn run_staged(model: &(impl Model + Staged)) -> Vec<(u64, Vec<Move>)> {
    vec![
        run(Layered::new(), model),
        run(Dp::new(), model),
        run(Dp::new().dense(), model),
        run(Dijkstra::new(), model),
        run(Dijkstra::new().dense(), model),
    ]
}

#[test]
fn published_answers() {
    for (ring, key, cost) in [
        ("godding", "gd", 4),
        ("godding", "godding", 13),
        ("iotfo", "fioot", 11),
        ("abcde", "ade", 6),
        ("自由之路", "路由", 5),
        ("abc", "", 0),
    ] {
        assert_eq!(ring::solve(ring, key).unwrap().cost(), cost, "{ring} {key}");
    }
}

#[test]
fn the_nearest_letter_is_not_always_best() {
    let plan = ring::solve("xaxxxbax", "ab").unwrap();
    assert_eq!(plan.to_string(), "clockwise 2, press a, clockwise 1, press b");
}

#[test]
fn every_engine_on_every_model_gives_a_cheapest_plan() {
    for (ring, key) in small_cases() {
        let puzzle = Puzzle::new(&ring, &key).unwrap();
        let least = plain_cost(&ring, &key);
        let steps = SingleSteps::new(&puzzle);
        let answers = [
            run_staged(&Nearest::new(&puzzle)),
            run_staged(&EveryOccurrence::new(&puzzle)),
            vec![
                run(Bfs::new(), &steps),
                run(Bfs::new().dense(), &steps),
                run(Dijkstra::new(), &steps),
            ],
        ];
        for (cost, moves) in answers.concat() {
            let plan = Plan::new(puzzle.dial(), moves);
            assert_eq!((cost, plan.cost()), (least, least), "{ring:?} {key:?}");
            assert_eq!(follow(&ring, &plan), (key.clone(), least));
        }
    }
}

/// Visits the whole model, checks its moves and its index, and gives the number of its states.
fn explore(model: &impl Model) -> usize {
    let mut stack: Vec<State> = model.starts().into_iter().collect();
    let mut seen: HashSet<State> = stack.iter().copied().collect();
    while let Some(state) = stack.pop() {
        let mut targets = HashSet::new();
        model.successors(&state, |_, next, _| {
            assert!(next != state && targets.insert(next), "a needless move from {state}");
            stack.extend(seen.insert(next).then_some(next));
        });
    }
    let indexes: HashSet<usize> = seen.iter().map(|state| model.index(state)).collect();
    assert_eq!(indexes.len(), seen.len());
    assert!(indexes.iter().all(|&index| index < model.index_count()));
    seen.len()
}

#[test]
fn no_move_is_repeated_and_indexes_are_compact() {
    for (ring, key) in small_cases() {
        let puzzle = Puzzle::new(&ring, &key).unwrap();
        let (nearest, every) = (Nearest::new(&puzzle), EveryOccurrence::new(&puzzle));
        assert_eq!(explore(&every), every.index_count());
        assert_eq!(nearest.index_count(), every.index_count());
        explore(&nearest);
        explore(&SingleSteps::new(&puzzle));
    }
}

#[test]
fn a_plan_of_wasteful_moves_costs_what_they_do() {
    let puzzle = Puzzle::new("abc", "c").unwrap();
    let model = SingleSteps::new(&puzzle);
    let mut turns = Vec::new();
    for start in model.starts() {
        model.successors(&start, |turn, _, _| turns.push(turn));
    }
    let plan = Plan::new(puzzle.dial(), [0, 0, 0, 0, 1].map(|choice| turns[choice]));
    assert_eq!((plan.cost(), plan.to_string()), (5, "anticlockwise 4, clockwise 1".into()));
    assert!(plan.steps().map(|step| step.position()).eq([1, 0]));
}

#[test]
fn work_grows_in_proportion_to_the_key() {
    let generated = |key_len| {
        let (ring, key) = random_case(3, 40, key_len);
        let puzzle = Puzzle::new(&ring, &key).unwrap();
        let outcome = Layered::new().solve(&Nearest::new(&puzzle)).unwrap();
        assert_eq!(outcome.cost(), Some(plain_cost(&ring, &key)));
        outcome.stats().generated()
    };
    assert!(generated(20_000) <= 11 * generated(2_000));
}

#[test]
fn bad_input_is_named() {
    let message = |ring: &str, key: &str| ring::solve(ring, key).unwrap_err().to_string();
    assert!(message("", "a").contains("ring"));
    assert!(message("abc", "az").contains("'z'"));
    assert!(matches!(ring::solve("abc", "aB"), Err(Error::MissingLetter('B'))));
    assert!(message(&"a".repeat(MAX_RING_LETTERS + 1), "a").contains("limit"));
    assert!(message("a", &"a".repeat(MAX_KEY_LETTERS + 1)).contains("limit"));
}
