//! Checks that every domain must pass.

use std::collections::{HashMap, VecDeque};
use std::fmt::Debug;

use domains::{Error, ErrorKind};
use fastrand::Rng;
use search::{Cost, Enumerable, Heuristic, Reversible, StateSpace};

pub fn moves<S: StateSpace>(space: &S, state: &S::State) -> Vec<(S::Action, S::State, S::Cost)> {
    let mut moves = Vec::new();
    space.successors(state, |action, next, cost| moves.push((action, next, cost)));
    moves
}

/// The fewest moves from a start to each state, goals being passed through.
pub fn depths<S: StateSpace>(space: &S) -> HashMap<S::State, usize> {
    let mut queue: VecDeque<_> = space.starts().into_iter().collect();
    let mut depths: HashMap<_, _> = queue.iter().map(|start| (start.clone(), 0)).collect();
    while let Some(state) = queue.pop_front() {
        let depth = depths[&state] + 1;
        for (_, next, _) in moves(space, &state) {
            depths.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                depth
            });
        }
    }
    depths
}

pub fn layers<S: StateSpace>(space: &S) -> Vec<usize> {
    let depths = depths(space);
    let mut layers = vec![0; depths.values().max().unwrap() + 1];
    depths.values().for_each(|&depth| layers[depth] += 1);
    layers
}

/// The states of a random walk from the start.
pub fn walk<S: StateSpace>(space: &S, steps: usize, rng: &mut Rng) -> Vec<S::State> {
    let step = |state: &S::State| rng.choice(moves(space, state)).map(|(_, next, _)| next);
    std::iter::successors(space.starts().into_iter().next(), step).take(steps).collect()
}

pub fn shuffled(values: impl Iterator<Item = u8>, rng: &mut Rng) -> Vec<u8> {
    let mut values: Vec<u8> = values.collect();
    rng.shuffle(&mut values);
    values
}

pub fn check_index<S: Enumerable>(space: &S, state: &S::State) {
    let index = space.index(state);
    assert!(index < space.index_count(), "{state:?}");
    assert_eq!(&space.state_at(index), state);
}

/// Checks the index of `state`, or else that it has none and the count is saturated.
pub fn check_index_if<S: Enumerable>(fits: bool, space: &S, state: &S::State) {
    if fits {
        check_index(space, state);
    } else {
        assert_eq!((space.index_count(), space.index(state)), (usize::MAX, usize::MAX));
    }
}

/// Checks that the index numbers the reachable states with no gaps.
pub fn check_compact<S: Enumerable>(space: &S) {
    let depths = depths(space);
    assert_eq!(space.index_count(), depths.len());
    depths.keys().for_each(|state| check_index(space, state));
}

/// Checks that successors and predecessors list the same moves around `state`.
pub fn check_reverse<S: Reversible>(space: &S, state: &S::State) {
    for (_, next, cost) in moves(space, state) {
        let mut found = 0;
        space
            .predecessors(&next, |back, paid| found += usize::from((&back, paid) == (state, cost)));
        assert_eq!(found, 1, "{state:?} to {next:?}");
    }
    space.predecessors(state, |previous, cost| {
        assert!(moves(space, &previous).iter().any(|(_, to, paid)| (to, *paid) == (state, cost)));
    });
}

/// Checks the triangle inequality and the incremental form on each move out of `state`.
pub fn check_consistent<S: StateSpace>(space: &S, heuristic: &impl Heuristic<S>, state: &S::State) {
    let is_alive = |state: &S::State| heuristic.estimate(space, state).is_some();
    assert!(
        is_alive(state) && moves(space, state).into_iter().all(|step| is_alive(&step.1)),
        "{state:?}"
    );
    check_consistent_with_dead_ends(space, heuristic, state);
}

/// As [`check_consistent`], for a heuristic that may call a state a dead end.
pub fn check_consistent_with_dead_ends<S: StateSpace>(
    space: &S,
    heuristic: &impl Heuristic<S>,
    state: &S::State,
) {
    let here = heuristic.estimate(space, state);
    for (action, next, cost) in moves(space, state) {
        let there = heuristic.estimate(space, &next);
        let most = there.and_then(|there| there.checked_add(cost));
        let is_within = |most| here.is_some_and(|here| here <= most);
        assert!(most.is_none_or(is_within), "{state:?} to {next:?}");
        if let Some(here) = here {
            assert_eq!(heuristic.estimate_after(space, state, here, &action, &next), there);
        }
    }
}

#[track_caller]
pub fn refused<T: Debug>(result: Result<T, Error>, naming: &str) {
    let error = result.unwrap_err();
    let message = error.to_string();
    assert!(message.contains(naming), "{message:?} lacks {naming:?}");
    assert_eq!(error.kind() == ErrorKind::Limit, message.contains("limit"), "{message}");
}

/// Checks that `text` reads the same in the other forms that an editor may save it in.
pub fn check_forms<T: Debug + PartialEq>(text: &str, parse: impl Fn(&str) -> Result<T, Error>) {
    let forms = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \t\n\n  "),
        text.replace(' ', "\t"),
        text.replace(' ', "  "),
        text.to_uppercase(),
        text.to_lowercase(),
        format!("\u{feff}{text}\n\n"),
    ];
    for form in forms {
        assert_eq!(parse(&form).unwrap(), parse(text).unwrap(), "{form:?}");
    }
}

/// Feeds `parse` damaged copies of `text`. It must not panic, and its messages must be printable.
pub fn check_mutations(text: &str, parse: impl Fn(&str) -> Result<(), Error>) {
    check_some_mutations(4000, text, parse);
}

/// As [`check_mutations`] with `count` copies, for a text that is one of many.
pub fn check_some_mutations(count: usize, text: &str, parse: impl Fn(&str) -> Result<(), Error>) {
    let long = "é".repeat(500);
    let numbers = "0 1 7 -1 255 256 65536 4294967296 99999999999999999999999 1e308 NaN inf";
    let marks =
        ["", " ", "\n", "\r", ":", "/", "]", "_", "#", "x", "\0", "\u{1b}", "\u{feff}", &long];
    let pieces: Vec<&str> = numbers.split(' ').chain(marks).collect();
    let mut rng = Rng::with_seed(1);
    for _ in 0..count {
        let mut letters: Vec<char> = text.chars().collect();
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..=letters.len());
            let reach = if rng.u8(..8) == 0 { letters.len() } else { 2 };
            let end = letters.len().min(start + rng.usize(..=reach));
            letters.splice(start..end, rng.choice(&pieces).unwrap().chars());
        }
        if let Err(error) = parse(&String::from_iter(letters)) {
            let message = error.to_string();
            assert!(message.len() < 500 && !message.contains(char::is_control), "{message:?}");
        }
    }
}
