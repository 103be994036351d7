//! Where an engine keeps its states, and the order in which it takes them up.

mod dense;
mod dense_stage;
mod front;
pub(crate) mod grow;
mod hashed;
mod layout;
mod line;
mod node;
mod prefetch;
mod queues;
mod rank;
mod stage;
mod store;
mod table;
mod undominated;
mod usage;
mod witness;

pub use dense::Dense;
pub(crate) use dense_stage::{DenseStage, Vacancy};
pub(crate) use front::{Front, covers};
pub use hashed::Hashed;
pub(crate) use hashed::WAIT_FROM;
pub use layout::{Handle, Layout, NodeId, Relayout, Step, Storage};
pub(crate) use layout::{Token, keeps_layout};
pub(crate) use node::Node;
pub(crate) use prefetch::prefetch;
use prefetch::prefetch_at;
pub(crate) use queues::heap;
pub use queues::{Entry, PriorityQueue, TieBreak};
pub(crate) use rank::Rank;
pub(crate) use stage::Stage;
pub use store::Store;
pub(crate) use table::{Table, hash};
pub(crate) use undominated::Undominated;
pub use usage::Usage;
pub(crate) use witness::Witness;
