//! The one place where input files are read.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use flate2::bufread::MultiGzDecoder;
use indicatif::HumanBytes;

use crate::Error;

/// Reads a text file of at most `max_bytes`, and gives its text to `parse`.
///
/// The file may be UTF-8, or UTF-16 with a byte-order mark. It may be a pipe, and `-` is standard
/// input. A gzip file is unpacked, and the limit then holds for its text too.
///
/// ```
/// let lines = lab::read_file("Cargo.toml", 1 << 20, |text| Ok::<_, String>(text.lines().count()))?;
/// assert!(lines > 0);
///
/// let error = lab::read_file("Cargo.toml", 10, str::parse::<u32>).unwrap_err();
/// assert_eq!(error.to_string(), "Cargo.toml: the file is too large: the limit is 10 B");
/// # Ok::<(), lab::Error>(())
/// ```
///
/// # Errors
///
/// If the file cannot be read, is a directory or a device, is too large, is not text or has another
/// encoding, or if `parse` fails. The error names the file.
pub fn read_file<T, E: Display>(
    path: impl AsRef<Path>,
    max_bytes: usize,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, Error> {
    let path = path.as_ref();
    let bytes = read_bytes(path, max_bytes as u64).map_err(|cause| Error::in_file(path, cause))?;
    let text = decode(&bytes).map_err(|cause| Error::in_file(path, cause))?;
    super::provenance::remember_text(path, &text);
    parse(&text).map_err(|cause| Error::in_file(path, cause))
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // UTF-16 without its mark, and UTF-32, can pass for text that is full of NULs.
    let suspect = if is_malformed { char::REPLACEMENT_CHARACTER } else { '\0' };
    let Some(at) = text.find(suspect) else { return Ok(text) };
    let is_binary = |c: char| c < '\t' || ('\u{e}'..'\u{1a}').contains(&c);
    if text.starts_with("%PDF") || text.chars().take(4096).any(is_binary) {
        return Err("this is not a text file; save the file as UTF-8 text or CSV".into());
    }
    let line = text[..at].matches('\n').count() + 1;
    Err(format!("line {line}: this is not UTF-8 text; save the file as UTF-8"))
}

fn read_bytes(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let (source, length) = open(path)?;
    let too_large = |what| {
        io::Error::other(format!("{what} is too large: the limit is {}", HumanBytes(max_bytes)))
    };
    // A pipe has no length, and may have no end.
    let bytes = if length > max_bytes { None } else { read_within(source, length, max_bytes)? };
    let bytes = bytes.ok_or_else(|| too_large("the file"))?;
    // No text begins so, and the name cannot tell: a browser may unpack a file and keep its `.gz`.
    if !bytes.starts_with(b"\x1f\x8b") {
        return Ok(bytes);
    }
    let text = unpack(&bytes, max_bytes)
        .map_err(|cause| io::Error::other(format!("the gzip data cannot be unpacked: {cause}")))?;
    text.ok_or_else(|| too_large("the unpacked text"))
}

/// The source, and its length if that is known.
fn open(path: &Path) -> io::Result<(Box<dyn Read>, u64)> {
    static HAS_READ_STDIN: AtomicBool = AtomicBool::new(false);
    super::identity::remember_input(path);
    if path == "-" {
        return match HAS_READ_STDIN.swap(true, Ordering::Relaxed) {
            true => Err(io::Error::other("it can stand for only one file")),
            false => Ok((Box::new(io::stdin()), 0)),
        };
    }
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        Err(io::Error::other("this is a directory, not a file"))
    } else if is_device(&metadata) {
        Err(io::Error::other("this is a device, not a file"))
    } else {
        Ok((Box::new(File::open(path)?), metadata.len()))
    }
}

/// `None` if `source` has more than `max_bytes`.
fn read_within(source: impl Read, expected: u64, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected as usize)?;
    let read = source.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
    Ok((read as u64 <= max_bytes).then_some(bytes))
}

/// `None` if the text has more than `max_bytes`. Text that was packed far tighter than is usual is
/// measured before it is held.
fn unpack(packed: &[u8], max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    const USUAL_RATIO: u64 = 10;
    let text = || MultiGzDecoder::new(packed);
    if let Some(text) = read_within(text(), 0, max_bytes.min(USUAL_RATIO * packed.len() as u64))? {
        return Ok(Some(text));
    }
    let length = io::copy(&mut text().take(max_bytes.saturating_add(1)), &mut io::sink())?;
    if length > max_bytes { Ok(None) } else { read_within(text(), length, max_bytes) }
}

#[cfg(unix)]
fn is_device(metadata: &Metadata) -> bool {
    use std::os::unix::fs::FileTypeExt;
    metadata.file_type().is_char_device() || metadata.file_type().is_block_device()
}

#[cfg(not(unix))]
fn is_device(_: &Metadata) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<String, String> {
        read_up_to(bytes, 16)
    }

    fn gzip(text: &[u8]) -> Vec<u8> {
        let mut packed = Vec::new();
        flate2::read::GzEncoder::new(text, Default::default()).read_to_end(&mut packed).unwrap();
        packed
    }

    fn read_up_to(bytes: &[u8], max_bytes: usize) -> Result<String, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        read_file(&file, max_bytes, str::parse::<String>).map_err(|error| error.to_string())
    }

    #[test]
    fn a_byte_order_mark_gives_the_encoding() {
        for bytes in [
            &b"b\xc3\xa4"[..],
            b"\xef\xbb\xbfb\xc3\xa4",
            b"\xff\xfeb\0\xe4\0",
            b"\xfe\xff\0b\0\xe4",
        ] {
            assert_eq!(read(bytes).unwrap(), "bä");
        }
    }

    #[test]
    fn other_encodings_are_refused_with_their_line() {
        assert!(read(b"a\nb\xe4r").unwrap_err().contains("line 2: this is not UTF-8"));
        assert!(read(b"b\0a\0").unwrap_err().contains("save the file as UTF-8"));
    }

    #[test]
    fn binary_files_are_not_text() {
        for bytes in [&b"PK\x03\x04\x14\0"[..], b"\xd0\xcf\x11\xe0", b"%PDF-1.7\n%\xe2\xe3"] {
            assert!(read(bytes).unwrap_err().contains("not a text file"));
        }
    }

    #[test]
    fn gzip_is_unpacked_whole_and_within_the_limit() {
        let two = [gzip(b"one\n"), gzip(b"two\n")].concat();
        assert_eq!(read_up_to(&two, 100).unwrap(), "one\ntwo\n");
        assert!(read_up_to(&two[..two.len() - 5], 100).unwrap_err().contains("cannot be unpacked"));

        let tight = gzip(&[b'a'; 9000]);
        assert_eq!(read_up_to(&tight, 9000).unwrap(), "a".repeat(9000));
        assert!(read_up_to(&tight, 8999).unwrap_err().contains("unpacked text is too large"));
    }

    #[test]
    fn the_limit_is_exact() {
        assert!(read(&[b'a'; 16]).is_ok());
        assert!(read(&[b'a'; 17]).unwrap_err().contains("the limit is 16 B"));
    }
}
