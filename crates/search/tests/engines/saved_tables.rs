//! Pattern databases in a folder: the format, and each way in which a file or a folder can be wrong.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use search::{Error, Limits, PatternDatabase, StopReason, TableBuilder};
use tempfile::tempdir;

use crate::toy::Graph;

/// Node 0 is 300 from the goal, nodes 2 and 3 are 5 and 7, and nodes 4 to 7 cannot reach it.
fn small() -> Graph<u16> {
    Graph::new(&[(0, 1, 300), (2, 1, 5), (3, 2, 2), (1, 4, 1)])
}

const DISTANCES: [Option<u16>; 8] = [Some(300), Some(0), Some(5), Some(7), None, None, None, None];

fn distances(database: &PatternDatabase<Graph<u16>>) -> Vec<Option<u16>> {
    (0..database.abstraction().nodes).map(|node| database.distance(&node)).collect()
}

/// The distances, whether they were loaded, and the notes.
fn open(folder: &Path, name: &str, graph: Graph<u16>) -> (Vec<Option<u16>>, bool, String) {
    let mut notes = String::new();
    let mut builder = TableBuilder::new().with_folder(folder, |note| notes += note);
    let distances = distances(&builder.build([(name, graph)]).unwrap()[0]);
    let is_loaded = builder.stats().expanded() == 0;
    drop(builder);
    (distances, is_loaded, notes)
}

fn files(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn the_first_format_is_still_read_and_written() {
    const NAME: &str = "small-fc3be22fc243465f.pdb";
    let saved = include_bytes!("saved/small-fc3be22fc243465f.pdb");
    assert_eq!(saved[..16], *b"SWALKPDB\x01\0\0\0\0\0\0\0");
    assert_eq!(saved[32..48], *[2_u64, 8].map(u64::to_le_bytes).as_flattened());
    assert_eq!(saved[48..], *DISTANCES.map(|cost| cost.unwrap_or(!0).to_le_bytes()).as_flattened());

    let (old, new) = (tempdir().unwrap(), tempdir().unwrap());
    fs::write(old.path().join(NAME), saved).unwrap();
    assert_eq!(open(old.path(), "small", small()), (DISTANCES.into(), true, String::new()));
    let nested = new.path().join("not/there");
    assert_eq!(open(&nested, "small", small()), (DISTANCES.into(), false, String::new()));
    assert_eq!(files(&nested), [nested.join(NAME)]);
    assert_eq!(fs::read(nested.join(NAME)).unwrap(), saved);
}

#[test]
fn any_damage_is_named_and_repaired() {
    let folder = tempdir().unwrap();
    open(folder.path(), "small", small());
    let file = &files(folder.path())[0];
    let whole = fs::read(file).unwrap();
    let cut = (0..whole.len()).map(|length| whole[..length].to_vec());
    let flipped = (0..whole.len()).map(|at| {
        let mut bytes = whole.clone();
        bytes[at] ^= 1 << (at % 8);
        bytes
    });
    for damaged in cut.chain(flipped).chain([[&whole[..], &[0]].concat()]) {
        fs::write(file, damaged).unwrap();
        let (found, is_loaded, notes) = open(folder.path(), "small", small());
        assert_eq!((found, is_loaded), (DISTANCES.into(), false));
        assert!(notes.contains(file.to_str().unwrap()), "{notes}");
        assert_eq!(fs::read(file).unwrap(), whole);
    }
}

#[test]
fn another_abstraction_never_gets_the_table() {
    let folder = tempdir().unwrap();
    open(folder.path(), "small", small());
    let first = files(folder.path()).remove(0);
    let dearer = small().convert(|cost| cost + u16::from(cost == 2));
    let others = [("small", dearer), ("small", small().with_ends(&[0], &[2])), ("../sm", small())];
    for (name, other) in others {
        let wanted = distances(&PatternDatabase::build(other.clone()).unwrap());
        assert_eq!(open(folder.path(), name, other.clone()), (wanted.clone(), false, "".into()));
        // Nor does it when the file is given its name.
        let own = files(folder.path()).into_iter().find(|file| *file != first).unwrap();
        fs::copy(&first, &own).unwrap();
        let (found, _, notes) = open(folder.path(), name, other);
        assert!(found == wanted && notes.contains("another puzzle"), "{notes}");
        fs::remove_file(own).unwrap();
    }
}

#[test]
fn a_large_table_survives_writers_that_race() {
    let (folder, mut rng) = (tempdir().unwrap(), Rng::with_seed(5));
    let arcs: Vec<_> = (2..300_000).map(|node| (node, rng.usize(1..node), rng.i64(0..9))).collect();
    let graph = Graph::new(&arcs);
    let exact = graph.reversed().distances();
    let check = || {
        let (found, is_loaded, notes) = open(folder.path(), "", graph.convert(|cost| cost as u16));
        assert!(found.iter().map(|cost| cost.map(i64::from)).eq(exact.iter().copied()));
        assert_eq!(notes, "");
        is_loaded
    };
    std::thread::scope(|scope| drop([scope.spawn(check), scope.spawn(check)]));
    assert!(check());
    assert_eq!(files(folder.path()).len(), 1);
}

#[test]
fn a_folder_that_cannot_be_written_is_found_before_the_build() {
    let folder = tempdir().unwrap();
    let taken = folder.path().join("file");
    fs::write(&taken, "kept").unwrap();
    for path in [taken.clone(), taken.join("below")] {
        let mut builder = TableBuilder::new().with_folder(&path, |_| {});
        let error = builder.build([("small", small())]).unwrap_err();
        assert!(matches!(&error, Error::File { path: named, .. } if *named == path), "{error}");
        assert_eq!(builder.stats().expanded(), 0);
    }
    assert_eq!(fs::read(taken).unwrap(), b"kept");
}

#[test]
fn a_stop_leaves_only_whole_files() {
    let cancelled = Limits::none().with_cancel(Arc::new(AtomicBool::new(true)));
    for (limits, reason, whole) in [
        (cancelled, StopReason::Cancelled, 0),
        // Each table takes four expansions and sixteen bytes.
        (Limits::none().with_expansions(7), StopReason::Expansions, 1),
        (Limits::none().with_memory(31), StopReason::Memory, 0),
    ] {
        let folder = tempdir().unwrap();
        let mut builder =
            TableBuilder::new().with_limits(limits).with_folder(folder.path(), |_| {});
        let error = builder.build([("one", small()), ("two", small())]).unwrap_err();
        assert_eq!((error, files(folder.path()).len()), (Error::Stopped(reason), whole));
    }
}

/// Gives `file` the entries of `table` and their checksum, as if an earlier model had saved them.
fn forge(file: &Path, table: &[Option<u16>]) {
    let entries: Vec<u8> = table.iter().flat_map(|cost| cost.unwrap_or(!0).to_le_bytes()).collect();
    let mut header = fs::read(file).unwrap()[..48].to_vec();
    header[24..32].copy_from_slice(&twox_hash::XxHash64::oneshot(0, &entries).to_le_bytes());
    fs::write(file, [header, entries].concat()).unwrap();
}

#[test]
fn only_the_true_table_passes_the_proof() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..300 {
        // Free moves make circles of entries that support each other, and dear ones pass the type.
        let (nodes, costs) = (rng.usize(2..150), [0, 0, 0, 1, 2, 40_000]);
        let arc = |_| (rng.usize(..nodes), rng.usize(..nodes), costs[rng.usize(..6)]);
        let mut arcs: Vec<_> = (0..2 * nodes).map(arc).collect();
        let (folder, graph) = (tempdir().unwrap(), Graph::new(&arcs));
        let (exact, ..) = open(folder.path(), "", graph.clone());
        assert_eq!(open(folder.path(), "", graph.clone()), (exact.clone(), true, "".into()));

        let at = rng.usize(..arcs.len());
        arcs[at].2 = costs[rng.usize(..6)];
        arcs.push((rng.usize(..nodes).min(graph.nodes - 1), 1, rng.u16(..2)));
        let mut stale = distances(&PatternDatabase::build(Graph::new(&arcs)).unwrap());
        if rng.bool() {
            stale.clone_from(&exact);
            stale[rng.usize(..exact.len())] = rng.bool().then(|| rng.u16(..3));
        }
        forge(&files(folder.path())[0], &stale);
        let (found, is_loaded, notes) = open(folder.path(), "", graph);
        assert_eq!((&found, is_loaded), (&exact, stale == exact), "{stale:?}");
        assert_eq!(notes.contains("before the puzzle changed"), !is_loaded);
    }
}

#[test]
fn a_change_beyond_the_fingerprint_is_found_unless_the_table_is_trusted() {
    let line = |last: u16| {
        let arcs = (2..40_000).map(|node| (node, node - 1, if node == 39_999 { last } else { 1 }));
        Graph::new(&arcs.collect::<Vec<_>>())
    };
    let folder = tempdir().unwrap();
    for (last, is_kept) in [(5, false), (5, true), (1, false), (9, false), (9, true)] {
        let (found, is_loaded, _) = open(folder.path(), "line", line(last));
        assert_eq!((found[39_999], is_loaded), (Some(39_997 + last), is_kept));
    }
    assert_eq!(files(folder.path()).len(), 1);
    let mut builder = TableBuilder::new().with_folder(folder.path(), |_| {});
    let trusted = builder.build_trusting([("line", line(1))]).unwrap();
    assert_eq!(trusted[0].distance(&39_999), Some(40_006));
}
