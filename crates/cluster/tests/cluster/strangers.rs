//! Callers that are no peers, and a relay that records or changes what rank 1 sends to rank 0.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc;
use std::time::Duration;
use std::{io, iter, thread};

use cluster::{Cluster, Error, Hosts, Key};

use crate::common::{count, cube, hosts, member};

const LAYERS: [u64; 7] = [1, 6, 15, 20, 15, 6, 1];
const LONG: Duration = Duration::from_secs(30);
const NAME: &str = "a cube of six dimensions";

fn census(cluster: &Cluster) -> Result<Vec<u64>, Error> {
    Ok(count(cluster, &cube(6, |_| {}))?.outcome().solution().unwrap().counts().to_vec())
}

fn call(address: &str) -> TcpStream {
    let attempt = || TcpStream::connect(address).inspect_err(|_| thread::sleep(LONG / 3000)).ok();
    let socket = iter::repeat_with(attempt).take(3000).flatten().next().unwrap();
    socket.set_read_timeout(Some(LONG)).unwrap();
    socket
}

/// Lets `stranger` call rank 0 before rank 1 does, and returns the notes of a run that ended well.
fn notes_on<R>(stranger: impl FnOnce(&Hosts) -> R) -> String {
    let (hosts, (post, notes)) = (hosts(2), mpsc::channel());
    let first = member(&hosts, 0).with_notes(move |note| post.send(note.to_owned()).unwrap());
    thread::scope(|scope| {
        let first = scope.spawn(move || census(&first));
        let _still_open = stranger(&hosts);
        assert_eq!(census(&member(&hosts, 1)).unwrap(), LAYERS);
        assert_eq!(first.join().unwrap().unwrap(), LAYERS);
    });
    notes.try_iter().collect::<Vec<_>>().join("\n")
}

/// Sends `bytes` to rank 0, and waits until it hangs up.
fn send(hosts: &Hosts, bytes: &[u8]) {
    let mut socket = call(&hosts.addresses()[0]);
    let _ = socket.write_all(bytes);
    let _ = socket.read_to_end(&mut Vec::new());
}

/// Runs two ranks through a relay of one connection, which flips a bit of byte number `changed`.
fn relayed(changed: usize) -> ([Result<Vec<u64>, Error>; 2], Vec<u8>) {
    let (direct, relay) = (hosts(2), TcpListener::bind("127.0.0.1:0").unwrap());
    let detour = format!("{}\n{}", relay.local_addr().unwrap(), direct.addresses()[1]);
    let ranks = [member(&direct, 0), member(&detour.parse().unwrap(), 1)];
    thread::scope(|scope| {
        let ranks = ranks.map(|rank| {
            scope.spawn(|| census(&rank.with_name(NAME).with_patience(Duration::from_secs(4))))
        });
        let (mut caller, mut listener) = (relay.accept().unwrap().0, call(&direct.addresses()[0]));
        let (mut back, mut answers) = (caller.try_clone().unwrap(), listener.try_clone().unwrap());
        back.set_nodelay(true).and(listener.set_nodelay(true)).unwrap();
        scope.spawn(move || {
            let _ = io::copy(&mut answers, &mut back);
            let _ = back.shutdown(Shutdown::Write);
        });
        let (mut record, mut buffer) = (Vec::new(), [0; 4096]);
        while let Ok(len @ 1..) = caller.read(&mut buffer) {
            let start = record.len();
            record.extend(&buffer[..len]);
            if (start..record.len()).contains(&changed) {
                record[changed] ^= 1;
            }
            let _ = listener.write_all(&record[start..]);
        }
        let _ = listener.shutdown(Shutdown::Write);
        (ranks.map(|rank| rank.join().unwrap()), record)
    })
}

#[test]
fn a_caller_with_another_key_is_dropped_and_told_why() {
    let notes = notes_on(|hosts| {
        let stranger = member(hosts, 1).with_key(Key::from_bytes([8; 32]));
        let error = census(&stranger.with_patience(Duration::from_secs(2))).unwrap_err();
        assert!(matches!(error, Error::Absent { rank: 0, .. }));
        assert!(error.to_string().contains("another key"), "{error}");
    });
    assert_eq!(notes.matches("from 127.0.0.1: it has another key").count(), 1, "{notes}");
}

#[test]
fn a_rank_of_another_run_is_dropped() {
    let notes = notes_on(|hosts| {
        for stray in [member(hosts, 1).with_name("stray"), member(hosts, 1).with_threads(2)] {
            assert!(matches!(census(&stray), Err(Error::Mismatch { rank: 0, .. })));
        }
    });
    assert!(notes.contains("\"stray\" there") && notes.contains("number of threads"), "{notes}");
}

#[test]
fn callers_with_no_handshake_are_dropped() {
    assert!(notes_on(|hosts| call(&hosts.addresses()[0])).contains("no whole handshake"));
    assert!(notes_on(|hosts| send(hosts, b"GET / HTTP/1.0\r\n\r\n")).contains("missing"));
}

#[test]
fn a_recorded_run_shows_nothing_and_cannot_be_replayed() {
    let (results, record) = relayed(usize::MAX);
    assert_eq!(results, [Ok(LAYERS.to_vec()), Ok(LAYERS.to_vec())]);
    // In the clear, the name is sent, and each small number has seven zero bytes.
    for plain in [NAME.as_bytes(), &[0; 7]] {
        assert!(!record.windows(plain.len()).any(|bytes| bytes == plain));
    }
    assert!(notes_on(|hosts| send(hosts, &record)).contains("replayed"));
}

#[test]
fn a_changed_byte_ends_the_run_without_an_answer() {
    let change = |at| {
        let ([first, second], record) = relayed(at);
        assert!(record.len() > at && second.is_err(), "byte {at}: {second:?}");
        match first {
            Err(Error::Absent { rank: 1, .. }) if at < 200 => {}
            // A changed length leaves it waiting for the rest of the record.
            Err(Error::Lost { rank: 1, .. } | Error::Silent { rank: 1, .. }) if at >= 200 => {}
            _ => panic!("byte {at}: {first:?}"),
        }
    };
    thread::scope(|scope| _ = [10, 100, 700, 1501, 3002].map(|at| scope.spawn(move || change(at))));
}
