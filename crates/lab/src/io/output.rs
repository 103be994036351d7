//! Output files that never take the place of a good file until they are good themselves.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::identity::{are_same, is_input, standard_stream};
use super::signals::defer_exit;
use crate::Error;

/// A file that is known to be writable, and appears under its name at the first write.
pub(crate) struct OutputFile {
    name: PathBuf,
    state: State,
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

    fn open(name: &Path) -> io::Result<Self> {
        if let Some(stream) = standard_stream(name) {
            return Ok(Self { name: name.into(), state: State::Open(stream) });
        }
        // The caller has opened such a file, and has emptied it if that was wanted.
        let is_descriptor = name.parent().is_some_and(|folder| {
            ["/dev/fd", "/proc/self/fd"].iter().any(|descriptors| folder == Path::new(descriptors))
        });
        let target = match File::options().write(true).append(is_descriptor).open(name) {
            Ok(file) if is_descriptor || !file.metadata()?.is_file() => {
                return Ok(Self { name: name.into(), state: State::Open(file) });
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
        Ok(Self { name: name.into(), state: State::Pending(target) })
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
        self.state = State::Open(draft.persist(target)?);
        Ok(())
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
