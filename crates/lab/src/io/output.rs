//! Output files that never take the place of a good file until they are good themselves.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;

/// A file that is known to be writable, and appears under its name at the first write.
pub(crate) struct OutputFile {
    name: PathBuf,
    file: File,
    /// The draft and the file that it will replace. A device or a pipe has none.
    draft: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Opens each of the files that was asked for.
    pub(crate) fn open_all<const N: usize>(
        names: [&Option<PathBuf>; N],
    ) -> Result<[Option<Self>; N], Error> {
        let mut files = [const { None }; N];
        for (at, name) in names.iter().enumerate() {
            let Some(path) = name else { continue };
            if names[..at].contains(name) {
                return Err(Error::in_file(path, "two outputs cannot share one file"));
            }
            files[at] = Some(Self::open(path).map_err(|cause| unwritable(path, &cause))?);
        }
        Ok(files)
    }

    fn open(name: &Path) -> io::Result<Self> {
        let (target, permissions) = match File::options().write(true).open(name) {
            Ok(file) if !file.metadata()?.is_file() => {
                return Ok(Self { name: name.into(), file, draft: None });
            }
            // A link is followed, not replaced.
            Ok(file) => (fs::canonicalize(name)?, Some(file.metadata()?.permissions())),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && names_a_file(name) => {
                (std::path::absolute(name)?, None)
            }
            Err(cause) => return Err(cause),
        };
        let folder = target.parent().unwrap_or(&target);
        // Made as any other file is, for the usual permissions instead of a secret's.
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let (file, draft) = draft.into_parts();
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        Ok(Self { name: name.into(), file, draft: Some((draft, target)) })
    }

    /// Adds what `content` writes. The first call that succeeds puts the file in place.
    pub(crate) fn write(
        &mut self,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let write = || {
            let mut buffered = BufWriter::new(&self.file);
            content(&mut buffered)?;
            buffered.flush()?;
            if let Some((draft, target)) = self.draft.take() {
                self.file.sync_all()?;
                draft.persist(target)?;
            }
            Ok(())
        };
        write().map_err(|cause| unwritable(&self.name, &cause))
    }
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
