//! Edge lists, among them those with the banners of KONECT and SNAP.

use foldhash::HashMap;
use input::{Column, Error, Row, Table, quote};
use unicode_normalization::UnicodeNormalization;

use super::columns;
use super::counts::{Counts, Place};
use super::foreign;
use super::layout::{self, Edge, Layout};
use crate::network::arcs::Arcs;
use crate::network::graph::Network;
use crate::network::names::{Names, composed};

/// This leaves room for the names of counted nodes within 32-bit offsets.
const MAX_BYTES: usize = 3 << 30;

/// How many edges have their names looked up together.
const BATCH: usize = 256;

pub(in crate::network) fn read(
    text: &str,
    columns: &[Column],
    places: Option<u32>,
) -> Result<Network, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::limit("the text's length", text.len(), MAX_BYTES));
    } else if text.contains('\0') {
        return Err(Error::invalid("this is not text: it has a NUL"));
    }
    let (banner, mut table) = (Banner::read(text)?, layout::table(text));
    let edges = match banner.konect_weights {
        _ if !columns.is_empty() => {
            Edges::read(Layout::chosen(&mut table, columns)?, table, places)
        }
        Some(has_weights) => {
            Edges::read(Layout::fixed(&table, [0, 1], has_weights.then_some(2)), table, places)
        }
        None => read_table(table, places),
    };
    let mut network = edges?.finish()?;
    if banner.is_undirected && !network.says_direction {
        network = network.undirected();
    }
    network.says_direction |= banner.is_undirected || banner.konect_weights.is_some();
    Ok(network)
}

/// What the leading comments declare.
#[derive(Default)]
struct Banner {
    is_undirected: bool,
    /// For a file of KONECT, whether its third column has weights. Its fourth has times.
    konect_weights: Option<bool>,
}

impl Banner {
    fn read(text: &str) -> Result<Self, Error> {
        let (line, first) = input::lines(text).next().unwrap_or_default();
        let refuse = |what| Err(Error::invalid(format!("this KONECT graph is {what}")).at(line));
        let words: Vec<&str> = first.trim_start_matches('%').split_whitespace().take(3).collect();
        match words[..] {
            _ if !first.starts_with('%') => {}
            ["bip", ..] => return refuse("bipartite, so one number names two nodes"),
            ["sym" | "asym", "dynamic", ..] => {
                return refuse("dynamic, so its rows remove edges too");
            }
            [kind @ ("sym" | "asym"), ref weights @ ..] => {
                let konect_weights = Some(weights.first() != Some(&"unweighted"));
                return Ok(Self { is_undirected: kind == "sym", konect_weights });
            }
            _ => {}
        }
        let mut comments = input::lines(text).take_while(|(_, line)| line.starts_with('#'));
        let is_undirected = comments.any(|(_, line)| line.starts_with("# Undirected graph"));
        Ok(Self { is_undirected, ..Self::default() })
    }
}

/// Reads by the header, if there is one.
fn read_table(whole: Table<'_>, places: Option<u32>) -> Result<Edges, Error> {
    let mut table = whole.clone();
    let header = match Layout::named_header(&mut table) {
        None => foreign::refuse_shape(&table).map(|()| layout::unknown_header(&mut table))?,
        named => named,
    };
    let Some(header) = header else { return read_plain(table, places) };
    let layout = Layout::headed(&mut table, header.clone())?;
    let headings = layout.ends.map(|end| &header.headings()[end]);
    let edges = Edges::read(layout, table, places)?;

    // A header is an edge after all if it has the name of a node.
    let Some(node) = headings.iter().find(|name| edges.names.find(name).is_some()) else {
        return Ok(edges);
    };
    let line = header.line();
    if header.headings().len() == 2 && whole.peek(1).iter().any(|row| row.line() == line) {
        let note = format!("line {line} is taken for an edge; if it is a header, put # before it");
        Ok(read_plain(whole, places)?.noted(note))
    } else if columns::names_ends(&header) || columns::names_weight(&header) {
        Ok(edges)
    } else {
        let cause = format!(
            "this looks like a header, but {} is a node too: give it a number as its weight, or \
             make it a comment with #",
            quote(node)
        );
        Err(Error::invalid(cause).at(line))
    }
}

fn read_plain(whole: Table<'_>, places: Option<u32>) -> Result<Edges, Error> {
    let read = |mut table: Table<'_>| {
        let edges = Edges::read(Layout::plain(&table)?, table.clone(), places)?;
        if !edges.names.iter().any(|name| name.starts_with(['#', '%'])) {
            return Ok(edges);
        }
        // If an edge leads to such a name, the lines that begin with one are no comments.
        table.allow_marked_names(table.peek(1).first().map_or(2, |row| row.cells().len()));
        Edges::read(Layout::plain(&table)?, table, places)
    };
    let mut table = whole.clone();
    let counts = Counts::find(&mut table);
    let edges = read(table)?;
    let Some(Counts { line, nodes, edges: count, place }) = counts else { return Ok(edges) };
    let found = edges.arcs.rows();
    match place {
        Place::TwoLines if count != found => {
            Err(Error::invalid(format!("the count is {count} edges, but {found} follow")).at(line))
        }
        Place::TwoLines => edges.with_lone_nodes(nodes),
        Place::AboveWeights if count == found && edges.are_numbered(nodes) => {
            let note =
                format!("line {line} is taken for counts; if it is an edge, give it a weight");
            edges.noted(note).with_lone_nodes(nodes)
        }
        Place::AboveWeights => read(whole),
        Place::AbovePairs if count.checked_add(1) == Some(found) && edges.are_numbered(nodes) => {
            Ok(edges.noted(format!(
                "line {line} is taken for an edge; if it is counts, put # before it"
            )))
        }
        Place::AbovePairs => Ok(edges),
    }
}

struct Edges {
    names: Names,
    arcs: Arcs,
    says_direction: bool,
    notes: Vec<String>,
}

impl Edges {
    fn read(mut layout: Layout, mut table: Table<'_>, places: Option<u32>) -> Result<Self, Error> {
        let (says_direction, notes) = (layout.says_direction(), std::mem::take(&mut layout.notes));
        let mut edges =
            Self { names: Names::new(), arcs: Arcs::new(places), says_direction, notes };
        let (mut row, mut numbers, mut batch) = (Row::default(), table.numbers(), Vec::new());
        // The first line with no weight, and the first with one.
        let mut first_lines = [None; 2];
        let (separator, mut commented) = (table.separator(), None);
        loop {
            let is_read = table.read(&mut row)?;
            if let Some((comment, line)) = table.last_comment().filter(|_| commented.is_none()) {
                let is_new = line + 1 >= row.line();
                commented = (is_new && is_like_row(comment, &row, separator)).then_some(line);
            }
            if !is_read {
                break;
            }
            let edge = layout.edge(&mut row, &mut numbers).map_err(|error| error.at(row.line()))?;
            first_lines[usize::from(edge.is_weighed)].get_or_insert(row.line());
            batch.push((edge, row.line()));
            if batch.len() == BATCH {
                edges.add(&mut batch)?;
            }
        }
        edges.add(&mut batch)?;
        numbers.finish()?;
        let expects_weights =
            first_lines[1].is_some() || (layout.header.is_some() && layout.has_weights());
        if let Some(line) = first_lines[0].filter(|_| expects_weights) {
            edges
                .notes
                .push(format!("some edges have no weight, as on line {line}, and so weigh 1"));
        }
        if let Some(line) = commented.filter(|_| layout.header.is_none()) {
            edges.notes.push(format!(
                "line {line} is taken for a comment; if it is an edge, add a header"
            ));
        }
        Ok(edges)
    }

    fn add(&mut self, batch: &mut Vec<(Edge<'_>, usize)>) -> Result<(), Error> {
        let names = batch.iter_mut().flat_map(|(edge, _)| std::mem::take(&mut edge.names));
        let ends = self.names.add_all(&Vec::from_iter(names.map(composed)));
        self.arcs.grow(self.names.len())?;
        for ((edge, line), ends) in batch.drain(..).zip(ends.as_chunks().0) {
            let ends = ends.map(|end| end as usize);
            self.arcs.add_row(ends, edge.weights).map_err(|error| error.at(line))?;
        }
        Ok(())
    }

    fn noted(mut self, note: String) -> Self {
        self.notes.push(note);
        self
    }

    /// Whether every name is a number up to `count`.
    fn are_numbered(&self, count: usize) -> bool {
        self.names.iter().all(|name| name.parse().is_ok_and(|number: usize| number <= count))
    }

    /// Adds the nodes that are counted and have no edge, if the names are numbers.
    fn with_lone_nodes(mut self, count: usize) -> Result<Self, Error> {
        Arcs::check_nodes(count)?;
        if self.are_numbered(count) {
            // With neither 0 nor `count` among the edges, the numbers may run from either.
            let has = |number: usize| self.names.find(&number.to_string()).is_some();
            let (first, end) = (usize::from(has(count)), count + usize::from(!has(0)));
            for start in (first..end).step_by(BATCH) {
                let names: Vec<_> = (start..end).take(BATCH).map(|n| n.to_string()).collect();
                self.names.add_all(&names);
            }
        }
        self.arcs.grow(self.names.len()).map(|()| self)
    }

    fn finish(self) -> Result<Network, Error> {
        let Self { names, arcs, says_direction, mut notes } = self;
        if names.len() == 0 {
            return Err(Error::invalid("there is no edge: expected two names on a line"));
        }
        refuse_floats(&names)?;
        let mut network = arcs.finish()?;
        notes.extend(lookalikes(&names).into_iter().chain(network.notes.drain(..)));
        Ok(Network { names: Some(names), says_direction, notes, ..network })
    }
}

/// Whether a comment, less its mark, begins with a name and has as many cells as `row`.
fn is_like_row(comment: &str, row: &Row<'_>, separator: u8) -> bool {
    let cells = || Table::separated_by(comment, separator).peek(1).pop();
    comment.starts_with(char::is_alphabetic)
        && cells().is_some_and(|cells| cells.cells().len() == row.cells().len())
}

/// A program that holds one column as floats writes the node `2` there as `2.0`.
fn refuse_floats(names: &Names) -> Result<(), Error> {
    let mut wholes = names.iter().filter_map(|name| Some((name.strip_suffix(".0")?, name)));
    let is_twin =
        |(whole, _): &(&str, &str)| whole.parse::<i64>().is_ok() && names.find(whole).is_some();
    wholes.find(is_twin).map_or(Ok(()), |(whole, float)| {
        Err(Error::invalid(format!(
            "{whole} and {float} may be one node or two: spell each in one way"
        )))
    })
}

/// A note on two names that may be one, mistyped. A large file was written by a program.
fn lookalikes(names: &Names) -> Option<String> {
    const TYPED_BY_HAND: usize = 10_000;
    let outline = |name: &str| String::from_iter(name.trim_end_matches('.').nfkc()).to_lowercase();
    let (mut seen, mut all) =
        (HashMap::default(), names.iter().take_while(|_| names.len() <= TYPED_BY_HAND));
    let (one, other) = all.find_map(|name| Some((seen.insert(outline(name), name)?, name)))?;
    Some(format!("{} and {} are different nodes", quote(one), quote(other)))
}
