//! One call on an ordinary puzzle. Both sides get the same closures.
//!
//! A row solves as many maps as make a million states. Each search has a map of its own, so that the
//! branch predictor cannot learn one.

use anyhow::Result;
use fastrand::Rng;
use pathfinding::prelude as peer;

use crate::contest::{Data, Role, Run, time};

type Cell = (i32, i32);

struct Square<T> {
    side: i32,
    cells: Vec<T>,
}

impl<T: Copy> Square<T> {
    #[inline]
    fn get(&self, (x, y): Cell) -> Option<T> {
        let inside = (0..self.side).contains(&x) && (0..self.side).contains(&y);
        inside.then(|| self.cells[(y * self.side + x) as usize])
    }

    #[inline]
    fn beside(&self, (x, y): Cell) -> impl Iterator<Item = (Cell, T)> {
        let around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)];
        around.into_iter().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    #[inline]
    fn corner(&self) -> Cell {
        (self.side - 1, self.side - 1)
    }
}

fn squares<T>(count: usize, side: usize, draw: impl Fn(&mut Rng, usize) -> T) -> Vec<Square<T>> {
    let mut rng = Rng::with_seed(1);
    let square = |_| Square {
        side: side as i32,
        cells: (0..side * side).map(|at| draw(&mut rng, at)).collect(),
    };
    (0..count).map(square).collect()
}

fn sum<T>(maps: &[Square<T>], solve: impl Fn(&Square<T>) -> Result<Option<u32>>) -> Result<Run> {
    time(|| maps.iter().map(solve).sum::<Result<Option<u32>>>())
}

/// A fifth of the cells are walls, but the top and the right edge are free.
pub fn mazes<const STATES: usize>(role: Role, _: &Data) -> Result<Run> {
    let side = (STATES * 5 / 4).isqrt();
    let is_free = |rng: &mut Rng, at| at < 4 * side || at % side > side - 4 || rng.u8(..5) > 0;
    sum(&squares(1_000_000 / STATES, side, is_free), |maze| {
        let steps = |&at: &Cell| maze.beside(at).filter(|step| step.1).map(|step| step.0);
        let is_goal = |&at: &Cell| at == maze.corner();
        Ok(match role {
            Role::Ours => search::bfs(&(0, 0), steps, is_goal)?.map(|path| path.cost()),
            _ => peer::bfs(&(0, 0), steps, is_goal).map(|path| path.len() as u32 - 1),
        })
    })
}

/// The size of the region around the middle of each of many maps, of which half is land.
pub fn flood_fills(role: Role, _: &Data) -> Result<Run> {
    sum(&squares(30_000, 20, |rng, _| rng.bool()), |map| {
        let steps = |&at: &Cell| map.beside(at).filter(|step| step.1).map(|step| step.0);
        Ok(Some(match role {
            Role::Ours => {
                search::reach([(10, 10)], steps).try_fold(0, |n, at| at.map(|_| n + 1))?
            }
            _ => peer::bfs_reach((10, 10), steps).count() as u32,
        }))
    })
}

/// From corner to corner, where entering a cell costs from 1 to 9.
pub fn cells(role: Role, _: &Data) -> Result<Run> {
    sum(&squares(10, 316, |rng, _| rng.u32(1..=9)), |field| {
        let (steps, is_goal) = (|&at: &Cell| field.beside(at), |&at: &Cell| at == field.corner());
        Ok(match role {
            Role::Ours => search::dijkstra(&(0, 0), steps, is_goal)?.map(|path| path.cost()),
            _ => peer::dijkstra(&(0, 0), steps, is_goal).map(|found| found.1),
        })
    })
}

/// As [`cells`], for a cart that cannot reverse and must turn after three steps.
pub fn carts<const STATES: usize>(role: Role, _: &Data) -> Result<Run> {
    /// A place, a heading, and the steps made since the first in that heading.
    type Cart = (i32, i32, u8, u8);
    let yards = squares(1_000_000 / STATES, (STATES / 12).isqrt() + 1, |rng, _| rng.u8(1..=9));
    sum(&yards, |yard| {
        let steps = |&(x, y, heading, run): &Cart| {
            [(1, 0), (3, 0), (0, run + 1)].into_iter().filter_map(move |(turn, run)| {
                let heading = (heading + turn) % 4;
                let (dx, dy) = [(1, 0), (0, 1), (-1, 0), (0, -1)][usize::from(heading)];
                let weight = yard.get((x + dx, y + dy)).filter(|_| run < 3)?;
                Some(((x + dx, y + dy, heading, run), u32::from(weight)))
            })
        };
        let left = |cart: &Cart| (2 * yard.side - 2 - cart.0 - cart.1) as u32;
        let (start, is_goal) = ((0, 0, 0, 0), |cart: &Cart| left(cart) == 0);
        Ok(match role {
            Role::Ours => search::astar(&start, steps, left, is_goal)?.map(|path| path.cost()),
            _ => peer::astar(&start, steps, left, is_goal).map(|found| found.1),
        })
    })
}
