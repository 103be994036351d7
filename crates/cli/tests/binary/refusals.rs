//! Bad input: exit code 2, and a message that names the cause.

use crate::sandbox::Sandbox;

#[test]
fn bad_arguments_are_named() {
    let sandbox = Sandbox::new();
    sandbox.refuses("ring godding", "the key is missing");
    sandbox.refuses("ring godding gd --engine astar", "layered");
    sandbox.refuses("ring godding gd --engine layered --count", "layered finds only one path");
    sandbox.refuses("tsp three.tsp --engine complete-beam:1", "a whole number from 2");
    sandbox.refuses("ladder hit coat", "length");
    sandbox.refuses("tiles 1,2,3,0 --heuristic gap", "manhattan, linear-conflict, pdb");
    sandbox.refuses("tiles 1,2,3,0 --engine idastar --all", "only one path");
    sandbox.refuses("tiles 1,2,3,0 --max-memory lots", "such as 300MiB");
    sandbox.refuses("graph roads.gr 1 9", "roads.gr: there is no node 9");
    sandbox.refuses("ladder --pairs pairs.txt --svg a.svg", "one instance");
}

#[test]
fn bad_files_are_named_with_their_line() {
    let sandbox = Sandbox::new();
    sandbox.write("latin.txt", b"hot\nt\xe4r\n");
    sandbox.refuses("ladder hit cog --dict latin.txt", "latin.txt: line 2: this is not UTF-8");
    sandbox.refuses("ladder hit cog --dict absent.txt", "absent.txt");
    sandbox.refuses("ladder hit cog --dict .", "directory");
    sandbox.refuses("graph boards.txt 1 2", "boards.txt: line 1");
    sandbox.write("wide.scen", "version 1\n0 room.map 3 2 0 0 2 0 4\n0 room.map 9 9 0 0 2 0 4\n");
    sandbox.refuses("grid room.map --scen wide.scen", "wide.scen: line 3");
    std::fs::File::create(sandbox.path("huge.tsp")).unwrap().set_len(65 << 20).unwrap();
    sandbox.refuses("tsp huge.tsp", "the limit is 64");
}

#[test]
fn faults_of_a_graph_use_the_files_node_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("loop.gr", "p sp 3 3\na 1 3 1\na 3 1 -1\na 3 2 1\n");
    sandbox.refuses("graph loop.gr 1 2 --engine dijkstra", "a move at 3 has the negative cost -1");
    sandbox.refuses("graph loop.gr 1 2 --engine dp", "1 -> 3 -> 1");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    for (arguments, code) in [("ring a\u{1b} \u{1b}", 0), ("tsp \u{1b}[2J", 2), ("ring --\u{7}", 2)]
    {
        let (stdout, stderr) = sandbox.run(arguments, code);
        assert!(!(stdout + &stderr).contains(['\u{1b}', '\u{7}']), "{arguments:?}");
    }
}
