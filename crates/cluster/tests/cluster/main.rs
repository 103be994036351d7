//! Clusters on loopback addresses, as threads of this process and as processes of their own.

mod answers;
mod common;
mod failures;
mod hosts;
mod keys;
mod processes;
mod strangers;
