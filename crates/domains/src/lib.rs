//! The benchmark domains of heuristic search.
