//! A census or a pattern database of a model that fails, or gives two states one index.

use search::*;

use crate::net::THREADS;

type Cell = (usize, usize);

/// A square whose rows from `shifted` on all have the same indexes.
struct Square {
    side: usize,
    shifted: usize,
    unreadable: Option<Cell>,
    failure: Failure,
}

fn square(side: usize) -> Square {
    Square { side, shifted: side, unreadable: None, failure: Failure::default() }
}

impl StateSpace for Square {
    type State = Cell;
    type Action = ();
    type Cost = u8;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        [(0, 0)]
    }

    fn is_goal(&self, &cell: &Cell) -> bool {
        cell == (0, 0)
    }

    fn successors(&self, &(x, y): &Cell, mut emit: impl FnMut((), Cell, u8)) {
        self.failure.attempt(|| {
            if self.unreadable == Some((x, y)) {
                return Err("unreadable");
            }
            let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
            around
                .into_iter()
                .filter(|&(x, y)| x.max(y) < self.side)
                .for_each(|to| emit((), to, 1));
            Ok(())
        });
    }

    fn failure(&self) -> Option<&Failure> {
        Some(&self.failure)
    }
}

impl Undirected for Square {}

impl Reversible for Square {
    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        [(0, 0)]
    }

    fn predecessors(&self, cell: &Cell, mut emit: impl FnMut(Cell, u8)) {
        self.successors(cell, |(), from, cost| emit(from, cost));
    }
}

impl Indexed for Square {
    fn index_count(&self) -> usize {
        self.side * self.side
    }

    fn index(&self, &(x, y): &Cell) -> usize {
        x + self.side * y.min(self.shifted)
    }
}

impl Enumerable for Square {
    fn state_at(&self, index: usize) -> Cell {
        (index % self.side, index / self.side)
    }
}

#[test]
fn a_dense_census_catches_two_states_with_one_index() {
    for &threads in THREADS {
        let census = Census::new(threads).dense();
        assert_eq!(census.count(&square(30)).unwrap().total(), 900);
        for (side, shifted) in [(5, 3), (500, 150)] {
            let error = census.count(&Square { shifted, ..square(side) }).unwrap_err();
            assert!(matches!(error, Error::IndexCollision { .. }), "{error}");
        }
    }
}

#[test]
fn a_failure_ends_the_work_and_no_layer_is_reported_short() {
    let broken = || Square { unreadable: Some((2, 2)), ..square(9) };
    let (limits, mut hashed, mut dense) = (Limits::none(), Vec::new(), Vec::new());
    let errors = [
        Census::new(1).count_with(&broken(), &limits, None, |_, count| hashed.push(count)).err(),
        Census::new(1).dense().count_with(&broken(), &limits, None, |_, n| dense.push(n)).err(),
        PatternDatabase::build(broken()).err(),
    ];
    assert!(errors.iter().all(|error| matches!(error, Some(Error::Model(_)))), "{errors:?}");
    assert_eq!([hashed, dense], [[1, 2, 3, 4, 5]; 2]);
}
