//! Going on from a folder, and refusing one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};
use std::{fs, path::Path};

use search::{Disk, Engine, Error, Limits, Status, StopReason, space};
use tempfile::tempdir;

use crate::common::{binomials, census, cube, disk, files_of_states};

fn names(error: Error, file: &Path) -> String {
    assert!(matches!(&error, Error::File { path, .. } if path == file), "{error}");
    error.to_string()
}

#[test]
fn each_stop_keeps_whole_layers_and_none_is_searched_again() {
    let (flag, folder) = (Arc::new(AtomicBool::new(false)), tempdir().unwrap());
    let is_armed = AtomicBool::new(true);
    let cube = cube(14, |corner| {
        _ = flag.fetch_or(corner == 0x1fc0 && is_armed.swap(false, Relaxed), Relaxed)
    });
    let (all, none) = (binomials(14), Limits::none);
    let stopped = |reason, layers: usize| (Status::Stopped(reason), all[..layers].to_vec());
    let go_on = |disk: Disk<_>, limits| {
        let (status, layers, expanded) = census(&disk.undirected_unchecked(), &cube, &limits);
        ((status, layers), expanded)
    };
    assert_eq!(
        go_on(disk(&folder), none().with_expansions(100)),
        (stopped(StopReason::Expansions, 3), 15)
    );
    assert_eq!(
        go_on(disk(&folder), none().with_census_depth(3)),
        (stopped(StopReason::Depth, 4), 91)
    );
    assert_eq!(
        go_on(disk(&folder), none().with_census_depth(1)),
        (stopped(StopReason::Depth, 2), 0)
    );
    assert_eq!(
        go_on(disk(&folder).with_max_bytes(6000), none()).0,
        stopped(StopReason::DiskFull, 6)
    );
    assert_eq!(files_of_states(folder.path()).len(), 2);
    assert_eq!(
        go_on(disk(&folder), none().with_cancel(flag.clone())).0,
        stopped(StopReason::Cancelled, 8)
    );
    assert_eq!(
        go_on(disk(&folder), none()),
        ((Status::Solved, all.clone()), all[7..].iter().sum())
    );
    assert_eq!(go_on(disk(&folder), none()), ((Status::Solved, all.clone()), 0));
    assert_eq!(files_of_states(folder.path()).len(), 1);
}

#[test]
fn a_search_for_a_path_goes_on_and_may_change_its_goal() {
    let dial = |goal| space(0, |&n: &u8| [((), (n + 1) % 20, 1)], move |&n| n == goal);
    let folder = tempdir().unwrap();
    let solve = |goal, limits| {
        let outcome = disk(&folder).solve_with(&dial(goal), &limits, None).unwrap();
        (outcome.cost(), outcome.stats().expanded())
    };
    assert_eq!(solve(15, Limits::none().with_expansions(10)), (None, 10));
    assert_eq!(
        [15, 4, 99, 19].map(|goal| solve(goal, Limits::none())),
        [(Some(15), 5), (Some(4), 0), (None, 5), (Some(19), 0)]
    );
}

#[test]
fn the_folder_of_another_search_is_refused_and_left_whole() {
    let (cube, folder) = (|dimensions| cube(dimensions, |_| {}), tempdir().unwrap());
    let (path, named) =
        (folder.path(), |name, data| Disk::new(folder.path(), name, data).trust_rebuilt_program());
    let ours = || named("cube\n", 1);
    ours().count(&cube(4)).unwrap();
    let refusals = [
        ("its name", named("another", 1).count(&cube(4)).err()),
        ("its data", named("cube\n", 2).count(&cube(4)).err()),
        ("its moves", ours().count(&cube(5)).err()),
        ("its rules", ours().undirected().count(&cube(4)).err()),
        ("its question", ours().solve(&cube(4)).err()),
        (
            "its starts",
            Disk::new(path, "cube\n", 1)
                .trust_rebuilt_program()
                .count(&space(1_u32, |_| [((), 1, 1)], |_| false))
                .err(),
        ),
    ];
    for (difference, error) in refusals {
        assert!(names(error.unwrap(), path).contains(difference), "{difference}");
    }
    assert_eq!(census(&ours(), &cube(4), &Limits::none()), (Status::Solved, binomials(4), 0));
}

/// `saved` is a folder of version 1, which another program wrote up to the layer at distance 5.
#[test]
fn a_saved_folder_opens_once_the_program_is_vouched_for() {
    let (cube, folder) = (cube(10, |_| {}), tempdir().unwrap());
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/disk/saved")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let strict = || Disk::new(folder.path(), "cube", 10_u8);
    assert!(names(strict().count(&cube).unwrap_err(), folder.path()).contains("another program"));
    let ending = census(&strict().trust_rebuilt_program(), &cube, &Limits::none());
    assert_eq!(ending, (Status::Solved, binomials(10), binomials(10)[5..].iter().sum()));

    let own = Disk::new(folder.path().join("own"), "cube", 10_u8);
    assert_eq!([(); 2].map(|()| census(&own, &cube, &Limits::none()).2), [1024, 0]);
}

#[test]
fn any_damage_is_an_error_that_names_the_file() {
    let (cube, folder) = (cube(5, |_| {}), tempdir().unwrap());
    census(&disk(&folder), &cube, &Limits::none().with_census_depth(2));
    let files = files_of_states(folder.path());
    for file in files.iter().chain([&folder.path().join("statewalk.manifest")]) {
        let whole = fs::read(file).unwrap();
        let flipped = (0..whole.len()).step_by(3).map(|at| {
            let mut bytes = whole.clone();
            bytes[at] ^= 4;
            bytes
        });
        let another = fs::read(files.iter().find(|&other| other != file).unwrap()).unwrap();
        for bytes in flipped.chain([Vec::new(), whole[..whole.len() - 2].into(), another]) {
            fs::write(file, bytes).unwrap();
            names(disk(&folder).count(&cube).unwrap_err(), file);
        }
        fs::write(file, whole).unwrap();
    }
    fs::rename(&files[0], folder.path().join("moved.away")).unwrap();
    names(disk(&folder).count(&cube).unwrap_err(), &files[0]);
    fs::rename(folder.path().join("moved.away"), &files[0]).unwrap();
    assert_eq!(disk(&folder).count(&cube).unwrap().counts(), binomials(5));
}

#[test]
fn leftovers_go_and_the_files_of_others_stay() {
    let (cube, folder) = (cube(5, |_| {}), tempdir().unwrap());
    let manifest = folder.path().join("statewalk.manifest");
    fs::write(&manifest, "mine").unwrap();
    names(disk(&folder).count(&cube).unwrap_err(), &manifest);
    fs::rename(&manifest, folder.path().join("notes.txt")).unwrap();

    census(&disk(&folder), &cube, &Limits::none().with_census_depth(0));
    let ours = files_of_states(folder.path())[0].to_str().unwrap().to_owned();
    let (leftover, copy) =
        (format!("{}{:016x}", &ours[..ours.len() - 16], 7), format!("{ours}.bak"));
    let foreign = folder.path().join(format!("statewalk-{0:016x}-{0:016x}", 7));
    for file in [leftover.as_ref(), copy.as_ref(), foreign.as_path()] {
        fs::write(file, "mine").unwrap();
    }
    assert_eq!(disk(&folder).count(&cube).unwrap().counts(), binomials(5));
    assert!(!Path::new(&leftover).exists());
    for file in [copy.into(), foreign, folder.path().join("notes.txt")] {
        assert_eq!(fs::read_to_string(file).unwrap(), "mine");
    }
}

#[test]
fn a_second_search_in_the_folder_is_refused() {
    let (cube, folder, mut refusals) = (cube(2, |_| {}), tempdir().unwrap(), Vec::new());
    let intrude =
        |_, _| refusals.push(names(disk(&folder).count(&cube).unwrap_err(), folder.path()));
    let outcome = disk(&folder).count_with(&cube, &Limits::none(), None, intrude).unwrap();
    assert_eq!(outcome.solution().unwrap().counts(), [1, 2, 1]);
    assert_eq!(refusals.iter().filter(|refusal| refusal.contains("is running")).count(), 3);
}

#[test]
fn progress_has_the_layer_and_the_bytes_of_the_files() {
    let (folder, last) = (tempdir().unwrap(), Arc::new(Mutex::new(None)));
    let (shown, calls) = (last.clone(), AtomicU64::new(0));
    let disk = disk(&folder).with_progress(move |progress| {
        *shown.lock().unwrap() = Some((calls.fetch_add(1, Relaxed), progress));
    });
    assert_eq!({ disk }.solve(&cube(5, |_| {})).unwrap().cost(), Some(5));
    let (calls, progress) = last.lock().unwrap().unwrap();
    let bytes =
        files_of_states(folder.path()).into_iter().map(|file| file.metadata().unwrap().len());
    assert_eq!((progress.layer, progress.bytes), (0, bytes.sum()));
    assert!(calls > 5 && progress.rate > 0.0 && progress.to_string().ends_with("1 MiB on disk"));
}
