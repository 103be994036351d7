//! Output files that never take the place of a good file until they are good themselves.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::identity::{are_same, is_input, standard_stream};
use super::signals::defer_exit;
use crate::{Error, note};

/// A file that is known to be writable, and appears under its name at the first write.
pub(crate) struct OutputFile {
    name: PathBuf,
    state: State,
    keeps_old: bool,
}

enum State {
    /// The file to replace, with its links followed.
    Pending(PathBuf),
    /// A device, a pipe, a stream of the process, or a file that is in place.
    Open(File),
}

impl OutputFile {
    /// Opens each of the files that was asked for.
    pub(crate) fn open_all<const N: usize>(
        names: [&Option<PathBuf>; N],
    ) -> Result<[Option<Self>; N], Error> {
        let mut files = [const { None }; N];
        for (at, name) in names.iter().enumerate() {
            let Some(path) = name else { continue };
            if names[..at].iter().copied().flatten().any(|other| are_same(other, path)) {
                return Err(Error::in_file(path, "two outputs cannot share one file"));
            } else if is_input(path) {
                return Err(Error::in_file(
                    path,
                    "this file is an input, so it cannot be an output",
                ));
            }
            files[at] = Some(Self::open(path).map_err(|cause| unwritable(path, &cause))?);
        }
        Ok(files)
    }

    fn new(name: &Path, state: State) -> Self {
        Self { name: name.into(), state, keeps_old: false }
    }

    pub(crate) fn name(&self) -> &Path {
        &self.name
    }

    /// Whether writes go after what it holds, instead of taking its place. Ask before the first.
    pub(crate) fn is_stream(&self) -> bool {
        matches!(self.state, State::Open(_))
    }

    /// Lets the file whose place this one takes live on under another name.
    pub(crate) fn keep_old(&mut self) {
        self.keeps_old = true;
    }

    fn open(name: &Path) -> io::Result<Self> {
        if let Some(stream) = standard_stream(name) {
            return Ok(Self::new(name, State::Open(stream)));
        }
        // The caller has opened such a file, and has emptied it if that was wanted.
        let is_descriptor = name.parent().is_some_and(|folder| {
            ["/dev/fd", "/proc/self/fd"].iter().any(|descriptors| folder == Path::new(descriptors))
        });
        let target = match File::options().write(true).append(is_descriptor).open(name) {
            Ok(file) if is_descriptor || !file.metadata()?.is_file() => {
                return Ok(Self::new(name, State::Open(file)));
            }
            // A link is followed, not replaced.
            Ok(_) => fs::canonicalize(name)?,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && names_a_file(name) => {
                std::path::absolute(name)?
            }
            Err(cause) => return Err(cause),
        };
        // No draft is kept during the search, where a kill would leave it behind.
        let _deferred = defer_exit();
        drop(draft_of(&target)?);
        Ok(Self::new(name, State::Pending(target)))
    }

    /// Adds what `content` writes. The first call that succeeds puts the file in place.
    pub(crate) fn write(
        &mut self,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let mut bytes = Vec::new();
        let written = content(&mut bytes).and_then(|()| self.append(&bytes));
        written.map_err(|cause| unwritable(&self.name, &cause))
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let target = match &mut self.state {
            State::Open(file) => return file.write_all(bytes),
            State::Pending(target) => target,
        };
        let _deferred = defer_exit();
        let mut draft = draft_of(target)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        if self.keeps_old && fs::metadata(&target).is_ok_and(|old| old.len() > 0) {
            let kept = format!("what it held is kept as {}", move_aside(target)?.display());
            note(format_args!("note: {}", Error::in_file(&self.name, kept)));
        }
        self.state = State::Open(draft.persist(target)?);
        Ok(())
    }
}

/// Renames `runs.csv` to the first of `runs.old-1.csv`, `runs.old-2.csv` and so on that is free.
fn move_aside(file: &Path) -> io::Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let name = file.with_extension(format!("old-{number}"));
        let name = name.with_added_extension(file.extension().unwrap_or_default());
        match File::create_new(&name).map(drop) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            claimed => return claimed.and_then(|()| fs::rename(file, &name)).map(|()| name),
        }
    }
}

/// An empty file beside `target`, with its permissions.
fn draft_of(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    // Made as any other file is, for the usual permissions instead of a secret's.
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(metadata) = fs::metadata(target) {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    Ok(draft)
}

fn names_a_file(name: &Path) -> bool {
    !name.to_string_lossy().ends_with(std::path::is_separator)
}

fn unwritable(name: &Path, cause: &io::Error) -> Error {
    Error::in_file(name, format_args!("cannot be written: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_until_a_write_succeeds() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("runs.csv");
        let content = || fs::read_to_string(&path).unwrap();
        fs::write(&path, "old").unwrap();

        let half = |out: &mut dyn Write| write!(out, "ne").and(Err(io::Error::other("full")));
        assert!(OutputFile::open(&path).unwrap().write(half).is_err());
        assert_eq!((content(), folder.path().read_dir().unwrap().count()), ("old".into(), 1));

        let mut file = OutputFile::open(&path).unwrap();
        file.write(|out| write!(out, "new")).unwrap();
        assert_eq!(content(), "new");
        file.write(|out| write!(out, "er")).unwrap();
        assert_eq!(content(), "newer");
    }
}
