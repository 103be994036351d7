//! The 2x2x2 cube, solved optimally with symmetry, pattern databases and moves in place.
//!
//! Try `census`, `hardest --tables tables` and `compare --engines bfs,astar,idastar`.

use std::array::from_fn;
use std::fmt;
use std::process::ExitCode;
use std::sync::LazyLock;

use lab::Lab;
use search::{
    Abstraction, Census, Enumerable, InPlace, Indexed, Max, Reversible, StateSpace, Undirected,
};

/// Where a sticker is: three times its corner, plus the axis that it faces along. A corner has a
/// bit for each axis, which is set on the right, the top and the front.
type Place = u8;

/// The place of one sticker of each cubie. Only those three faces turn, so cubie 0 never moves.
type Cubies = [Place; 8];

const SOLVED: Cubies = [0, 3, 6, 9, 12, 15, 18, 21];

/// The face of an axis, and its quarter turns clockwise.
#[derive(Clone, Copy)]
struct Turn(usize, usize);

impl Turn {
    fn all() -> impl Iterator<Item = Self> {
        (0..9).map(|n| Self(n / 3, n % 3 + 1))
    }

    fn carry<const N: usize>(self, stickers: [Place; N]) -> [Place; N] {
        static TURNED: LazyLock<[[[Place; 24]; 4]; 3]> = LazyLock::new(|| {
            let turned = |axis, times, place| (0..times).fold(place, |at, _| quarter(axis, at));
            from_fn(|axis| from_fn(|times| from_fn(|place| turned(axis, times, place) as Place)))
        });
        let turned = &TURNED[self.0][self.1];
        stickers.map(|place| turned[usize::from(place)])
    }
}

fn quarter(axis: usize, place: usize) -> usize {
    let (bit, b, c) = (|axis: usize| (place / 3) >> axis & 1, (axis + 1) % 3, (axis + 2) % 3);
    let corner = 1 << axis | bit(c) << b | (1 - bit(b)) << c;
    if bit(axis) == 1 { 3 * corner + (2 * axis + 3 - place % 3) % 3 } else { place }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", ["R", "U", "F"][self.0], ["", "2", "'"][self.1 - 1])
    }
}

struct Cube(Cubies);

impl Cube {
    fn scrambled(turns: &str) -> Self {
        let named = |name| Turn::all().find(|turn| format!("{turn:?}") == name).expect("a turn");
        Self(turns.split_whitespace().fold(SOLVED, |cubies, name| named(name).carry(cubies)))
    }
}

impl StateSpace for Cube {
    type State = Cubies;
    type Action = Turn;
    type Cost = u8;

    fn starts(&self) -> impl IntoIterator<Item = Cubies> {
        [self.0]
    }

    fn is_goal(&self, cubies: &Cubies) -> bool {
        *cubies == SOLVED
    }

    fn successors(&self, cubies: &Cubies, mut emit: impl FnMut(Turn, Cubies, u8)) {
        Turn::all().for_each(|turn| emit(turn, turn.carry(*cubies), 1));
    }

    fn canonical(&self, cubies: &Cubies) -> Option<Cubies> {
        Some(views(cubies).into_iter().fold(*cubies, Ord::min))
    }

    fn class_size(&self, cubies: &Cubies) -> Option<u64> {
        Some(6 / views(cubies).iter().filter(|&view| view == cubies).count() as u64)
    }
}

impl Undirected for Cube {}

impl InPlace for Cube {
    type Undo = ();

    /// Two turns of one face in a row are no better than one.
    fn actions(&self, _: &Cubies, last: Option<&Turn>, mut emit: impl FnMut(Turn, u8)) {
        let is_new = |turn: &Turn| last.is_none_or(|last| last.0 != turn.0);
        Turn::all().filter(is_new).for_each(|turn| emit(turn, 1));
    }

    fn apply(&self, cubies: &mut Cubies, turn: &Turn) {
        *cubies = turn.carry(*cubies);
    }

    fn undo(&self, cubies: &mut Cubies, &Turn(axis, quarters): &Turn, (): ()) {
        *cubies = Turn(axis, 4 - quarters).carry(*cubies);
    }
}

/// Where the cubie `home` belongs and lies once the axes are renamed, and the colours with them.
fn renamed(old: [u8; 3], home: u8, place: Place) -> (u8, Place) {
    let new_corner = |at: u8| (0..3).map(|axis| (at >> old[axis] & 1) << axis).sum::<u8>();
    let new_axis = |axis| u8::from(old[1] == axis) + 2 * u8::from(old[2] == axis);
    // The sticker to follow is now another. They go round the other way in every other corner.
    let way_round = 1 + (home ^ (place / 3)).count_ones() as u8 % 2;
    (new_corner(home), 3 * new_corner(place / 3) + new_axis((place + way_round * old[0]) % 3))
}

/// The same position with the axes renamed in each of the six ways.
fn views(cubies: &Cubies) -> [Cubies; 6] {
    static RENAMED: LazyLock<[[[(u8, Place); 24]; 8]; 6]> = LazyLock::new(|| {
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        orders.map(|old| from_fn(|home| from_fn(|place| renamed(old, home as u8, place as Place))))
    });
    let mut views = [SOLVED; 6];
    for (view, renamed) in views.iter_mut().zip(&*RENAMED) {
        for home in 1..8 {
            let (home, place) = renamed[home][cubies[home] as usize];
            view[home as usize] = place;
        }
    }
    views
}

/// The cube with only four cubies coloured, from this one on.
struct Four(usize);

impl Abstraction<Cube> for Four {
    fn project(&self, cubies: &Cubies) -> [Place; 4] {
        from_fn(|n| cubies[self.0 + n])
    }
}

impl StateSpace for Four {
    type State = [Place; 4];
    type Action = Turn;
    type Cost = u8;

    fn starts(&self) -> impl IntoIterator<Item = [Place; 4]> {
        self.goals()
    }

    fn is_goal(&self, four: &[Place; 4]) -> bool {
        *four == self.project(&SOLVED)
    }

    fn successors(&self, four: &[Place; 4], mut emit: impl FnMut(Turn, [Place; 4], u8)) {
        Turn::all().for_each(|turn| emit(turn, turn.carry(*four), 1));
    }
}

impl Reversible for Four {
    fn goals(&self) -> impl IntoIterator<Item = [Place; 4]> {
        [self.project(&SOLVED)]
    }

    fn predecessors(&self, four: &[Place; 4], mut emit: impl FnMut([Place; 4], u8)) {
        self.successors(four, |_, previous, cost| emit(previous, cost));
    }
}

impl Indexed for Four {
    fn index_count(&self) -> usize {
        24_usize.pow(4)
    }

    fn index(&self, four: &[Place; 4]) -> usize {
        four.iter().rev().fold(0, |index, &place| 24 * index + usize::from(place))
    }
}

impl Enumerable for Four {
    fn state_at(&self, index: usize) -> [Place; 4] {
        from_fn(|n| (index / 24_usize.pow(n as u32) % 24) as Place)
    }
}

fn lab() -> Lab<'static, Cube> {
    let lab = Lab::new().undirected().default_engines(&["idastar"]);
    // A turn moves cubies of both groups, so the two distances may not be added.
    lab.table_incremental(
        "corners",
        |_| (),
        |_, builder| Ok(Max::new(builder.build([("cube-1-4", Four(1)), ("cube-4-7", Four(4))])?)),
    )
}

fn cubes() -> [(&'static str, Cube); 2] {
    [
        ("easy", Cube::scrambled("R U2 F' U R'")),
        ("hardest", Cube::scrambled("R U' R' U' F2 U' R U R' U F2")),
    ]
}

/// How many positions lie at each distance from the solved one.
fn census() -> Result<Vec<u64>, search::Error> {
    Ok(Census::new(2).with_symmetry().count(&Cube(SOLVED))?.counts().to_vec())
}

fn main() -> ExitCode {
    if std::env::args().nth(1).is_some_and(|word| word == "census") {
        println!("{:?}", census().expect("the census fits in memory"));
        return ExitCode::SUCCESS;
    }
    lab().main(cubes())
}

#[test]
#[ignore = "slow"]
fn the_census_is_oeis_a079761() {
    let published = [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644];
    assert_eq!(census().unwrap(), published);
}

#[test]
fn the_model_is_sound_and_the_hardest_cube_takes_eleven_turns() {
    let run = |arguments| lab().capture(arguments, cubes()).unwrap();
    assert_eq!(run("easy --check --check-states 2000").0, lab::Exit::Success);
    assert!(run("easy --engine bfs").1.starts_with("cost 5"));
    assert!(run("hardest").1.starts_with("cost 11, optimal"));
}
