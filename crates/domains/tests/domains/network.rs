use std::fmt::Write;

use domains::Error;
use domains::network::{Network, Reader};
use search::{Bfs, Dijkstra};

use crate::common::{check_some_mutations, moves, refused};

/// Each arc as `TAIL>HEAD:UNITS`, and the decimal places.
fn arcs(text: &str) -> Result<(String, u32), Error> {
    let network = Network::parse(text)?;
    let show = |arc: &petgraph::graph::Edge<i64>| {
        format!("{}>{}:{}", network.name(arc.source()), network.name(arc.target()), arc.weight)
    };
    let arcs: Vec<_> = network.graph().raw_edges().iter().map(show).collect();
    Ok((arcs.join(" "), network.decimals()))
}

const FORMS: &[&str] = &[
    "c a 4\na p 0.5\np c\n",
    "# roads\nc  a\t4 # one\n% more\na p .50 %two\np c 1\n",
    "c a\t4\na p\t5e-1\np c\t1\n",
    "source,target,weight\nc,a,4\na, p ,0.5,\n,,\np,c,\n",
    "c a {'weight': 4, 'lanes': 2}\na p {'weight': np.float64(0.5)}\np c {}\n",
    "c -> a 4\na->p: 0.5\np -> c\n",
    "c a 4\na p 0,5\np c\nc p inf\n",
    "Roads of the north;;\nFrom;To;km\nc;a;4\na;p;0,5\np;c;1\n",
    "Road list\n,Weight,Target,Kind,Source\n0,4,a,x,c\n1,0.5,p,,a\n2,1,c,y,p\n",
    "src\tkind\tdst\tcost\nc\t\ta\t4\na\tx\tp\t0.5\np\t\tc\n",
    "c\t\ta\t\t4\na\t\tp\t\t0.5\np\t\tc\n",
    "\"one\",\"other\",\"miles\"\n\"c\", \"a\",\"4\"\n\"a\",\"p\",0.5\n\"p\",\"c\"\n",
    "\"c\" \"a\" 4\n\"a\"  p 0.5\np \"c\"\n",
    "c a weight\nc a +4\na p 0.5\np c 1.0\n",
    "3\n3\nc a 4\na p 0.5\np c\n",
];

#[test]
fn every_form_gives_the_same_arcs_however_it_is_saved() {
    for form in FORMS {
        for text in [
            form.to_string(),
            form.replace('\n', "\r\n"),
            form.replace('\n', "\r"),
            form.replace('\n', " \t\n\n  "),
            format!("\u{feff}{form}"),
        ] {
            assert_eq!(arcs(&text), Ok(("c>a:40 a>p:5 p>c:10".into(), 1)), "{text:?}");
        }
    }
}

#[test]
fn names_are_kept_as_they_are_written() {
    for (text, expected) in [
        ("New York,Room #3,2\nRoom #3,C#", "New York>Room #3:2 Room #3>C#:1"),
        ("Node 1\tNode 2\nNode 2\tx", "Node 1>Node 2:1 Node 2>x:1"),
        ("\"Paris, TX\",\"a \"\"b\"\"\",-3", "Paris, TX>a \"b\":-3"),
        ("007 7\n7 90000000000", "007>7:1 7>90000000000:1"),
        ("start end\nend u", "start>end:1 end>u:1"),
        ("a b\nfrom to\n", "a>b:1 from>to:1"),
        ("a #x 1\n#x c 2\n# so on", "a>#x:1 #x>c:2"),
        ("road_id,city1,city2,time\n7,a,b,1500000000", "a>b:1"),
        ("u,v,weight,cost,reverse_cost\na,b,3,-1,1", "b>a:3"),
        ("Köln a\na Ko\u{308}ln", "Köln>a:1 a>Köln:1"),
        ("From,To\n東京,Köln", "東京>Köln:1"),
    ] {
        assert_eq!(arcs(text).unwrap().0, expected);
    }
}

#[test]
fn leading_counts_give_lone_nodes_and_doubt_gives_a_note() {
    let counted = Network::parse("4\n1\n0 1 0.5").unwrap();
    assert!(counted.node("3").is_ok() && counted.node("4").is_err() && counted.notes().is_empty());
    for (text, edges, note) in [
        ("3 2\n1 2 5\n2 3 1", 2, Some("taken for counts")),
        ("3 2\n1 2\n2 3", 3, Some("taken for an edge")),
        ("source target\nsource a", 2, Some("taken for an edge")),
        ("3 1\n1 2 5\n2 3 1", 3, Some("no weight, as on line 1")),
        ("1 2\n1 7\n2 3", 3, None),
        ("Oslo Lund\nlund Kiel", 2, Some(r#""Lund" and "lund" are different"#)),
    ] {
        let network = Network::parse(text).unwrap();
        assert_eq!(network.graph().edge_count(), edges, "{text}");
        assert_eq!(network.notes().len(), note.iter().len(), "{text}");
        assert!(network.notes().concat().contains(note.unwrap_or_default()));
    }
}

#[test]
fn decimal_weights_tie_exactly_and_can_be_rounded() {
    let network = Network::parse("a b 0.1\nb c 0.7\na c 0.8").unwrap();
    let trip = network.trip(network.node("a").unwrap(), network.node("c").unwrap());
    let paths = Dijkstra::new().solve_all(&trip).unwrap().into_solution().unwrap();
    assert_eq!((paths.cost(), paths.count().unwrap()), (8, 2_u8.into()));

    let printed = "a b 1234.5\nb c -0.30500000000000004";
    assert!(Network::parse(printed).unwrap().notes()[0].contains("rounded to 15 decimal places"));
    refused(Network::parse("a b 1e18\nb c 0.25"), "with 2 decimal places");
    let rounded = Reader::new().with_places(2).read(printed).unwrap();
    assert!(rounded.graph().edge_weights().eq(&[123_450, -31]) && rounded.has_negative_arc());
}

#[test]
fn an_edge_of_an_undirected_network_is_one_move_each_way() {
    let listed = Network::parse("1 2\n3 2\n3 3").unwrap().undirected();
    // Such files often give each edge in both directions.
    let dimacs = Network::parse("c x\np edge 3 4\ne 1 2\ne 2 1\ne 3 2\ne 3 3\n").unwrap();
    for network in [listed, dimacs] {
        let [one, two, three] = ["1", "2", "3"].map(|name| network.node(name).unwrap());
        let trip = network.trip(one, three);
        assert_eq!([one, two, three].map(|node| moves(&trip, &node).len()), [1, 2, 2]);
        [one, two, three].iter().for_each(|node| crate::common::check_reverse(&trip, node));
        assert_eq!(Bfs::new().dense().solve(&trip).unwrap().cost(), Some(2));
    }
}

#[test]
fn thousands_of_names_keep_their_arcs() {
    let mut rng = fastrand::Rng::with_seed(3);
    let (mut text, mut expected) = (String::new(), Vec::new());
    for _ in 0..20_000 {
        let (tail, head, weight) = (rng.u32(..5_000), rng.u32(..5_000), rng.i64(-999..999));
        writeln!(text, "n{tail} n{head} {}", weight as f64 / 100.0).unwrap();
        expected.push(format!("n{tail}>n{head}:{weight}"));
    }
    assert_eq!(arcs(&text).unwrap(), (expected.join(" "), 2));
    let network = Network::parse(&text).unwrap();
    assert!(
        network.graph().node_indices().all(|node| network.node(&network.name(node)) == Ok(node))
    );
}

#[test]
fn pairs_name_nodes_of_the_network() {
    let network = Network::parse("New York,from\nfrom,to,2").unwrap();
    let pairs = |text| network.parse_pairs(text).map(|pairs| format!("{pairs:?}"));
    assert_eq!(pairs("source,target\nNew York,to\n"), pairs("# one\n\"New York\" to 3"));
    assert_eq!(network.parse_pairs("from to\nto from").unwrap().len(), 2);
    refused(pairs("from to\n\nto Bern"), "line 3: there is no node \"Bern\"");
    assert_eq!(pairs("why,to_node,from_node\nso,to,from"), pairs("from to checked"));
    refused(pairs("form too x\nfrom to"), "line 1");
}

#[test]
fn faults_name_their_line_and_cause() {
    for (text, naming) in [
        ("# nothing", "there is no edge"),
        ("a b 1\nc", "line 2: expected the names of two nodes"),
        ("a,b,1\n,b,1", "line 2: expected the names of two nodes"),
        ("a b 1\nb c NaN", "line 2: expected a number as the weight"),
        ("a b 1\nb c --1", "line 2: expected a number as the weight"),
        ("a b 1O", "line 1: expected a number as the weight"),
        ("a b two\nb c 1", "line 1: this looks like a header"),
        ("a b 1 2", "line 1: there is a number after the third column"),
        ("from;to;km\na;b;4,5\nb;c;1.300", "line 3: the mark in \"1.300\""),
        ("1,2.0\n2,3.0", "2 and 2.0 may be one node"),
        ("source,weight\na,1", "line 1: the header has no two columns"),
        ("road_id,one,other\n7,1,2", "may number the edges"),
        ("from,to,fee\na,b,$4", "line 2: expected a number"),
        ("from,to,oneway\na,b,T", "line 2: expected a direction"),
        ("a -> b, c", "line 1: expected `a -> b`"),
        ("% bip unweighted\n1 1", "bipartite"),
        (
            "%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 2",
            "line 2: the size gives 2",
        ),
        ("%%MatrixMarket matrix array real general\n1 1\n1", "line 1: expected a Matrix Market"),
        ("<?xml?>\n<graphml>", "GraphML"),
        ("<?xml?>\n<gexf>", "GEXF"),
        ("graph\n[\nnode [ id 1 ]\n]", "GML"),
        ("// roads\nstrict digraph G {\na -> b\n}", "DOT"),
        ("*Vertices 2\n*Arcs\n1 2", "Pajek"),
        ("3 3\n2 3\n1 3\n1 2", "METIS"),
        ("4 2 1\n2 7\n1 7 4 1\n\n2 1", "METIS"),
        ("0 1 1\n1 0 1\n1 1 0", "adjacency matrix"),
        (",a,b\na,0,1\nb,1,0", "adjacency matrix"),
        ("a b c\na 0 1 2\nb 1 0 1\nc 2 1 0", "adjacency matrix"),
        ("a;b;1,000", "thousands or decimals"),
        ("from,to,line,km\na,b,1,2", "line 1: the columns \"line\" and \"km\" may each be"),
        ("from,to\na,b,1", "line 2: expected no more cells"),
        ("3\n2\n0 1", "line 2: the count is 2 edges, but 1"),
        ("99999999999\n1\n0 1", "limit of 25000000"),
        ("a b 9223372036854775808", "limit of 9223372036854775807"),
        ("p edge 2 3\ne 1 2", "line 1: the header gives 3 edges, but 1"),
        ("p edge 2 1\ne 1 3", "line 2: expected"),
        ("p max 2 1", "line 1: expected the header"),
    ] {
        refused(Network::parse(text), naming);
    }
}

#[test]
#[ignore = "slow"]
fn damage_never_panics() {
    let network = Network::parse(FORMS[0]).unwrap();
    for text in [
        FORMS[1],
        FORMS[4],
        FORMS[5],
        FORMS[8],
        FORMS[11],
        "%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n2 1 .5",
        "u,v,cost,reverse_cost\n1,2,1,-1",
        "3 2 11 1\n1 2 1\n1 1 1 3 1\n1 2 1",
        "3\n2\n0 1 1e3\n1 2 -0.25",
        "p edge 3 2\ne 1 2\ne 2 3",
    ] {
        check_some_mutations(400, text, |text| {
            let _ = network.parse_pairs(text);
            Network::parse(text).map(drop)
        });
    }
}

/// Each move as `(tail, head, cost, place in the file)`, sorted.
fn all_moves(network: &Network) -> Vec<(String, String, i64, usize)> {
    let mut all = Vec::new();
    for node in network.graph().node_indices() {
        let (trip, name) = (network.trip(node, node), |node| network.name(node).into_owned());
        let shown = |(arc, next, cost)| (name(node), name(next), cost, network.place(arc));
        all.extend(moves(&trip, &node).into_iter().map(shown));
    }
    all.sort();
    all
}

#[test]
fn a_random_graph_reads_the_same_in_every_form() {
    let mut rng = fastrand::Rng::with_seed(4);
    for case in 0..60 {
        // No edge, every edge or some can be taken either way.
        let mut edge = |at: usize| {
            let (tail, is_two_way) = (at % 9 + 1, [false, true, rng.bool()][case % 3]);
            (tail, (tail + rng.usize(..4)) % 9 + 1, 100 * at as i64 + rng.i64(1..99), is_two_way)
        };
        let edges: Vec<_> = (0..case % 11 + 4).map(&mut edge).collect();
        let n = edges.len();
        let mut wanted = Vec::new();
        for (place, &(a, b, w, is_two_way)) in (1..).zip(&edges) {
            wanted.push((a.to_string(), b.to_string(), w, place));
            wanted.extend(is_two_way.then(|| (b.to_string(), a.to_string(), w, place)));
        }
        wanted.sort();
        let save = |head: &str, row: &dyn Fn(usize, usize, i64, usize) -> String| {
            let rows = edges.iter().map(|&(a, b, w, two)| row(a, b, w, two.into()) + "\n");
            format!("{head}\n{}", String::from_iter(rows))
        };
        let mut forms = vec![
            save("Source,Target,Type,Id,Label,Weight", &|a, b, w, two| {
                format!("{a},{b},{},7,\"x,\ny\",{w}.0", ["Directed", "Undirected"][two])
            }),
            save("id;source;target;cost;reverse_cost;length", &|a, b, w, two| {
                format!("3;{a};{b};{w};{};5", [-1, w][two])
            }),
            save("u\tv\tkey\toneway\tlanes\tlength", &|a, b, w, two| {
                format!("{a}\t{b}\t0\t{}\t2\t{w}", ["True", "False"][two])
            }),
            save("", &|a, b, w, two| format!("{a} {} {b} {w}", ["->", "<->"][two])),
        ];
        let plain = |a, b, w, _| format!("{a} {b} {w}");
        let matrix = |symmetry| {
            save(
                &format!("%%MatrixMarket matrix coordinate integer {symmetry}\n%\n9 9 {n}"),
                &plain,
            )
        };
        let konect = |kind| {
            save(&format!("% {kind} posweighted"), &|a, b, w, _| format!("{a} {b} {w} 1500000000"))
        };
        forms.extend(match case % 3 {
            0 => vec![
                matrix("general"),
                konect("asym"),
                save(&format!("p sp 9 {n}"), &|a, b, w, _| format!("a {a} {b} {w}")),
                save("edge_id,to_id,from_id,created_date,distance_km", &|a, b, w, _| {
                    format!("1,{b},{a},2020,{w}")
                }),
                save(",one,other,toll", &|a, b, w, _| format!("0,{a},{b},{w}")),
                save("# src dst timestamp cost", &|a, b, w, _| format!("{a} {b} 1500000000 {w}")),
            ],
            1 => vec![
                matrix("symmetric"),
                konect("sym"),
                save("# Undirected graph: roads", &plain),
                save(&format!("p edge 9 {n}"), &|a, b, w, _| format!("e {a} {b} {w}")),
            ],
            _ => Vec::new(),
        });
        for text in forms {
            let network = Network::parse(&text).unwrap_or_else(|error| panic!("{error}: {text}"));
            assert_eq!(all_moves(&network), wanted, "{text}");
        }
    }
}

#[test]
fn what_is_left_out_is_said_and_columns_can_be_chosen() {
    let labelled = Network::parse("from,to,timestamp,id\n#a,b,1500000000,7").unwrap();
    assert_eq!(all_moves(&labelled), [("#a".into(), "b".into(), 1, 1)]);
    assert!(labelled.notes()[0].ends_with(r#"not "timestamp" and "id", so each edge weighs 1"#));
    assert!(
        Network::parse("a b 1\n#rust b 1\nb c 1").unwrap().notes()[0]
            .contains("line 2 is taken for a comment")
    );
    for (text, columns) in [
        ("x,y,line,time\na,b,7,3", "x,y,time"),
        ("x,y,line,time\na,b,7,3", "1,2,4"),
        ("9 b a 3", "3,2,4"),
        ("a b {'line': 7, 'time': 3}", "1,2,time"),
    ] {
        let columns = columns.split(',').map(|column| column.parse().unwrap()).collect();
        let network = Reader::new().with_columns(columns).read(text).unwrap();
        assert_eq!(all_moves(&network), [("a".into(), "b".into(), 3, 1)], "{text}");
        assert_eq!(Network::parse(text).unwrap_err().kind(), domains::ErrorKind::Columns);
    }
}
