//! A command line and a research bench for any state space.
