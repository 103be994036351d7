//! Measure four litres with jugs of three and five: a puzzle in the closure form.

use search::{Bfs, Error, Solution, space};

const SMALL: u8 = 3;
const LARGE: u8 = 5;

fn measure(litres: u8) -> Result<Option<Solution<(u8, u8), &'static str, u32>>, Error> {
    let pours = |&(small, large): &(u8, u8)| {
        let (right, left) = (small.min(LARGE - large), large.min(SMALL - small));
        [
            ("fill the small jug", (SMALL, large), 1),
            ("fill the large jug", (small, LARGE), 1),
            ("empty the small jug", (0, large), 1),
            ("empty the large jug", (small, 0), 1),
            ("pour small into large", (small - right, large + right), 1),
            ("pour large into small", (small + left, large - left), 1),
        ]
    };
    let jugs = space((0, 0), pours, |&(_, large)| large == litres);
    Bfs::new().solve(&jugs)?.finished()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let plan = measure(4)?.ok_or("four litres cannot be measured")?;
    for (action, jugs) in plan.actions().iter().zip(&plan.states()[1..]) {
        println!("{action:22} {jugs:?}");
    }
    Ok(())
}

#[test]
fn four_litres_take_six_steps_and_six_do_not_fit() {
    assert_eq!(measure(4).unwrap().unwrap().cost(), 6);
    assert_eq!(measure(6), Ok(None));
}
