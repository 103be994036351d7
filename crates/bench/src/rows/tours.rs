//! The tour gr21, with the cheapest-incoming-edge bound.

use anyhow::Result;
use arrayvec::ArrayVec;
use domains::tsp::{CheapestIncoming, State, Tsp};
use rpid::prelude::{Bound, Dominance, Dp, SearchParameters};
use search::{AStar, Engine, Heuristic, StateSpace};

use crate::measure::{Data, Role, Run, time};

pub fn astar(role: Role, data: &Data) -> Result<Run> {
    let tsp: Tsp = data.read("tsp/gr21.tsp")?.parse()?;
    time(|| match role {
        Role::Ours => Ok(AStar::new(CheapestIncoming::new()).solve(&tsp)?.cost().map(i64::from)),
        _ => {
            let parameters = SearchParameters { quiet: true, ..Default::default() };
            let mut solver = rpid::solvers::create_astar(ForRpid(&tsp), parameters);
            let cost = solver.search().cost.map(i64::from);
            // Freeing millions of nodes one by one is no part of the search.
            std::mem::forget(solver);
            Ok(cost)
        }
    })
}

struct ForRpid<'a>(&'a Tsp);

impl Dp for ForRpid<'_> {
    type State = State;
    type CostType = i32;
    type Label = u8;

    fn get_target(&self) -> State {
        self.0.start()
    }

    fn get_successors(&self, state: &State) -> impl IntoIterator<Item = (State, i32, u8)> {
        let mut moves = ArrayVec::<_, 20>::new();
        self.0.successors(state, |city, next, cost| moves.push((next, cost as i32, city as u8)));
        moves
    }

    fn get_base_cost(&self, state: &State) -> Option<i32> {
        self.0.is_goal(state).then_some(0)
    }
}

impl Dominance for ForRpid<'_> {
    type State = State;
    type Key = State;

    fn get_key(&self, state: &State) -> State {
        *state
    }
}

impl Bound for ForRpid<'_> {
    type State = State;
    type CostType = i32;

    fn get_dual_bound(&self, state: &State) -> Option<i32> {
        CheapestIncoming::new().estimate(self.0, state).map(|bound| bound as i32)
    }
}
