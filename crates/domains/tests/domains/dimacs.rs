use domains::Error;
use domains::dimacs::{node, parse};

use crate::common::{check_forms, check_mutations, refused};

const FILE: &str = "c roads\np sp 3 3\na 1 2 4\nc again\na 1 2 -9223372036854775808\na 3 3 0\n";

fn arcs(text: &str) -> Result<Vec<(usize, usize, i64)>, Error> {
    let (_, edges) = parse(text)?.into_nodes_edges();
    Ok(edges.iter().map(|arc| (arc.source().index(), arc.target().index(), arc.weight)).collect())
}

#[test]
fn arcs_keep_the_order_of_the_file() {
    assert_eq!(arcs(FILE).unwrap(), [(0, 1, 4), (0, 1, i64::MIN), (2, 2, 0)]);
    check_forms(FILE, arcs);
}

#[test]
fn nodes_count_from_one() {
    let graph = parse(FILE).unwrap();
    assert_eq!(node(&graph, 3).unwrap().index(), 2);
    refused(node(&graph, 0), "no node 0");
    refused(node(&graph, 4), "1 to 3");
}

#[test]
fn faults_name_their_line_and_cause() {
    for (text, naming) in [
        ("", "expected the header"),
        ("a 1 2 3", "line 1: expected the header"),
        ("p max 2 1", "line 1: expected the header"),
        ("p sp 99999999999 1", "limit of 25000000"),
        ("p sp 2 999999999999999999999999", "limit of 100000000"),
        ("p sp 2 2\na 1 2 3", "line 1: the header gives 2 arcs, but 1"),
        ("p sp 2 0\r\n\r\na 1 2 3", "line 3: there are more arcs"),
        ("p sp 2 1\r\ra 1 3 3", "line 3: expected the arc's head from 1 to 2"),
        ("p sp 2 1\na 0 1 3", "line 2: expected the arc's tail"),
        ("p sp 2 1\na 1 2 1.5", "whole number"),
        ("p sp 2 1\na 1 2 1,000", "thousands or decimals"),
        ("p sp 2 1\na 1 2 9223372036854775808", "limit of 9223372036854775807"),
    ] {
        refused(parse(text), naming);
    }
}

#[test]
fn damage_never_panics() {
    check_mutations(FILE, |text| parse(text).map(drop));
}
