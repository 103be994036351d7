//! A space as tables, and the least costs that its heuristics and its dominance are made from.

use super::{Exact, Kind};

/// A move. Its action is its place among the moves of the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: usize,
    pub to: usize,
    pub cost: Exact,
}

/// The least cost for each state, or `None` where there is no way.
pub(super) type Costs = Vec<Option<Exact>>;

#[derive(Clone, Debug)]
pub struct Graph {
    pub kind: Kind,
    pub starts: Vec<usize>,
    pub is_goal: Vec<bool>,
    pub moves: Vec<Move>,
    /// The actions out of each state, and into it.
    pub leaving: Vec<Vec<usize>>,
    pub entering: Vec<Vec<usize>>,
    pub passes_goals: bool,
    /// The state whose expansion makes the model fail.
    pub failing: Option<usize>,
    /// Whether the states `2n` and `2n + 1` are alike.
    pub is_mirrored: bool,
    /// How many states each stage has.
    pub stage_size: Option<usize>,
    /// The dominance key of each state, or nothing.
    pub keys: Vec<Option<usize>>,
    /// The least cost to a goal in at most 0, 1, 2 ... moves. Without them, the states of one key
    /// must be alike.
    pub(super) rests: Vec<Costs>,
    /// The two heuristics.
    pub to_goal: Costs,
    pub from_start: Costs,
}

impl Graph {
    /// A graph without rules, whose heuristics are zero.
    pub fn new(kind: Kind, starts: Vec<usize>, is_goal: Vec<bool>, moves: Vec<Move>) -> Self {
        let [mut leaving, mut entering] = [(); 2].map(|()| vec![Vec::new(); is_goal.len()]);
        for (action, step) in moves.iter().enumerate() {
            leaving[step.from].push(action);
            entering[step.to].push(action);
        }
        let [to_goal, from_start] = [(); 2].map(|()| vec![Some(Exact::ZERO); is_goal.len()]);
        let (passes_goals, failing, is_mirrored, stage_size, keys, rests) = Default::default();
        Self {
            kind,
            starts,
            is_goal,
            moves,
            leaving,
            entering,
            passes_goals,
            failing,
            is_mirrored,
            stage_size,
            keys,
            rests,
            to_goal,
            from_start,
        }
    }

    /// Whether a path may go on from `state`.
    pub fn goes_on(&self, state: usize) -> bool {
        self.passes_goals || !self.is_goal[state]
    }

    /// The moves that a path may make.
    pub(super) fn usable(&self) -> impl Iterator<Item = &Move> {
        self.moves.iter().filter(|step| self.goes_on(step.from))
    }

    /// The least costs to a goal, or else from a start, by the most moves that they may take.
    pub(super) fn least_costs(&self, to_goal: bool) -> Vec<Costs> {
        let is_end = |at| if to_goal { self.is_goal[at] } else { self.starts.contains(&at) };
        let first = (0..self.is_goal.len()).map(|at| is_end(at).then_some(Exact::ZERO)).collect();
        let further = |known: &Costs| {
            let mut next = known.clone();
            for step in self.usable() {
                let (near, far) = if to_goal { (step.to, step.from) } else { (step.from, step.to) };
                let cost = known[near].map(|cost| self.kind.add(cost, step.cost));
                next[far] = cost.into_iter().chain(next[far]).min();
            }
            Some(next)
        };
        std::iter::successors(Some(first), further).take(self.is_goal.len() + 1).collect()
    }

    /// Whether the estimate from the starts rises too fast on a move out of a goal. No path takes
    /// that move, but a search from both ends may look at it.
    pub(super) fn jumps_past_a_goal(&self) -> bool {
        self.moves.iter().filter(|step| self.is_goal[step.from]).any(|step| {
            let most = self.from_start[step.from].map(|cost| self.kind.add(cost, step.cost));
            !is_at_most(self.from_start[step.to], most)
        })
    }

    /// The strongest rule that is true.
    pub(super) fn dominates(&self, a: usize, b: usize) -> bool {
        self.rests.iter().all(|rest| is_at_most(rest[a], rest[b]))
    }

    pub(super) fn is_admissible(&self) -> bool {
        let is_below =
            |rest: &Costs| self.to_goal.iter().zip(rest).all(|(&h, &c)| is_at_most(h, c));
        self.rests.last().is_none_or(is_below)
    }

    pub(super) fn is_consistent(&self) -> bool {
        self.usable().all(|&Move { from, to, cost }| {
            let via = |estimate: Option<Exact>| estimate.map(|rest| self.kind.add(rest, cost));
            is_at_most(self.to_goal[from], via(self.to_goal[to]))
                && is_at_most(self.from_start[to], via(self.from_start[from]))
        })
    }
}

/// `None` is infinite.
fn is_at_most(a: Option<Exact>, b: Option<Exact>) -> bool {
    b.is_none_or(|b| a.is_some_and(|a| a <= b))
}
