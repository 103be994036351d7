//! Fitting decimals into whole units, which a model adds exactly.

use input::Decimal;

/// No integer that a model counts in holds more.
const MAX_PLACES: u32 = 19;

/// The most decimal places, up to those `written`, that `fit`. It is 0 if none do.
pub(crate) fn most_places(written: u32, fit: impl Fn(u32) -> bool) -> u32 {
    (1..=written.min(MAX_PLACES)).rev().find(|&places| fit(places)).unwrap_or(0)
}

/// The most places that any of `numbers` has.
pub(crate) fn written(numbers: impl IntoIterator<Item = Decimal>) -> u32 {
    numbers.into_iter().map(Decimal::places).max().unwrap_or(0)
}

/// `number` in units of the decimal place `places`, or the greatest `u64` if that is less.
pub(crate) fn units(number: Decimal, places: u32) -> u64 {
    number.rounded(places).and_then(|units| units.try_into().ok()).unwrap_or(u64::MAX)
}

/// A length that was worked out, to more places than a model keeps.
pub(crate) fn measured(length: f64) -> Decimal {
    Decimal::new((length * 1e12).round() as i128, 12)
}

/// A note, if `what` had to be rounded.
pub(crate) fn note(what: &str, written: u32, places: u32) -> Option<String> {
    (places < written).then(|| {
        format!(
            "the {what} are rounded to {places} decimal places, so that their sums fit; the answer \
             is for the rounded {what}"
        )
    })
}
