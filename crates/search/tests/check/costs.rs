//! The law of a cost, costs that add by taking the worse, paths that pass goals, and failures.

use std::time::Duration;

use search::check::trial::Sketch;
use search::check::{Checker, Fault, Hint, Trial, TrialCost};
use search::{Cost, Gain, Peak, StateSpace, Widest, estimate, space, try_space};

/// A cost that adds by the rule of its number.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Odd<const RULE: u8>(u32);

impl<const RULE: u8> Cost for Odd<RULE> {
    const ZERO: Self = Self(0);

    fn checked_add(self, Self(b): Self) -> Option<Self> {
        let a = self.0;
        Some(Self(match RULE {
            0 => a + b + 1,
            1 => a ^ b,
            2 if a > 0 && b > 0 => 2 * a + b,
            3 if a > 0 && b > 0 => (a + b).next_multiple_of(4),
            4 => (a + b).min(7),
            _ => a + b,
        }))
    }

    fn absorbs(self) -> bool {
        false
    }

    fn radix_key(self) -> Option<u64> {
        (RULE == 5).then_some(u64::from(self.0 % 4))
    }
}

/// What the checker says of a line whose moves cost `cost(1)` and `cost(2)`.
fn law_of<C: Cost>(cost: fn(u32) -> C) -> Result<(), String> {
    let line = space(0, |&n: &u32| [1, 2].map(|by| (by, n + by, cost(by))), |&n| n >= 9);
    let mistake = Checker::new(&line).run().err();
    assert!(mistake.as_ref().is_none_or(|mistake| mistake.fault() == Fault::CostLaw));
    mistake.map_or(Ok(()), |mistake| Err(mistake.to_string()))
}

#[test]
fn each_breach_of_the_law_is_named() {
    let breaches = [
        (law_of(Odd::<0>), "adding `Cost::ZERO`"),
        (law_of(Odd::<1>), "must keep a lead"),
        (law_of(Odd::<2>), "by how it is grouped"),
        (law_of(Odd::<3>), ""),
        (law_of(Odd::<4>), "must keep a lead"),
        (law_of(Odd::<5>), "`radix_key`"),
        (law_of(|n| (Odd::<4>(n), 0)), "must keep a lead"),
        (law_of(|n| (Peak(n), n)), "before its last part"),
        (law_of(|n| (f64::from(n), n)), "before its last part"),
    ];
    for (verdict, words) in breaches {
        assert!(verdict.as_ref().is_err_and(|said| said.contains(words)), "{words}: {verdict:?}");
    }
}

#[test]
fn lawful_costs_pass() {
    assert_eq!(law_of(Odd::<6>), Ok(()));
    assert_eq!(law_of(|n| (n, Peak(f64::from(n)))), Ok(()));
    assert_eq!(law_of(|n| (Gain(n), 1e-17_f64.powi(n as i32))), Ok(()));
    assert_eq!(law_of(|n| Widest(-(n as i8))), Ok(()));
}

fn true_models_pass<C: TrialCost>() {
    for seed in 0..400 {
        let case = Sketch::new(C::KIND, seed, false).case();
        if !case.truth.is_admissible || case.truth.may_overflow {
            continue;
        }
        let space = Trial::<C>::new(&case.graph);
        let mut checker = Checker::new(&space).admissible(&Hint::ToGoal).indexed().in_place();
        if case.truth.is_consistent {
            checker = checker.heuristic(&Hint::ToGoal);
        }
        let fault = checker.incremental(&Hint::ToGoal).run().err();
        let expected = space.failure().unwrap().error().map(|_| Fault::Failure);
        assert_eq!(fault.as_ref().map(|it| it.fault()), expected, "{fault:?}\n{space:?}");
    }
}

#[test]
#[ignore = "slow"]
fn true_rules_and_heuristics_pass_with_every_cost() {
    true_models_pass::<u32>();
    true_models_pass::<f64>();
    true_models_pass::<Duration>();
    true_models_pass::<(u8, u8)>();
    true_models_pass::<Gain<i16>>();
    true_models_pass::<Peak<u8>>();
    true_models_pass::<Widest<u8>>();
}

#[test]
fn a_bound_must_allow_for_what_lies_past_a_goal() {
    let line = space(0, |&n: &u32| (n < 3).then_some(((), n + 1, Gain(2))), |_| false);
    let line = line.ending_anywhere();
    let fault = |bound: fn(&u32) -> Gain<u32>| {
        let bound = estimate(&line, bound);
        Checker::new(&line).heuristic(&bound).run().err().map(|mistake| mistake.fault())
    };
    assert_eq!(fault(|n| Gain(6 - 2 * n)), None);
    assert_eq!(fault(|_| Gain(0)), Some(Fault::Overestimate));
    assert_eq!(fault(|&n| Gain(if n == 1 { 9 } else { 6 - 2 * n })), Some(Fault::Inconsistent));
}

#[test]
fn a_width_may_not_be_underestimated() {
    let line = space(0, |&n: &u8| [((), n + 1, Widest(9 - n))], |&n| n == 3);
    let fault = |width: u8| {
        let bound = estimate(&line, move |&n| Widest(if n == 3 { u8::MAX } else { width }));
        Checker::new(&line).heuristic(&bound).run().err().map(|mistake| mistake.fault())
    };
    assert_eq!([fault(7), fault(6)], [None, Some(Fault::Overestimate)]);
}

#[test]
fn a_failure_is_reported_at_its_state() {
    let tolls = ["4", "1", "five", "2"];
    let road = try_space(
        0,
        |&at: &usize| tolls[at].parse::<u32>().map(|toll| [((), at + 1, toll)]),
        |&at| at == 4,
    );
    let mistake = Checker::new(&road).run().unwrap_err();
    assert_eq!((mistake.fault(), mistake.state()), (Fault::Failure, "2"));
    assert!(mistake.to_string().contains("invalid digit"), "{mistake}");
    assert_eq!(Checker::new(&road).run().unwrap_err().fault(), Fault::Failure);
}
