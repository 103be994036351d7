//! Word lists and files of pairs, as people save them.

use std::num::NonZeroUsize;

use ladder::{
    Dictionary, Error, Input, MAX_LIST_BYTES, MAX_WORD_LETTERS, Pair, Query, Rules, Skipped,
};

fn parse_pairs(text: &str) -> Result<Vec<Pair>, Error> {
    Rules::new().parse_pairs(text)
}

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

/// Each has "cot" where a careless reader would take it for a word.
const RICH_FORMS: &[&str] = &[
    "3\nhot/SM\ndot\tcot\ndog/A po:cot\n",
    "hot/SM\ndot/X\ndog\n",
    "* a cot, or not\nhot*3,1\ndot+\ndog 4,,2\n* End of cot\n",
    "hot*3,1\ndot+,,2\ndog\n",
    "{\n\"hot\": \"cot\",\n\"dot\": [\"cot\"],\n\"dog\": {\"word\": \"cot\"}\n}",
    r#"{"cot": "a title", "words": ["hot", "dot", {"word": "dog"}]}"#,
    r#"[{"word": "hot", "hint": "cot"}, {"Word": "d\u006ft"}, "dog", {"cot": 1}, null]"#,
    "{\"word\": \"hot\"}\n{\"word\": \"dot\", \"cot\": 1}\n{\"word\": \"dog\"}\n",
    "rank,Word,hint\n1,hot,\"a cot, say\"\n2,dot,\"a\ncot\"\n,,\n3, dog ,cot\n",
    "Cot list, 2020\n;;\n\"word\";\"hint\";\nhot;cot;\ndot;cot;\ndog;cot;\n",
    "word\thint\nhot\t\"cot\ndot\tcot\ndog\tcot\n",
    ",word\n0,hot\n1,dot\n2,dog\n",
    "Club words, with a cot.\n\nHOT like a cot [n -S]\nDOT\tCOT, to speck\nDOG\n",
    "HOT: cot\nDOT# - cot\nDOG,cot\n",
    "Input: beginWord = \"cot\", endWord = \"cot\", wordList =\n[\"hot\",\"dot\",\"dog\"]\nOutput: cot",
];

#[test]
fn only_the_words_of_a_rich_form_are_read_however_it_is_saved() {
    for form in RICH_FORMS {
        for text in [
            form.to_string(),
            form.replace('\n', "\r\n"),
            form.replace('\n', "\r"),
            form.replace('\n', " \n\n"),
            format!("\u{feff}\n{form}"),
        ] {
            let dictionary = Dictionary::parse(&text).unwrap().require_words().unwrap();
            assert_eq!(Vec::from_iter(dictionary.words()), ["dog", "dot", "hot"], "{text:?}");
            assert!(!dictionary.has_columns(), "{text:?}");
        }
    }
}

#[test]
fn a_plain_list_is_not_taken_for_a_rich_form() {
    for (text, expected) in [
        ("ward,word,cord", "cord ward word"),
        ("word,9\nward,8\n", "ward word"),
        ("word,\nward,\n", "ward word"),
        ("cold,cord\nword,ward\nwarm,worm\n", "cold cord ward warm word worm"),
        ("[\"cord\",\"word\",\n\"ward\",\"warm\"]", "cord ward warm word"),
        ("TWL word list\nHOT\nDOT\n", "dot hot"),
        ("TV set\nhot\ndot\ndog\nDNA test\n", "dog dot hot"),
        ("HOT DOT\nDOG LOG\n", "dog dot hot log"),
        ("* hot\n* dot\n", "dot hot"),
        ("hot\ndot\na+\nand/or\ndog\n", "dog dot hot"),
        ("{\n'hot',\n'dot'\n}", "dot hot"),
    ] {
        assert_eq!(words(text).join(" "), expected, "{text:?}");
    }
}

#[test]
fn notes_on_a_rich_form_have_their_lines() {
    assert_eq!(notes("2\nhot\ndot/S\ndog/S"), [(Skipped::Affixes, 2, 3)]);
    assert_eq!(notes("{\n\"hot\": 1,\n\"it's\": 2}"), [(Skipped::NotLetters, 1, 3)]);
    let table = "Title\r\nword,n\r\nhot,1\r\n\r\nit's,2";
    assert_eq!(notes(table), [(Skipped::OtherColumns, 1, 2), (Skipped::NotLetters, 1, 5)]);
}

#[test]
fn one_column_of_an_unclear_list_can_be_chosen() {
    for text in [
        "cot hot\n# cot cot\ncot  dot a, b\n",
        "a cot\thot\ncot\tdot\n",
        "\"cot, a\",hot\ncot,\"dot\"\n",
        "cot|hot|a\ncot|dot\n",
    ] {
        let chosen = Dictionary::parse_column(text, NonZeroUsize::new(2).unwrap()).unwrap();
        assert!(chosen.words().eq(["dot", "hot"]), "{text:?}");
    }
    assert!(Dictionary::parse("cot hot\ncot dot\n").unwrap().has_columns());
    assert!(FORMS.iter().all(|form| !Dictionary::parse(form).unwrap().has_columns()));
}

#[test]
fn a_list_that_was_not_understood_is_refused() {
    for (text, cause) in [
        ("", "no words"),
        ("1\n2\n", "no words"),
        ("word,frequency\n", "no words"),
        ("word,n\nhot,\"1\ndot,2\nlot,3", "line 2: a quote"),
        ("hot\nh0t\nd0t\n", "\"h0t\" on line 2"),
        (r#"[{"term": "hot"}]"#, "term"),
        ("{\"hot\": 1,\n\"dot\" 2}", "line 2"),
    ] {
        let error = Dictionary::parse(text).and_then(Dictionary::require_words).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn pasted_text_gives_its_ends_and_its_list() {
    let input = Input::parse("beginWord =\n\"hit\"\nendWord='cog', wordList = [\"hot\"]").unwrap();
    assert_eq!((input.first(), input.last(), input.dictionary().len()), ("hit", "cog", 1));
    let cut_short = Input::parse(r#"beginWord = "hit", endWord = "cog", wordList = ["hot","#);
    assert!(matches!(cut_short, Err(Error::MissingValue("wordList"))));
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
    assert_eq!(words("İki I\u{307}KI iki"), ["iki"]);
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
fn a_header_names_the_columns_of_pairs_and_of_words() {
    let pairs = parse_pairs("note,target,source\nan old one,cog,hit\n").unwrap();
    assert_eq!((pairs.len(), pairs[0].first(), pairs[0].last()), (1, "hit", "cog"));
    let column: ladder::Column = "Lemma".parse().unwrap();
    assert!(Dictionary::parse_column("kind;lemma\ncot;hot\n", column).unwrap().words().eq(["hot"]));
}

#[test]
fn a_count_declares_hunspell_however_late_the_first_flag_comes() {
    let text = format!("2001\n{}gato/S\n", "Abad\n".repeat(2000));
    assert_eq!(words(&text), ["abad", "gato"]);
    assert!(Dictionary::parse(&text).unwrap().notes()[0].to_string().contains("may be no word"));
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
#[ignore = "slow"]
fn mutated_text_never_panics_and_its_words_read_back_unchanged() {
    let pieces: Vec<&str> = "\"|'|\\u|\\ud83d|\\u00e|\\u000a|#|\r|\n| |,|[|\0|\u{301}|\u{345}|\u{feff}|İ|ß|Σ|ǅ|一|𠀀|ᄀ|ᅡ|\u{958}|7|{|:|/|*|=|]|\t"
        .split('|')
        .collect();
    let mut rng = fastrand::Rng::with_seed(7);
    let forms = [FORMS, RICH_FORMS].concat();
    for _ in 0..8_000 {
        let mut text: Vec<char> = rng.choice(&forms).unwrap().chars().collect();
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
        let _ = Input::parse(&text);
        let _ = Dictionary::parse_column(&text, NonZeroUsize::MIN);
        let dictionary = match Dictionary::parse(&text) {
            Err(Error::Json(_) | Error::Table(_)) => continue,
            dictionary => dictionary.unwrap(),
        };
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
