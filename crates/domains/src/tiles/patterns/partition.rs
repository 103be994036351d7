//! Which tiles share a database.

use crate::text::check_count;
use crate::tiles::{Board, Size, Tiles};
use crate::{Error, Word, permutation, text};

/// The most tiles in a group, whose orders must fit in 16 bits.
pub(super) const MAX_GROUP: usize = 8;
pub(super) const MAX_GROUPS: usize = 8;

const TILES: &str = "the number of tiles in a group";

/// Groups for square boards, with the blank's home at the top left. The first for each size is the
/// standard one: a group walls that home in, which lets its database see the last moves. 7-8 and
/// 6-6-6-6 are those of Korf and Felner, "Disjoint pattern database heuristics", 2002.
const DRAWN: [&[&str]; 5] = [
    &["_abb", "aabb", "aabb", "accc"],
    &["_aaa", "aaaa", "bbbb", "bbbb"],
    &["_aab", "aabb", "cabb", "cccc"],
    &["_aabb", "aaabb", "ccddb", "ccdde", "ceeee"],
    &["_aabb", "aaabb", "ccabb", "ccddd", "ccddd"],
];

/// The tiles of one goal, split into up to 8 groups of up to 8, each of which gets a table in
/// [`Patterns`](crate::tiles::Patterns).
///
/// It is made from any space that has the goal, and is for heavy tiles if that space is.
///
/// ```
/// use domains::tiles::{Goal, Partition, Tiles};
///
/// let tiles = Tiles::<u64>::solved("4x4".parse()?, Goal::BlankFirst)?;
/// let halves = Partition::new(&tiles, [vec![1, 2, 3, 4, 5, 6, 7], (8..16).collect()])?;
/// assert_eq!(Partition::parse(&tiles, "7-8")?, halves);
/// # Ok::<(), domains::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition {
    pub(super) goal: Board,
    pub(super) is_heavy: bool,
    pub(super) groups: Vec<Vec<u8>>,
}

impl Partition {
    /// These groups of tiles.
    ///
    /// # Errors
    ///
    /// Unless each tile is in one group, or if there are too many groups or tiles in one.
    pub fn new<W: Word>(
        space: &Tiles<W>,
        groups: impl IntoIterator<Item = Vec<u8>>,
    ) -> Result<Self, Error> {
        Self::standard(space).regrouped(groups.into_iter().collect())
    }

    /// Groups whose tables take a second or so to build and no more than 40 MB, or twice that for
    /// heavy tiles: 6-6-3 for the 15-puzzle, and 5-5-5-5-4 for the 24-puzzle.
    pub fn standard<W: Word>(space: &Tiles<W>) -> Self {
        Self::standard_for(space.board(space.goal()), space.is_heavy())
    }

    pub(super) fn standard_for(goal: Board, is_heavy: bool) -> Self {
        // These keep each table under ten million entries.
        let most = if goal.size().cells() <= 16 { 6 } else { 5 };
        let groups = drawn(&goal).next();
        let groups = groups.unwrap_or_else(|| sweep(&goal).chunks(most).map(rising).collect());
        Self { goal, is_heavy, groups }
    }

    /// Reads the sizes of the groups, such as `7-8`, and picks tiles whose homes lie close together.
    /// Or reads the groups themselves, such as `1+2+3+4/5+6+7+8`.
    ///
    /// # Errors
    ///
    /// If the text has neither form, or as [`new`](Self::new).
    pub fn parse<W: Word>(space: &Tiles<W>, text: &str) -> Result<Self, Error> {
        Self::standard(space).read(text)
    }

    /// The tiles of each group, in rising order.
    pub fn groups(&self) -> impl Iterator<Item = &[u8]> {
        self.groups.iter().map(Vec::as_slice)
    }

    fn read(self, text: &str) -> Result<Self, Error> {
        let tiles = self.goal.size().cells() - 1;
        if text.contains(['+', '/']) {
            let tile = |item: &str| Ok(text::count(Some(item.trim()), "a tile", tiles)? as u8);
            let groups = text.split('/').map(|group| group.split('+').map(tile).collect());
            return self.regrouped(groups.collect::<Result<_, Error>>()?);
        }
        let sizes = text.split('-').map(|size| text::count(Some(size.trim()), TILES, MAX_GROUP));
        let sizes = sizes.collect::<Result<Vec<usize>, Error>>()?;
        check_total(self.goal.size(), sizes.iter().sum())?;
        let has_sizes = |groups: &Vec<Vec<u8>>| {
            (1..=MAX_GROUP).all(|size| {
                let wanted = sizes.iter().filter(|&&wanted| wanted == size).count();
                groups.iter().filter(|group| group.len() == size).count() == wanted
            })
        };
        let groups = drawn(&self.goal).find(has_sizes).unwrap_or_else(|| {
            let mut rest = sweep(&self.goal).into_iter();
            sizes.iter().map(|&size| rest.by_ref().take(size).collect()).collect()
        });
        self.regrouped(groups)
    }

    fn regrouped(self, groups: Vec<Vec<u8>>) -> Result<Self, Error> {
        let cells = self.goal.size().cells();
        if groups.len() > MAX_GROUPS {
            return Err(Error::limit("the number of groups", groups.len(), MAX_GROUPS));
        }
        // A table has at least an entry for each way to place its tiles, and at most 2^32.
        let placements =
            |tiles| (0..tiles).map(|at| cells.saturating_sub(at) as u64).product::<u64>();
        let fits = |&tiles: &usize| u32::try_from(placements(tiles)).is_ok();
        let most = (1..=MAX_GROUP).take_while(fits).count();
        groups.iter().try_for_each(|group| check_count(TILES, group.len(), most).map(drop))?;
        let tiles = groups.concat();
        check_total(self.goal.size(), tiles.len())?;
        permutation::check(&tiles, 1, "tile")?;
        Ok(Self { groups: groups.iter().map(|group| rising(group)).collect(), ..self })
    }
}

fn rising(tiles: &[u8]) -> Vec<u8> {
    (1..=u8::MAX).filter(|tile| tiles.contains(tile)).collect()
}

fn check_total(size: Size, found: usize) -> Result<(), Error> {
    match size.cells() - 1 {
        tiles if tiles == found => Ok(()),
        tiles => Err(Error::invalid(format!(
            "the groups hold {found} tiles, but a {size} board has {tiles}"
        ))),
    }
}

/// The goal's tiles, flipped to bring the blank nearest to the top left, and then swapped with it.
fn from_blank(goal: &Board) -> Vec<u8> {
    let (size, mut tiles) = (goal.size(), goal.tiles().to_vec());
    let blank = |tiles: &[u8]| tiles.iter().take_while(|&&tile| tile != 0).count();
    if 2 * size.locate(blank(&tiles))[0] >= size.rows() {
        tiles.reverse();
    }
    if 2 * size.locate(blank(&tiles))[1] >= size.columns() {
        tiles.chunks_mut(size.columns()).for_each(<[u8]>::reverse);
    }
    let blank = blank(&tiles);
    tiles.swap(0, blank);
    tiles
}

/// The groups of each drawing that fits the goal.
fn drawn(goal: &Board) -> impl Iterator<Item = Vec<Vec<u8>>> {
    let (size, tiles) = (goal.size(), from_blank(goal));
    let fits = move |rows: &&[&str]| [rows.len(); 2] == [size.rows(), size.columns()];
    DRAWN.into_iter().filter(fits).map(move |rows| {
        let mut groups = vec![Vec::new(); MAX_GROUPS];
        for (letter, &tile) in rows.concat().bytes().zip(&tiles).skip(1) {
            groups[usize::from(letter - b'a')].push(tile);
        }
        groups.iter().filter(|group| !group.is_empty()).map(|group| rising(group)).collect()
    })
}

/// The tiles by rows, or by columns if those are shorter, so that each run of them is compact.
fn sweep(goal: &Board) -> Vec<u8> {
    let (rows, columns, tiles) = (goal.size().rows(), goal.size().columns(), from_blank(goal));
    let cell = |at| if columns > rows { at % rows * columns + at / rows } else { at };
    (1..tiles.len()).map(|at| tiles[cell(at)]).collect()
}
