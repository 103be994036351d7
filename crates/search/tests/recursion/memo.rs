//! `Memo`, against published values.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use search::{Error, Halt, Limits, Memo, MemoLayout, Recurse, StopReason};

type Pair = (usize, usize);

/// The partitions of `n` into parts of at most `most`.
fn partitions<L: MemoLayout<Pair, u64>>(
    recurse: &mut Recurse<'_, Pair, u64, L>,
    &(n, most): &Pair,
) -> Result<u64, Halt> {
    Ok(match (n, most) {
        (0, _) => 1,
        (_, 0) => 0,
        _ if most > n => recurse.get((n, n))?,
        _ => recurse.get((n - most, most))? + recurse.get((n, most - 1))?,
    })
}

#[test]
fn both_layouts_count_the_partitions_of_200_and_read_back_alike() {
    let mut hashed = Memo::new(partitions);
    let mut dense = Memo::dense(201 * 201, |&(n, most): &Pair| n * 201 + most, partitions);
    assert_eq!(
        [hashed.get((200, 200)), dense.get((200, 200))],
        [Ok(3_972_999_029_388), Ok(3_972_999_029_388)]
    );
    assert!(hashed.iter().eq(dense.iter()));
    assert_eq!(hashed.iter().next(), Some((&(200, 200), &3_972_999_029_388)));
    let (stats, len) = (*hashed.stats(), hashed.len() as u64);
    assert_eq!([stats.expanded(), stats.stored(), hashed.iter().count() as u64], [len; 3]);
    assert_eq!((dense.known(&(100, 100)), dense.known(&(900, 0))), (Some(&190_569_292), None));
    assert_eq!(hashed.get((100, 100)), Ok(190_569_292));
    assert_eq!((hashed.stats().expanded(), hashed.stats().generated()), (0, 1));
}

#[test]
fn a_stopped_memo_goes_on_from_what_it_had_finished() {
    let (mut memo, slice) = (Memo::new(partitions), Limits::none().with_expansions(500));
    let mut stops = 0;
    while let Err(error) = memo.get_with((100, 100), &slice) {
        assert_eq!((error, memo.stats().expanded()), (Error::Stopped(StopReason::Expansions), 500));
        assert_eq!(memo.iter().count(), memo.len());
        stops += 1;
    }
    assert!((5..30).contains(&stops), "{stops}");
    assert_eq!(memo.known(&(100, 100)), Some(&190_569_292));
}

#[test]
fn it_goes_to_any_depth_on_a_small_stack() {
    let deep = || {
        Memo::new(|recurse, &n: &u64| Ok(if n == 0 { 0 } else { recurse.get(n - 1)? + n }))
            .get(300_000)
    };
    let thread = std::thread::Builder::new().stack_size(64 << 10).spawn(deep).unwrap();
    assert_eq!(thread.join().unwrap(), Ok(150_000 * 300_001));
}

#[test]
fn an_endless_recursion_stops_at_each_limit() {
    let mut endless = Memo::<u64, u64, _>::new(|recurse, &n| recurse.get(n + 1));
    for (limits, reason) in [
        (Limits::none().with_time(Duration::ZERO), StopReason::Time),
        (Limits::none().with_cancel(Arc::new(true.into())), StopReason::Cancelled),
        (Limits::none().with_memory(16 << 20), StopReason::Memory),
    ] {
        assert_eq!(endless.get_with(0, &limits), Err(Error::Stopped(reason)));
    }
    // The stack counts, at no less than a return address and a key for each of two calls.
    assert!(endless.stats().expanded() < (16 << 20) / 72 && endless.is_empty());

    let limits = Limits::none().with_memory(1 << 20);
    let mut vast = Memo::dense(1 << 30, |&n: &usize| n, |_, _| Ok(0_u64));
    assert_eq!(vast.get_with(0, &limits), Err(Error::Stopped(StopReason::Memory)));
    let texts = Memo::new(|recurse, &n: &usize| {
        (0..n).try_for_each(|less| recurse.get(less % 2000).map(drop))?;
        Ok("x".repeat(1000))
    });
    let mut texts = texts.with_heap_bytes(|_, text| text.len());
    assert_eq!(texts.get_with(2000, &limits), Err(Error::Stopped(StopReason::Memory)));
    assert!((800..1100).contains(&texts.len()), "{}", texts.len());
}

#[test]
fn a_cycle_shows_its_keys_even_if_the_recurrence_drops_the_error() {
    let mut memo = Memo::new(|recurse, &n: &u8| match n {
        9 => Ok(9),
        5 => Ok(recurse.get(9)? + recurse.get(3).unwrap_or(0)),
        _ => Ok(recurse.get(n + 1).unwrap_or(0)),
    });
    for (key, cycle) in [(0, ["3", "4", "5", "3"]), (4, ["4", "5", "3", "4"])] {
        assert!(matches!(memo.get(key), Err(Error::Cycle { states, .. }) if states == cycle));
        assert!(memo.iter().eq([(&9, &9)]));
    }
    assert_eq!(memo.get(7), Ok(9));
}

#[test]
fn it_can_be_asked_again_after_an_error_or_a_panic_of_the_recurrence() {
    let tries = Cell::new(0);
    let mut memo = Memo::new(|recurse, &n: &u8| match n {
        0 => match tries.replace(tries.get() + 1) {
            0 => Err(Error::Other("not yet".into()).into()),
            1 => panic!("not yet"),
            _ => Ok(0),
        },
        _ => Ok(recurse.get(n - 1)? + 1),
    });
    assert_eq!(memo.get(5), Err(Error::Other("not yet".into())));
    assert!(catch_unwind(AssertUnwindSafe(|| memo.get(5))).is_err());
    assert_eq!(memo.get(5), Ok(5));
}

#[test]
fn a_faulty_index_is_an_error() {
    let mut short = Memo::dense(10, |&(n, most): &Pair| n + most, partitions);
    assert!(matches!(short.get((5, 5)), Err(Error::IndexOutOfRange { index: 10, .. })));
    let error = short.get((3, 3)).unwrap_err();
    assert!(matches!(error, Error::IndexCollision { .. }), "{error}");
    let mut none = Memo::dense(0, |_: &u8| 0, |_, _| Ok(0));
    assert!(matches!(none.get(0), Err(Error::IndexOutOfRange { .. })));
}

#[test]
fn two_keys_with_one_index_are_caught_early_and_late() {
    for side in [10, 300] {
        // The last cell of a row has the index of the first of the next.
        let index = |&(x, y): &Pair| x * (side - 1) + y;
        let mut steps = Memo::dense(side * side, index, |recurse, &(x, y)| match x.min(y) {
            0 => Ok(0),
            _ => Ok(1 + recurse.get((x - 1, y))?.max(recurse.get((x, y - 1))?)),
        });
        assert!(matches!(steps.get((side - 1, side - 1)), Err(Error::IndexCollision { .. })));
    }
    let mut squares = Memo::dense(40_000, |&n: &usize| n % 40_000, |_, &n| Ok(n * n));
    (0..60_000).for_each(|n| assert_eq!(squares.get(n / 3), Ok((n / 3).pow(2))));
    assert_eq!((squares.get(30_001), squares.known(&70_001)), (Ok(900_060_001), None));
    assert!(matches!(squares.get(70_001), Err(Error::IndexCollision { index: 30_001, .. })));
}

#[test]
fn a_call_may_have_large_locals() {
    #[inline(never)]
    fn with_locals<const BYTES: usize, R>(work: impl FnOnce() -> R) -> R {
        let mut locals = [0_u8; BYTES];
        std::hint::black_box(&mut locals);
        let result = work();
        std::hint::black_box(&mut locals);
        result
    }
    let mut nested = Memo::new(|recurse, &n: &u32| {
        with_locals::<{ 1 << 19 }, _>(|| Ok(if n == 0 { 0 } else { recurse.get(n - 1)? + 1 }))
    });
    let limits = Limits::none().with_memory(8 << 20);
    assert_eq!(nested.get_with(100, &limits), Err(Error::Stopped(StopReason::Memory)));
    assert!(nested.stats().expanded() <= 18, "{:?}", nested.stats());
    assert_eq!(nested.get(100), Ok(100));

    // These are seen by no later call.
    let mut leaves = Memo::new(|recurse, &n: &u32| {
        if n % 64 == 0 {
            with_locals::<{ 1 << 19 }, _>(|| ());
        }
        Ok(if n == 0 { 0 } else { recurse.get(n - 1)? + 1 })
    });
    assert_eq!(leaves.get(50_000), Ok(50_000));

    // These outgrow the half of a stack that any call may use.
    let growing = || {
        let mut memo = Memo::new(|recurse, &n: &u32| match n {
            0 => Ok(0),
            _ => with_locals::<{ 9 << 20 }, _>(|| Ok(recurse.get(n - 1)? + 1)),
        });
        memo.get(4)
    };
    let thread = std::thread::Builder::new().stack_size(24 << 20).spawn(growing).unwrap();
    assert_eq!(thread.join().unwrap(), Ok(4));
}

#[test]
fn the_memory_limit_sees_what_keys_own() {
    let (limits, key) = (Limits::none().with_memory(4 << 20), |n: usize| (n, "x".repeat(2000)));
    let stop = Err(Error::Stopped(StopReason::Memory));
    let mut wide = Memo::new(|recurse, &(n, _): &(usize, String)| {
        (n + 1..if n == 0 { 9000 } else { 0 }).try_for_each(|n| recurse.get(key(n)))
    });
    let mut dense = Memo::dense(
        9000,
        |key: &(usize, String)| key.0,
        |recurse, &(n, _)| {
            (n + 1..if n == 0 { 9000 } else { 0 }).try_for_each(|n| recurse.get(key(n)))
        },
    );
    let mut deep = Memo::new(|recurse, &(n, _): &(usize, String)| recurse.get(key(n + 1)));
    assert_eq!(wide.get_with(key(0), &limits), stop);
    assert_eq!(dense.get_with(key(0), &limits), stop);
    assert_eq!(deep.get_with(key(0), &limits), stop);
    assert!([wide.len(), dense.len()].iter().all(|len| (1800..2400).contains(len)));
    // A pending key is both in the table and on the stack.
    assert!((500..1350).contains(&deep.stats().expanded()), "{:?}", deep.stats());
}

#[test]
fn a_cleared_memo_computes_afresh() {
    let step = Cell::new(1);
    let mut hashed = Memo::new(|recurse, &n: &usize| {
        Ok(if n == 0 { 0 } else { recurse.get(n - 1)? + step.get() })
    });
    let mut dense = Memo::dense(
        100,
        |&n: &usize| n,
        |recurse, &n| Ok(if n == 0 { 0 } else { recurse.get(n - 1)? + step.get() }),
    );
    for (n, by) in [(99, 1), (40, 2), (70, 3)] {
        step.set(by);
        assert_eq!([hashed.get(n), dense.get(n)], [Ok(n * by), Ok(n * by)]);
        assert_eq!([hashed.len(), dense.len(), dense.iter().count()], [n + 1; 3]);
        hashed.clear();
        dense.clear();
        assert!(hashed.is_empty() && hashed.known(&0).or(dense.known(&0)).is_none());
    }
}
