//! Additive pattern databases.

mod group;
mod layouts;
mod partition;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use search::{
    Budget, Heuristic, Indexed, Limits, Outcome, PatternDatabase, Progress, Stats, Usage,
};

use self::group::{Cells, Group, locate};
use self::layouts::Layouts;
use self::partition::partition;
use super::{Board, Goal, Manhattan, Size, State, Tiles};
use crate::Word;
use crate::word::TABLE;

/// Additive pattern databases: the tiles are split into groups, a table holds the fewest moves of
/// each group's own tiles that bring it home, and the estimate is the sum. On a square board it is
/// the larger of that and the same sum for the board reflected in its diagonal.
///
/// The tables keep track of where the blank can go, which makes the heuristic consistent as well
/// as stronger. The 15-puzzle is split 6-6-3 and the 24-puzzle 5-5-5-5-4; no size takes more than
/// 40 MB.
///
/// Build it once for a size and a goal, and lend it to the search of each board. For a space of
/// another size or goal, it gives the [`Manhattan`] distance.
///
/// ```
/// use domains::tiles::{Board, Goal, Patterns, Tiles};
/// use search::{Engine, IdaStar};
///
/// let patterns = Patterns::build("3x3".parse()?, Goal::BlankLast)?;
/// let mut engine = IdaStar::new(&patterns);
/// for board in ["8 6 7 2 5 4 3 0 1", "6 4 7 8 5 0 3 2 1"] {
///     let tiles = Tiles::<u64>::new(&board.parse::<Board>()?, Goal::BlankLast)?;
///     assert_eq!(engine.solve(&tiles)?.cost(), Some(31));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Patterns {
    size: Size,
    goal: Goal,
    tables: Vec<PatternDatabase<Group>>,
    mirror: Option<Mirror>,
}

impl Patterns {
    /// Builds the tables for boards of this size and goal.
    ///
    /// # Errors
    ///
    /// [`search::Error::Stopped`] if the system refuses the memory.
    pub fn build(size: Size, goal: Goal) -> Result<Self, search::Error> {
        let outcome = Self::build_with(size, goal, 1, &Limits::none(), |_, _| {})?;
        Ok(outcome.finished()?.expect("building ends with the tables or with a stop"))
    }

    /// As [`build`](Self::build), on `threads` threads and under `limits`, which hold for all the
    /// tables together. Now and then it calls `progress(entries_filled, entries_in_all)`.
    ///
    /// # Errors
    ///
    /// [`search::Error::Setting`] if the threads cannot be had.
    pub fn build_with(
        size: Size,
        goal: Goal,
        threads: usize,
        limits: &Limits,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<Outcome<Self, u16>, search::Error> {
        Budget::<Tiles>::run(limits, None, |budget| {
            let groups = groups(size, goal);
            let total = groups.iter().map(|group| group.index_count() as u64).sum();
            let mirror = Mirror::new(&Board::solved(size, goal));
            let mut patterns = Self { size, goal, tables: Vec::new(), mirror };
            for group in groups {
                let (spent, held) = (budget.stats(), patterns.bytes());
                let mut observer = Progress::new(|stats: &Stats| {
                    progress(spent.expanded() + stats.expanded(), total)
                });
                let left = remaining(limits, &spent, held);
                let outcome =
                    PatternDatabase::build_with(group, threads, &left, Some(&mut observer))?;
                let work = *outcome.stats();
                let entries = (spent.stored() + work.stored()) as usize;
                let usage = Usage::new(entries, held + work.peak_bytes());
                budget.record(usage);
                budget.generate(work.generated() as usize);
                budget.expand(work.expanded() as usize, || usage)?;
                patterns.tables.extend(outcome.finished()?);
            }
            progress(total, total);
            Ok(Some(patterns))
        })
    }

    /// The size of board that it was built for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The goal that it was built for.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The size of the tables in bytes.
    pub fn bytes(&self) -> usize {
        self.tables.iter().map(PatternDatabase::bytes).sum()
    }

    #[inline]
    fn sum<W: Word>(&self, cells: &Cells) -> Option<u16> {
        self.tables.iter().try_fold(0, |sum, table| {
            Some(sum + u16::from(table.distance(&table.abstraction().place::<W>(cells))?))
        })
    }
}

impl<W: Word> Heuristic<Tiles<W>> for Patterns {
    #[inline]
    fn estimate(&self, space: &Tiles<W>, state: &State<W>) -> Option<u16> {
        if (space.size(), space.convention) != (self.size, Some(self.goal)) {
            return Manhattan::to_goal().estimate(space, state);
        }
        let tiles = || state.0.slots(self.size.cells());
        let direct = self.sum::<W>(&locate(tiles().zip(0..)))?;
        let Some(mirror) = &self.mirror else { return Some(direct) };
        let reflected = tiles().map(|tile| mirror.twins[usize::from(tile) % TABLE]);
        Some(direct.max(self.sum::<W>(&locate(reflected.zip(mirror.cells)))?))
    }
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patterns")
            .field("size", &self.size)
            .field("goal", &self.goal)
            .field("bytes", &self.bytes())
            .finish_non_exhaustive()
    }
}

fn groups(size: Size, goal: Goal) -> Vec<Group> {
    let solved = Board::solved(size, goal);
    // Groups of as many tiles have the same layouts.
    let mut shared = HashMap::new();
    let group = |tiles: Vec<u8>| {
        let layouts =
            shared.entry(tiles.len()).or_insert_with(|| Arc::new(Layouts::new(size, tiles.len())));
        Group::new(tiles, Arc::clone(layouts), &solved)
    };
    partition(size, goal).into_iter().map(group).collect()
}

/// What is left of `limits` after this work, with this many bytes still held.
fn remaining(limits: &Limits, spent: &Stats, held: usize) -> Limits {
    let mut left = limits.clone();
    if let Some(expansions) = limits.expansions() {
        left = left.with_expansions(expansions.saturating_sub(spent.expanded()));
    }
    if let Some(time) = limits.time() {
        left = left.with_time(time.saturating_sub(spent.elapsed()));
    }
    if let Some(bytes) = limits.memory() {
        left = left.with_memory(bytes.saturating_sub(held));
    }
    left
}

/// The reflection of a square board in the diagonal that the blank's home lies on. With the tiles
/// renamed it leaves the goal as it is, and so every distance too.
struct Mirror {
    /// The reflection of each cell.
    cells: [u8; TABLE],
    /// For each tile, the tile whose home is the reflection of its own.
    twins: [u8; TABLE],
}

impl Mirror {
    fn new(goal: &Board) -> Option<Self> {
        let size = goal.size();
        if size.rows() != size.columns() {
            return None;
        }
        let mut mirror = Self { cells: [0; TABLE], twins: [0; TABLE] };
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            let [row, column] = size.locate(cell);
            let reflected = column * size.columns() + row;
            mirror.cells[cell] = reflected as u8;
            mirror.twins[usize::from(tile)] = goal.tiles()[reflected];
        }
        Some(mirror)
    }
}
