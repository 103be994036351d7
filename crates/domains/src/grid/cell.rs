//! Places on a map, and the steps between them.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::str::FromStr;

use crate::word::members;
use crate::{Error, text};

/// The greatest width, and the greatest height, of a map.
pub const MAX_SIDE: usize = 16_384;

/// The cost of a diagonal step: √2 rounded to a multiple of 2^-32, which is off by 1.2e-11.
///
/// Sums below 2^21 are then exact, so paths with the same steps in another order tie exactly, and
/// A* can break those ties toward the goal.
pub const DIAGONAL: f64 = (SQRT_2 * GRAINS).round() / GRAINS;

const GRAINS: f64 = (1_u64 << 32) as f64;

/// A place on a map, with (0,0) at the top left. It parses from and shows as `x,y`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(u32);

impl Cell {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: u16, y: u16) -> Self {
        Self((y as u32) << 16 | x as u32)
    }

    /// The column.
    #[inline]
    pub const fn x(self) -> u16 {
        self.0 as u16
    }

    /// The row.
    #[inline]
    pub const fn y(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// The neighbour in `direction`. Past an edge it wraps to a cell that is on no map.
    #[inline]
    pub(super) fn step(self, direction: Direction) -> Self {
        self.after(direction, 1)
    }

    #[inline]
    pub(super) fn after(self, direction: Direction, steps: u16) -> Self {
        const ROW: i32 = 1 << 16;
        const OFFSETS: [i32; 8] = [-ROW, 1, ROW, -1, 1 - ROW, ROW + 1, ROW - 1, -ROW - 1];
        Self(self.0.wrapping_add_signed(OFFSETS[direction as usize].wrapping_mul(steps.into())))
    }

    /// The steps to `end`, the diagonal ones first, each with the cell that it enters. That is how
    /// a move of [`Jumps`](super::Jumps) is walked. They take no account of any map.
    pub fn steps_to(self, end: Self) -> impl Iterator<Item = (Direction, Self)> {
        let step = move |from: Self| from.toward(end).map(|way| (way, from.step(way)));
        std::iter::successors(step(self), move |&(_, from)| step(from))
    }

    #[inline]
    pub(super) fn toward(self, end: Self) -> Option<Direction> {
        use Direction::*;
        const WAYS: [[Option<Direction>; 3]; 3] = [
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        let place = |to: u16, from: u16| (to.cmp(&from) as i8 + 1) as usize;
        WAYS[place(end.y(), self.y())][place(end.x(), self.x())]
    }

    /// The length of the walk to `end` if nothing is in the way.
    #[inline]
    pub(super) fn octile(self, end: Self) -> f64 {
        let (across, down) = (self.x().abs_diff(end.x()), self.y().abs_diff(end.y()));
        f64::from(across.max(down)) + f64::from(across.min(down)) * (DIAGONAL - 1.0)
    }

    /// The same without diagonal steps.
    #[inline]
    pub(super) fn manhattan(self, end: Self) -> f64 {
        f64::from(self.x().abs_diff(end.x())) + f64::from(self.y().abs_diff(end.y()))
    }

    pub(super) fn read(x: Option<&str>, y: Option<&str>) -> Result<Self, Error> {
        let x = text::natural(x, "a cell's x", MAX_SIDE - 1)?;
        let y = text::natural(y, "a cell's y", MAX_SIDE - 1)?;
        Ok(Self::new(x as u16, y as u16))
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut items = text::items(text);
        match (items.next(), items.next(), items.next()) {
            (x, y @ Some(_), None) => Self::read(x, y),
            _ => Err(Error::expected("a cell as X,Y", Some(text))),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x(), self.y())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({self})")
    }
}

/// A step to a neighbouring cell. It shows as `north` or `south-east`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Up: `y` falls.
    North,
    /// Right: `x` rises.
    East,
    /// Down.
    South,
    /// Left.
    West,
    /// Up and right.
    NorthEast,
    /// Down and right.
    SouthEast,
    /// Down and left.
    SouthWest,
    /// Up and left.
    NorthWest,
}

impl Direction {
    /// In the order of their bits in a mask. Each diagonal lies between the straight step four
    /// places before it and the next straight step.
    pub(super) const ALL: [Self; 8] = [
        Self::North,
        Self::East,
        Self::South,
        Self::West,
        Self::NorthEast,
        Self::SouthEast,
        Self::SouthWest,
        Self::NorthWest,
    ];

    /// The directions whose bits are set in `mask`.
    #[inline]
    pub(super) fn all_in(mask: u8) -> impl Iterator<Item = Self> {
        members(mask.into()).map(|bit| Self::ALL[bit % Self::ALL.len()])
    }

    /// What a step adds to `x` and to `y`.
    #[inline]
    pub(super) fn offset(self) -> [isize; 2] {
        let end = Cell::new(1, 1).step(self);
        [end.x(), end.y()].map(|at| at as isize - 1)
    }

    #[inline]
    pub(super) fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }

    /// The bits of the two straight directions that a diagonal one lies between.
    #[inline]
    pub(super) fn sides(self) -> u8 {
        1 << (self as u8 % 4) | 1 << ((self as u8 + 1) % 4)
    }

    #[inline]
    pub(super) fn bit(self) -> u8 {
        1 << self as u8
    }

    pub(super) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    #[inline]
    pub(super) fn cost(self) -> f64 {
        const COSTS: [f64; 2] = [1.0, DIAGONAL];
        COSTS[self as usize / 4]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::North => "north",
            Self::East => "east",
            Self::South => "south",
            Self::West => "west",
            Self::NorthEast => "north-east",
            Self::SouthEast => "south-east",
            Self::SouthWest => "south-west",
            Self::NorthWest => "north-west",
        })
    }
}
