//! Korf's boards of the 15-puzzle, with the Manhattan distance.

use std::hash::{Hash, Hasher};

use anyhow::{Context, Result};
use arrayvec::ArrayVec;
use domains::tiles::{Goal, Manhattan, State, Tiles, parse_boards};
use search::{AStar, Engine, Heuristic, IdaStar, ParallelIdaStar, StateSpace};

use super::own_engine::OwnAStar;
use crate::contest::{Data, Role, Run, time};

/// The sum of the boards' costs.
fn contest(
    data: &Data,
    numbers: &[usize],
    solve: impl Fn(&Tiles) -> Result<Option<u16>>,
) -> Result<Run> {
    let boards = parse_boards(&data.read("tiles/korf100.txt")?, None)?;
    let puzzle = |number: &usize| {
        Ok(Tiles::new(boards.get(number - 1).context("too few boards")?.board(), Goal::BlankFirst)?)
    };
    let puzzles = numbers.iter().map(puzzle).collect::<Result<Vec<_>>>()?;
    time(|| puzzles.iter().map(solve).sum::<Result<Option<u16>>>())
}

/// A board with its estimate. pathfinding gives a heuristic no parent, so this is how one of its
/// users gets the estimate from the last move, as our engines do.
#[derive(Clone, Copy, Eq)]
struct Estimated(State, u16);

impl PartialEq for Estimated {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Hash for Estimated {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

/// Calls one of pathfinding's informed searches, which all take the same arguments.
macro_rules! informed {
    ($search:ident, $tiles:ident) => {{
        let (start, manhattan) = ($tiles.start(), Manhattan::to_goal());
        let successors = |&Estimated(state, estimate): &Estimated| {
            let mut moves = ArrayVec::<_, 4>::new();
            $tiles.successors(&state, |slide, next, cost| {
                let estimate = manhattan.estimate_after($tiles, &state, estimate, &slide, &next);
                moves.push((Estimated(next, estimate.unwrap_or(0)), cost));
            });
            moves
        };
        let start = Estimated(start, manhattan.estimate($tiles, &start).unwrap_or(0));
        let found = pathfinding::prelude::$search(&start, successors, |at| at.1, |at| at.1 == 0);
        Ok(found.map(|(_, cost)| cost))
    }};
}

pub fn astar(role: Role, data: &Data) -> Result<Run> {
    contest(data, &[2], |tiles| match role {
        Role::Ours => Ok(AStar::new(Manhattan::to_goal()).solve(tiles)?.cost()),
        _ => informed!(astar, tiles),
    })
}

pub fn own_engine(role: Role, data: &Data) -> Result<Run> {
    contest(data, &[2], |tiles| match role {
        Role::Ours => Ok(OwnAStar(Manhattan::to_goal()).solve(tiles)?.cost()),
        _ => Ok(AStar::new(Manhattan::to_goal()).solve(tiles)?.cost()),
    })
}

pub fn idastar(role: Role, data: &Data) -> Result<Run> {
    contest(data, &[12, 19, 42, 47, 55, 79, 94, 97], |tiles| match role {
        Role::Ours => Ok(IdaStar::new(Manhattan::to_goal()).in_place().solve(tiles)?.cost()),
        Role::Baseline => informed!(idastar, tiles),
        Role::Hand => Ok(Some(ByHand::new(tiles).solve())),
    })
}

pub fn parallel_idastar(role: Role, data: &Data) -> Result<Run> {
    // Those on which IDA* with the Manhattan distance generates the fewest states.
    let easiest = [9, 12, 13, 19, 30, 31, 42, 47, 48, 55, 57, 71, 73, 74, 79, 85, 86, 93, 94, 97];
    contest(data, &easiest, |tiles| {
        let outcome = match role {
            Role::Ours => ParallelIdaStar::new(Manhattan::to_goal(), 2).in_place().solve(tiles),
            _ => IdaStar::new(Manhattan::to_goal()).in_place().solve(tiles),
        };
        Ok(outcome?.cost())
    })
}

/// The classic recursion: one board changed in place, and no move straight back.
struct ByHand {
    board: [u8; 16],
    distances: [[i8; 16]; 16],
    neighbours: [Vec<u8>; 16],
    path: Vec<usize>,
}

impl ByHand {
    fn new(tiles: &Tiles) -> Self {
        let apart = |a: usize, b: usize| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as i8;
        let mut start = tiles.start().tiles();
        Self {
            board: std::array::from_fn(|_| start.next().unwrap_or(0)),
            distances: std::array::from_fn(|tile| {
                std::array::from_fn(|cell| if tile == 0 { 0 } else { apart(tile, cell) })
            }),
            neighbours: std::array::from_fn(|cell| {
                (0..16).filter(|&to| apart(cell, to.into()) == 1).collect()
            }),
            path: Vec::new(),
        }
    }

    fn solve(mut self) -> u16 {
        let blank = self.board.iter().position(|&tile| tile == 0).unwrap_or(0);
        let estimate =
            (0..16).map(|cell| self.distances[usize::from(self.board[cell])][cell]).sum();
        let mut limit = estimate;
        while !self.descend(blank, blank, estimate, limit) {
            limit += 2;
        }
        self.path.len() as u16
    }

    fn descend(&mut self, blank: usize, before: usize, estimate: i8, moves_left: i8) -> bool {
        if estimate == 0 {
            return true;
        }
        for at in 0..self.neighbours[blank].len() {
            let from = usize::from(self.neighbours[blank][at]) % 16;
            let tile = self.board[from];
            let distances = &self.distances[usize::from(tile) % 16];
            let estimate = estimate + distances[blank] - distances[from];
            if from != before && estimate < moves_left {
                self.board[blank] = tile;
                if self.descend(from, blank, estimate, moves_left - 1) {
                    self.path.push(from);
                    return true;
                }
                self.board[from] = tile;
            }
        }
        false
    }
}
