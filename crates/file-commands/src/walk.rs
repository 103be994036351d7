//! The models of a grid as one type, so that the engines are compiled once for all of them.

use domains::grid::{Cell, Direction, Jumps, Manhattan, Octile, Route, StraightRoute, TollRoute};
use search::{Enumerable, Heuristic, Indexed, Reversible, StateSpace};

#[derive(Clone, Copy)]
pub struct Walk<'a> {
    pub route: Route<'a>,
    model: Option<Variant<'a>>,
}

/// A model other than the route itself.
#[derive(Clone, Copy)]
enum Variant<'a> {
    Straight(StraightRoute<'a>),
    Jumps(Jumps<'a>),
    Toll(TollRoute<'a>),
}

impl<'a> Walk<'a> {
    pub fn by_cells(route: Route<'a>) -> Self {
        Self { route, model: None }
    }

    pub fn straight(route: StraightRoute<'a>) -> Self {
        Self { route: *route.route(), model: Some(Variant::Straight(route)) }
    }

    pub fn by_jumps(jumps: Jumps<'a>) -> Self {
        Self { route: *jumps.route(), model: Some(Variant::Jumps(jumps)) }
    }

    pub fn with_tolls(route: TollRoute<'a>) -> Self {
        Self { route: *route.route(), model: Some(Variant::Toll(route)) }
    }

    /// The cost of entering `cell` by a straight step.
    pub fn toll(&self, cell: Cell) -> u16 {
        match &self.model {
            Some(Variant::Toll(route)) => route.maze().cost(cell),
            _ => 1,
        }
    }

    pub fn jumps(&self) -> bool {
        matches!(self.model, Some(Variant::Jumps(_)))
    }
}

impl Variant<'_> {
    /// Behind `dyn`, so that no engine holds a copy of the scans.
    #[inline(never)]
    fn successors(&self, cell: &Cell, emit: &mut dyn FnMut(Direction, Cell, f64)) {
        match self {
            Self::Straight(route) => route.successors(cell, emit),
            Self::Jumps(jumps) => jumps.successors(cell, emit),
            Self::Toll(route) => route.successors(cell, emit),
        }
    }

    #[inline(never)]
    fn predecessors(&self, cell: &Cell, emit: &mut dyn FnMut(Cell, f64)) {
        match self {
            Self::Straight(route) => route.predecessors(cell, emit),
            Self::Jumps(_) => unreachable!("jumps get no engine that searches backward"),
            Self::Toll(route) => route.predecessors(cell, emit),
        }
    }
}

impl StateSpace for Walk<'_> {
    type State = Cell;
    type Action = Direction;
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        self.route.starts()
    }

    #[inline]
    fn is_goal(&self, cell: &Cell) -> bool {
        self.route.is_goal(cell)
    }

    #[inline]
    fn successors(&self, cell: &Cell, mut emit: impl FnMut(Direction, Cell, f64)) {
        match &self.model {
            None => self.route.successors(cell, emit),
            Some(model) => model.successors(cell, &mut emit),
        }
    }
}

impl Reversible for Walk<'_> {
    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        self.route.goals()
    }

    #[inline]
    fn predecessors(&self, cell: &Cell, mut emit: impl FnMut(Cell, f64)) {
        match &self.model {
            None => self.route.predecessors(cell, emit),
            Some(model) => model.predecessors(cell, &mut emit),
        }
    }
}

impl Indexed for Walk<'_> {
    fn index_count(&self) -> usize {
        self.route.index_count()
    }

    #[inline]
    fn index(&self, cell: &Cell) -> usize {
        self.route.index(cell)
    }
}

impl Enumerable for Walk<'_> {
    #[inline]
    fn state_at(&self, index: usize) -> Cell {
        self.route.state_at(index)
    }
}

/// The Manhattan distance if it is there and the walk is straight, and otherwise the octile one.
#[derive(Clone, Copy)]
pub struct Distance(pub Octile, pub Option<Manhattan>);

impl Heuristic<Walk<'_>> for Distance {
    #[inline]
    fn estimate(&self, walk: &Walk<'_>, cell: &Cell) -> Option<f64> {
        match (self.1, &walk.model) {
            (Some(manhattan), Some(Variant::Straight(route))) => manhattan.estimate(route, cell),
            (Some(manhattan), Some(Variant::Toll(route))) => manhattan.estimate(route, cell),
            (None, Some(Variant::Toll(route))) => self.0.estimate(route, cell),
            _ => self.0.estimate(&walk.route, cell),
        }
    }
}
