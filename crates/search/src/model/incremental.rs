//! The library's own heuristics, as [`Incremental`] ones.

use smallvec::SmallVec;

use crate::model::{Cost, Estimate, Heuristic, InPlace, Incremental, Max, StateSpace, Sum, Zero};

/// Two closures as an [`Incremental`] heuristic, made by [`incremental`].
#[derive(Clone, Copy)]
pub struct Priced<F, P> {
    estimate: F,
    price: P,
}

/// Makes an [`Incremental`] heuristic of `estimate(state)` and `price(state, estimate, action)`,
/// which is the estimate after the action. `space` only tells the compiler the closures' types.
pub fn incremental<S, F, P>(space: &S, estimate: F, price: P) -> Priced<F, P>
where
    S: StateSpace,
    F: Fn(&S::State) -> S::Cost,
    P: Fn(&S::State, S::Cost, &S::Action) -> S::Cost,
{
    let _ = space;
    Priced { estimate, price }
}

impl<S: StateSpace, F: Fn(&S::State) -> S::Cost, P> Heuristic<S> for Priced<F, P> {
    #[inline]
    fn estimate(&self, _: &S, state: &S::State) -> Option<S::Cost> {
        Some((self.estimate)(state))
    }
}

impl<S: InPlace, F, P> Incremental<S> for Priced<F, P>
where
    F: Fn(&S::State) -> S::Cost,
    P: Fn(&S::State, S::Cost, &S::Action) -> S::Cost,
{
    type Parts = ();

    fn parts(&self, _: &S, _: &S::State) {}

    #[inline]
    fn price(
        &self,
        _: &S,
        state: &S::State,
        estimate: S::Cost,
        (): &(),
        action: &S::Action,
    ) -> Option<(S::Cost, ())> {
        Some(((self.price)(state, estimate, action), ()))
    }
}

debug_fields!([F, P] Priced<F, P>);

impl<S: InPlace> Incremental<S> for Zero {
    type Parts = ();

    fn parts(&self, _: &S, _: &S::State) {}

    #[inline]
    fn price(
        &self,
        space: &S,
        state: &S::State,
        _: S::Cost,
        (): &(),
        _: &S::Action,
    ) -> Option<(S::Cost, ())> {
        Some((self.estimate(space, state)?, ()))
    }
}

impl<S: InPlace, F> Incremental<S> for Estimate<F>
where
    Self: Heuristic<S>,
{
    type Parts = ();

    fn parts(&self, _: &S, _: &S::State) {}
}

/// An estimate that is already known, so that a combinator can join it by its own rule.
struct Known<C>(C);

impl<S: StateSpace> Heuristic<S> for Known<S::Cost> {
    #[inline]
    fn estimate(&self, _: &S, _: &S::State) -> Option<S::Cost> {
        Some(self.0)
    }
}

/// The estimate and the parts of one member of a combinator.
type Member<S, H> = (<S as StateSpace>::Cost, <H as Incremental<S>>::Parts);

fn member<S: InPlace, H: Incremental<S>>(one: &H, space: &S, state: &S::State) -> Member<S, H> {
    (one.estimate(space, state).unwrap_or(S::Cost::ZERO), one.parts(space, state))
}

macro_rules! combinator {
    ($name:ident) => {
        impl<S: InPlace, A: Incremental<S>, B: Incremental<S>> Incremental<S> for $name<(A, B)> {
            type Parts = (Member<S, A>, Member<S, B>);

            fn parts(&self, space: &S, state: &S::State) -> Self::Parts {
                (member(&self.0.0, space, state), member(&self.0.1, space, state))
            }

            #[inline]
            fn price(
                &self,
                space: &S,
                state: &S::State,
                _: S::Cost,
                (a, b): &Self::Parts,
                action: &S::Action,
            ) -> Option<(S::Cost, Self::Parts)> {
                let a = self.0.0.price(space, state, a.0, &a.1, action)?;
                let b = self.0.1.price(space, state, b.0, &b.1, action)?;
                Some(($name::new((Known(a.0), Known(b.0))).estimate(space, state)?, (a, b)))
            }
        }

        combinator!($name, Vec<H>, SmallVec<[Member<S, H>; 4]>, |members: &[H], one| {
            members.iter().map(one).collect()
        },);
        combinator!($name, [H; N], [Member<S, H>; N], |members: &[H; N], one| {
            members.each_ref().map(one)
        }, const N: usize);
    };
    ($name:ident, $members:ty, $parts:ty, $each:expr, $($length:tt)*) => {
        impl<S: InPlace, H: Incremental<S>, $($length)*> Incremental<S> for $name<$members> {
            type Parts = $parts;

            fn parts(&self, space: &S, state: &S::State) -> Self::Parts {
                $each(&self.0, |one: &H| member(one, space, state))
            }

            #[inline]
            fn price(
                &self,
                space: &S,
                state: &S::State,
                estimate: S::Cost,
                parts: &Self::Parts,
                action: &S::Action,
            ) -> Option<(S::Cost, Self::Parts)> {
                let (mut parts, mut joined) = (parts.clone(), None);
                for (one, part) in self.0.iter().zip(&mut parts) {
                    *part = one.price(space, state, part.0, &part.1, action)?;
                    joined = match joined {
                        None => $name::new([Known(part.0)]).estimate(space, state),
                        Some(so_far) => {
                            $name::new((Known(so_far), Known(part.0))).estimate(space, state)
                        }
                    };
                }
                Some((joined.unwrap_or(estimate), parts))
            }
        }
    };
}

combinator!(Max);
combinator!(Sum);
