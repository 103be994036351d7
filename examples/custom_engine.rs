//! Fringe search as a new engine: `cargo run --release --example custom_engine -- compare`

use domains::tiles::{Goal, Manhattan, Tiles};
use search::queues::{PriorityQueue, TieBreak};
use search::stores::{NodeId, Store};
use search::{Budget, Condition, Engine, Guarantee, Halt, Heuristic, SolutionOf, StateSpace};

/// Goes depth-first within a limit on g + h, as IDA* does, but resumes where it was cut off.
struct Fringe<H>(H);

impl<S: StateSpace<Cost = u16>, H: Heuristic<S>> Engine<S> for Fringe<H> {
    fn search(&mut self, space: &S, budget: &mut Budget<S>) -> Result<Option<SolutionOf<S>>, Halt> {
        let mut nodes: Store<S::State, (u16, Option<NodeId>)> = Store::new();
        let (mut now, mut later, mut limit) = (Vec::new(), PriorityQueue::new(TieBreak::Any), 0);
        for start in space.starts() {
            now.extend(nodes.insert(space, start, (0, None))?.map(|handle| (handle, 0)));
        }
        loop {
            let Some((handle, cost)) = now.pop() else {
                let Some(entry) = later.pop()? else { return Ok(None) };
                limit = entry.priority;
                budget.prove(limit);
                now.push(entry.item);
                continue;
            };
            let ((id, (least, _)), state) = (nodes.node(space, &handle)?, nodes.state(&handle));
            let Some(rest) = self.0.estimate(space, state).filter(|_| cost == least) else {
                continue;
            };
            match budget.add(cost, rest) {
                None => {}
                Some(total) if total > limit => later.push(total, (), (handle, cost))?,
                Some(_) if space.is_goal(state) => {
                    let optimal = Guarantee::Optimal(Condition::Admissible);
                    return nodes.solution(space, id, |node| node.1, optimal).map(Some);
                }
                Some(_) => {
                    budget.expand(1, || nodes.usage() + later.usage())?;
                    budget.show(space, state, Some(cost));
                    nodes.expand_with(space, &handle, budget, |budget, step, known| {
                        let Some(cost) = budget.add(cost, step.cost()) else { return Ok(None) };
                        let is_better = known.is_none_or(|known| cost < known.0);
                        now.extend(is_better.then(|| (step.handle(), cost)));
                        Ok(is_better.then_some((cost, Some(id))))
                    })?;
                }
            }
        }
    }
}

fn lab() -> lab::Lab<'static, Tiles> {
    lab::Lab::new()
        .undirected()
        .heuristic("manhattan", Manhattan::to_goal())
        .informed_engine("fringe", Fringe)
}

fn boards() -> [(&'static str, Tiles); 2] {
    let tiles = |board: &str| Tiles::new(&board.parse().unwrap(), Goal::BlankLast).unwrap();
    [("easy", tiles("4 1 3 7 2 6 0 5 8")), ("hardest", tiles("8 6 7 2 5 4 3 0 1"))]
}

fn main() -> std::process::ExitCode {
    lab().main(boards())
}

#[test]
fn brute_force_agrees() {
    search::check::engine(Fringe).unwrap();
}

#[test]
fn the_hardest_board_takes_31_moves() {
    let (_, json) = lab().capture("hardest --engine fringe --json", boards()).unwrap();
    assert!(json.contains(r#""cost":31"#));
}
