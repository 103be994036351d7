//! Telling a file's format by what it declares.

use input::{Column, Error};
use petgraph::graph::NodeIndex;

use super::formats::{dimacs, edge_list, foreign, matrix_market, pairs};
use super::graph::{Graph, Network};

/// Reads a graph, with choices that its file leaves open.
///
/// ```
/// let columns = ["a", "b", "time"].map(str::parse).map(Result::unwrap);
/// let reader = domains::network::Reader::new().with_columns(columns.into());
/// assert_eq!(reader.read("a,b,line,time\n1,2,7,3")?.graph().raw_edges()[0].weight, 3);
/// # Ok::<(), domains::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    columns: Vec<Column>,
    places: Option<u32>,
}

impl Reader {
    /// A reader that goes by the file alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes an edge list's tails, heads and perhaps weights from these columns.
    #[must_use]
    pub fn with_columns(self, columns: Vec<Column>) -> Self {
        Self { columns, ..self }
    }

    /// Rounds each weight to this many decimal places, halves away from zero.
    #[must_use]
    pub fn with_places(self, places: u32) -> Self {
        Self { places: Some(places), ..self }
    }

    /// Reads a file with the banner of DIMACS or Matrix Market, or else an edge list: two names and
    /// perhaps a weight in each row of a table, whose header may say which column holds what.
    ///
    /// Weights are exact if sums of them have 18 digits at most. If not, they are rounded, and one
    /// of the [`notes`](Network::notes) says so.
    ///
    /// # Errors
    ///
    /// If the file is malformed, unclear or too large, or has a format that is not read.
    pub fn read(&self, text: &str) -> Result<Network, Error> {
        let Self { ref columns, places } = *self;
        let (is_dimacs, is_matrix) = (dimacs::is_declared(text), matrix_market::is_declared(text));
        match columns.len() {
            0 if is_dimacs => dimacs::read(text, places),
            0 if is_matrix => matrix_market::read(text, places),
            _ if is_dimacs || is_matrix => {
                Err(Error::invalid("this file's format fixes its columns, so none can be chosen"))
            }
            0 | 2 | 3 => {
                foreign::refuse(text).and_then(|()| edge_list::read(text, columns, places))
            }
            _ => Err(Error::columns("an edge has two columns for its ends, and perhaps a weight")),
        }
    }
}

impl Network {
    /// Reads a graph as a new [`Reader`] does.
    ///
    /// # Errors
    ///
    /// Those of [`Reader::read`].
    pub fn parse(text: &str) -> Result<Self, Error> {
        Reader::new().read(text)
    }

    /// The graph of a DIMACS file, which must say all that the network does.
    pub(crate) fn parse_whole_arcs(text: &str) -> Result<Graph, Error> {
        match dimacs::read(text, None)? {
            Self { is_undirected: true, .. } => {
                Err(Error::expected("the header `p sp`", Some("p edge")))
            }
            Self { decimals: 1.., .. } => Err(Error::invalid("each weight must be a whole number")),
            network => Ok(network.graph),
        }
    }

    /// Reads the queries of a DIMACS `.p2p` file, or the two nodes in each row of a table. Further
    /// columns are ignored.
    ///
    /// # Errors
    ///
    /// If a row is malformed or names a node that is not here.
    pub fn parse_pairs(&self, text: &str) -> Result<Vec<(NodeIndex, NodeIndex)>, Error> {
        pairs::read(text, self)
    }
}
