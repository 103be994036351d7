//! Drawing a small space from a seed, and shrinking one that shows a fault.

use fastrand::Rng;

use super::graph::Costs;
use super::{Case, Exact, Graph, Kind, Move, Truth, Verdict};

/// The free choices of a space. Its rules and heuristics follow from them, and so stay true while
/// it shrinks. In a mirrored space each place is two states.
#[derive(Clone, Debug)]
pub struct Sketch {
    kind: Kind,
    seed: u64,
    places: usize,
    starts: Vec<usize>,
    goals: Vec<usize>,
    /// Each move between places, and whether it crosses to the other side of the mirror.
    moves: Vec<(Move, bool)>,
    /// The step between costs. With floats of both signs it keeps sums exact, since no tolerance
    /// lets 0.1 + 0.2 - 0.3 tie with zero.
    unit: i128,
    is_huge: bool,
    is_mirrored: bool,
    passes_goals: bool,
    failing: Option<usize>,
    stage_size: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Signs {
    Positive,
    Negative,
    /// Both, but no cycle is negative.
    Balanced,
    Any,
}

impl Sketch {
    /// A space of up to 14 states. Unless `may_be_negative`, only gains are below zero.
    pub fn new(kind: Kind, seed: u64, may_be_negative: bool) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let is_mirrored = rng.u8(..3) == 0;
        let places = rng.usize(3..=if is_mirrored { 7 } else { 11 });
        let stage_size = (rng.u8(..4) == 0).then(|| rng.usize(1..=3));
        let is_acyclic = rng.u8(..if kind.gains { 2 } else { 4 }) == 0;
        let signs = match rng.u8(..8) {
            _ if kind.least == 0 || !(kind.gains || may_be_negative) => Signs::Positive,
            0 => Signs::Any,
            1 | 2 => Signs::Balanced,
            3..7 if kind.gains && (is_acyclic || stage_size.is_some()) => Signs::Negative,
            3..7 if kind.gains => Signs::Balanced,
            _ => Signs::Positive,
        };
        let is_huge = !kind.rounds && !kind.peaks && rng.u8(..4) == 0;
        let unit = if kind.rounds && matches!(signs, Signs::Balanced | Signs::Any) { 5 } else { 1 };
        let scale =
            if is_huge { kind.most.max(-kind.least) / [2, 4, 9][rng.usize(..3)] } else { unit };
        let heights: Vec<_> = (0..places).map(|_| rng.i128(0..4)).collect();
        let dearest = rng.i128(1..=6);

        let mut moves = Vec::new();
        // A spine through all places makes paths long, and lets them overtake each other.
        let spine = if rng.u8(..3) > 0 { places } else { 0 };
        // Such a shortcut tempts a search to close a state before its best path has come.
        let has_dear_shortcuts = spine > 0 && rng.bool();
        for number in 0..rng.usize(3 * places / 2..=3 * places) {
            let from = if number < spine { number } else { rng.usize(..places) };
            let to = match stage_size {
                Some(size) => (from / size + 1) * size + rng.usize(..size),
                None if number < spine => from + 1,
                None if is_acyclic || rng.u8(..3) > 0 => from + rng.usize(1..=3),
                None if spine > 0 => rng.usize(..=from),
                None => rng.usize(..places),
            };
            let Some(&height) = heights.get(to) else { continue };
            let mut part = || {
                let size = match number < spine {
                    true => rng.i128(0..=dearest / 2),
                    false if has_dear_shortcuts => dearest + rng.i128(0..=1),
                    false => rng.i128(0..=dearest),
                };
                let signed = match signs {
                    Signs::Positive => size,
                    Signs::Negative => -size,
                    Signs::Balanced => size / 2 + heights[from] - height,
                    Signs::Any => size - dearest / 2,
                };
                signed * if is_huge && signs != Signs::Balanced && rng.bool() { 1 } else { scale }
            };
            moves.push((Move { from, to, cost: kind.clamp(Exact(part(), part())) }, rng.bool()));
        }
        if stage_size.is_none() && rng.u8(..6) == 0 {
            let place = rng.usize(..places);
            moves.push((Move { from: place, to: place, cost: Exact::ZERO }, rng.bool()));
        }

        let mut ends = |usual| {
            let others = rng.usize(..9).saturating_sub(6);
            (0..others).map(|_| rng.usize(..places)).chain([usual]).collect::<Vec<_>>()
        };
        let (starts, mut goals) = (ends(0), ends(places - 1));
        let passes_goals = rng.u8(..5) == 0;
        if passes_goals && rng.bool() {
            goals = (0..places).collect();
        }
        let failing = (rng.u8(..16) == 0).then(|| rng.usize(..places));
        Self {
            kind,
            seed,
            places,
            starts,
            goals,
            moves,
            unit,
            is_huge,
            is_mirrored,
            passes_goals,
            failing,
            stage_size,
        }
    }

    /// The space, with all that brute force knows of it.
    pub fn case(&self) -> Case {
        let (rng, sides) = (&mut Rng::with_seed(!self.seed), 1 + usize::from(self.is_mirrored));
        let mirror = |&(step, crosses): &(Move, bool)| {
            (0..sides).map(move |side| Move {
                from: step.from * sides + side,
                to: step.to * sides + (side + usize::from(crosses)) % sides,
                cost: step.cost,
            })
        };
        let states = 0..self.places * sides;
        let starts = self.starts.iter().map(|place| place * sides + self.seed as usize % sides);
        let is_goal = states.clone().map(|state| self.goals.contains(&(state / sides)));
        let moves = self.moves.iter().flat_map(mirror).collect();
        let mut graph = Graph::new(self.kind, starts.collect(), is_goal.collect(), moves);
        (graph.passes_goals, graph.is_mirrored) = (self.passes_goals, self.is_mirrored);
        graph.failing = self.failing.map(|place| place * sides);
        graph.stage_size = self.stage_size.map(|size| size * sides);
        graph.rests = graph.least_costs(true);
        let is_erratic = rng.u8(..3) > 0;
        graph.to_goal = self.heuristic(&graph.rests, is_erratic, rng);
        graph.from_start = self.heuristic(&graph.least_costs(false), is_erratic, rng);
        let truth = Truth::of(&graph, self.is_huge);
        if !truth.has_negative_cycle {
            let keys = rng.usize(1..=3);
            graph.keys = states.map(|_| Some(rng.usize(..keys)).filter(|&key| key < 2)).collect();
        }
        let near = truth.best().unwrap_or_default();
        let mut shift = || self.unit * rng.i128(-2..=3);
        let cap = self.kind.clamp(Exact(near.0 + shift(), near.1 + shift()));
        Case { graph: graph.into(), truth, cap }
    }

    /// Estimates below the last of `costs`: all by one amount, which is consistent, or erratically.
    fn heuristic(&self, costs: &[Costs], is_erratic: bool, rng: &mut Rng) -> Costs {
        let (kind, slack) = (self.kind, self.unit * rng.i128(0..4).pow(2));
        let estimate = |cost: &Option<Exact>| {
            let (choice, other) = (rng.u8(..4), self.unit * rng.i128(0..8));
            let estimate = match (*cost, choice) {
                (None, 0 | 1) if is_erratic => Exact(other, 0),
                (None, _) => return None,
                (Some(cost), _) if !is_erratic => Exact(cost.0 - slack, cost.1),
                (Some(cost), 0 | 1) => cost,
                (Some(cost), 2) => Exact(cost.0 - self.unit - other, other),
                (Some(cost), _) => Exact(cost.0.min(0), cost.1.min(0)),
            };
            Some(kind.clamp(if kind.gains { estimate } else { estimate.max(Exact::ZERO) }))
        };
        costs.iter().last().into_iter().flatten().map(estimate).collect()
    }

    /// Simplifies a space that fails `test` until no step leaves one that fails. It gives that
    /// space, and what is wrong on it.
    pub fn shrink(mut self, test: &mut dyn FnMut(&Case) -> Verdict) -> Option<(Case, String)> {
        let mut problem = test(&self.case()).err()?;
        let mut fails = |sketch: Self| test(&sketch.case()).err().map(|problem| (sketch, problem));
        while let Some(smaller) = self.simpler().into_iter().find_map(&mut fails) {
            (self, problem) = smaller;
        }
        Some((self.case(), problem))
    }

    fn simpler(&self) -> Vec<Self> {
        let mut all = Vec::new();
        let mut offer = |is_simpler: bool, change: &dyn Fn(&mut Self)| {
            if is_simpler {
                let mut sketch = self.clone();
                change(&mut sketch);
                all.push(sketch);
            }
        };
        offer(self.is_mirrored, &|it| it.is_mirrored = false);
        offer(self.passes_goals, &|it| it.passes_goals = false);
        offer(self.failing.is_some(), &|it| it.failing = None);
        for at in 0..self.starts.len() {
            offer(self.starts.len() > 1, &|it| _ = it.starts.remove(at));
        }
        for at in 0..self.goals.len() {
            offer(true, &|it| _ = it.goals.remove(at));
        }
        for (at, &(Move { cost, .. }, _)) in self.moves.iter().enumerate() {
            offer(true, &|it| _ = it.moves.remove(at));
            offer(true, &|it| it.starts = vec![it.moves.remove(at).0.to]);
            offer(true, &|it| it.goals = vec![it.moves.remove(at).0.from]);
            offer(cost != Exact::ZERO, &|it| it.moves[at].0.cost = Exact::ZERO);
        }
        all
    }
}
