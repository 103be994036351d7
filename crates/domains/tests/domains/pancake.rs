use domains::Word;
use domains::pancake::{Gap, Pancakes, Stack, State};
use fastrand::Rng;
use search::{AStar, Bae, Bfs, Engine, Heuristic, IdaStar};

use crate::common::*;

fn random_stack(height: u8, rng: &mut Rng) -> Stack {
    Stack::new(&shuffled(1..=height, rng)).unwrap()
}

fn gaps(stack: &[u8], target: &Stack) -> u16 {
    let place = |size| target.sizes().iter().position(|other| other == size).unwrap();
    let places: Vec<usize> = stack.iter().map(place).chain([stack.len()]).collect();
    places.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) != 1).count() as u16
}

fn agrees_with_vectors<W: Word>() {
    let mut rng = Rng::with_seed(2);
    for height in 1..=W::CAPACITY as u8 {
        let (start, goal) = (random_stack(height, &mut rng), random_stack(height, &mut rng));
        let space = Pancakes::<W>::between(&start, &goal).unwrap();
        assert_eq!(space.start().to_string(), start.to_string());
        for state in walk(&space, 100, &mut rng) {
            let sizes: Vec<u8> = state.sizes().collect();
            assert_eq!(moves(&space, &state).len(), sizes.len() - 1);
            for (flip, next, _) in moves(&space, &state) {
                let mut flipped = sizes.clone();
                flipped[..flip.count()].reverse();
                assert!(next.sizes().eq(flipped));
            }
            for (gap, target) in [(Gap::to_goal(), &goal), (Gap::from_start(), &start)] {
                assert_eq!(gap.estimate(&space, &state), Some(gaps(&sizes, target)));
                check_consistent(&space, &gap, &state);
            }
            check_reverse(&space, &state);
            check_index_if(height <= 20, &space, &state);
        }
        // The sorted stack has the last index, which is the hardest to turn back.
        let sorted = Pancakes::<W>::solved(height.into()).unwrap();
        check_index_if(height <= 20, &sorted, &sorted.goal());
    }
}

#[test]
fn both_words_agree_with_vectors() {
    assert_eq!(size_of::<State>(), 8);
    agrees_with_vectors::<u64>();
    agrees_with_vectors::<u128>();
}

#[test]
fn layers_are_the_published_ones() {
    // OEIS A092113.
    let published = [1, 7, 42, 251, 1191, 4281, 10561, 15011, 8520, 455];
    assert_eq!(layers(&Pancakes::<u64>::solved(8).unwrap()), published);
}

#[test]
fn the_index_is_compact() {
    for height in 1..=7 {
        check_compact(&Pancakes::<u64>::solved(height).unwrap());
        check_compact(&Pancakes::<u128>::solved(height).unwrap());
    }
}

#[test]
fn stacks_parse_or_name_the_fault() {
    check_forms("[3, 1,\n2]", str::parse::<Stack>);
    refused("".parse::<Stack>(), "at least 1");
    refused("1 2 2".parse::<Stack>(), "pancake 2 appears twice, and 3 is missing");
    refused("1 2 4".parse::<Stack>(), "pancake 4 is not from 1 to 3");
    refused("1 two".parse::<Stack>(), "\"two\"");
    refused("1 ".repeat(26).parse::<Stack>(), "limit of 25");
    refused(Pancakes::<u64>::solved(17), "limit of 16");
    let [short, tall] = [2, 3].map(|height| Stack::sorted(height).unwrap());
    refused(Pancakes::<u64>::between(&short, &tall), "2 pancakes");
}

#[test]
fn damage_never_panics() {
    check_mutations("3 1 2 5 4", |text| Pancakes::<u64>::new(&text.parse()?).map(drop));
}

#[test]
fn engines_agree() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..10 {
        let space = Pancakes::<u64>::new(&random_stack(8, &mut rng)).unwrap();
        let wanted = Bfs::new().dense().solve(&space).unwrap().cost();
        assert_eq!(IdaStar::new(Gap::to_goal()).solve(&space).unwrap().cost(), wanted);

        let tall = Pancakes::<u128>::new(&random_stack(20, &mut rng)).unwrap();
        let both_ways = Bae::new(Gap::to_goal(), Gap::from_start()).solve(&tall).unwrap();
        assert_eq!(AStar::new(Gap::to_goal()).solve(&tall).unwrap().cost(), both_ways.cost());
    }
}
