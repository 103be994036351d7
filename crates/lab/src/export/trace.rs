//! What was explored, as a search trace for the Posthoc visualiser, in its format 1.4.0.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Svg;
use super::record::{Event, Explored};
use crate::io::write_json_line;
use crate::report::Amount;

pub(super) const MAX_EVENTS: usize = 100_000;

/// A state's place in the record, and whether the search from the goal reached it.
type Node = (usize, bool);
type Place = [f64; 2];

#[derive(Serialize)]
struct Line<'a> {
    r#type: &'static str,
    id: String,
    #[serde(rename = "pId")]
    parent: Option<String>,
    state: &'a str,
    action: Option<&'a str>,
    g: Option<&'a Amount>,
    #[serde(serialize_with = "plain")]
    x: f64,
    #[serde(serialize_with = "plain")]
    y: f64,
    /// The move from the parent, to be drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    edge: Option<[Point; 2]>,
    /// The move is no better than an earlier one to its state.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    duplicate: bool,
}

/// Writes a whole number without a point, as the name of a cell has it.
fn plain<S: Serializer>(&number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    match number as i32 {
        whole if f64::from(whole) == number => serializer.serialize_i32(whole),
        _ => serializer.serialize_f64(number),
    }
}

#[derive(Serialize)]
struct Point {
    x: f64,
    y: f64,
}

/// The middle of the square at `place`.
fn centre([x, y]: Place) -> Point {
    Point { x: x + 0.5, y: y + 0.5 }
}

fn id((state, is_backward): Node) -> String {
    format!("{}{state}", if is_backward { "b" } else { "" })
}

pub(super) fn write(out: &mut dyn Write, explored: &Explored) -> io::Result<()> {
    let places = places(explored);
    let mut events = search(explored, &places);
    events.extend(answer(explored, &places));
    #[derive(Serialize)]
    struct Trace<'a> {
        version: &'a str,
        note: Option<String>,
        views: Value,
        pivot: Value,
        events: Vec<Line<'a>>,
    }
    let pivot = json!({"x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 1});
    let trace =
        Trace { version: "1.4.0", note: explored.cap_note(), views: views(), pivot, events };
    write_json_line(out, &trace)
}

/// A square for each state, in the colour of its latest event, and a line for each move.
fn views() -> Value {
    let when = |condition: &str| format!("${{{{ {condition} }}}}");
    let square = |condition: &str, fill: &str| {
        let (x, y) = ("${{ $.x }}", "${{ $.y }}");
        json!({"$": "rect", "$if": when(condition), "x": x, "y": y, "width": 1, "height": 1, "fill": fill})
    };
    let line = |condition: &str, fill: &str, width: f64| {
        let condition = when(&format!("{condition} && $.pId != null && !$.duplicate"));
        json!({"$": "path", "$if": condition, "points": "${{ $.edge }}", "line-width": width, "fill": fill})
    };
    json!({"main": [
        square("$.type == 'generating' && !$.duplicate", "#cfe2fa"),
        square("$.type == 'expanding' && $.pId != null", "#7fb0f0"),
        square("$.pId == null", Svg::COOL),
        square("$.type == 'destination'", Svg::WARM),
        line("$.type == 'generating'", "#78828e", 0.1),
        line("($.type == 'solution' || $.type == 'destination')", Svg::WARM, 0.3),
    ]})
}

fn ends(event: &Event<String, Amount>) -> (Node, Option<Node>) {
    let node = |state| (state, event.is_backward);
    (node(event.expanded), event.step.as_ref().map(|step| node(step.reached)))
}

/// Where each node is drawn. Without places of the puzzle's own, each has the column of the number
/// of moves that first reached it, counted from the right on the goal's side.
fn places(explored: &Explored) -> HashMap<Node, Place> {
    let mut slots = HashMap::<Node, [usize; 2]>::new();
    let mut columns: [Vec<usize>; 2] = Default::default();
    for (expanded, reached) in explored.events.iter().map(ends) {
        let depth = reached.and(slots.get(&expanded)).map_or(0, |[depth, _]| depth + 1);
        slots.entry(reached.unwrap_or(expanded)).or_insert_with(|| {
            let columns = &mut columns[usize::from(expanded.1)];
            columns.resize(columns.len().max(depth + 1), 0);
            columns[depth] += 1;
            [depth, columns[depth] - 1]
        });
    }
    let count = columns[0].len() + columns[1].len();
    let tallest = columns.iter().flatten().copied().max().unwrap_or(0);
    // Columns stand apart in proportion to their height, so that the picture is about square.
    let gap = (2 * tallest / count.max(1)).max(3);
    let place = |(node @ (state, is_backward), [depth, row]): (Node, [usize; 2])| {
        let column = if is_backward { count - 1 - depth } else { depth };
        let height = columns[usize::from(is_backward)][depth];
        let own = explored.places.get(state).copied();
        (node, own.unwrap_or([(column * gap) as f64, (2 * row) as f64 - height as f64]))
    };
    slots.into_iter().map(place).collect()
}

/// Each event tells of one move: its parent, its action and its cost belong together.
fn search<'a>(explored: &'a Explored, places: &HashMap<Node, Place>) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    // The parent on the best path to a node, and on the latest of each other cost, along which a
    // depth-first engine may expand it.
    let mut best = HashMap::<Node, (String, Option<Node>)>::new();
    let mut others = HashMap::<(Node, String), Node>::new();
    for (number, event) in explored.events.iter().enumerate() {
        let (expanded, reached) = ends(event);
        let (node, cost) =
            (reached.unwrap_or(expanded), event.total.as_ref().map(Amount::to_string));
        let (cost, [x, y]) = (cost.unwrap_or_default(), places[&node]);
        let line = |r#type, parent: Option<Node>| Line {
            r#type,
            id: id(node),
            parent: parent.map(id),
            state: &explored.labels[node.0],
            action: event.step.as_ref().and_then(|step| step.action.as_deref()),
            g: event.total.as_ref(),
            x,
            y,
            edge: reached.map(|_| [places[&expanded], [x, y]].map(centre)),
            duplicate: false,
        };
        match &event.step {
            Some(step) if step.is_best => {
                best.insert(node, (cost, Some(expanded)));
                lines.push(line("generating", Some(expanded)));
            }
            // It is a leaf of its own, since Posthoc would otherwise give its state this parent.
            Some(_) => {
                others.insert((node, cost), expanded);
                let id = format!("{}/{number}", id(node));
                lines.push(Line { id, duplicate: true, ..line("generating", Some(expanded)) });
            }
            None => {
                let (least, parent) = best.entry(node).or_insert_with(|| {
                    lines.push(line("source", None));
                    (cost.clone(), None)
                });
                let other = (*least != cost).then(|| others.get(&(node, cost)).copied());
                lines.push(line("expanding", other.flatten().or(*parent)));
            }
        }
    }
    lines
}

/// The path that was found, which ends in the event `destination` if it reaches one.
fn answer<'a>(explored: &'a Explored, places: &HashMap<Node, Place>) -> Vec<Line<'a>> {
    let mut lines: Vec<Line<'_>> = Vec::new();
    for (number, visit) in explored.path.iter().enumerate() {
        let before = lines.last().map(|line| [line.x, line.y]);
        let seen = |is_backward| places.get(&(visit.recorded?, is_backward)).copied();
        let onward = before.map_or([0.0; 2], |[x, y]| [x + 3.0, y]);
        let [x, y] = visit.place.or(seen(false)).or(seen(true)).unwrap_or(onward);
        lines.push(Line {
            r#type: if visit.cost_at_goal.is_some() { "destination" } else { "solution" },
            id: visit.recorded.map_or_else(|| format!("p{number}"), |state| id((state, false))),
            parent: lines.last().map(|line| line.id.clone()),
            state: &visit.label,
            action: visit.action.as_deref(),
            g: visit.cost_at_goal.as_ref(),
            x,
            y,
            edge: before.map(|before| [before, [x, y]].map(centre)),
            duplicate: false,
        });
    }
    lines
}
