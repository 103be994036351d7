//! `statewalk graph`.

use std::path::PathBuf;

use domains::Column;
use domains::network::Reader;
use lab::{Error, Exit, Instance, Lab, PathStyle, Task};
use search::{Condition, Zero};

use crate::files::{MAX_FILE_BYTES, note_on, with_advice};
use crate::named::{self, Named};
use crate::negative;

pub const HELP: &str = "\
An edge list has two names and perhaps a weight on each line. The default engine is
bidirectional-dijkstra, or bellman-ford if a weight is negative. The heuristic is zero.

Examples:
  statewalk graph roads.csv Oslo Kiel --undirected
  statewalk graph roads.csv Oslo Kiel --best 3 --svg routes.svg
  statewalk graph tube.csv Bank Oval --columns station1,station2,time
  statewalk graph roads.gr.gz 1 3000 --count
  statewalk graph roads.gr --pairs trips.txt --json";

/// The roads of the whole USA take 1.3 GiB.
const MAX_GRAPH_BYTES: usize = 2 << 30;

const COLUMNS: &str = "FROM,TO[,WEIGHT]";

#[derive(clap::Args)]
pub struct Args {
    /// An edge list, or a DIMACS or Matrix Market file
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
    /// The columns of an edge list, by heading or by number from 1
    #[arg(long, value_name = COLUMNS, value_delimiter = ',')]
    columns: Vec<Column>,
    /// Let each arc be taken either way
    #[arg(long)]
    undirected: bool,
    /// Round the weights to N decimal places
    #[arg(long, value_name = "N")]
    places: Option<u32>,
}

pub fn run(args: Args, task: &Task) -> Result<Exit, Error> {
    let network = lab::read_file(&args.file, MAX_GRAPH_BYTES, |text| {
        let reader = Reader::new().with_columns(args.columns);
        let network = args.places.into_iter().fold(reader, Reader::with_places).read(text);
        let network = network.map_err(|error| match with_advice(error, COLUMNS) {
            cause if cause.contains("decimal places") => format!("{cause}; {ROUNDING}"),
            cause => cause,
        })?;
        if !args.undirected && !network.says_direction() && is_called_undirected(text) {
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
            false => Ok(Instance::new(name, Named::new(network, from, to))),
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
            (!network.says_direction() && !network.is_undirected()).then(|| hint.into())
        })
        .path_style(PathStyle::States);
    let lab = match network.has_negative_arc() {
        true => lab.default_engines(&["bellman-ford", "dp"]),
        false => (lab.default_engines(&["bidirectional-dijkstra", "dijkstra"]))
            .heuristics_are(Condition::Consistent),
    };
    match &args.pairs {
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
    }
}

const ROUNDING: &str = "--places N rounds the weights to fewer";

/// Whether the leading comments say so, in words that are no banner.
fn is_called_undirected(text: &str) -> bool {
    let comments = text.lines().take_while(|line| line.starts_with(['#', '%']));
    let mut words = comments.flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
    words
        .any(|word| ["undirected", "symmetric", "sym"].iter().any(|w| word.eq_ignore_ascii_case(w)))
}
