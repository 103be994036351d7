//! The arguments and the input files of this process, in a few words that tell one comparison from
//! another.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use flate2::Crc;

/// A value that is longer is given by its digest.
const MAX_VALUE_BYTES: usize = 40;

/// A subcommand, a flag or a positional argument, with its values.
pub(crate) type Argument = (String, Vec<OsString>);

struct Provenance {
    arguments: Vec<Argument>,
    /// Each file that was read, with the digest of its text.
    files: Vec<(PathBuf, String)>,
}

fn provenance() -> MutexGuard<'static, Option<Provenance>> {
    static PROVENANCE: Mutex<Option<Provenance>> = Mutex::new(None);
    PROVENANCE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Until this is called, no time is spent on the digests of files.
pub(crate) fn remember_arguments(arguments: Vec<Argument>) {
    *provenance() = Some(Provenance { arguments, files: Vec::new() });
}

pub(super) fn remember_text(path: &Path, text: &str) {
    if let Some(provenance) = &mut *provenance() {
        provenance.files.push((path.into(), digest(text)));
    }
}

/// Each argument as one word, `NAME` or `NAME=VALUE`. A file is known by its text and not its name.
pub(crate) fn argument_words() -> Vec<String> {
    let provenance = provenance();
    let Some(Provenance { arguments, files }) = &*provenance else { return Vec::new() };
    let value = |given: &OsString| match files.iter().find(|(path, _)| path == given) {
        Some((_, digest)) => digest.clone(),
        None => given.to_string_lossy().into_owned(),
    };
    let is_named = |path: &PathBuf| arguments.iter().flat_map(|(_, all)| all).any(|v| path == v);
    let unnamed = files.iter().filter(|(path, _)| !is_named(path));
    let unnamed = Vec::from_iter(unnamed.map(|(_, digest)| digest.clone()));
    let named =
        arguments.iter().map(|(name, all)| word(name, &Vec::from_iter(all.iter().map(value))));
    named.chain((!unnamed.is_empty()).then(|| word("INPUT", &unnamed))).collect()
}

fn word(name: &str, values: &[String]) -> String {
    let value = values.join(",");
    let is_plain = value.len() <= MAX_VALUE_BYTES && value.chars().all(|c| c.is_ascii_graphic());
    match (values, is_plain) {
        ([], _) => name.into(),
        (_, true) => format!("{name}={value}"),
        (_, false) => format!("{name}={}", digest(&value)),
    }
}

/// The CRC-32 of `text`, whatever its line ends. Saved comparisons hold it, so it must not change.
pub(crate) fn checksum(text: &str) -> u32 {
    let mut crc = Crc::new();
    for line in text.trim_end_matches(['\r', '\n']).lines() {
        crc.update(line.as_bytes());
        crc.update(b"\n");
    }
    crc.sum()
}

/// The checksum after a `#`, which keeps a spreadsheet from taking it for a number.
pub(crate) fn digest(text: &str) -> String {
    format!("#{:08x}", checksum(text))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_digest_is_that_of_zlib_with_any_line_ends() {
        assert_eq!(["a\nb", "a\nb\n", "a\r\nb\r\n\r\n"].map(super::digest), ["#18572a97"; 3]);
    }
}
