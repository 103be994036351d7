//! The models and the plan, against published answers and a plain solver.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use ring::{
    Cheapest, Error, EveryOccurrence, Input, Instruction, MAX_KEY_LETTERS, MAX_RING_LETTERS, Move,
    Nearest, Plan, Puzzle, SingleSteps, State,
};
use search::{
    Bfs, BigUint, Dijkstra, Dp, Engine, Indexed, Layered, Limits, StateSpace, StopReason,
};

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

fn run_staged(model: &impl Model) -> Vec<(u64, Vec<Move>)> {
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
        model.successors(&state, |action, next, _| {
            // A long turn may lead to one place both ways, which makes two plans.
            let is_new = targets.insert((next, !action.presses() && action.turn() < -1));
            assert!(next != state && is_new, "a needless move from {state}");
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
        let cheapest = Cheapest::new(&puzzle).unwrap();
        assert_eq!(explore(&cheapest), cheapest.index_count());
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

/// How many shortest sequences of single turns and presses spell `key`.
fn plain_count(ring: &str, key: &str) -> BigUint {
    let (ring, key): (Vec<char>, Vec<char>) = (ring.chars().collect(), key.chars().collect());
    let mut layer = HashMap::from([((0, 0), BigUint::from(1_u8))]);
    let mut seen = HashSet::new();
    while layer.keys().all(|&(spelled, _)| spelled < key.len()) {
        seen.extend(layer.keys().copied());
        for ((spelled, at), ways) in std::mem::take(&mut layer) {
            let turn = |places| (spelled, (at + places) % ring.len());
            let mut near = HashSet::from([turn(1), turn(ring.len() - 1)]);
            near.extend((ring[at] == key[spelled]).then_some((spelled + 1, at)));
            near.difference(&seen).for_each(|&next| *layer.entry(next).or_default() += &ways);
        }
    }
    layer.iter().filter(|((spelled, _), _)| *spelled == key.len()).map(|(_, ways)| ways).sum()
}

#[test]
#[ignore = "slow"]
fn every_cheapest_plan_is_counted() {
    let small =
        (0..3_000).map(|seed| random_case(seed, 1 + seed as usize % 14, seed as usize % 17));
    for (ring, key) in small.chain((0..20).map(|seed| random_case(seed, 150, 200))) {
        assert_eq!(ring::count(&ring, &key).unwrap(), plain_count(&ring, &key), "{ring:?} {key:?}");
    }
}

#[test]
fn the_plans_listed_are_those_of_single_steps() {
    for (ring, key) in small_cases() {
        let puzzle = Puzzle::new(&ring, &key).unwrap();
        let steps = Bfs::new().solve_all(&SingleSteps::new(&puzzle)).unwrap();
        let steps = steps.into_solution().unwrap();
        let expected: BTreeSet<_> =
            steps.iter().map(|path| Plan::new(puzzle.dial(), path.actions()).to_string()).collect();
        let plans = ring::all(&ring, &key).unwrap();
        let mut listed: Vec<_> = plans.iter().map(|plan| plan.to_string()).collect();
        listed.sort();
        assert!(listed.iter().eq(&expected), "{ring:?} {key:?}");
        assert_eq!(plans.cost(), steps.cost());
    }
}

#[test]
#[ignore = "slow"]
fn the_cheapest_plans_of_a_long_dial_take_few_states() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut text = |length| (0..length).map(|_| rng.lowercase()).collect::<String>();
    for (ring, key) in [(text(2_000), text(12_000)), ("a".repeat(20_000), "a".repeat(120_000))] {
        let puzzle = Puzzle::new(&ring, &key).unwrap();
        let model = Cheapest::new_with(&puzzle, &Limits::none().with_memory(4 << 20)).unwrap();
        assert!(model.index_count() < 4 * key.len());
        assert_eq!(run(Dp::new().dense(), &model).0, ring::solve(&ring, &key).unwrap().cost());
    }
}

#[test]
fn finding_the_cheapest_plans_keeps_to_limits() {
    let puzzle = Puzzle::new(&"ab".repeat(5_000), &"ab".repeat(500)).unwrap();
    for (limits, reason) in [
        (Limits::none().with_memory(1 << 20), StopReason::Memory),
        (Limits::none().with_time(Duration::ZERO), StopReason::Time),
    ] {
        let error = Cheapest::new_with(&puzzle, &limits).unwrap_err();
        assert!(matches!(error, Error::Search(search::Error::Stopped(why)) if why == reason));
    }
}

const PASTED: [&str; 4] = [
    r#"ring = "godding", key = "gd""#,
    "Input: ring = \"godding\", key = \"gd\"\r\nOutput: 4",
    "ring =\n\"godding\"\nkey =\n\"gd\"",
    r#"key="g\u0064" ring="godding""#,
];

#[test]
fn pasted_text_gives_its_ring_and_key() {
    for text in PASTED {
        assert_eq!(Input::parse(text).unwrap(), Input::new("godding", "gd"), "{text}");
    }
    let tricky = Input::parse(r#"ring = "key = \"a\"", key = "k""#).unwrap();
    assert_eq!((tricky.ring(), tricky.key()), (r#"key = "a""#, "k"));
    assert!(matches!(Input::parse(r#"ring = "ab""#), Err(Error::MissingValue("key"))));
}

#[test]
fn copied_punctuation_gets_a_note() {
    let note = |ring| Input::new(ring, "a").note().unwrap_or_default();
    assert!(note("\"ab\"").contains("quotes") && note("“ab”").contains("quotes"));
    assert!(note("ab,").contains("comma") && note("'ab',").contains("quotes and"));
    assert_eq!(["ab", "\"", "a,b", "it's"].map(note), [""; 4]);
}

#[test]
fn damaged_text_never_panics() {
    let mut rng = fastrand::Rng::with_seed(8);
    for _ in 0..4_000 {
        let mut text: Vec<char> = rng.choice(PASTED).unwrap().chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..text.len());
            text[at] = rng.choice(['"', '\\', '=', '\u{301}', '一', '\0', 'u', ',']).unwrap();
        }
        if let Ok(input) = Input::parse(&String::from_iter(text)) {
            assert_eq!(Input::new(input.ring(), input.key()), input);
        }
    }
}
