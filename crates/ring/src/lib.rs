//! The Freedom Trail dial as state spaces.
