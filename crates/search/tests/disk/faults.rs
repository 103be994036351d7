//! Models that break their word, and settings that cannot be worked with.

use std::panic::{AssertUnwindSafe, catch_unwind};

use search::{Engine, Error, Limits, Packed, Status, StopReason, space};
use tempfile::tempdir;

use crate::common::{binomials, census, cube, disk};

#[test]
fn a_broken_rule_is_an_error_however_far_from_the_start() {
    // Past the states that are probed before the search.
    const FAR: u32 = 0xff0;
    let folder = tempdir().unwrap();
    let flips = |&on: &u32| (0..12).map(move |bit| on ^ 1 << bit).chain((on == FAR).then_some(0));
    let one_way = space(0, |on| flips(on).map(|to| ((), to, 1)), |_| false).undirected();
    let error = disk(folder.path().join("undirected")).undirected().count(&one_way).unwrap_err();
    assert!(matches!(error, Error::OneWay { state, .. } if state == "0"));

    let rises = |&on: &u32| {
        flips(&on).filter(move |&to| to > on || to == 0 && on == FAR).map(|to| ((), to, 1))
    };
    let skipping = space(0, rises, |_| false).staged(|on| on.count_ones() as usize);
    let error = disk(folder.path().join("staged")).staged().count(&skipping).unwrap_err();
    assert!(matches!(error, Error::StageSkipped { from: 8, to: 0, .. }));
}

#[test]
fn the_unchecked_search_asks_for_fewer_moves() {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    let (calls, folder) = (AtomicU32::new(0), tempdir().unwrap());
    let cube = cube(6, |_| _ = calls.fetch_add(1, Relaxed));
    assert_eq!(disk(&folder).undirected_unchecked().count(&cube).unwrap().counts(), binomials(6));
    // Once to tell the model from others, and once to search.
    assert_eq!(calls.load(Relaxed), 2 * 64);
}

#[test]
fn bytes_that_disagree_with_equality_are_an_error() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct Lossy(u16);
    impl Packed for Lossy {
        const BYTES: usize = 1;
        fn pack(&self, bytes: &mut [u8]) {
            bytes[0] = self.0 as u8
        }
        fn unpack(bytes: &[u8]) -> Self {
            Self(bytes[0].into())
        }
    }
    let folder = tempdir().unwrap();
    let line = space(Lossy(0), |at| [((), Lossy(at.0 + 1), 1)], |_| false);
    let error = disk(&folder).count(&line).unwrap_err().to_string();
    assert!(error.contains("Lossy(256) does not come back"), "{error}");

    /// A place, and the steps that led there, which equality ignores.
    #[derive(Clone, Copy, Debug, Eq, bytemuck::NoUninit, bytemuck::CheckedBitPattern)]
    #[repr(C)]
    struct Noted(u8, u8);
    impl PartialEq for Noted {
        fn eq(&self, other: &Self) -> bool {
            self.0 == other.0
        }
    }
    impl std::hash::Hash for Noted {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            self.0.hash(hasher)
        }
    }
    let dial = space(Noted(0, 0), |at| [((), Noted((at.0 + 1) % 5, at.1 + 1), 1)], |_| false);
    assert!(disk(&folder).count(&dial).unwrap_err().to_string().contains("other bytes"));
}

#[test]
fn a_nan_cost_is_an_error_and_a_panic_reaches_the_caller() {
    let folder = tempdir().unwrap();
    let line = space(0, |&n: &u8| [((), n + 1, if n == 5 { f64::NAN } else { 1.0 })], |&n| n == 9);
    assert!(matches!(disk(&folder).solve(&line), Err(Error::NanCost { .. })));

    let faulty = cube(12, |corner| assert!(corner != 0xff0, "a faulty model"));
    let panic = catch_unwind(AssertUnwindSafe(|| disk(&folder).count(&faulty))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"a faulty model"));
    assert_eq!(disk(&folder).count(&cube(12, |_| {})).unwrap().counts(), binomials(12));
}

#[test]
fn no_thread_is_an_error_and_too_little_memory_a_stop() {
    let (square, folder) = (cube(2, |_| {}), tempdir().unwrap());
    assert!(matches!(disk(&folder).with_threads(0).count(&square), Err(Error::Setting(_))));
    let ending = census(&disk(&folder), &square, &Limits::none().with_memory(1000));
    assert_eq!(ending.0, Status::Stopped(StopReason::Memory));
}
