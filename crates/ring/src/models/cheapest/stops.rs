//! Where the cheapest plans stop at each stage, found by going back from the end of the key.

use search::{Budget, Halt, StopReason, Usage};

use super::frontier::{Frontier, Label};
use crate::models::Nearest;
use crate::{Dial, Puzzle};

/// A position at which a cheapest plan has just pressed or is about to, and how plans go on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub(super) position: u32,
    pub(super) presses: bool,
    /// Whether a plan turns to the next stop anticlockwise, and clockwise.
    pub(super) turns: [bool; 2],
}

/// The stops of every stage, the last stage first, each by rising position.
#[derive(Clone, Debug)]
pub(super) struct Stops {
    pub(super) all: Vec<Stop>,
    /// Where each stage begins in `all`, and where the last one ends.
    pub(super) bounds: Vec<usize>,
}

impl Stops {
    /// Only one frontier in each √(key length) is kept on the way forward. The others are made
    /// again on the way back, since together they can outweigh the answer by far.
    pub(super) fn find<'a>(
        puzzle: &'a Puzzle,
        budget: &mut Budget<'_, crate::SingleSteps<'a>>,
    ) -> Result<Self, Halt> {
        let (model, dial, length) = (Nearest::new(puzzle), puzzle.dial(), puzzle.key_len());
        let stride = length.isqrt() + 1;
        let mut stops = Self { all: Vec::new(), bounds: vec![0] };
        let mut saved = Saved::default();
        let mut frontier = Frontier::start();
        for stage in 0..length {
            if stage % stride == 0 {
                saved.push(stage, frontier.clone());
            }
            budget.check(stops.usage(&saved))?;
            frontier = frontier.next(&model, dial, stage as u32);
        }

        let least = frontier.labels().iter().map(|label| label.turned).min();
        let ends = frontier.labels().iter().filter(|label| Some(label.turned) == least);
        let mut presses: Vec<u32> = ends.map(|label| label.position).collect();
        let end = |&position| Stop { position, presses: false, turns: [false; 2] };
        stops.push_stage(presses.iter().map(end))?;
        for stage in (0..length).rev() {
            while let Some((at, frontier)) = saved.frontiers.last().filter(|(at, _)| *at < stage) {
                saved.push(at + 1, frontier.next(&model, dial, *at as u32));
                budget.check(stops.usage(&saved))?;
            }
            let frontier = saved.pop();
            let pressed_before = match stage {
                0 => &[0],
                _ => puzzle.occurrences(puzzle.key()[stage - 1]),
            };
            let turns = Turns::toward(&presses, &frontier, dial);
            let origins = turns.passing(pressed_before);
            let positions = distinct([&origins[..], &presses].concat());
            stops.push_stage(positions.into_iter().map(|position| Stop {
                position,
                presses: presses.binary_search(&position).is_ok(),
                turns: turns.leaving(position),
            }))?;
            budget.check(stops.usage(&saved))?;
            presses = origins;
        }
        Ok(stops)
    }

    fn push_stage(&mut self, stops: impl ExactSizeIterator<Item = Stop>) -> Result<(), Halt> {
        self.all.try_reserve(stops.len()).map_err(|_| StopReason::Allocation)?;
        self.all.extend(stops);
        self.bounds.push(self.all.len());
        Ok(())
    }

    fn usage(&self, saved: &Saved) -> Usage {
        let own = size_of_val(&self.all[..]) + size_of_val(&self.bounds[..]);
        Usage::new(self.all.len(), own + saved.labels * size_of::<Label>())
    }
}

/// A stack of frontiers, each with its stage.
#[derive(Default)]
struct Saved {
    frontiers: Vec<(usize, Frontier)>,
    labels: usize,
}

impl Saved {
    fn push(&mut self, stage: usize, frontier: Frontier) {
        self.labels += frontier.labels().len();
        self.frontiers.push((stage, frontier));
    }

    fn pop(&mut self) -> Frontier {
        let (_, frontier) = self.frontiers.pop().expect("each stage is pushed before it is popped");
        self.labels -= frontier.labels().len();
        frontier
    }
}

/// The arcs of the dial along which cheapest plans turn in one stage.
struct Turns<'a> {
    frontier: &'a Frontier,
    dial: &'a Dial,
    /// For each minimum that plans use, how far they go from it anticlockwise and clockwise.
    reach: Vec<Option<[u32; 2]>>,
}

impl<'a> Turns<'a> {
    /// The cheapest ways to each of `targets`.
    fn toward(targets: &[u32], frontier: &'a Frontier, dial: &'a Dial) -> Self {
        let mut turns = Self { frontier, dial, reach: vec![None; frontier.labels().len()] };
        for &target in targets {
            let ways = turns.ways(target);
            let costs =
                ways.map(|(from, places)| frontier.labels()[from].turned + u64::from(places));
            // On a dial of two letters, both directions are the same turn.
            for way in 0..if dial.size() == 2 { 1 } else { 2 } {
                if costs[way] <= costs[1 - way] {
                    let (from, places) = ways[way];
                    let reach = &mut turns.reach[from].get_or_insert([0; 2])[way];
                    *reach = places.max(*reach);
                }
            }
        }
        turns
    }

    /// The minimum and the places from it that lead to `position` anticlockwise, and clockwise.
    fn ways(&self, position: u32) -> [(usize, u32); 2] {
        let [low, high] = self.frontier.around(position);
        let at = |minimum: usize| self.frontier.labels()[minimum].position;
        [(low, self.dial.places(at(low), position)), (high, self.dial.places(position, at(high)))]
    }

    /// Whether an arc goes on from `position` anticlockwise, and clockwise.
    fn leaving(&self, position: u32) -> [bool; 2] {
        let ways = self.ways(position);
        [0, 1].map(|way| self.reach[ways[way].0].is_some_and(|reach| ways[way].1 < reach[way]))
    }

    /// Those of `positions` that lie on an arc. If they hold the letter before, a plan may as well
    /// have pressed it there: turning and then pressing costs what pressing and then turning does.
    fn passing(&self, positions: &[u32]) -> Vec<u32> {
        let mut passed = Vec::new();
        for (minimum, reach) in self.frontier.labels().iter().zip(&self.reach) {
            let Some([anticlockwise, clockwise]) = *reach else { continue };
            let from = minimum.position;
            let (before, after) = positions.split_at(positions.partition_point(|&at| at < from));
            let round = after.iter().chain(before).copied();
            let back = round.clone().rev();
            passed.extend(round.take_while(|&at| self.dial.places(from, at) <= anticlockwise));
            passed.extend(back.take_while(|&at| self.dial.places(at, from) <= clockwise));
        }
        distinct(passed)
    }
}

fn distinct(mut positions: Vec<u32>) -> Vec<u32> {
    positions.sort_unstable();
    positions.dedup();
    positions
}
