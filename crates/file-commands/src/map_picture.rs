//! A grid's search: the map, the cells that were expanded, and the path.

use std::collections::BTreeMap;

use domains::grid::{Cell, Terrain};
use lab::{Scene, Svg};

use crate::walk::Walk;

/// A larger map is drawn with one square for several cells.
const MAX_SQUARES: usize = 1024;
const MAX_PATHS: usize = 40;
const PICTURE_SIDE: f64 = 760.0;
const LARGEST_SQUARE: f64 = 28.0;

const GROUND: &str = "#f6f4ee";
const RUNNER_UP: &str = "#7c58d0";
/// From the first cells expanded to the last.
const FORWARD: [&str; 6] = ["#7fb0f0", "#8fbaf2", "#9fc4f4", "#afcef6", "#bfd8f8", "#cfe2fa"];
const BACKWARD: [&str; 6] = ["#f5b47c", "#f6bd8c", "#f8c69c", "#f9d0ac", "#fad9bc", "#fbe2cc"];
/// Jump points lie apart, and would be lost in those pale shades.
const JUMPS: [&str; 6] = ["#1650a8", "#1f60c0", "#2f74d8", "#3f82e0", "#4f90e8", "#5f9cec"];

/// From the cheapest cells, which have none, to the dearest.
const VEILS: [&str; 9] = [GROUND, "0.05", "0.1", "0.15", "0.2", "0.25", "0.3", "0.35", "0.4"];

fn colour(terrain: Option<Terrain>) -> &'static str {
    match terrain {
        Some(Terrain::Water) => "#8fd6cf",
        Some(Terrain::Swamp) => "#d3dcb0",
        Some(terrain) if !terrain.is_blocked() => GROUND,
        _ => "#46505e",
    }
}

pub fn map(scene: &Scene<'_, Walk<'_>>) -> Svg {
    let (route, map) = (scene.space().route, scene.space().route.map());
    let (width, height) = (usize::from(map.width()), usize::from(map.height()));
    let block = width.max(height).div_ceil(MAX_SQUARES);
    let (columns, rows) = (width.div_ceil(block), height.div_ceil(block));
    let corner =
        |at: usize| Cell::new((at % columns * block) as u16, (at / columns * block) as u16);
    let mut squares: Vec<_> =
        (0..columns * rows).map(|at| colour(map.terrain(corner(at)))).collect();
    let toll = |at| scene.space().toll(corner(at));
    let tolls = (0..squares.len()).filter(|&at| squares[at] == GROUND).map(toll);
    let (least, most) =
        tolls.fold((u16::MAX, 0), |(least, most), toll| (toll.min(least), toll.max(most)));
    // The dearer a cell, the darker the veil over it, so that it shows through the search's colours.
    let veil = |at| match squares[at] == GROUND && most > least {
        true => {
            VEILS[usize::from(toll(at) - least) * (VEILS.len() - 1) / usize::from(most - least)]
        }
        false => GROUND,
    };
    let veils: Vec<_> = (0..squares.len()).map(veil).collect();
    let expansions = scene.expanded().len();
    let forward = if scene.space().jumps() { JUMPS } else { FORWARD };
    for (order, (cell, is_backward)) in scene.expanded().enumerate() {
        let shades = if is_backward { BACKWARD } else { forward };
        let at = usize::from(cell.y()) / block * columns + usize::from(cell.x()) / block;
        squares[at] = shades[order * shades.len() / expansions];
    }

    // Whole pixels, where there is room for them, keep the squares equal.
    let side = (PICTURE_SIDE / columns.max(rows) as f64).min(LARGEST_SQUARE);
    let side = if side > 2.0 { side.round() } else { side };
    let margin = 10.0;
    let mut svg = Svg::new(columns as f64 * side + 2.0 * margin, rows as f64 * side + 2.0 * margin);
    svg.markup(format_args!(
        r#"<g transform="translate({margin} {margin}) scale({side})" shape-rendering="crispEdges"><rect width="{columns}" height="{rows}" fill="{GROUND}"/>"#,
    ));
    for (colour, outline) in outlines(&squares, columns) {
        svg.markup(format_args!(r#"<path fill="{colour}" d="{outline}"/>"#));
    }
    for (opacity, outline) in outlines(&veils, columns) {
        svg.markup(format_args!(r#"<path fill-opacity="{opacity}" d="{outline}"/>"#));
    }
    svg.markup("</g>");

    let centre = |cell: &Cell| {
        [cell.x(), cell.y()].map(|at| margin + (f64::from(at) + 0.5) * side / block as f64)
    };
    let (best, others) = (scene.path(), scene.best_paths().iter().take(MAX_PATHS).skip(1));
    let others = others.map(|path| (path, RUNNER_UP, 1.5));
    for (path, colour, width) in others.chain(best.iter().map(|path| (path, Svg::WARM, 3.0))) {
        let steps = path.states().windows(2).flat_map(|jump| jump[0].steps_to(jump[1]));
        let cells = [route.start()].into_iter().chain(steps.map(|(_, cell)| cell));
        let points = cells.map(|cell| centre(&cell)).map(|[x, y]| format!("{x:.1},{y:.1} "));
        svg.markup(format_args!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"/>"#,
            points.collect::<String>(),
        ));
    }
    if scene.best_paths().len() > MAX_PATHS {
        svg.remark(format_args!("the first {MAX_PATHS} paths are drawn, which is the limit"));
    }
    for (end, colour) in [(route.start(), Svg::COOL), (route.goal(), Svg::WARM)] {
        let [x, y] = centre(&end);
        svg.markup(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="7" fill="{colour}" stroke="white" stroke-width="2"/>"#,
        ));
    }
    if block > 1 {
        svg.remark(format_args!(
            "a square is {block} cells wide: the limit is {MAX_SQUARES} squares"
        ));
    }
    if !scene.is_complete() {
        svg.remark(format_args!("the first {expansions} expansions are drawn, which is the limit"));
    }
    svg
}

/// For each colour but the ground's, one path of its runs along the rows.
fn outlines<'a>(squares: &[&'a str], columns: usize) -> BTreeMap<&'a str, String> {
    let mut outlines = BTreeMap::<_, String>::new();
    for (y, row) in squares.chunks(columns).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let length = run.len();
            if run[0] != GROUND {
                *outlines.entry(run[0]).or_default() += &format!("M{x} {y}h{length}v1h-{length}z");
            }
            x += length;
        }
    }
    outlines
}
