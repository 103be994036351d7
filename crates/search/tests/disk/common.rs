use std::collections::HashSet;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use search::{Disk, Limits, Packed, StateSpace, Status, Undirected, space};

/// A search that need not read this large program for its digest.
pub fn disk<S: StateSpace<State: Packed> + Sync>(folder: impl AsRef<Path>) -> Disk<S> {
    Disk::new(folder.as_ref(), "a test", ()).trust_rebuilt_program()
}

/// How a census ended, its layers, and its expansions.
pub fn census<S>(disk: &Disk<S>, space: &S, limits: &Limits) -> (Status, Vec<u64>, u64)
where
    S: StateSpace<State: Packed> + Sync,
{
    let outcome = disk.count_with(space, limits, None, |_, _| {}).unwrap();
    (outcome.status(), outcome.best().unwrap().counts().into(), outcome.stats().expanded())
}

/// The layers by the textbook's breadth-first search.
pub fn plain_layers<T: Clone + Eq + Hash>(space: &impl StateSpace<State = T>) -> Vec<Vec<T>> {
    let (mut known, mut layers) = (HashSet::new(), Vec::new());
    let mut met: Vec<_> = space.starts().into_iter().collect();
    loop {
        let layer: Vec<_> = met.drain(..).filter(|state| known.insert(state.clone())).collect();
        if layer.is_empty() {
            return layers;
        }
        layer.iter().for_each(|state| space.successors(state, |_, next, _| met.push(next)));
        layers.push(layer);
    }
}

pub fn sizes<T>(layers: &[Vec<T>]) -> Vec<u64> {
    layers.iter().map(|layer| layer.len() as u64).collect()
}

/// The corners of a cube, with the far one as the goal. `visit` sees each that is expanded.
pub fn cube(
    dimensions: u32,
    visit: impl Fn(u32) + Sync,
) -> impl Undirected<State = u32, Cost = u32> + Sync {
    let edges = move |&corner: &u32| {
        visit(corner);
        (0..dimensions).map(move |bit| (bit, corner ^ 1 << bit, 1))
    };
    space(0, edges, move |corner| corner.count_ones() == dimensions).undirected()
}

/// The layers of a cube.
pub fn binomials(n: u64) -> Vec<u64> {
    (0..=n).map(|k| (0..k).fold(1, |product, i| product * (n - i) / (i + 1))).collect()
}

pub fn files_of_states(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_none()).collect()
}
