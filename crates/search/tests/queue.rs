//! The priority queue against an ordered set.

use std::collections::BTreeSet;

use fastrand::Rng;
use search::Cost;
use search::queues::{PriorityQueue, TieBreak};

fn agrees_with_a_set<P: Cost>(convert: impl Fn(i64) -> P) {
    let mut rng = Rng::with_seed(1);
    for (ties, sign) in
        [(TieBreak::SmallerEstimate, 1), (TieBreak::LargerEstimate, -1), (TieBreak::Any, 0)]
    {
        let mut queue = PriorityQueue::new(ties);
        for (fall, rise) in [(0, 1), (0, 9), (0, 5000), (3, 9), (40, 10), (1 << 20, 1 << 40)] {
            let (mut set, mut last) = (BTreeSet::new(), rng.i64(-100..100));
            queue.clear();
            assert!(queue.is_empty());
            for item in 0..20_000 {
                if rng.u32(..100) < [65, 40][item / 4000 % 2] {
                    let (priority, estimate) = (last + rng.i64(-fall..=rise), rng.i64(0..20));
                    queue.push(convert(priority), estimate, (priority, item)).unwrap();
                    set.insert((priority, sign * estimate, item));
                    continue;
                }
                let peeked = queue.peek().unwrap().map(|entry| entry.item);
                let entry = queue.pop().unwrap();
                assert_eq!(entry.map(|entry| entry.item), peeked);
                let rank = entry.map(|entry| (entry.item.0, sign * entry.estimate));
                assert_eq!(rank, set.first().map(|best| (best.0, best.1)));
                if let Some(entry) = entry {
                    last = entry.item.0;
                    assert!(set.remove(&(last, sign * entry.estimate, entry.item.1)));
                }
            }
            assert_eq!(
                (queue.len(), queue.iter().count(), queue.is_empty()),
                (set.len(), set.len(), set.is_empty())
            );
        }
    }
}

#[test]
fn integers_leave_in_order_even_when_priorities_fall() {
    agrees_with_a_set(|priority| priority);
}

#[test]
fn floats_leave_in_order() {
    agrees_with_a_set(|priority| priority as f64 / 8.0);
}

#[test]
fn costs_without_a_radix_key_leave_in_order() {
    agrees_with_a_set(|priority| (priority >> 2, priority & 3));
}
