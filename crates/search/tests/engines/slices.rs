//! Running a search with many pauses.

use search::*;

/// The last outcome of a search that pauses after every so many `expansions`.
pub fn in_slices<S: StateSpace>(
    engine: impl Engine<S>,
    space: &S,
    expansions: u64,
) -> OutcomeOf<S> {
    let (mut search, mut done) = (Search::new(engine, space), 0);
    loop {
        let outcome = search.run(&Limits::none().with_expansions(expansions)).unwrap();
        if search.is_finished() {
            return outcome;
        }
        done += expansions;
        assert_eq!(outcome.stats().expanded(), done);
    }
}

/// What pauses must not change: the path, the expansions and the moves.
pub fn work<T: Clone, A, C: Cost>(
    outcome: &Outcome<Solution<T, A, C>, C>,
) -> (Option<Vec<T>>, u64, u64) {
    let states = outcome.solution().map(|path| path.states().to_vec());
    (states, outcome.stats().expanded(), outcome.stats().generated())
}
