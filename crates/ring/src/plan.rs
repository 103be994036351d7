//! A solution as instructions that a person can follow.

use std::borrow::Borrow;
use std::fmt;

use crate::{Dial, Move};

/// One thing to do, shown as `anticlockwise 2`, `clockwise 1` or `press d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Instruction {
    /// Turn this many places, so that later letters of the ring come to the top.
    Anticlockwise(u64),
    /// Turn this many places, so that earlier letters of the ring come to the top.
    Clockwise(u64),
    /// Press the button, which spells this letter.
    Press(char),
}

impl Instruction {
    /// The turn by `places` anticlockwise, unless that is no turn.
    pub(crate) fn turn(places: i64) -> Option<Self> {
        match places {
            0 => None,
            1.. => Some(Self::Anticlockwise(places.unsigned_abs())),
            _ => Some(Self::Clockwise(places.unsigned_abs())),
        }
    }

    /// What it costs: one for each place turned, or one for a press.
    pub fn cost(self) -> u64 {
        match self {
            Self::Anticlockwise(places) | Self::Clockwise(places) => places,
            Self::Press(_) => 1,
        }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Anticlockwise(places) => format!("anticlockwise {places}"),
            Self::Clockwise(places) => format!("clockwise {places}"),
            Self::Press(letter) => format!("press {letter}"),
        })
    }
}

/// Instructions that spell a key, with the dial as it stands after each.
///
/// ```
/// let plan = ring::solve("godding", "gd")?;
/// let lines: Vec<_> = plan.steps().map(|step| format!("{step}: {}", step.reading())).collect();
/// assert_eq!(lines, ["press g: godding", "anticlockwise 2: ddinggo", "press d: ddinggo"]);
/// # Ok::<(), ring::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    dial: Dial,
    /// Each instruction, and the position after it.
    steps: Vec<(Instruction, usize)>,
}

impl Plan {
    /// The plan that makes `moves`, which are the actions of a solution to any of the models.
    ///
    /// Turns in one direction with no press between them become one instruction, so the plan
    /// costs exactly what the moves do.
    pub fn new(dial: &Dial, moves: impl IntoIterator<Item = impl Borrow<Move>>) -> Self {
        let mut plan = Self { dial: dial.clone(), steps: Vec::new() };
        let mut pending: i64 = 0;
        for next in moves {
            let next: &Move = next.borrow();
            if pending.signum() == -i64::from(next.turn.signum()) {
                plan.turn(std::mem::take(&mut pending));
            }
            pending += i64::from(next.turn);
            if next.presses {
                plan.turn(std::mem::take(&mut pending));
                let position = plan.position();
                plan.steps.push((Instruction::Press(dial.letters()[position]), position));
            }
        }
        plan.turn(pending);
        plan
    }

    /// The number of places turned and presses made.
    pub fn cost(&self) -> u64 {
        self.steps().map(|step| step.instruction.cost()).sum()
    }

    /// The dial that the plan is for.
    pub fn dial(&self) -> &Dial {
        &self.dial
    }

    /// The steps in order.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Step<'_>> + DoubleEndedIterator + Clone {
        let dial = &self.dial;
        self.steps.iter().map(move |&(instruction, position)| Step { dial, instruction, position })
    }

    fn position(&self) -> usize {
        self.steps.last().map_or(0, |&(_, position)| position)
    }

    fn turn(&mut self, places: i64) {
        let position = (self.position() as i64 + places).rem_euclid(self.dial.size().into());
        self.steps.extend(Instruction::turn(places).map(|turn| (turn, position as usize)));
    }
}

/// The instructions, separated by commas.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (done, step) in self.steps().enumerate() {
            write!(f, "{}{step}", if done == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

/// One step of a [`Plan`]. It displays as its instruction.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    dial: &'a Dial,
    instruction: Instruction,
    position: usize,
}

impl Step<'_> {
    /// What to do.
    pub fn instruction(&self) -> Instruction {
        self.instruction
    }

    /// The place on the ring, from 0, of the letter on top after this step.
    pub fn position(&self) -> usize {
        self.position
    }

    /// How the dial reads after this step. [`Dial::reading`] gives the same letters lazily.
    pub fn reading(&self) -> String {
        self.dial.reading(self.position).collect()
    }
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.instruction.fmt(f)
    }
}
