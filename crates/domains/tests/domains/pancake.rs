use domains::Word;
use domains::pancake::{Gap, Pancakes, Stack, State, TallPancakes, parse_stacks};
use fastrand::Rng;
use search::{AStar, Bae, Bfs, Heuristic, IdaStar, InPlace, Incremental, StateSpace};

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
    refused("1 2 2".parse::<Stack>(), "pancake 2 appears twice");
    refused("1 2.5".parse::<Stack>(), "a whole number");
    refused(Stack::new(&[1, 2, 4]), "pancake 4 is not from 1 to 3");
    refused("1 two".parse::<Stack>(), "\"two\"");
    refused("1 ".repeat(129).parse::<Stack>(), "limit of 128");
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

/// Moves in place and their prices, against the successors and a count of the gaps afresh.
fn check_in_place<S>(space: &S, start: &Stack, sizes: fn(&S::State) -> Vec<u8>, rng: &mut Rng)
where
    S: InPlace<Action = domains::pancake::Flip, Cost = u16>,
    Gap: Incremental<S, Parts = ()>,
{
    let (goal, ignored) = (Stack::sorted(start.height()).unwrap(), rng.u8(..5));
    let weak_gaps = |stack: &[u8], target: &Stack| {
        let place = |size| target.sizes().iter().position(|other| other == size);
        let lower = stack[1..].iter().chain([&u8::MAX]);
        let counted = stack.iter().zip(lower).filter(|(a, b)| **a.min(b) > ignored);
        let apart = |a, b| place(a).unwrap().abs_diff(place(b).unwrap_or(stack.len())) != 1;
        counted.filter(|(a, b)| apart(*a, *b)).count() as u16
    };
    for state in walk(space, 4, rng) {
        for (flip, next, _) in moves(space, &state) {
            let (mut changed, mut flipped) = (state.clone(), sizes(&state));
            let undo = space.apply(&mut changed, &flip);
            flipped[..flip.count()].reverse();
            assert!(changed == next && sizes(&next) == flipped);
            space.undo(&mut changed, &flip, undo);
            assert_eq!(changed, state);
            for (gap, target) in [(Gap::to_goal(), &goal), (Gap::from_start(), start)] {
                let gap = gap.ignoring(ignored.into());
                let estimate = gap.estimate(space, &state).unwrap();
                let price = gap.price(space, &state, estimate, &(), &flip);
                assert_eq!(price, Some((weak_gaps(&flipped, target), ())));
            }
        }
    }
}

#[test]
fn moves_in_place_and_weakened_gaps_agree_with_vectors() {
    let mut rng = Rng::with_seed(3);
    for height in [2, 3, 7, 16, 25, 26, 127, 128] {
        let start = random_stack(height, &mut rng);
        let tall = TallPancakes::new(&start);
        check_in_place(&tall, &start, |state| state.sizes().collect(), &mut rng);
        if let Ok(space) = Pancakes::<u64>::new(&start) {
            check_in_place(&space, &start, |state| state.sizes().collect(), &mut rng);
        }
        if let Ok(space) = Pancakes::<u128>::new(&start) {
            check_in_place(&space, &start, |state| state.sizes().collect(), &mut rng);
        }
    }
}

#[test]
fn sizes_are_shown_as_they_were_given() {
    let stack: Stack = "23 -4 18446744073709551616 0".parse().unwrap();
    assert_eq!(stack.sizes(), [3, 1, 4, 2]);
    let (space, tall) = (Pancakes::<u64>::new(&stack).unwrap(), TallPancakes::new(&stack));
    assert_eq!(space.show(&space.goal()), "-4 0 23 18446744073709551616");
    assert_eq!(tall.show(&tall.starts().into_iter().next().unwrap()), stack.to_string());
    refused(Pancakes::<u64>::between(&stack, &Stack::sorted(4).unwrap()), "other sizes");
}

#[test]
fn a_file_has_a_stack_on_each_line() {
    let text = "# two stacks\n2 1 3\n,,\n[10, 30] # easy\n";
    let read = parse_stacks(text).unwrap();
    let shown: Vec<_> = read.iter().map(|(line, stack)| format!("{line}: {stack}")).collect();
    assert_eq!(shown, ["2: 2 1 3", "4: 10 30"]);
    refused(parse_stacks("1 2\n1 1"), "line 2: pancake 1 appears twice");
    refused(parse_stacks("# nothing"), "a stack on each line");
    refused(parse_stacks("3\n1\n2"), "one line");
    check_mutations(text, |text| parse_stacks(text).map(drop));
}
