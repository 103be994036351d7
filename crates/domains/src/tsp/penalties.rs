//! The penalties of Held and Karp's bound, and the distances less them.

use super::roads::greedy_length;
use super::state::Tour;

/// The steps of subgradient ascent, for each city.
const STEPS_A_CITY: usize = 40;

/// No limit covers the tuning, so the steps for many cities are cut to about this many arcs in all.
const MAX_ARCS: usize = 1 << 26;

/// The distances less their ends' charges, none below zero. All are multiplied by `1 << shift`, so
/// that short distances can have fractional charges.
#[derive(Clone)]
pub(super) struct Reduced<T: Tour> {
    pub(super) directed: Vec<T::Row<u32>>,
    pub(super) undirected: Vec<T::Row<u32>>,
    pub(super) leaving: Vec<i64>,
    pub(super) entering: Vec<i64>,
    pub(super) shift: u32,
}

impl<T: Tour> Reduced<T> {
    #[cold]
    pub(super) fn new(rows: &[T::Row<u32>]) -> Self {
        let distances = Vec::from_iter(rows.iter().map(AsRef::as_ref));
        let size = distances.len();
        let tour = greedy_length(size, &|from, to| distances[from][to].into());
        let shift = tour.leading_zeros().saturating_sub(34).min(16);
        let whole = |charge: &f64| (charge * f64::from(1 << shift)) as i64;
        let charges = tune(&distances, tour as f64);
        let mut leaving: Vec<i64> = charges[..size].iter().map(whole).collect();
        let entering: Vec<i64> = charges[size..].iter().map(whole).collect();

        let rest = |leaving: &[i64], from: usize, to: usize| {
            (i64::from(distances[from][to]) << shift) - leaving[from] - entering[to]
        };
        let arcs = || {
            (0..size).flat_map(|from| (0..size).map(move |to| (from, to))).filter(|(a, b)| a != b)
        };
        let least = arcs().map(|(from, to)| rest(&leaving, from, to)).min().unwrap_or(0);
        leaving.iter_mut().for_each(|charge| *charge += least);
        let (mut directed, mut undirected) = (vec![T::row(0); size], vec![T::row(0); size]);
        for (from, to) in arcs() {
            // Cutting a distance short keeps the bound true.
            directed[from].as_mut()[to] = rest(&leaving, from, to).try_into().unwrap_or(u32::MAX);
        }
        let length = |from: usize, to: usize| directed[from].as_ref()[to];
        arcs().for_each(|(a, b)| undirected[a].as_mut()[b] = length(a, b).min(length(b, a)));
        Self { directed, undirected, leaving, entering, shift }
    }
}

/// The charges for leaving each city and then for entering each, by subgradient ascent toward the
/// length of a known `tour`.
fn tune(distances: &[&[u32]], tour: f64) -> Vec<f64> {
    let size = distances.len();
    let is_symmetric = (0..size).all(|a| (0..a).all(|b| distances[a][b] == distances[b][a]));
    let steps = (STEPS_A_CITY * size).min(MAX_ARCS / size / size);
    let (mut charges, mut direction) = (vec![0.0; 2 * size], vec![0.0_f64; 2 * size]);
    let (mut best, mut best_charges) = (f64::MIN, charges.clone());
    let (mut pace, mut stalled) = (1.0, 0);
    for _ in 0..steps {
        let (bound, mut unused) = one_tree(distances, &charges);
        if bound > best {
            (best, stalled) = (bound, 0);
            best_charges.copy_from_slice(&charges);
        } else if stalled == steps / STEPS_A_CITY {
            (pace, stalled) = (pace / 2.0, 0);
        }
        stalled += 1;
        if is_symmetric {
            let (leaving, entering) = unused.split_at_mut(size);
            leaving
                .iter_mut()
                .zip(entering)
                .for_each(|(a, b)| (*a, *b) = (a.midpoint(*b), a.midpoint(*b)));
        }
        if unused.iter().all(|&count| count == 0.0) || pace < 1e-4 || bound >= tour {
            break;
        }
        // Keeping some of the last direction damps the zigzag.
        direction.iter_mut().zip(&unused).for_each(|(part, count)| *part = part.midpoint(*count));
        let step = pace * (tour - bound) / unused.iter().map(|count| count * count).sum::<f64>();
        charges.iter_mut().zip(&direction).for_each(|(charge, part)| *charge += step * part);
    }
    best_charges
}

/// The bound at the start, and by how many arcs its tree falls short of leaving and of entering
/// each city once.
fn one_tree(distances: &[&[u32]], charges: &[f64]) -> (f64, Vec<f64>) {
    type Arc = (f64, usize, usize);
    let size = distances.len();
    let arc = |from: usize, to: usize| {
        (f64::from(distances[from][to]) - charges[from] - charges[size + to], from, to)
    };
    let cheaper = |a: Arc, b: Arc| if b.0 < a.0 { b } else { a };
    let (mut bound, mut unused) = (charges.iter().sum::<f64>(), vec![1.0; 2 * size]);
    let mut take = |(length, from, to): Arc| {
        bound += length;
        unused[from] -= 1.0;
        unused[size + to] -= 1.0;
    };
    let (mut first, mut last) = (arc(0, 1), arc(1, 0));
    let mut ends = [first, arc(size - 1, 0)];
    for (into, out) in (2..size).map(|city| (arc(0, city), arc(city, 0))) {
        for pair in [[first, out], [into, last]] {
            if pair[0].0 + pair[1].0 < ends[0].0 + ends[1].0 {
                ends = pair;
            }
        }
        (first, last) = (cheaper(first, into), cheaper(last, out));
    }
    ends.into_iter().for_each(&mut take);

    let mut outside: Vec<(usize, Arc)> = (2..size).map(|city| (city, arc(1, city))).collect();
    let mut newest = 1;
    while !outside.is_empty() {
        let (mut nearest, mut least) = (0, f64::INFINITY);
        for (at, (city, link)) in outside.iter_mut().enumerate() {
            *link = cheaper(*link, cheaper(arc(newest, *city), arc(*city, newest)));
            if link.0 < least {
                (nearest, least) = (at, link.0);
            }
        }
        let (city, link) = outside.swap_remove(nearest);
        take(link);
        newest = city;
    }
    (bound, unused)
}
