//! A table on disk. `docs/hard-puzzles.md` gives the format.

use std::collections::HashSet;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use web_time::Instant;

use twox_hash::XxHash64;

use super::draft;
use super::entry::{self, Entry, TableCost};
use crate::model::{Enumerable, Error, Reversible, StopReason};
use crate::run::Limits;

const MAGIC: u64 = u64::from_le_bytes(*b"SWALKPDB");
const VERSION: u64 = 1;
/// The magic word, the version, the fingerprint, the checksum, an entry's bytes, and the entries.
type Header = [[u8; 8]; 6];

/// How many states have their moves in the fingerprint. It is part of the format.
const SAMPLE: usize = 32_768;
/// The entries read or written between two looks at the limits, few enough to stay in the cache.
const CHUNK: usize = 1 << 18;

/// Where one abstraction's table belongs, and what its header must say.
pub(super) struct TableFile {
    folder: PathBuf,
    path: PathBuf,
    fingerprint: u64,
    entries: usize,
}

/// Why a file gave no table.
enum Failure {
    Unusable(&'static str),
    Io(io::Error),
    Stopped(Error),
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::UnexpectedEof => Self::Unusable("is cut short"),
            _ => Self::Io(cause),
        }
    }
}

impl TableFile {
    pub(super) fn new<A>(folder: &Path, name: &str, abstraction: &A) -> Self
    where
        A: Reversible<Cost: TableCost> + Enumerable,
    {
        let fingerprint = fingerprint(name, abstraction);
        let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '-' };
        let stem: String = name.chars().take(100).map(plain).collect();
        let path = folder.join(format!("{stem}-{fingerprint:016x}.pdb"));
        Self { folder: folder.into(), path, fingerprint, entries: abstraction.index_count() }
    }

    fn header<C>(&self, checksum: u64) -> Header {
        [MAGIC, VERSION, self.fingerprint, checksum, size_of::<C>() as u64, self.entries as u64]
            .map(u64::to_le_bytes)
    }

    /// The table, unless there is no file or one that cannot be used, which gets a note.
    pub(super) fn load<C: Entry>(
        &self,
        limits: &Limits,
        note: &mut dyn FnMut(&str),
    ) -> Result<Option<Vec<C>>, Error> {
        use io::ErrorKind::{NotADirectory, NotFound};
        match self.read(limits) {
            Ok(table) => Ok(Some(table)),
            Err(Failure::Unusable(why)) => {
                note(&self.refusal(why));
                Ok(None)
            }
            Err(Failure::Io(cause)) if matches!(cause.kind(), NotFound | NotADirectory) => Ok(None),
            Err(Failure::Io(cause)) => Err(fault(&self.path, "cannot be read", &cause)),
            Err(Failure::Stopped(stop)) => Err(stop),
        }
    }

    /// The note for a file that is not used.
    pub(super) fn refusal(&self, why: &str) -> String {
        format!("{} {why}, so its table is built again", self.path.display())
    }

    fn read<C: Entry>(&self, limits: &Limits) -> Result<Vec<C>, Failure> {
        let require = |holds: bool, why| if holds { Ok(()) } else { Err(Failure::Unusable(why)) };
        let (started, mut file) = (Instant::now(), File::open(&self.path)?);
        let mut header = Header::default();
        file.read_exact(header.as_flattened_mut())?;
        let [magic, version, _, checksum, ..] = header.map(u64::from_le_bytes);
        require(magic == MAGIC, "is not a pattern database")?;
        require(version == VERSION, "has another version of the format")?;
        require(header == self.header::<C>(checksum), "was made for another puzzle")?;

        let mut table =
            entry::zeroed(self.entries).map_err(|halt| Failure::Stopped(halt.into()))?;
        let mut hasher = XxHash64::default();
        for chunk in table.chunks_mut(CHUNK) {
            check_cancelled(limits).map_err(Failure::Stopped)?;
            if limits.time().is_some_and(|limit| started.elapsed() >= limit) {
                return Err(Failure::Stopped(Error::Stopped(StopReason::Time)));
            }
            file.read_exact(bytemuck::cast_slice_mut(chunk))?;
            hasher.write(bytemuck::cast_slice(chunk));
            chunk.iter_mut().for_each(|entry: &mut C| *entry = entry.little_endian());
        }
        require(hasher.finish() == checksum && file.read(&mut [0])? == 0, "is damaged")?;
        Ok(table)
    }

    /// Tries the folder now. The draft itself is made after the build, so that a process that is
    /// killed meanwhile leaves nothing behind.
    pub(super) fn check_writable(&self) -> Result<(), Error> {
        let refuse = |cause| fault(&self.folder, "tables cannot be saved there", &cause);
        draft::named(&self.folder).map(drop).map_err(refuse)
    }

    /// It waits for no disk: the checksum finds what a crash tears.
    pub(super) fn save<C: Entry>(&self, table: &[C], limits: &Limits) -> Result<(), Error> {
        let write = |mut file: &File| -> io::Result<()> {
            let mut hasher = XxHash64::default();
            file.write_all(Header::default().as_flattened())?;
            for chunk in table.chunks(CHUNK) {
                check_cancelled(limits).map_err(io::Error::other)?;
                let chunk: Vec<C> = chunk.iter().map(|entry| entry.little_endian()).collect();
                hasher.write(bytemuck::cast_slice(&chunk));
                file.write_all(bytemuck::cast_slice(&chunk))?;
            }
            file.rewind()?;
            file.write_all(self.header::<C>(hasher.finish()).as_flattened())
        };
        draft::publish(&self.folder, &self.path, &write).or_else(|cause| {
            check_cancelled(limits)?;
            Err(fault(&self.path, "cannot be written", &cause))
        })
    }
}

fn check_cancelled(limits: &Limits) -> Result<(), Error> {
    if limits.is_cancelled() { Err(Error::Stopped(StopReason::Cancelled)) } else { Ok(()) }
}

fn fault(path: &Path, what: &str, cause: &io::Error) -> Error {
    Error::File { path: path.into(), cause: format!("{what}: {cause}") }
}

/// A hash of the name, the size, the goals, and the moves into the first states that a depth-first
/// search from the goals meets. Going deep finds more variety than staying near them.
fn fingerprint<A: Reversible<Cost: TableCost> + Enumerable>(name: &str, space: &A) -> u64 {
    let (mut hasher, count) = (XxHash64::default(), space.index_count());
    let number = |number: usize| (number as u64).to_le_bytes();
    hasher.write([name.len(), size_of::<A::Cost>(), count].map(number).as_flattened());
    hasher.write(name.as_bytes());
    let mut stack: Vec<usize> = space.goals().into_iter().map(|goal| space.index(&goal)).collect();
    // Goals may come out of a hash set, in another order each run.
    stack.sort_unstable();
    hasher.write(&number(stack.len()));
    stack.iter().for_each(|&goal| hasher.write(&number(goal)));
    let mut seen = HashSet::new();
    while let Some(index) = stack.pop().filter(|_| seen.len() < SAMPLE) {
        // The build reports an index that is out of range.
        if index < count && seen.insert(index) {
            let before = stack.len();
            space.predecessors(&space.state_at(index), |previous, cost| {
                let previous = space.index(&previous);
                hasher.write(&number(previous));
                hasher.write(bytemuck::bytes_of(&cost.little_endian()));
                stack.push(previous);
            });
            hasher.write(&number(stack.len() - before));
        }
    }
    hasher.finish()
}
