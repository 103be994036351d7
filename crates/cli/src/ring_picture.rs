//! A ring's plan: the dial at the start, and at each press.

use std::f64::consts::TAU;

use lab::Svg;
use ring::{Dial, Instruction, Move, Plan};

const MAX_DIALS: usize = 30;
/// On a dial with more letters, only the one on top is drawn.
const MAX_LETTERS: usize = 40;
const DIALS_IN_A_ROW: usize = 5;

const CELL: (f64, f64) = (184.0, 216.0);
const RADIUS: f64 = 58.0;

/// The dial as it stands at a press, and the turn that led there.
struct Frame {
    position: usize,
    turn: Option<Instruction>,
    press: Option<Instruction>,
}

fn frames(dial: &Dial, moves: &[Move]) -> Vec<Frame> {
    let (mut frames, mut turn) = (vec![Frame { position: 0, turn: None, press: None }], None);
    for step in Plan::new(dial, moves).steps() {
        match step.instruction() {
            press @ Instruction::Press(_) => {
                frames.push(Frame {
                    position: step.position(),
                    turn: turn.take(),
                    press: Some(press),
                });
            }
            other => turn = Some(other),
        }
    }
    frames
}

/// Each plan begins a row. If there are several, each has its cost in its first dial.
pub fn dials(dial: &Dial, plans: &[&[Move]]) -> Svg {
    let each = frames(dial, plans.first().copied().unwrap_or_default()).len();
    let (total, rows_each) = (each * plans.len(), each.div_ceil(DIALS_IN_A_ROW));
    let shown = total.min(MAX_DIALS);
    let rows = shown / each * rows_each + (shown % each).div_ceil(DIALS_IN_A_ROW);
    let mut svg = Svg::new(each.min(DIALS_IN_A_ROW) as f64 * CELL.0, rows as f64 * CELL.1);
    for (number, &moves) in plans.iter().take(shown.div_ceil(each)).enumerate() {
        for (at, frame) in frames(dial, moves).iter().take(shown - number * each).enumerate() {
            let x = ((at % DIALS_IN_A_ROW) as f64 + 0.5) * CELL.0;
            let y = (number * rows_each + at / DIALS_IN_A_ROW) as f64 * CELL.1 + RADIUS + 28.0;
            svg.markup(format_args!(r#"<g transform="translate({x} {y})">"#));
            draw(&mut svg, dial, frame);
            if at == 0 && plans.len() > 1 {
                let cost = Plan::new(dial, moves).cost();
                svg.text(0.0, 0.0, 14.0, Svg::INK, format_args!("cost {cost}"));
            }
            svg.markup("</g>");
        }
    }
    if shown < total {
        svg.remark(format_args!("{shown} of {total} dials are drawn, which is the limit"));
    }
    if dial.letters().len() > MAX_LETTERS {
        svg.remark(format_args!(
            "only the top letter is drawn: the limit is {MAX_LETTERS} letters"
        ));
    }
    svg
}

/// The point at `radius` from the centre, a part of a lap clockwise from the top.
fn point(radius: f64, laps: f64) -> (f64, f64) {
    (radius * (laps * TAU).sin(), -radius * (laps * TAU).cos())
}

fn draw(svg: &mut Svg, dial: &Dial, frame: &Frame) {
    let count = dial.letters().len();
    let colour = if frame.press.is_some() { Svg::WARM } else { Svg::COOL };
    svg.markup(format_args!(
        r#"<circle r="{RADIUS}" fill="none" stroke="{}" stroke-opacity="0.16" stroke-width="28"/>"#,
        Svg::INK,
    ));
    let drawn = if count > MAX_LETTERS { 1 } else { count };
    let size = (TAU * RADIUS / drawn as f64).min(17.0);
    svg.markup(format_args!(r#"<circle cy="-{RADIUS}" r="{:.1}" fill="{colour}"/>"#, 0.85 * size));
    for (place, letter) in dial.reading(frame.position).take(drawn).enumerate() {
        let (x, y) = point(RADIUS, place as f64 / count as f64);
        svg.text(x, y, size, if place == 0 { "white" } else { Svg::INK }, letter);
    }
    match frame.turn {
        Some(Instruction::Clockwise(places)) => arrow(svg, places, count, 1.0),
        Some(turn) => arrow(svg, turn.cost(), count, -1.0),
        None => {}
    }
    let words = [(frame.turn, Svg::COOL), (frame.press, Svg::WARM)];
    let mut y = RADIUS + 32.0;
    for (instruction, colour) in
        words.into_iter().filter_map(|(step, colour)| Some((step?, colour)))
    {
        svg.text(0.0, y, 14.0, colour, instruction);
        y += 19.0;
    }
    if frame.press.is_none() {
        svg.text(0.0, y, 14.0, Svg::INK, "start");
    }
}

/// The way that the letter on top has come, with `sense` 1 for clockwise and -1 for the other way.
fn arrow(svg: &mut Svg, places: u64, letters: usize, sense: f64) {
    const ARC: f64 = 30.0;
    let laps = (places as f64 / letters as f64).clamp(0.06, 0.9);
    let (x, y) = point(ARC, -sense * laps);
    let (is_long, is_clockwise) = (u8::from(laps > 0.5), u8::from(sense > 0.0));
    svg.markup(format_args!(
        r#"<path d="M{x:.1} {y:.1}A{ARC} {ARC} 0 {is_long} {is_clockwise} 0 -{ARC}" fill="none" stroke="{0}" stroke-width="3" stroke-linecap="round"/><path d="M0 -{ARC}m0 -6l{1} 6l{2} 6z" fill="{0}"/>"#,
        Svg::COOL,
        10.0 * sense,
        -10.0 * sense,
    ));
    svg.text(0.0, 0.0, 16.0, Svg::COOL, places);
}
