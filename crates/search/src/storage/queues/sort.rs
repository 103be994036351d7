//! Sorting the entries of one priority, from the greatest estimate to the least.

use super::Entry;

/// A number that sorts as an estimate does.
pub(crate) type TieKey<E> = fn(&E) -> Option<u64>;

/// Fewer entries are sorted sooner by comparing, and more would need too much room to count.
const COUNTED: std::ops::Range<usize> = 32..1 << 15;

pub(super) fn sort_falling<P, E: PartialOrd, I>(entries: &mut [Entry<P, E, I>], key: TieKey<E>) {
    let keys = || entries.iter().map(|entry| key(&entry.estimate).unwrap_or(0)).collect();
    let may_count = COUNTED.contains(&entries.len()) && key(&entries[0].estimate).is_some();
    let Some(mut places) = may_count.then(keys).and_then(places_of) else {
        return quicksort(entries, None);
    };
    for at in 0..entries.len() {
        // Each swap puts one entry in its place.
        let mut to = places[at] as usize;
        while let Ok([ours, theirs]) = entries.get_disjoint_mut([at, to]) {
            std::mem::swap(ours, theirs);
            to = std::mem::replace(&mut places[to], to as u64) as usize;
        }
    }
}

/// Turns each key into its place in falling order by counting them, if they are close enough.
fn places_of(mut keys: Vec<u64>) -> Option<Vec<u64>> {
    let (least, most) =
        keys.iter().fold((u64::MAX, 0), |(least, most), &key| (key.min(least), key.max(most)));
    if most - least > 4 * keys.len() as u64 {
        return None;
    }
    let (mut places, mut before) = (vec![0_u32; (most - least) as usize + 1], 0);
    keys.iter().for_each(|key| places[(most - key) as usize] += 1);
    places.iter_mut().for_each(|count| before += std::mem::replace(count, before));
    for key in &mut keys {
        let place = &mut places[(most - *key) as usize];
        (*key, *place) = (u64::from(*place), *place + 1);
    }
    Some(keys)
}

/// Quicksort, which takes a pass for each doubling of the distinct estimates, and is a tenth of the
/// standard sort to compile. No estimate is above `most`.
fn quicksort<'a, P, E: PartialOrd, I>(
    mut entries: &'a mut [Entry<P, E, I>],
    mut most: Option<&'a E>,
) {
    while entries.len() > 1 {
        // No order that a search leaves is in step with this choice of a pivot.
        let len = entries.len() as u64;
        entries.swap(
            0,
            ((u64::from((len as u32).wrapping_mul(0x9e37_79b9)).wrapping_mul(len)) >> 32) as usize,
        );
        let Some((pivot, others)) = entries.split_first_mut() else { return };
        if most.is_some_and(|most| pivot.estimate >= *most) {
            let equal = gather(others, |entry| entry.estimate >= pivot.estimate);
            entries = &mut entries[1 + equal..];
            continue;
        }
        let above = gather(others, |entry| entry.estimate > pivot.estimate);
        entries.swap(0, above);
        let (greater, [pivot, lesser @ ..]) = entries.split_at_mut(above) else { return };
        let (greater, lesser) = ((greater, most), (lesser, Some(&pivot.estimate)));
        let short;
        (short, (entries, most)) =
            if greater.0.len() < lesser.0.len() { (greater, lesser) } else { (lesser, greater) };
        if short.0.len() > 1 {
            quicksort(short.0, short.1);
        }
    }
}

/// Moves the `wanted` items to the front and counts them, without a branch to mispredict.
#[inline(always)]
fn gather<T>(items: &mut [T], wanted: impl Fn(&T) -> bool) -> usize {
    let first = items.iter().take_while(|item| wanted(item)).count();
    (first + 1..items.len()).fold(first, |count, at| {
        let (earlier, later) = items.split_at_mut(at);
        let is_wanted = wanted(&later[0]);
        std::mem::swap(&mut earlier[count], &mut later[0]);
        count + usize::from(is_wanted)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counting_and_comparing_agree_with_the_standard_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        let keys: [TieKey<u64>; 2] = [|_| None, |&estimate| Some(estimate)];
        for len in (0..80).chain([1000, 40_000]) {
            for (range, key) in
                [1, 3, 200, u64::MAX].into_iter().flat_map(|range| keys.map(|key| (range, key)))
            {
                let entry =
                    |item| Entry { priority: (), estimate: u64::MAX - rng.u64(..range), item };
                let expected: Vec<_> = (0..len).map(entry).collect();
                let mut sorted = expected.clone();
                sort_falling(&mut sorted, key);
                assert!(sorted.is_sorted_by(|a, b| a.estimate >= b.estimate), "{len} of {range}");
                sorted.sort_by_key(|entry| entry.item);
                assert_eq!(sorted, expected);
            }
        }
    }
}
