//! Writing a file that appears under its name only when it is whole.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::{Builder, NamedTempFile, TempPath};

/// An empty file in `folder`, which is removed when it is dropped.
pub(super) fn named(folder: &Path) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    // Made as any other file is, for the usual permissions instead of a secret's.
    Builder::new().make_in(folder, |path| File::create_new(path))
}

/// Has `write` fill a draft in `folder`, and renames that to `path`.
pub(super) fn publish(
    folder: &Path,
    path: &Path,
    write: &dyn Fn(&File) -> io::Result<()>,
) -> io::Result<()> {
    let draft = match write_unnamed(folder, write)? {
        Some(draft) => draft,
        None => {
            let draft = named(folder)?;
            write(draft.as_file())?;
            draft.into_temp_path()
        }
    };
    Ok(draft.persist(path)?)
}

/// A draft that gets a name only once it is written, so that not even a kill leaves a part of it.
/// It is `None` if the file system cannot do that.
#[cfg(target_os = "linux")]
fn write_unnamed(
    folder: &Path,
    write: &dyn Fn(&File) -> io::Result<()>,
) -> io::Result<Option<TempPath>> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let Ok(file) = open(folder, flags, Mode::from(0o666)).map(File::from) else { return Ok(None) };
    write(&file)?;
    let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
    let link = |path: &Path| Ok(linkat(CWD, &handle, CWD, path, AtFlags::SYMLINK_FOLLOW)?);
    Ok(Builder::new().make_in(folder, link).ok().map(NamedTempFile::into_temp_path))
}

#[cfg(not(target_os = "linux"))]
fn write_unnamed(_: &Path, _: &dyn Fn(&File) -> io::Result<()>) -> io::Result<Option<TempPath>> {
    Ok(None)
}
