//! The cheapest order in which to multiply a chain of matrices. The cost of a chain needs those of
//! two shorter ones, so it is no path, and `Memo` takes the recurrence as it stands.

use search::{Error, Memo};

/// The fewest scalar products, and the brackets that achieve it. Matrix `i` has `sides[i]` rows
/// and `sides[i + 1]` columns.
fn best_order(sides: &[u32]) -> Result<(u128, String), Error> {
    // The value of the matrices `from..to` is their least cost, and where to split them.
    let mut chains = Memo::<(usize, usize), (u128, usize), _>::new(|recurse, &(from, to)| {
        let mut best = None;
        for split in from + 1..to {
            let (left, right) = (recurse.get((from, split))?.0, recurse.get((split, to))?.0);
            let last = [from, split, to].map(|at| u128::from(sides[at])).iter().product::<u128>();
            let cost = left.checked_add(right).and_then(|parts| parts.checked_add(last));
            let choice = (cost.ok_or(Error::Overflow)?, split);
            best = Some(best.map_or(choice, |best| choice.min(best)));
        }
        Ok(best.unwrap_or((0, to)))
    });
    let whole = (0, sides.len() - 1);
    let (cost, _) = chains.get(whole)?;
    Ok((cost, brackets(whole, &|chain| chains.known(&chain).map(|best| best.1))))
}

fn brackets(
    (from, to): (usize, usize),
    split_of: &dyn Fn((usize, usize)) -> Option<usize>,
) -> String {
    match split_of((from, to)).filter(|&split| split < to) {
        Some(split) => {
            format!("({} {})", brackets((from, split), split_of), brackets((split, to), split_of))
        }
        None => format!("A{to}"),
    }
}

fn main() -> Result<(), Error> {
    let (cost, order) = best_order(&[30, 35, 15, 5, 10, 20, 25])?;
    println!("{order} takes {cost} multiplications");
    Ok(())
}

#[test]
fn the_textbook_chain_takes_15125_multiplications() {
    let order = "((A1 (A2 A3)) ((A4 A5) A6))";
    assert_eq!(best_order(&[30, 35, 15, 5, 10, 20, 25]), Ok((15_125, order.into())));
}
