//! What the paths of a graph cost at least and at most.

use super::shape::Shape;
use crate::model::{Cost, Error, Halt};
use crate::storage::grow;

/// The least and the greatest cost of a path, given the `costs` of the edges. It fails if any
/// overflows, so that listing cannot.
pub(super) fn cost_range<C: Cost>(shape: &Shape, costs: &[C]) -> Result<(C, C), Halt> {
    let (least, most) = range_by(shape, costs, |a, b| if b < a { [b, a] } else { [a, b] })?;
    if least != most {
        // A tuple that lies between the two may still overflow in a later part.
        range_by(shape, costs, C::extremes)?;
    }
    Ok((least, most))
}

pub(super) fn has_negative<C: Cost>(costs: &[C]) -> bool {
    costs.iter().any(|&cost| cost < C::ZERO)
}

#[inline(never)]
fn range_by<C: Cost>(
    shape: &Shape,
    costs: &[C],
    extremes: fn(C, C) -> [C; 2],
) -> Result<(C, C), Halt> {
    let widen = |range: Option<(C, C)>, (low, high): (C, C)| {
        let (least, most) = range.unwrap_or((low, high));
        Some((extremes(least, low)[0], extremes(most, high)[1]))
    };
    let (mut ranges, mut whole) = (grow::filled(None, shape.len())?, None);
    for &start in &shape.starts {
        ranges[start as usize] = Some((C::ZERO, C::ZERO));
    }
    // Only a cycle, which costs nothing, leads back to a state that has been passed.
    // One that has negative moves may drift by rounding, so it is not gone round again.
    let goes_round = C::ROUNDS && !has_negative(costs);
    let (mut in_order, mut again) = (0..shape.len(), Vec::new());
    while let Some(state) = again.pop().or_else(|| in_order.next()) {
        let Some((low, high)) = ranges[state] else { continue };
        if shape.edges_of(state).is_empty() {
            whole = widen(whole, (low, high));
        }
        for edge in shape.edges_of(state) {
            let sums = low.checked_add(costs[edge]).zip(high.checked_add(costs[edge]));
            let (to, before) = (shape.to(edge), ranges[shape.to(edge)]);
            ranges[to] = widen(before, sums.ok_or_else(|| Halt::from(Error::Overflow))?);
            if goes_round && to < in_order.start && ranges[to] != before {
                grow::push(&mut again, to)?;
            }
        }
    }
    Ok(whole.unwrap_or((C::ZERO, C::ZERO)))
}
