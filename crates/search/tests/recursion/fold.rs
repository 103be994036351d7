//! `Fold`, against plain recursion.

use fastrand::Rng;
use search::{
    BigUint, Error, Fold, Limits, Status, StopReason, count_paths, fold, space, try_fold, try_space,
};

/// Whether the player to move wins from `at`, noting each position that had to be looked at.
fn wins(moves: &[Vec<usize>], at: usize, seen: &mut Vec<(usize, bool)>) -> bool {
    if let Some(known) = seen.iter().find(|known| known.0 == at) {
        return known.1;
    }
    let value = moves[at].iter().any(|&next| !wins(moves, next, seen));
    seen.push((at, value));
    value
}

#[test]
fn a_fold_that_stops_at_a_win_visits_what_a_recursion_does() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let row = |at: usize| (0..rng.usize(..=at.min(4))).map(|_| rng.usize(..at)).collect();
        let moves: Vec<Vec<usize>> = (0..40).map(row).collect();
        let mut seen = Vec::new();
        let starts = [39, 7].map(|start| wins(&moves, start, &mut seen));

        let game =
            space(39, |&at: &usize| moves[at].iter().map(|&next| (next, next, 0)), |_| false);
        let game = game.and_starts([7, 39]).indexed(40, |&at| at);
        let stopping = || {
            let is_won = |_: &usize, mut moves: search::Moves<'_, _, _, bool, usize>| {
                let has_win = moves.any(|step| !step.value);
                assert_eq!(moves.len(), 0);
                has_win
            };
            Fold::new(&game, |_| false, is_won).until(|_, step| {
                assert_eq!(step.state, step.action);
                !step.value
            })
        };
        let (hashed, dense) = (stopping().run().unwrap(), stopping().dense().run().unwrap());
        assert!(hashed.starts().eq(&starts) && dense.starts().eq(&starts));
        assert_eq!([hashed.len(), hashed.iter().count(), dense.len()], [seen.len(); 3]);
        for at in 0..40 {
            let expected = seen.iter().find(|known| known.0 == at).map(|known| &known.1);
            assert_eq!([hashed.get(&game, &at), dense.get(&game, &at)], [expected; 2]);
        }
        let whole = fold(&game, |_| false, |_, mut moves| moves.any(|step| !step.value));
        assert_eq!(whole.unwrap(), starts);
    }
}

#[test]
fn a_fold_meets_only_the_cycles_before_a_deciding_move_and_keeps_to_limits() {
    let game = space(1, |&n: &u64| [((), 0, 0), ((), n, 0)], |&n| n == 0);
    let count = || Fold::new(&game, |_| 0, |_, moves| moves.len());
    assert!(count().until(|_, _| true).run().unwrap().starts().eq(&[1]));
    assert!(matches!(count().run(), Err(Error::Cycle { states, .. }) if states == ["1", "1"]));

    let endless = space(0, |&n: &u64| [((), n + 1, 0)], |_| false);
    let outcome =
        Fold::new(&endless, |_| (), |_, _| ()).run_with(&Limits::none().with_memory(1 << 20), None);
    assert_eq!(outcome.unwrap().status(), Status::Stopped(StopReason::Memory));
}

#[test]
fn the_error_of_a_function_or_of_the_model_ends_a_fold() {
    let line = space(0, |&n: &u32| [((), n + 1, 0)], |&n| n == 9);
    let doubled = |leaf: &str| {
        let leaf = |_: &u32| leaf.parse::<u16>().map_err(Error::model);
        let double = |value: &u16| value.checked_mul(2).ok_or(Error::Overflow);
        let whole = Fold::try_new(&line, leaf, |_, mut moves| double(moves.next().unwrap().value));
        let whole = whole.until(|_, _| true).run().map(|all| all.starts().copied().collect());
        [try_fold(&line, leaf, |_, mut moves| double(moves.next().unwrap().value)), whole]
    };
    assert_eq!(doubled("3"), [Ok(vec![1536]), Ok(vec![1536])]);
    assert_eq!(doubled("300"), [Err(Error::Overflow), Err(Error::Overflow)]);
    assert!(matches!(doubled("three"), [Err(Error::Model(_)), Err(Error::Model(_))]));

    // A state whose moves have failed is not shown as one that has none.
    let tolls = |&n: &usize| ["4", "five"][n].parse::<u32>().map(|toll| [((), n + 1, toll)]);
    let road = try_space(0, tolls, |&n| n == 2);
    let sum = fold(&road, |_| 0, |_, moves| moves.map(|m| m.cost + m.value).min().unwrap());
    assert!(matches!(sum, Err(Error::Model(_))));
}

#[test]
fn states_that_own_memory_are_folded_in_the_same_order() {
    let moves = |n: usize| (0..n).rev().step_by(2).take(3);
    let plain = space(20, |&n: &usize| moves(n).map(|n| (n, n, 0)), |_| false);
    let boxed = space(vec![20], |n: &Vec<usize>| moves(n[0]).map(|n| (n, vec![n], 0)), |_| false);
    let plain = Fold::new(&plain, |_| 0, |_, moves| moves.len()).until(|_, m| m.action % 5 == 0);
    let boxed = Fold::new(&boxed, |_| 0, |_, moves| moves.len()).until(|_, m| m.action % 5 == 0);
    let (plain, boxed) = (plain.run().unwrap(), boxed.run().unwrap());
    assert!(plain.len() > 10 && plain.iter().eq(boxed.iter().map(|(n, value)| (&n[0], value))));
}

#[test]
fn paths_are_counted_exactly_on_both_sides_of_a_machine_word() {
    let mut rng = Rng::with_seed(8);
    for size in (0..200).step_by(3) {
        let row =
            |at: usize| (0..rng.usize(1..6)).map(|_| at.saturating_sub(rng.usize(1..4))).collect();
        let moves: Vec<Vec<usize>> = (0..=size).map(row).collect();
        let mut counts = vec![BigUint::from(1_u8)];
        for row in &moves[1..] {
            counts.push(row.iter().map(|&next| &counts[next]).sum());
        }
        assert_eq!(count_paths(&size, |&at| moves[at].clone(), |&at| at == 0).ok(), counts.pop());
    }
    for doublings in 61..67 {
        let count = count_paths(&0, |&n| [n + 1; 2], |&n| n == doublings);
        assert_eq!(count, Ok(BigUint::from(1_u128 << doublings)));
    }
}
