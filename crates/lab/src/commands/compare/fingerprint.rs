//! A digest of an instance, by which `--resume` knows that a name still means the same problem.

use std::panic::{AssertUnwindSafe, catch_unwind};

use search::{StateSpace, Status};

use crate::Instance;
use crate::io::{checksum, digest};
use crate::report::{AnyCost, Show};

/// The walk ends after so many steps, or once it has seen so many moves.
const MAX_STEPS: u32 = 16;
const MAX_MOVES: usize = 256;

/// The digest of the starts, and of the moves beside a short walk from them. It is empty if the
/// instance could not be made or its model panics, which its runs then report.
#[inline(never)]
pub(super) fn fingerprint<S: StateSpace>(instance: &Instance<S>, show: &Show<'_, S>) -> String {
    match &instance.space {
        Ok(space) => catch_unwind(AssertUnwindSafe(|| walk(space, show))).unwrap_or_default(),
        Err((Status::Unsolvable, _)) => digest("unsolvable"),
        Err(_) => String::new(),
    }
}

fn walk<S: StateSpace>(space: &S, show: &Show<'_, S>) -> String {
    let (notation, mut trail, mut moves) = (show.notation(Some(space)), String::new(), 0);
    let mut at: Option<S::State> = None;
    for step in 0..MAX_STEPS {
        // Neither the sum nor the choice depends on the order of the moves, which may vary.
        let (mut sum, mut next) = (0_u32, None);
        let mut note = |state: S::State, cost: &dyn AnyCost| {
            let (text, cost) = ((show.state)(space, &state), notation.amount(cost));
            let mark = checksum(&format!("{step} {text} {cost} {}", space.is_goal(&state)));
            (sum, moves) = (sum.wrapping_add(mark), moves + 1);
            if next.as_ref().is_none_or(|&(least, _)| mark < least) {
                next = Some((mark, state));
            }
        };
        match &at {
            None => space.starts().into_iter().for_each(|start| note(start, &0)),
            Some(state) => space.successors(state, |_, state, cost| note(state, &cost)),
        }
        trail += &format!("{sum} ");
        // A model need not give moves from a goal.
        at = next.map(|(_, state)| state).filter(|state| !space.is_goal(state));
        if at.is_none() || moves >= MAX_MOVES {
            break;
        }
    }
    digest(&trail)
}
