//! Exact decimal numbers.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, quote};

/// As many digits as an `i128` always holds.
const MAX_DIGITS: u32 = 38;

/// Further than any double reaches.
const MAX_PLACES: u32 = 999;

/// An exact decimal number, so that a model can count in whole units of its last place.
///
/// It parses from such forms as `12`, `-0.50` and `1.2e+03`. Decimals past 38 digits are dropped.
///
/// ```
/// let number: input::Decimal = "2.345".parse()?;
/// assert_eq!((number.places(), number.rounded(2)), (3, Some(235)));
/// assert_eq!(input::Decimal::new(250, 2).to_string(), "2.5");
/// # Ok::<(), input::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Decimal {
    /// It ends in 0 only if `places` is 0.
    units: i128,
    places: u32,
}

impl Decimal {
    /// That many units of a decimal place: with 2 places, hundredths.
    #[inline]
    pub fn new(units: impl Into<i128>, mut places: u32) -> Self {
        let mut units = units.into();
        while places > 0 && units % 10 == 0 {
            (units, places) = (units / 10, places - 1);
        }
        Self { units, places }
    }

    /// The places after the point that it needs.
    #[inline]
    pub fn places(self) -> u32 {
        self.places
    }

    /// Whether it is below zero.
    #[inline]
    pub fn is_negative(self) -> bool {
        self.units < 0
    }

    /// The nearest count of units of the decimal place `places`, if that fits. Halves go away from
    /// zero.
    #[inline]
    pub fn rounded(self, places: u32) -> Option<i128> {
        match self.places.checked_sub(places) {
            Some(0) => Some(self.units),
            Some(cut) => {
                let tenths = 10_i128.checked_pow(cut - 1).map_or(0, |unit| self.units / unit);
                Some(tenths / 10 + tenths % 10 / 5)
            }
            None => self.floor(places),
        }
    }

    /// The greatest count of units of the decimal place `places` that is not above it, if that fits.
    pub fn floor(self, places: u32) -> Option<i128> {
        match places.checked_sub(self.places) {
            Some(_) if self.units == 0 => Some(0),
            Some(more) => self.units.checked_mul(10_i128.checked_pow(more)?),
            None => Some(match 10_i128.checked_pow(self.places - places) {
                Some(unit) => self.units.div_euclid(unit),
                None => -i128::from(self.is_negative()),
            }),
        }
    }

    /// The nearest double.
    pub fn to_f64(self) -> f64 {
        format!("{}e-{}", self.units, self.places).parse().expect("that is a float's form")
    }
}

impl std::ops::Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        Self { units: self.units.saturating_neg(), ..self }
    }
}

impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let malformed = || Error::expected("a number", Some(text));
        let too_large = || Error::limit("a number", quote(text), format!("{MAX_DIGITS} digits"));
        let size = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (digits, exponent) =
            split_at(size, |byte| matches!(byte, b'e' | b'E')).unwrap_or((size, "0"));
        let (whole, fraction) = split_at(digits, |byte| byte == b'.').unwrap_or((digits, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
            return Err(malformed());
        }
        let exponent: i32 = exponent.parse().map_err(|_| malformed())?;
        let mut digits = digits().skip_while(|&digit| digit == b'0');
        let push = |units: i128, digit: u8| 10 * units + i128::from(digit - b'0');
        let units = digits.by_ref().take(MAX_DIGITS as usize).fold(0, push);
        let units = if text.starts_with('-') { -units } else { units };
        let power = i64::from(exponent) + digits.count() as i64 - fraction.len() as i64;
        let size = power.unsigned_abs().min(MAX_PLACES.into()) as u32;
        match power {
            ..=0 => Ok(Self::new(units, size)),
            _ => Self::new(units, 0).floor(size).map(|n| Self::new(n, 0)).ok_or_else(too_large),
        }
    }
}

/// What is before and after the first ASCII byte that `is_mark`. `str::split_once` is slow to set up.
fn split_at(text: &str, is_mark: impl Fn(u8) -> bool) -> Option<(&str, &str)> {
    text.bytes().position(is_mark).map(|at| (&text[..at], &text[at + 1..]))
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.places as usize;
        let digits = format!("{:0>1$}", self.units.unsigned_abs(), places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        let (sign, point) = (if self.is_negative() { "-" } else { "" }, &"."[..places.min(1)]);
        write!(f, "{sign}{whole}{point}{fraction}")
    }
}
