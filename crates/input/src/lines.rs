//! Lines that end in LF, CRLF or CR.

/// The lines of `text` that are not blank, trimmed, each with its number from 1.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    untrimmed_lines(text)
        .map(|(number, line)| (number, line.trim()))
        .filter(|line| !line.1.is_empty())
}

/// Every line of `text` without its end, each with its number from 1.
pub fn untrimmed_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let mut rest = text.trim_start_matches('\u{feff}');
    (1..).zip(std::iter::from_fn(move || {
        let (line, after) = (!rest.is_empty()).then(|| split_line(rest))?;
        rest = after;
        Some(line)
    }))
}

/// The first line without its end, and the text after it.
#[inline]
pub(crate) fn split_line(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
    let (line, after) = text.split_at(end.unwrap_or(text.len()));
    let after = after.strip_prefix('\r').unwrap_or(after);
    (line, after.strip_prefix('\n').unwrap_or(after))
}
