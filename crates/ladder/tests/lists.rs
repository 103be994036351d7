//! Word lists and files of pairs, as people save them.

use ladder::{Dictionary, Error, MAX_LIST_BYTES, MAX_WORD_LETTERS, Query, Skipped, parse_pairs};

fn words(text: &str) -> Vec<String> {
    Dictionary::parse(text).unwrap().words().map(String::from).collect()
}

fn notes(text: &str) -> Vec<(Skipped, usize, usize)> {
    let dictionary = Dictionary::parse(text).unwrap();
    dictionary.notes().iter().map(|note| (note.kind(), note.count(), note.line())).collect()
}

const FORMS: &[&str] = &[
    "hot\ndot\ndog\n",
    "hot\r\ndot\r\ndog",
    "hot\rdot\rdog\r",
    "\u{feff}hot\nDOT\n\u{feff}Dog",
    "  hot\t\n\n\u{a0}dot \n\ndog\nhot\ndog\n",
    "# cot\nhot # not cot\ndot\n#cat\ndog",
    "hot dot dog",
    "hot dot\ndog\n",
    "hot, dot,dog,",
    "hot;dot;;dog",
    "hot\tdot\tdog",
    "hot，dot、dog",
    r#"["hot", "d\u006ft","dog"]"#,
    "[\n  \"hot\",\n  \"dot\",\n  \"dog\"\n]\n",
    "['hot', 'dot', 'dog']",
    "hot\t100\ndot 1,024\ndog,0.5%\n",
    "1. hot\n2) dot\n3 dog\n",
];

#[test]
fn every_form_gives_the_same_words_and_no_notes() {
    for form in FORMS {
        assert_eq!(words(form), ["dog", "dot", "hot"], "{form:?}");
        assert_eq!(notes(form), [], "{form:?}");
    }
}

#[test]
fn titles_phrases_and_other_entries_are_skipped_with_a_note() {
    for (text, note) in [
        ("Club Word List (2019).\r\n\r\nHOT\r\nDOT", (Skipped::SeveralWords, 1, 1)),
        ("hot\r\ncot cat list\r\ndot", (Skipped::SeveralWords, 1, 2)),
        ("hot\ndot\ndog's life 3\n", (Skipped::SeveralWords, 1, 3)),
        ("hot\ndog's\ndot\nc#\nr2d2\n'tis\n\u{301}a", (Skipped::NotLetters, 5, 2)),
        (r#"["hot", "ice cream", "dot", "\ud800"]"#, (Skipped::NotLetters, 2, 1)),
    ] {
        assert_eq!(words(text), ["dot", "hot"], "{text:?}");
        assert_eq!(notes(text), [note], "{text:?}");
    }
}

#[test]
fn a_word_has_one_spelling() {
    assert_eq!(words("ta\u{308}r TÄR tär TA\u{308}R"), ["tär"]);
    assert_eq!(words(r#"["t\u00e4r", "\ud840\udc00"]"#), ["𠀀", "tär"]);
    assert_eq!(words("ΟΔΟΣ οδος"), ["οδος"]);
    assert_eq!(words("J\u{30c} ǰ"), ["ǰ"]);
    assert_eq!(words("हिन्दी น้ำ"), ["น้ำ", "हिन्दी"]);
    assert_eq!(words("inf nan"), ["inf", "nan"]);
}

#[test]
fn an_empty_list_is_a_list() {
    let dictionary = Dictionary::parse("# nothing\n\n").unwrap();
    assert!(dictionary.is_empty() && !dictionary.contains("a") && !dictionary.contains(""));
    assert_eq!(dictionary.len(), 0);
}

#[test]
fn input_past_a_limit_is_refused_in_a_short_message() {
    let longest = "a".repeat(MAX_WORD_LETTERS);
    let query = Dictionary::parse(&format!("{longest}\n{}b", &longest[1..])).unwrap();
    assert!(Query::new(&longest, &longest, &query).is_ok());

    for word in
        [longest + "a", "é".repeat(500_000), format!("a{}", "\u{301}\u{323}".repeat(200_000))]
    {
        let message = Dictionary::parse(&format!("hot\n{word}")).unwrap_err().to_string();
        assert!(
            message.starts_with("line 2: ") && message.contains("limit") && message.len() < 400
        );
    }

    let huge = String::from_utf8(vec![0; MAX_LIST_BYTES + 1]).unwrap();
    assert!(matches!(Dictionary::parse(&huge), Err(Error::ListTooLarge)));
    assert!(matches!(Dictionary::from_words([&huge]), Err(Error::ListTooLarge)));
    assert!(parse_pairs(&huge).unwrap_err().to_string().contains("limit"));
}

#[test]
fn pairs_are_read_as_tolerantly_as_lists() {
    let text =
        "\u{feff}# pairs\r\nHit Cog\r\n\r\n hit,cog # again\rhit;\tcog 4\n[\"hit\", \"cog\"]";
    let pairs = parse_pairs(text).unwrap();
    assert!(pairs.iter().all(|pair| (pair.first(), pair.last()) == ("hit", "cog")));
    assert_eq!(pairs.iter().map(|pair| pair.line()).collect::<Vec<_>>(), [2, 4, 5, 6]);
}

#[test]
fn a_bad_pair_names_its_line_and_its_fault() {
    for (line, fault) in
        [("hit", "found 1"), ("a b c d", "found 4"), ("hit coat", "length"), ("hit c0g", "c0g")]
    {
        let message = parse_pairs(&format!("a b\n\n{line}\n")).unwrap_err().to_string();
        assert!(message.starts_with("line 3: ") && message.contains(fault), "{message}");
    }
}

#[test]
fn mutated_text_never_panics_and_its_words_read_back_unchanged() {
    let pieces: Vec<&str> = "\"|'|\\u|\\ud83d|\\u00e|\\u000a|#|\r|\n| |,|[|\0|\u{301}|\u{345}|\u{feff}|İ|ß|Σ|ǅ|一|𠀀|ᄀ|ᅡ|\u{958}|7"
        .split('|')
        .collect();
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..5_000 {
        let mut text: Vec<char> = rng.choice(FORMS).unwrap().chars().collect();
        for _ in 0..rng.usize(1..8) {
            let start = rng.usize(..=text.len());
            let end = text.len().min(start + rng.usize(..3));
            match rng.choice(&pieces).filter(|_| rng.u8(..5) > 0) {
                Some(piece) => drop(text.splice(start..end, piece.chars())),
                None => text.insert(start, rng.char(..)),
            }
        }
        let text = String::from_iter(text);
        let _ = parse_pairs(&text);
        let dictionary = Dictionary::parse(&text).unwrap();
        dictionary.index_all();
        let found: Vec<&str> = dictionary.words().collect();
        assert_eq!(words(&found.join("\n")), found, "{text:?}");
        for (from, to) in text.split(' ').zip(found) {
            let _ = Query::new(from, to, &dictionary).map(|query| query.why_unreachable());
        }
    }
}

#[cfg(feature = "english")]
#[test]
fn the_english_list_is_stored_as_the_parser_would_leave_it() {
    let english = Dictionary::english();
    let parsed = Dictionary::parse(include_str!("../english/words.txt")).unwrap();
    assert!(english.words().eq(parsed.words()) && parsed.notes().is_empty());
    assert_eq!(english.len(), 63_993);
    assert!(english.words().all(|word| english.contains(word)));
    assert!(english.contains("éclair") && !english.contains("london"));
    assert!(ladder::ENGLISH_LICENSE.contains("Kevin Atkinson"));
}
