//! The picture that any puzzle has: its optimal paths as a layered graph.

use super::svg::{shorten, text_width};
use super::{Svg, layers};

const MAX_LAYERS: usize = 100;
const MAX_ROWS: usize = 40;
const MAX_LABEL_LINES: usize = 12;
const MAX_LABEL_LETTERS: usize = 80;

const TEXT_SIZE: f64 = 16.0;
const LINE_HEIGHT: f64 = 19.0;
const MARGIN: f64 = 14.0;
const GAP: (f64, f64) = (52.0, 14.0);

/// Draws the graph of `nodes` states, from the starts at the left to the goals at the right. The
/// more paths take a move, the thicker it is.
pub(super) fn draw(
    nodes: usize,
    mut moves: Vec<(usize, usize)>,
    label: &dyn Fn(usize) -> String,
) -> Svg {
    moves.sort_unstable();
    moves.dedup();
    let depths = layers::depths(nodes, &moves);
    let deepest = depths.iter().copied().max().unwrap_or(0);
    let mut columns = vec![Vec::new(); MAX_LAYERS.min(deepest + 1)];
    let mut labels = vec![None; nodes];
    for (node, &depth) in depths.iter().enumerate() {
        if let Some(column) = columns.get_mut(depth).filter(|column| column.len() < MAX_ROWS) {
            column.push(node);
            let text = label(node);
            let lines = text.lines().take(MAX_LABEL_LINES);
            labels[node] =
                Some(lines.map(|line| shorten(line, MAX_LABEL_LETTERS)).collect::<Vec<_>>());
        }
    }
    moves.retain(|&(from, to)| labels[from].is_some() && labels[to].is_some() && from != to);
    layers::untangle(&mut columns, nodes, &moves);
    let offsets = layers::offsets(&columns, nodes);

    let shown = || labels.iter().flatten();
    let widest = shown().flatten().map(|line| text_width(line, TEXT_SIZE)).fold(0.0, f64::max);
    let tallest = shown().map(Vec::len).max().unwrap_or(1);
    let (width, height) = ((widest + 24.0).round(), tallest as f64 * LINE_HEIGHT + 11.0);
    let rows = columns.iter().map(Vec::len).max().unwrap_or(1) as f64;
    let middle = MARGIN + (rows * (height + GAP.1) - GAP.1) / 2.0;
    let left = |depth: usize| MARGIN + depth as f64 * (width + GAP.0);
    let centre =
        |node: usize| (left(depths[node]) + width / 2.0, middle + offsets[node] * (height + GAP.1));
    let colour = |node: usize| blend(depths[node] as f64 / deepest.max(1) as f64);

    let mut svg = Svg::new(left(columns.len()) - GAP.0 + MARGIN, 2.0 * middle);
    for (&(from, to), share) in moves.iter().zip(shares(&depths, &moves)) {
        let ((x1, y1), (x2, y2)) = (centre(from), centre(to));
        let (x1, x2) = (x1 + width / 2.0, x2 - width / 2.0);
        let (bend, thickness) = ((x1 + x2) / 2.0, 1.2 + 4.0 * share);
        svg.markup(format_args!(
            r#"<path d="M{x1} {y1}C{bend} {y1} {bend} {y2} {x2} {y2}" fill="none" stroke="{}" stroke-opacity="0.8" stroke-width="{thickness:.1}"/>"#,
            colour(from),
        ));
    }
    for (node, lines) in labels.iter().enumerate() {
        let Some(lines) = lines else { continue };
        let (x, y) = centre(node);
        svg.markup(format_args!(
            r#"<rect x="{}" y="{}" width="{width}" height="{height}" rx="15" fill="{}"/>"#,
            x - width / 2.0,
            y - height / 2.0,
            colour(node),
        ));
        for (row, line) in lines.iter().enumerate() {
            let y = y + (row as f64 - (lines.len() - 1) as f64 / 2.0) * LINE_HEIGHT;
            svg.text(x, y, TEXT_SIZE, "white", line);
        }
    }
    if shown().count() < nodes {
        let (drawn, limit) = (shown().count(), format!("{MAX_LAYERS} layers of {MAX_ROWS}"));
        svg.remark(format_args!("{drawn} of {nodes} states are drawn: the limit is {limit}"));
    }
    svg
}

/// For each move, the part of all paths that take it.
fn shares(depths: &[usize], moves: &[(usize, usize)]) -> Vec<f64> {
    let mut forward: Vec<_> =
        moves.iter().filter(|&&(from, to)| depths[from] < depths[to]).collect();
    forward.sort_by_key(|&&(from, _)| depths[from]);
    // A node that no move has counted paths for is an end of one.
    let (mut before, mut after) = (vec![0.0_f64; depths.len()], vec![0.0_f64; depths.len()]);
    forward.iter().for_each(|&&(from, to)| before[to] += before[from].max(1.0));
    forward.iter().rev().for_each(|&&(from, to)| after[from] += after[to].max(1.0));
    let total = after.iter().copied().fold(1.0, f64::max);
    let share = |&(from, to): &(usize, usize)| before[from].max(1.0) * after[to].max(1.0) / total;
    moves.iter().map(|step| share(step).min(1.0)).collect()
}

/// From blue through purple to orange, all dark enough for white text.
fn blend(along: f64) -> String {
    const STOPS: [[f64; 3]; 4] =
        [[47., 116., 216.], [124., 88., 208.], [196., 62., 134.], [221., 90., 28.]];
    let stop = ((along * 3.0) as usize).min(2);
    let (from, to, part) = (STOPS[stop], STOPS[stop + 1], along * 3.0 - stop as f64);
    let [r, g, b] = [0, 1, 2].map(|at| (from[at] + (to[at] - from[at]) * part) as u8);
    format!("#{r:02x}{g:02x}{b:02x}")
}
