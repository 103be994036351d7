//! Additive pattern databases.

mod group;
mod layouts;
mod lookup;
mod mirror;
mod partition;

use std::fmt;
use std::sync::Arc;

use search::{PatternDatabase, TableBuilder};

use self::group::{Distance, Group};
use self::layouts::Layouts;
use self::mirror::Mirror;
use self::partition::MAX_GROUP;
pub use self::partition::Partition;
use super::space::Key;
use super::{Board, Goal, Size};
use crate::word::TABLE;

/// Additive pattern databases: the tiles are split into groups, a table holds the least cost of each
/// group's own slides that bring it home, and the estimate is the sum. If a reflection of the board
/// keeps the blank's home, it is the larger of that and the same sum for the reflected board. Heavy
/// tiles have no such symmetry.
///
/// The tables keep track of where the blank can go, which makes the heuristic consistent as well
/// as stronger.
///
/// Build it once for a goal, and lend it to the search of each board. For a space with another goal
/// or other costs, it gives the [`Manhattan`](super::Manhattan) distance.
///
/// ```
/// use domains::tiles::{Board, Goal, Patterns, Tiles};
/// use search::IdaStar;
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
    goal: Board,
    key: Key,
    tables: Tables,
    /// By tile.
    members: [Member; TABLE],
    mirror: Option<Mirror>,
}

/// Where a tile belongs when the tiles of all groups stand in a row.
#[derive(Clone, Copy, Default)]
struct Member {
    group: u8,
    slot: u8,
    /// The slot of the group's first tile.
    first: u8,
}

enum Tables {
    Unit(Vec<PatternDatabase<Group<u8>>>),
    Heavy(Vec<PatternDatabase<Group<u16>>>),
}

impl Patterns {
    /// Builds the tables of the [standard partition](Partition::standard) for this size and goal.
    ///
    /// # Errors
    ///
    /// [`search::Error::Stopped`] if the system refuses the memory.
    pub fn build(size: Size, goal: Goal) -> Result<Self, search::Error> {
        let partition = Partition::standard_for(Board::solved(size, goal), false);
        Self::build_for(&partition, &mut TableBuilder::new().with_threads(1))
    }

    /// Has `builder` build or load a table for each group of `partition`.
    ///
    /// ```
    /// use domains::tiles::{Partition, Patterns, Tiles};
    /// use search::{IdaStar, TableBuilder};
    ///
    /// let tiles = Tiles::<u64>::between(&"2 8 3 1 6 4 7 _ 5".parse()?, &"1 2 3 8 _ 4 7 6 5".parse()?)?;
    /// let patterns = Patterns::build_for(&Partition::parse(&tiles, "4-4")?, &mut TableBuilder::new())?;
    /// assert_eq!(IdaStar::new(&patterns).solve(&tiles)?.cost(), Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`TableBuilder::build_trusting`].
    pub fn build_for(
        partition: &Partition,
        builder: &mut TableBuilder<'_>,
    ) -> Result<Self, search::Error> {
        let Partition { goal, is_heavy, groups } = partition;
        let (tables, mirror) = match is_heavy {
            false => {
                (Tables::Unit(builder.build_trusting(named_groups(partition))?), Mirror::new(goal))
            }
            true => (Tables::Heavy(builder.build_trusting(named_groups(partition))?), None),
        };
        let (mut members, mut first) = ([Member::default(); TABLE], 0);
        for (group, tiles) in (0..).zip(groups) {
            for (slot, &tile) in (first..).zip(tiles) {
                members[usize::from(tile)] = Member { group, slot, first };
            }
            first += tiles.len() as u8;
        }
        Ok(Self { goal: goal.clone(), key: Key::new(goal, *is_heavy), tables, members, mirror })
    }

    /// The size of board that it was built for.
    #[inline]
    pub fn size(&self) -> Size {
        self.goal.size()
    }

    /// The goal that it was built for. A board that is neither convention counts as the default.
    pub fn goal(&self) -> Goal {
        self.goal.convention().unwrap_or_default()
    }

    /// The size of the tables in bytes.
    pub fn bytes(&self) -> usize {
        match &self.tables {
            Tables::Unit(tables) => tables.iter().map(PatternDatabase::bytes).sum(),
            Tables::Heavy(tables) => tables.iter().map(PatternDatabase::bytes).sum(),
        }
    }
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patterns")
            .field("goal", &self.goal)
            .field("bytes", &self.bytes())
            .finish_non_exhaustive()
    }
}

/// Each group's abstraction, with the name of its file. The fingerprint adds the tiles' homes.
fn named_groups<C: Distance>(partition: &Partition) -> Vec<(String, Group<C>)> {
    let size = partition.goal.size();
    // Groups of as many tiles have the same layouts.
    let mut shared = [const { None }; MAX_GROUP + 1];
    let named = |tiles: &[u8]| {
        let new = || Arc::new(Layouts::new(size, tiles.len()));
        let layouts = Arc::clone(shared[tiles.len()].get_or_insert_with(new));
        let numbers: Vec<String> = tiles.iter().map(u8::to_string).collect();
        let kind = if C::IS_HEAVY { "heavy-tiles" } else { "tiles" };
        (
            format!("{kind}-{size}-{}", numbers.join("-")),
            Group::new(tiles, layouts, &partition.goal),
        )
    };
    partition.groups().map(named).collect()
}
