//! A cart on a weighted grid, which cannot reverse and must turn after three steps.

use anyhow::Result;
use fastrand::Rng;
use search::{Dijkstra, Engine, Indexed, StateSpace};

use crate::contest::{Data, Role, Run, time};
use crate::peers::{dijkstra, solved};

const LONGEST_RUN: u8 = 3;
const STEPS: [(i16, i16); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub struct Yard {
    side: u16,
    weights: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cart {
    x: u16,
    y: u16,
    heading: u8,
    /// The steps made since the first in this heading.
    run: u8,
}

impl Yard {
    pub fn new(side: u16) -> Self {
        let mut rng = Rng::with_seed(1);
        Self { side, weights: (0..usize::from(side).pow(2)).map(|_| rng.u8(1..=9)).collect() }
    }

    #[inline]
    fn cell(&self, x: u16, y: u16) -> usize {
        usize::from(y) * usize::from(self.side) + usize::from(x)
    }
}

impl StateSpace for Yard {
    type State = Cart;
    type Action = u8;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Cart> {
        [Cart { x: 0, y: 0, heading: 0, run: 0 }]
    }

    #[inline]
    fn is_goal(&self, cart: &Cart) -> bool {
        cart.x == self.side - 1 && cart.y == self.side - 1
    }

    #[inline]
    fn successors(&self, cart: &Cart, mut emit: impl FnMut(u8, Cart, u32)) {
        for (turn, run) in [(1, 0), (3, 0), (0, cart.run + 1)] {
            let heading = (cart.heading + turn) % 4;
            let (dx, dy) = STEPS[usize::from(heading)];
            let (x, y) = (cart.x.wrapping_add_signed(dx), cart.y.wrapping_add_signed(dy));
            if x < self.side && y < self.side && run < LONGEST_RUN {
                emit(heading, Cart { x, y, heading, run }, self.weights[self.cell(x, y)].into());
            }
        }
    }
}

impl Indexed for Yard {
    fn index_count(&self) -> usize {
        self.weights.len() * 4 * usize::from(LONGEST_RUN)
    }

    #[inline]
    fn index(&self, cart: &Cart) -> usize {
        (self.cell(cart.x, cart.y) * 4 + usize::from(cart.heading)) * usize::from(LONGEST_RUN)
            + usize::from(cart.run)
    }
}

fn contest(role: Role, mut engine: impl Engine<Yard>) -> Result<Run> {
    let yard = Yard::new(300);
    match role {
        Role::Ours => time(move || Ok(Some(solved(engine.solve(&yard)?)?.cost()))),
        Role::Baseline => time(|| dijkstra::<3, _, _>(&yard, |cost| cost)),
        Role::Hand => time(|| Ok(by_hand(&yard))),
    }
}

pub fn hashed(role: Role, _: &Data) -> Result<Run> {
    contest(role, Dijkstra::new())
}

pub fn dense(role: Role, _: &Data) -> Result<Run> {
    contest(role, Dijkstra::new().dense())
}

/// Dial's algorithm: an array of costs and parents, and a ring of buckets wider than any weight.
fn by_hand(yard: &Yard) -> Option<u32> {
    let mut nodes = vec![(u32::MAX, u32::MAX); yard.index_count()];
    let mut buckets: [Vec<Cart>; 16] = Default::default();
    buckets[0].extend(yard.starts());
    nodes[0].0 = 0;
    for cost in 0.. {
        while let Some(cart) = buckets[cost as usize % 16].pop() {
            let index = yard.index(&cart);
            if nodes[index].0 != cost {
                continue;
            }
            if yard.is_goal(&cart) {
                let path = std::iter::successors(Some(index), |&at| {
                    (at != 0).then(|| nodes[at].1 as usize)
                });
                std::hint::black_box(path.collect::<Vec<_>>());
                return Some(cost);
            }
            yard.successors(&cart, |_, next, step| {
                let node = &mut nodes[yard.index(&next)];
                if cost + step < node.0 {
                    *node = (cost + step, index as u32);
                    buckets[(cost + step) as usize % 16].push(next);
                }
            });
        }
        if buckets.iter().all(Vec::is_empty) {
            break;
        }
    }
    None
}
