//! Rush Hour: slide the vehicles until car `A` reaches the right edge.
//!
//! `cargo run --release --example rush_hour -- easy`, `-- --check` or `-- compare`

use std::process::ExitCode;

use lab::Lab;
use search::StateSpace;

const SIDE: i8 = 6;

/// Boards row by row, with `o` for an empty cell. The hard one is from Michael Fogleman's database.
const BOARDS: [(&str, &str); 2] = [
    ("easy", "ooooooooBoooAABoCoooooCoooooCooooooo"),
    ("hard", "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo"),
];

struct Vehicle {
    name: char,
    /// The cells that it covers at each place along its lane, as bits.
    places: Vec<u64>,
}

struct RushHour {
    vehicles: Vec<Vehicle>,
    start: Places,
}

/// Each vehicle's place along its lane. Car `A` is the first.
type Places = [u8; 18];

impl RushHour {
    fn new(board: &str) -> Self {
        let (mut vehicles, mut start) = (Vec::new(), Places::default());
        for name in ('A'..='Z').filter(|&name| board.contains(name)) {
            let cells: Vec<i8> = board.match_indices(name).map(|(cell, _)| cell as i8).collect();
            let step = cells[1] - cells[0];
            let place = cells[0] / step % SIDE;
            let covered =
                |at: i8| cells.iter().map(|cell| 1_u64 << (cell + (at - place) * step)).sum();
            start[vehicles.len()] = place as u8;
            vehicles.push(Vehicle {
                name,
                places: (0..=SIDE - cells.len() as i8).map(covered).collect(),
            });
        }
        Self { vehicles, start }
    }

    fn cells(&self, places: &Places) -> impl Iterator<Item = u64> {
        self.vehicles.iter().zip(places).map(|(vehicle, &at)| vehicle.places[usize::from(at)])
    }

    /// Car `A` must move, and so must every vehicle in its way.
    fn blockers(&self, places: &Places) -> u32 {
        let ahead = self.vehicles[0].places[usize::from(places[0]) + 1..]
            .iter()
            .fold(0, |all, cells| all | cells);
        self.cells(places).filter(|cells| cells & ahead != 0).count() as u32
    }
}

impl StateSpace for RushHour {
    type State = Places;
    /// A vehicle, and how far it slides right or down.
    type Action = (char, i8);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Places> {
        [self.start]
    }

    fn is_goal(&self, places: &Places) -> bool {
        usize::from(places[0]) + 1 == self.vehicles[0].places.len()
    }

    fn successors(&self, places: &Places, mut emit: impl FnMut((char, i8), Places, u32)) {
        let taken: u64 = self.cells(places).sum();
        for (number, (vehicle, own)) in self.vehicles.iter().zip(self.cells(places)).enumerate() {
            for way in [-1, 1] {
                let mut next = *places;
                for distance in 1..SIDE {
                    next[number] = next[number].wrapping_add_signed(way);
                    match vehicle.places.get(usize::from(next[number])) {
                        Some(cells) if cells & (taken ^ own) == 0 => {
                            emit((vehicle.name, way * distance), next, 1)
                        }
                        _ => break,
                    }
                }
            }
        }
    }
}

fn lab() -> Lab<'static, RushHour> {
    Lab::new().estimate("blockers", RushHour::blockers)
}

fn main() -> ExitCode {
    lab().main(BOARDS.map(|(name, board)| (name, RushHour::new(board))))
}

#[test]
fn the_hard_board_takes_51_moves_and_the_model_is_sound() {
    let run = |arguments| {
        lab().capture(arguments, BOARDS.map(|(name, board)| (name, RushHour::new(board)))).unwrap()
    };
    assert!(run("hard --json").1.contains(r#""cost":51"#));
    assert_eq!(run("--check").0, lab::Exit::Success);
}
