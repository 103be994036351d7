//! `statewalk graph`.

use std::path::PathBuf;

use domains::network::Network;
use lab::{Error, Exit, Instance, Lab, PathStyle, Task};
use search::{Condition, Zero};

use crate::files::{MAX_FILE_BYTES, note_on};
use crate::named::{self, Named};
use crate::negative;

pub const HELP: &str = "\
An edge list has two names and perhaps a weight on each line. The default engine is
bidirectional-dijkstra, or bellman-ford if a weight is negative. The heuristic is zero.

Examples:
  statewalk graph roads.csv Oslo Kiel --undirected
  statewalk graph roads.csv Oslo Kiel --best 3 --svg routes.svg
  statewalk graph roads.gr.gz 1 3000 --count
  statewalk graph roads.gr --pairs trips.txt --json";

/// The roads of the whole USA take 1.3 GiB.
const MAX_GRAPH_BYTES: usize = 2 << 30;

#[derive(clap::Args)]
pub struct Args {
    /// An edge list, or a DIMACS file
    file: PathBuf,
    /// The first node, as the file names it
    #[arg(required_unless_present = "pairs", allow_negative_numbers = true)]
    from: Option<String>,
    /// The last node
    #[arg(required_unless_present = "pairs", allow_negative_numbers = true)]
    to: Option<String>,
    /// Solve the two nodes on each line of a file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    pairs: Option<PathBuf>,
    /// Let each arc be taken either way
    #[arg(long)]
    undirected: bool,
    /// Round the weights to N decimal places
    #[arg(long, value_name = "N")]
    places: Option<u32>,
}

pub fn run(args: Args, task: &Task) -> Result<Exit, Error> {
    let network = lab::read_file(&args.file, MAX_GRAPH_BYTES, |text| {
        let network = Network::parse_rounded(text, args.places.unwrap_or(u32::MAX));
        let network = network.map_err(with_advice)?;
        if !args.undirected && !network.is_undirected() && is_called_undirected(text) {
            note_on(&args.file, "a comment calls it undirected; to read it so, give --undirected");
        }
        Ok::<_, String>(network)
    })?;
    let network = named::install(if args.undirected { network.undirected() } else { network });
    network.notes().iter().for_each(|note| note_on(&args.file, note));

    let instance = |(from, to)| {
        let name = format!("{} to {}", network.name(from), network.name(to));
        match network.has_negative_arc() {
            true => negative::instance(name, network, (from, to), task),
            false => Ok(Instance::new(name, Named::new(network.trip(from, to)))),
        }
    };
    let lab = Lab::dense()
        .reversible()
        .parallel()
        .transpositions(super::TRANSPOSITIONS)
        .heuristic("zero", Zero)
        .heuristic_from_start("zero", |_| Zero)
        .decimal_places(|_| network.decimals())
        .explain_unsolvable(|_| {
            let hint = "each edge goes one way, unless --undirected is given";
            (network.is_edge_list() && !network.is_undirected()).then(|| hint.into())
        })
        .path_style(PathStyle::States);
    let lab = match network.has_negative_arc() {
        true => lab.default_engines(&["bellman-ford", "dp"]),
        false => (lab.default_engines(&["bidirectional-dijkstra", "dijkstra"]))
            .heuristics_are(Condition::Consistent),
    };
    let ending = match &args.pairs {
        Some(file) => {
            let pairs = lab::read_file(file, MAX_FILE_BYTES, |text| network.parse_pairs(text))?;
            if pairs.is_empty() {
                return Err(Error::in_file(file, "there is no pair of nodes"));
            }
            lab.run_each(task, pairs.into_iter().map(instance))
        }
        None => {
            let node = |name: Option<String>| {
                let node = network.node(&name.unwrap_or_default());
                node.map_err(|cause| Error::in_file(&args.file, cause))
            };
            lab.run_one(task, instance((node(args.from)?, node(args.to)?))?)
        }
    };
    let overflow = search::Error::Overflow.to_string();
    ending.map_err(|error| match network.decimals() {
        places @ 1.. if error.to_string().ends_with(&overflow) => {
            Error::new(format_args!("{error} with {places} decimal places; {ROUNDING}"))
        }
        _ => error,
    })
}

const ROUNDING: &str = "--places N rounds the weights to fewer";

fn with_advice(error: domains::Error) -> String {
    match error.to_string() {
        cause if cause.contains("decimal places") => format!("{cause}; {ROUNDING}"),
        cause => cause,
    }
}

/// Whether the leading comments say so, as those of SNAP, KONECT and Matrix Market do.
fn is_called_undirected(text: &str) -> bool {
    let comments = text.lines().take_while(|line| line.starts_with(['#', '%']));
    let mut words = comments.flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
    words
        .any(|word| ["undirected", "symmetric", "sym"].iter().any(|w| word.eq_ignore_ascii_case(w)))
}
