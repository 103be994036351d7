//! Tables, headers and numbers.

use input::{Column, Decimal, Error, Role, Table};

fn cells(table: Table<'_>) -> Result<String, Error> {
    let rows = table.map(|row| Ok(row?.cells().join("|")));
    Ok(rows.collect::<Result<Vec<_>, Error>>()?.join(" / "))
}

#[test]
fn cells_are_the_same_with_any_separator_and_line_end() {
    for text in [
        "a b 1\nc d 2",
        "# one, \"two\na\t b 1 # first, or not\n\n% x\n c \"d\"\t2 %last\n",
        "a b\t1\nc d\t2\n",
        "a,b,1,\n,,\n\"c\", \"d\" ,2 # so, then\n",
        "sep=|\na|b|1\nc|d|2\n",
        "```csv\na;b;1\nc; d;2\n```",
        "\u{feff}a\tb\t1\nc\td\t\"2\"",
    ] {
        for end in ["\n", "\r\n", "\r"] {
            let text = text.replace('\n', end);
            assert_eq!(cells(Table::new(&text)).unwrap(), "a|b|1 / c|d|2", "{text:?}");
        }
    }
}

#[test]
fn a_cell_keeps_what_is_its_own() {
    for (text, wanted) in [
        ("a b 0,5\nc d 1,5", "a|b|0,5 / c|d|1,5"),
        ("a;b;0,5\nc;d;1,5", "a|b|0,5 / c|d|1,5"),
        ("a,\"b;c\"\nd,\"e \"\"f\"\";\ng\"", "a|b;c / d|e \"f\";\ng"),
        ("Room # 3,C#,1\nNew York,,2", "Room # 3|C#|1 / New York||2"),
        ("a b {'x': 1, 'y': 2}", "a|b|{'x': 1, 'y': 2}"),
        ("a\t\"b\nc\td", "a|\"b / c|d"),
    ] {
        assert_eq!(cells(Table::new(text)).unwrap(), wanted);
    }
    let long = "é".repeat(999);
    assert_eq!(cells(Table::new(&format!("\"{long}\",a"))).unwrap(), long + "|a");
}

#[test]
fn a_quote_that_is_not_closed_swallows_no_row() {
    for last in ["e,f", "\"e\",f"] {
        let error = cells(Table::new(&format!("\"a\nb\",c\nc,\"d\n{last}\n"))).unwrap_err();
        assert_eq!(error.to_string(), "line 3: a quote opens a cell, and none closes it");
    }
}

#[test]
fn a_header_is_found_below_a_title_or_in_a_comment_but_not_among_the_rows() {
    const FROM: Role = Role::named(&["from"]);
    let read = |text| {
        let mut table = Table::new(text);
        let header = table.find_header(|header| header.has(&FROM))?;
        Some((header.column_of(&FROM).unwrap(), cells(table).unwrap()))
    };
    assert_eq!(read("Roads,\nx,fromID\n#a,b\n# c,d\n"), Some((1, "#a|b".into())));
    assert_eq!(read("# roads\n# From To\n1 2\n#3 4"), Some((0, "1|2".into())));
    assert_eq!(read("a b\nfrom to\nc d"), None);
    assert_eq!(read("# from my notes\n1 2"), None);
}

#[test]
fn columns_are_chosen_by_heading_or_number() {
    let choose = |names: [&str; 2]| {
        let columns = names.map(|name| name.parse::<Column>().unwrap());
        Table::new("a,B,c,c\n1,2,3,4").choose(&columns, |_| false).map(|(_, places)| places)
    };
    assert_eq!(choose(["b", "4"]), Ok(vec![1, 3]));
    assert!(choose(["a", "c"]).unwrap_err().to_string().contains("may each be \"c\""));
    assert!(choose(["x", "1"]).unwrap_err().to_string().contains("among \"a\", \"B\""));
}

#[test]
fn every_spelling_of_a_number_is_read_exactly() {
    for (spellings, shown) in [
        ("0 -0 0.000 0e999999", "0"),
        ("1200 +1200. 1.2e3 1.200000000000000000e+03 120000E-2", "1200"),
        ("-.05 -0.0500 -5e-2", "-0.05"),
        ("100000000000000001", "100000000000000001"),
    ] {
        for spelling in spellings.split(' ') {
            assert_eq!(spelling.parse::<Decimal>().unwrap().to_string(), shown);
        }
    }
    for bad in ["--1", "1e39", "inf", "1.2.3", "", ".", "1e"] {
        assert!(bad.parse::<Decimal>().is_err(), "{bad}");
    }
    let number = Decimal::new(-2345, 3);
    assert_eq!([0, 1, 2, 4].map(|n| number.rounded(n).unwrap()), [-2, -23, -235, -23450]);
    assert_eq!((number.floor(1), number.rounded(38)), (Some(-24), None));
    assert_eq!("1e-300".parse::<Decimal>().unwrap().rounded(9), Some(0));
}

#[test]
fn a_mark_that_may_group_thousands_is_borne_out_or_refused() {
    let read = |text| {
        let mut table = Table::new(text);
        let (mut numbers, row) = (table.numbers(), table.next().unwrap()?);
        let all = row.filled().map(|cell| Ok(numbers.read(Some(cell), "it", 1)?.to_string()));
        let all = all.collect::<Result<Vec<_>, Error>>()?.join(" ");
        numbers.finish().map(|()| all)
    };
    for (text, wanted) in [
        ("1.300 2", "1.3 2"),
        ("1,300;4,5", "1.3 4.5"),
        ("1.300;4.5", "1.3 4.5"),
        ("1.204,5;1.000.000;9\u{a0}000", "1204.5 1000000 9000"),
        ("\"1,204.5\",2", "1204.5 2"),
    ] {
        assert_eq!(read(text).unwrap(), wanted);
    }
    for text in ["1.300;4,5", "1.300;2", "1,300;2", "\"1,300\",2.5"] {
        assert!(read(text).unwrap_err().to_string().contains("thousands or decimals"), "{text}");
    }
    assert!(read("1.2.3;4").is_err());
}
