//! JSON that is as safe on a terminal as any other line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::terminal::is_unprintable;

/// Escapes what [`printable`](super::printable) does. JSON itself demands it only below a space.
pub(crate) struct Escaping;

impl Formatter for Escaping {
    fn write_string_fragment<W>(&mut self, out: &mut W, mut text: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        while let Some((at, c)) = text.char_indices().find(|&(_, c)| is_unprintable(c)) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(c))?;
            text = &text[at + c.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }

    /// Raw JSON is compact here, so any such character in it is within a string.
    fn write_raw_fragment<W>(&mut self, out: &mut W, json: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        self.write_string_fragment(out, json)
    }
}

pub(crate) fn json_serializer(out: &mut dyn Write) -> Serializer<&mut dyn Write, Escaping> {
    Serializer::with_formatter(out, Escaping)
}

pub(crate) fn write_json_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut json_serializer(out))?;
    writeln!(out)
}
