//! Queries and their ladders, against published answers and a plain solver.

mod plain;

use ladder::{Dictionary, Error, Hamming, Query, Rules, Unreachable, WordId};
use plain::Case;
use search::{
    AStar, Bfs, BidirectionalBfs, Dijkstra, Enumerable, Heuristic, Indexed, Reversible, SolveAll,
    StateSpace, Status,
};

fn lines(from: &str, to: &str, list: &str) -> Vec<String> {
    let dictionary = Dictionary::parse(list).unwrap();
    ladder::all(from, to, &dictionary).unwrap().iter().map(|words| words.join(" ")).collect()
}

#[test]
fn published_answers() {
    assert_eq!(
        lines("HIT", "Cog", "hot dot dog lot log"),
        ["hit hot dot dog cog", "hit hot lot log cog"]
    );
    assert_eq!(
        lines("red", "tax", "ted tex red tax tad den rex pee"),
        ["red rex tex tax", "red ted tad tax", "red ted tex tax"]
    );
    assert_eq!(lines("hit", "hot", ""), ["hit hot"]);
    assert_eq!(lines("ba\u{308}r", "tüt", "tär tür"), ["bär tär tür tüt"]);
    assert_eq!(lines("一心一意", "三心二意", "一心二意 三心一意 三言二意").len(), 2);
}

#[cfg(feature = "english")]
#[test]
fn english_doublets() {
    let english = Dictionary::english();
    for (from, to, steps) in [("cold", "warm", 4), ("head", "tail", 5), ("cat", "dog", 3)] {
        assert_eq!(ladder::all(from, to, &english).unwrap().steps(), steps, "{from} {to}");
    }
}

/// Checks the moves of the states with these indexes against the plain neighbours.
fn check_moves(case: &Case, indexes: impl FnOnce(usize) -> Vec<usize>) {
    let dictionary = Dictionary::from_words(&case.list).unwrap();
    let query = case.rules().query(&case.from, &case.to, &dictionary).unwrap();
    assert!(query.index_count() <= dictionary.len() + 2);
    for index in indexes(query.index_count()) {
        let state = query.state_at(index);
        assert_eq!(query.index(&state), index);
        let (mut forward, mut backward) = (Vec::new(), Vec::new());
        query.successors(&state, |_, next, _| forward.push(next));
        query.predecessors(&state, |previous, _| backward.push(previous));
        assert_eq!(query.words(&forward), case.neighbours(query.word(state)));
        assert_eq!(forward, backward);
        for hamming in [Hamming::ToFirst, Hamming::ToLast] {
            let estimate = |id: &WordId| hamming.estimate(&query, id).unwrap();
            assert!(forward.iter().all(|next| estimate(next).abs_diff(estimate(&state)) <= 1));
        }
    }
}

#[test]
fn moves_lead_to_exactly_the_neighbours_in_sorted_order() {
    for seed in 0..500 {
        check_moves(&Case::random(seed), |count| (0..count).collect());
        check_moves(&Case::with_edits(seed), |count| (0..count).collect());
    }
}

#[test]
fn so_they_do_among_thousands_of_mutual_neighbours() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (round, pattern) in ["*", "-*", "*-", "-*-"].repeat(4).into_iter().enumerate() {
        let edits = round >= 8;
        let mut word = || {
            let length = if edits { rng.usize(1..=3) } else { 3 };
            let letter = |kind| rng.char('一'..if kind == '*' { '嘀' } else { '七' });
            pattern.chars().take(length).map(letter).collect()
        };
        let (from, to) = (word(), word());
        let case = Case { from, to, list: (0..4_000).map(|_| word()).collect(), edits };
        check_moves(&case, |count| {
            (0..count).rev().take(2).chain((0..count).step_by(300)).collect()
        });
    }
}

fn check_engine<'a>(
    mut engine: impl SolveAll<Query<'a>>,
    query: &Query<'a>,
    expected: &[Vec<&str>],
) {
    let all = engine.solve_all(query).unwrap().finished().unwrap();
    let found = all.iter().flat_map(|paths| paths.iter());
    assert_eq!(
        found.map(|path| query.words(path.states())).collect::<Vec<_>>(),
        expected,
        "{query:?}"
    );
    match engine.solve(query).unwrap().finished().unwrap() {
        Some(path) => assert!(expected.contains(&query.words(path.states()))),
        None => assert!(expected.is_empty()),
    }
}

#[test]
fn every_engine_lists_the_plain_solvers_ladders_in_order() {
    for case in (0..500).map(Case::random).chain((0..500).map(Case::with_edits)) {
        let dictionary = Dictionary::from_words(&case.list).unwrap();
        let query = case.rules().query(&case.from, &case.to, &dictionary).unwrap();
        let expected = case.paths();
        check_engine(Bfs::new(), &query, &expected);
        check_engine(Bfs::new().dense(), &query, &expected);
        check_engine(BidirectionalBfs::new(), &query, &expected);
        check_engine(BidirectionalBfs::new().dense(), &query, &expected);
        check_engine(Dijkstra::new(), &query, &expected);
        check_engine(AStar::new(Hamming::ToLast).dense(), &query, &expected);

        let allowed = case.list.contains(&case.to) || case.from == case.to;
        let expected = if allowed { &expected[..] } else { &[] };
        check_engine(BidirectionalBfs::new(), &query.require_last_word(), expected);
    }
}

#[test]
fn equal_ends_have_no_ladders_and_are_not_unreachable() {
    for list in ["hot dot", ""] {
        let dictionary = Dictionary::parse(list).unwrap();
        let ladders = ladder::all("hot", "HOT", &dictionary).unwrap();
        assert_eq!(
            (ladders.steps(), ladders.iter().count(), ladders.count()),
            (0, 0, &0_u8.into())
        );
        assert_eq!(ladder::one("hot", "hot", &dictionary).unwrap(), None);
    }
}

#[test]
fn an_unreachable_word_has_a_reason() {
    let dictionary = Dictionary::parse("hot dot bee see").unwrap();
    for (from, to, expected) in [
        ("cold", "warm", Unreachable::NoWordsOfLength(4)),
        ("ab", "cd", Unreachable::NoWordsOfLength(2)),
        ("emu", "hot", Unreachable::NoNeighbours("emu".into())),
        ("hot", "emu", Unreachable::NoNeighbours("emu".into())),
        ("hit", "see", Unreachable::DifferentGroups("hit".into(), "see".into())),
    ] {
        let error = ladder::count(from, to, &dictionary).unwrap_err();
        assert!(matches!(&error, Error::Unreachable(reason) if *reason == expected), "{error}");
    }
    let query = Query::new("hot", "hit", &dictionary).unwrap().require_last_word();
    assert_eq!(Bfs::new().solve(&query).unwrap().status(), Status::Unsolvable);
    assert_eq!(query.why_unreachable(), Unreachable::LastWordNotListed("hit".into()));
}

#[test]
fn bad_ends_are_named() {
    for (from, to, fault) in
        [("hit", "coat", "length"), ("", "", "not a word"), ("it's", "cats", "it's")]
    {
        let message = ladder::one(from, to, &Dictionary::default()).unwrap_err().to_string();
        assert!(message.contains(fault), "{message}");
    }
}

#[test]
fn work_grows_with_the_list_while_the_ladders_double() {
    let generated = |diamonds: usize| {
        let letters: Vec<char> = ('一'..).take(diamonds + 1).collect();
        let diamond = |pair: &[char]| {
            let (x, y) = (pair[0], pair[1]);
            [[x, x, x], [y, x, x], [x, y, x], [y, y, x], [y, y, y]].map(String::from_iter)
        };
        let list: Vec<String> = letters.windows(2).flat_map(diamond).collect();
        let (from, to) = (&list[0], &list[list.len() - 1]);
        let dictionary = Dictionary::from_words(&list).unwrap();

        let ladders = ladder::all(from, to, &dictionary).unwrap();
        assert_eq!(*ladders.count(), search::BigUint::from(1_u8) << diamonds);
        assert!(ladders.iter().take(3).is_sorted());
        let query = Query::new(from, to, &dictionary).unwrap();
        BidirectionalBfs::new().solve_all(&query).unwrap().stats().generated()
    };
    assert!(generated(1_000) <= 11 * generated(100));
}

#[test]
fn threads_share_one_dictionary() {
    let dictionary = Dictionary::parse("hot dot dog lot log").unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(ladder::all("hit", "cog", &dictionary).unwrap().steps(), 4));
        }
    });
}

#[test]
fn words_that_are_left_out_are_as_if_never_listed() {
    for mut case in (0..200).flat_map(|seed| [Case::random(seed), Case::with_edits(seed)]) {
        let whole = Dictionary::from_words(&case.list).unwrap();
        // An index that was built before must not outlive the words.
        case.rules().query(&case.from, &case.to, &whole).unwrap();
        let avoided: Vec<String> = case.list.iter().take(3).cloned().collect();
        let dictionary = whole.without(avoided.iter().map(|word| word.to_uppercase()));
        case.list.retain(|word| !avoided.contains(word));
        assert_eq!(dictionary.is_empty(), case.list.is_empty());
        let query = case.rules().query(&case.from, &case.to, &dictionary).unwrap();
        check_engine(BidirectionalBfs::new().dense(), &query, &case.paths());
    }
}

#[test]
fn a_census_has_the_plain_layers() {
    for case in (0..200).flat_map(|seed| [Case::random(seed), Case::with_edits(seed)]) {
        let case = Case { to: case.from.clone(), ..case };
        let mut layers = vec![vec![case.from.as_str()]];
        while let Some(last) = layers.last().filter(|layer| !layer.is_empty()) {
            let mut next: Vec<_> = last.iter().flat_map(|word| case.neighbours(word)).collect();
            next.retain(|word| !layers.iter().any(|layer| layer.contains(word)));
            next.sort();
            next.dedup();
            layers.push(next);
        }
        layers.pop();
        let dictionary = Dictionary::from_words(&case.list).unwrap();
        let census = case.rules().census(&case.from, &dictionary).unwrap();
        assert!(layers.iter().map(|layer| layer.len() as u64).eq(census.counts().iter().copied()));
        let last = layers.pop().unwrap();
        assert_eq!(census.farthest().len(), last.len().min(32));
        assert!(census.farthest().iter().all(|word| last.contains(&word.as_str())));
    }
}

#[test]
fn the_rules_reach_the_one_call_answers() {
    let dictionary = Dictionary::parse("hot dot dog lot log").unwrap();
    let error = Rules::new().require_last_word().count("hit", "cog", &dictionary).unwrap_err();
    assert!(matches!(error, Error::Unreachable(Unreachable::LastWordNotListed(_))));
    assert_eq!(Rules::new().with_edits().count("shot", "dogs", &dictionary).unwrap(), 1_u8.into());
    assert!(Rules::new().parse_pairs("a bc").is_err());
    assert_eq!(Rules::new().with_edits().parse_pairs("a bc").unwrap()[0].last(), "bc");
}
