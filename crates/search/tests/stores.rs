//! The store as the writer of an engine uses it, and states whose hashes all collide.

use std::hash::{Hash, Hasher};

use search::stores::{Dense, Hashed, Storage, Store};
use search::*;

/// Finds the states one move from the start, and ends.
struct LookAround<K: stores::Layout>(Store<u8, u32, K>, Vec<(u8, u32, Option<u32>)>);

impl<S: StateSpace<State = u8, Cost = u32>, K: Storage<S>> Engine<S> for LookAround<K> {
    fn search(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<SolutionOf<S>>, Halt> {
        let Self(store, seen) = self;
        store.reset(space)?;
        assert!(store.is_empty());
        for start in space.starts() {
            let start = store.insert(space, start, 0)?.unwrap();
            budget.expand(1, || store.usage())?;
            store.expand(space, &start, budget, |step, known| {
                seen.push((*step.state(), step.cost(), known));
                Ok(known.is_none().then(|| step.cost()))
            })?;
        }
        assert!(!store.is_empty());
        Ok(None)
    }
}

#[test]
fn an_expansion_shows_each_successor_with_what_is_known_of_it() {
    let fork = space(0, |_: &u8| [((), 4, 40_u32), ((), 5, 50), ((), 4, 41)], |&n| n == 9)
        .indexed(10, |&n| n.into());
    let mut hashed = LookAround::<Hashed>(Store::new(), Vec::new());
    let mut dense = LookAround::<Dense>(Store::new(), Vec::new());
    assert_eq!(hashed.solve(&fork).unwrap().stats().generated(), 3);
    assert_eq!(dense.solve(&fork).unwrap().stats().generated(), 3);
    for (len, seen) in [(hashed.0.len(), hashed.1), (dense.0.len(), dense.1)] {
        assert_eq!((len, seen), (3, vec![(4, 40, None), (5, 50, None), (4, 41, Some(40))]));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Colliding(u32);

impl Hash for Colliding {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[test]
fn equal_hashes_are_not_taken_for_equal_states() {
    // Every earlier state is one move away, so a missed repeat adds expansions.
    let moves = |&Colliding(n): &Colliding| (0..=n + 1).map(|next| ((), Colliding(next), 1_u32));
    let stairs = space(Colliding(0), moves, |&Colliding(n)| n == 40);
    let exact = estimate(&stairs, |&Colliding(n)| 40 - n);
    let engines: [(&mut dyn Engine<_>, u64); 5] = [
        (&mut Bfs::new(), 40),
        (&mut Dijkstra::new(), 40),
        (&mut AStar::new(exact), 40),
        (&mut Beam::new(Zero, 1), 40),
        (&mut IdaStar::new(Zero), (1..=40).sum::<u64>() + 40),
    ];
    for (engine, expanded) in engines {
        let outcome = engine.solve_with(&stairs, &Limits::none().with_expansions(2000), None);
        let outcome = outcome.unwrap();
        assert_eq!((outcome.cost(), outcome.stats().expanded()), (Some(40), expanded));
    }
}
