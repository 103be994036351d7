//! One planted mistake of each kind in an engine, which the check must find.

use search::check::{self, Hint, Trial};
use search::queues::{PriorityQueue, TieBreak};
use search::stores::{NodeId, Store};
use search::{Budget, Condition, Engine, Error, Guarantee, Halt, Heuristic, SolutionOf};
use search::{StateSpace, Usage};

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    None,
    CountsNothing,
    IgnoresStops,
    HidesMemory,
    NeverReopens,
    TakesOneStart,
    DropsOverflows,
    ProvesTooMuch,
    LoopsAtNoCost,
    KeepsItsStore,
    RefusesAll,
}

/// A*, but for its mistake.
struct Flawed(Mistake, Store<usize, (u16, Option<NodeId>)>);

impl Engine<Trial<u16>> for Flawed {
    fn search(
        &mut self,
        space: &Trial<u16>,
        budget: &mut Budget<'_, Trial<u16>>,
    ) -> Result<Option<SolutionOf<Trial<u16>>>, Halt> {
        let (mistake, nodes) = (self.0, &mut self.1);
        match mistake {
            Mistake::RefusesAll => return Err(Error::Setting("no".into()).into()),
            Mistake::KeepsItsStore => {}
            _ => *nodes = Store::new(),
        }
        let mut open = PriorityQueue::new(TieBreak::Any);
        let starts = if mistake == Mistake::TakesOneStart { 1 } else { usize::MAX };
        for start in space.starts().into_iter().take(starts) {
            if let Some(handle) = nodes.insert(space, start, (0, None))? {
                open.push(0, (), handle)?;
            }
        }
        while let Some(entry) = open.pop()? {
            let (id, (cost, _)) = nodes.node(space, &entry.item)?;
            if space.is_goal(nodes.state(&entry.item)) {
                let optimal = Guarantee::Optimal(Condition::Admissible);
                return nodes.solution(space, id, |node| node.1, optimal).map(Some);
            }
            budget.prove(u16::saturating_add(
                entry.priority,
                (mistake == Mistake::ProvesTooMuch).into(),
            ));
            match mistake {
                Mistake::CountsNothing => {}
                Mistake::IgnoresStops => _ = budget.expand(1, || nodes.usage()),
                Mistake::HidesMemory => budget.expand(1, Usage::default)?,
                _ => budget.expand(1, || nodes.usage())?,
            }
            nodes.expand_with(space, &entry.item, budget, |budget, step, known| {
                let mut add = |a: u16, b| match mistake {
                    Mistake::DropsOverflows => a.checked_add(b),
                    _ => budget.add(a, b),
                };
                let Some(cost) = add(cost, step.cost()) else { return Ok(None) };
                let is_better = known.is_none_or(|(known, _)| match mistake {
                    Mistake::NeverReopens => false,
                    Mistake::LoopsAtNoCost => cost <= known,
                    _ => cost < known,
                });
                let rest = Hint::ToGoal.estimate(space, step.state()).filter(|_| is_better);
                let Some(total) = rest.and_then(|rest| add(cost, rest)) else { return Ok(None) };
                open.push(total, (), step.handle()).map(|()| Some((cost, Some(id))))
            })?;
        }
        Ok(None)
    }
}

fn verdict(mistake: Mistake) -> Result<(), String> {
    check::engine(|_| Flawed(mistake, Store::new())).map_err(|flaw| flaw.to_string())
}

#[test]
fn a_sound_engine_passes() {
    assert_eq!(verdict(Mistake::None), Ok(()));
}

#[test]
#[ignore = "slow"]
fn each_mistake_is_found() {
    let mistakes = [
        (Mistake::IgnoresStops, "limit"),
        (Mistake::HidesMemory, "the memory limit"),
        (Mistake::NeverReopens, "a bound above the optimum"),
        (Mistake::TakesOneStart, "there is a path"),
        (Mistake::DropsOverflows, "there is a path"),
        (Mistake::ProvesTooMuch, "a bound above the optimum"),
        (Mistake::LoopsAtNoCost, "does not end"),
        (Mistake::KeepsItsStore, "used again"),
        (Mistake::RefusesAll, "never finds a path"),
    ];
    for (mistake, words) in mistakes {
        let verdict = verdict(mistake);
        assert!(verdict.as_ref().is_err_and(|said| said.contains(words)), "{words}: {verdict:?}");
    }
}

#[test]
fn a_flaw_is_shown_on_a_space_of_one_move() {
    let said = verdict(Mistake::CountsNothing).unwrap_err();
    assert!(said.contains("call `Budget::expand`"), "{said}");
    assert_eq!(said.matches(" for ").count(), 1, "{said}");
}
