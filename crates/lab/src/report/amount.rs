//! Costs as text.

use std::fmt::{self, Debug};

use input::{Decimal, ErrorKind};
use search::Cost;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::printable;

/// How the costs of one instance are written.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Notation {
    /// A whole cost counts units of this decimal place.
    places: u32,
    /// The cost is a [`Gain`](search::Gain), so it is a value, and its bound an upper one.
    pub(crate) is_gain: bool,
}

/// A cost as text, which keeps a number of any size exact. A gain has its natural sign.
#[derive(Clone, Debug)]
pub(crate) struct Amount(String);

/// A cost of any type, for code that is compiled once.
pub(crate) trait AnyCost {
    fn shown(&self) -> &dyn Debug;
}

impl<C: Cost> AnyCost for C {
    fn shown(&self) -> &dyn Debug {
        self.gained().unwrap_or(self)
    }
}

impl Notation {
    pub(crate) fn of<C: Cost>(places: u32) -> Self {
        // A tuple that holds a gain is no single value, and is shown as a cost.
        Self { places, is_gain: C::MAXIMISES && C::ZERO.gained().is_some() }
    }

    pub(crate) fn amount(self, cost: &dyn AnyCost) -> Amount {
        self.scaled(&format!("{:?}", cost.shown()))
    }

    /// The amount of the cost that `Debug` writes as `text`.
    pub(crate) fn scaled(self, text: &str) -> Amount {
        let scaled = text.parse::<i128>().map(|units| Decimal::new(units, self.places));
        Amount(scaled.map_or_else(|_| text.into(), |number| number.to_string()))
    }

    /// The words for a cost and for its bound.
    pub(crate) fn names(self) -> [&'static str; 2] {
        if self.is_gain { ["value", "upper bound"] } else { ["cost", "lower bound"] }
    }

    /// The greatest cost that is at most `text`, or `None` if every cost is.
    pub(crate) fn read_cap<C: Cost>(self, text: &str) -> Result<Option<C>, search::Error> {
        let mut cap = None;
        self.try_caps(text, C::ROUNDS, &mut |text| {
            cap = C::from_text(text);
            cap.is_some()
        })?;
        Ok(cap)
    }

    fn try_caps(
        self,
        text: &str,
        rounds: bool,
        accepts: &mut dyn FnMut(&str) -> bool,
    ) -> Result<(), search::Error> {
        let refuse = |why| Err(search::Error::Setting(format!("--max-cost {text:?}: {why}")));
        if self.is_gain {
            return refuse("this puzzle has a value to maximise, and no cost");
        }
        let is_whole = !rounds && accepts("0");
        if (!is_whole || self.places == 0) && accepts(text) {
            return Ok(());
        }
        let units = match text.trim().parse::<Decimal>() {
            Ok(cap) if is_whole => cap.floor(self.places),
            Err(error) if is_whole && error.kind() == ErrorKind::Limit => None,
            _ => return refuse("that is not a cost of this puzzle"),
        };
        // A cap that no cost holds is above them all, or below.
        let fits = accepts(&units.map_or_else(String::new, |units| units.to_string()));
        if fits || !text.trim().starts_with('-') {
            Ok(())
        } else {
            refuse("no path can cost so little")
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&printable(&self.0))
    }
}

/// A number, or a string for a cost that is no number, such as a tuple.
impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match RawValue::from_string(self.0.clone()) {
            Ok(number) if self.0.parse::<serde_json::Number>().is_ok() => {
                number.serialize(serializer)
            }
            _ => self.0.serialize(serializer),
        }
    }
}

#[cfg(test)]
mod tests {
    use search::Gain;

    use super::*;

    #[test]
    fn scaled_costs_are_exact_decimals() {
        let shown =
            [0, 5, -5, 80, 100, 1000, i64::MIN].map(|n| Notation::of::<i64>(2).amount(&n).0);
        assert_eq!(shown, ["0", "0.05", "-0.05", "0.8", "1", "10", "-92233720368547758.08"]);
        assert_eq!(Notation::of::<Gain<u8>>(1).amount(&Gain(15)).0, "1.5");
    }

    #[test]
    fn a_cap_is_rounded_down_to_a_cost() {
        let cap = |places, text| Notation::of::<i8>(places).read_cap::<i8>(text).ok();
        let caps = [cap(0, "2.9"), cap(1, "2.99"), cap(1, "-.25"), cap(2, "1"), cap(0, "-0.5")];
        assert_eq!(caps, [2, 29, -3, 100, -1].map(|cap| Some(Some(cap))));
        assert_eq!(
            [cap(0, "128"), cap(0, "-129"), cap(0, "x"), cap(0, "")],
            [Some(None), None, None, None]
        );
        assert_eq!(Notation::default().read_cap("2.5"), Ok(Some(2.5)));
        assert_eq!(Notation::default().read_cap("(1, 2.5)"), Ok(Some((1, 2.5))));
        assert!(Notation::default().read_cap::<(u8, u8)>("3").is_err());
    }
}
