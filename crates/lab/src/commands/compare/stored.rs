//! The CSV files of a comparison, which `--resume` reads back. Their columns only ever grow.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use csv::StringRecord;
use serde::de::DeserializeOwned;

use crate::io::OutputFile;
use crate::{Error, printable};

const MAX_BYTES: u64 = 1 << 30;

/// The columns that hold names and sentences, in which a comma is never a decimal point.
const TEXTS: [&str; 5] = ["instance", "engine", "heuristic", "note", "setup"];

/// A line of one of the files.
pub(super) trait Line: DeserializeOwned {
    const COLUMNS: &[&str];
    /// The numbers of columns with which such files have been saved, besides all.
    const SHORTER_FORMS: &[usize];

    fn cells(&self) -> Vec<String>;
}

/// A file that takes the place of the old one when its first new lines are written.
pub(super) struct Sheet {
    file: OutputFile,
    /// The header and the lines that were kept, until they are written.
    waiting: Vec<Vec<String>>,
}

impl Sheet {
    pub(super) fn new<L: Line>(file: OutputFile, kept: &[L]) -> Self {
        let header = L::COLUMNS.iter().map(|&column| column.into()).collect();
        Self { file, waiting: [header].into_iter().chain(kept.iter().map(L::cells)).collect() }
    }

    /// Once this returns, the lines outlive the process.
    pub(super) fn add<L: Line>(&mut self, lines: &[L]) -> Result<(), Error> {
        self.waiting.extend(lines.iter().map(L::cells));
        let lines = std::mem::take(&mut self.waiting);
        self.file.write(|out| write(out, &lines))
    }
}

fn write(out: &mut dyn Write, lines: &[Vec<String>]) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    lines.iter().try_for_each(|line| csv.write_record(line))?;
    csv.flush()
}

pub(super) fn unresumable(path: &Path, cause: &dyn Display) -> Error {
    Error::in_file(path, format_args!("cannot be resumed: {cause}"))
}

/// The whole lines of an earlier run's file, or none if there is no such file.
pub(super) fn read<L: Line>(path: &Path) -> Result<Vec<L>, Error> {
    let refuse = |cause: &dyn Display| unresumable(path, cause);
    let bytes = match fs::metadata(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        Ok(file) if !file.is_file() => return Err(refuse(&"it is not a plain file")),
        Ok(file) if file.len() > MAX_BYTES => return Err(refuse(&"it is past the limit of 1 GiB")),
        _ => fs::read(path).map_err(|cause| refuse(&cause))?,
    };
    // No cell holds a line end, so what follows the last one is a line that a kill cut short.
    let end =
        bytes.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(bytes.len(), |at| at + 1);
    // The header shows which delimiter a spreadsheet has saved the file with.
    let delimiter = bytes.iter().copied().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(&bytes[..end]);
    let header = reader.byte_headers().map_err(|cause| refuse(&cause))?;
    let header = StringRecord::from_byte_record_lossy(header.clone());
    let fits = |count: &usize| header.iter().eq(L::COLUMNS[..*count].iter().copied());
    if !header.is_empty() && !L::SHORTER_FORMS.iter().chain([&L::COLUMNS.len()]).any(fits) {
        let (found, wanted) = (Vec::from_iter(&header).join(","), L::COLUMNS.join(","));
        let found: String = found.chars().take(wanted.len() + 40).collect();
        return Err(refuse(&format_args!("its columns are {found:?}, and not {wanted:?}")));
    }
    let mut lines = Vec::new();
    for record in reader.records() {
        let record = record.map_err(|cause| refuse(&cause))?;
        if record.iter().any(|cell| !cell.trim().is_empty()) {
            let number = record.position().map_or(0, csv::Position::line);
            let line = parse(&record, &header);
            lines.push(line.map_err(|cause| refuse(&format_args!("line {number}: {cause}")))?);
        }
    }
    Ok(lines)
}

fn parse<L: Line>(record: &StringRecord, header: &StringRecord) -> Result<L, String> {
    if record.len() != header.len() {
        return Err(format!("it has {} cells, and not {}", record.len(), header.len()));
    }
    let with_point = |(column, cell): (&str, &str)| {
        let number = cell.replacen(',', ".", 1);
        if !TEXTS.contains(&column) && number.parse::<f64>().is_ok() { number } else { cell.into() }
    };
    let record: StringRecord = header.iter().zip(record).map(with_point).collect();
    record.deserialize(Some(header)).map_err(|cause| match cause.kind() {
        csv::ErrorKind::Deserialize { err, .. } => match err.field().map(|at| at as usize) {
            Some(at) => format!("{} is {:?}: {}", &header[at], &record[at], err.kind()),
            None => err.kind().to_string(),
        },
        _ => cause.to_string(),
    })
}

/// `text` in a form that no spreadsheet takes for a formula. That form stays as it is.
pub(super) fn inert(text: &str) -> String {
    let text = printable(text);
    let quote = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{quote}{text}")
}
