//! Files of queries.

use input::{Error, Row};
use petgraph::graph::NodeIndex;

use super::layout::{self, Layout};
use super::{columns, dimacs};
use crate::network::graph::Network;
use crate::text;

type Pairs = Vec<(NodeIndex, NodeIndex)>;

pub(in crate::network) fn read(text: &str, network: &Network) -> Result<Pairs, Error> {
    let mut lines = dimacs::uncommented(text).map(|(number, line)| (number, text::fields(line)));
    if let Some((line, mut header)) = lines.next()
        && ["p", "aux", "sp", "p2p"].iter().all(|word| dimacs::is_one_of(header.next(), &[word]))
    {
        let count = text::natural(header.next(), "the number of queries", usize::MAX);
        let query =
            |(line, fields)| read_query(fields, network).map_err(|error: Error| error.at(line));
        let pairs = lines.map(query).collect::<Result<Pairs, _>>()?;
        return match count.map_err(|error| error.at(line))? {
            count if count == pairs.len() => Ok(pairs),
            count => {
                let cause = format!("the header gives {count} queries, but {} follow", pairs.len());
                Err(Error::invalid(cause).at(line))
            }
        };
    }

    let mut table = layout::table(text);
    let is_node = |name: &String| network.node(name).is_ok();
    let header = table.find_header(|header| {
        columns::names_ends(header) && !header.headings().iter().take(2).all(is_node)
    });
    let ends = header.as_ref().map_or(Ok([0, 1]), columns::ends)?;
    let (layout, mut row, mut pairs) =
        (Layout::fixed(&table, ends, None), Row::default(), Vec::new());
    while table.read(&mut row)? {
        let pair = layout
            .names(&mut row)
            .and_then(|[from, to]| Ok((network.node(&from)?, network.node(&to)?)));
        pairs.push(pair.map_err(|error| error.at(row.line()))?);
    }
    Ok(pairs)
}

fn read_query<'a>(
    mut fields: impl Iterator<Item = &'a str>,
    network: &Network,
) -> Result<(NodeIndex, NodeIndex), Error> {
    match [(); 4].map(|()| fields.next()) {
        [Some("q" | "Q"), Some(from), Some(to), None] => {
            Ok((network.node(from)?, network.node(to)?))
        }
        [first, ..] => Err(Error::expected("a query `q FROM TO`", first)),
    }
}
