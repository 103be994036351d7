//! The folder of a search: its lock, its manifest, and the names and the lives of its files.
//!
//! A file that the manifest names is never changed. So whenever a search ends, the folder holds the
//! last manifest with all its files, and perhaps some others, which the next search removes.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use twox_hash::XxHash64;

use super::manifest::{Manifest, Part};
use crate::model::{Error, Halt, StopReason};

const LOCK: &str = "statewalk.lock";
const MANIFEST: &str = "statewalk.manifest";
/// Room for ten million layers.
const MAX_MANIFEST: u64 = 1 << 30;

pub(super) fn fault(path: &Path, cause: impl ToString) -> Halt {
    Error::File { path: path.into(), cause: cause.to_string() }.into()
}

/// A full disk is a stop, and any other failure an error.
pub(super) fn failure(path: &Path, error: io::Error) -> Halt {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => StopReason::DiskFull.into(),
        _ => fault(path, error),
    }
}

/// A digest of the running program's file.
pub(super) fn program() -> Result<u64, Halt> {
    static DIGEST: OnceLock<io::Result<u64>> = OnceLock::new();
    let read = || {
        // On Linux this is the program that runs, even if a new build has taken its name.
        let file =
            File::open("/proc/self/exe").or_else(|_| File::open(std::env::current_exe()?))?;
        let (mut digest, mut chunk) = (0, Vec::new());
        while (&file).take(1 << 16).read_to_end(&mut chunk)? > 0 {
            digest = XxHash64::oneshot(digest, &chunk);
            chunk.clear();
        }
        Ok(digest)
    };
    DIGEST.get_or_init(read).as_ref().copied().map_err(|error| {
        let advice = "call `trust_rebuilt_program` to search without its digest";
        Error::Setting(format!("cannot read this program's file ({error}): {advice}")).into()
    })
}

pub(super) struct Folder {
    path: PathBuf,
    /// How the names of this search's files begin.
    prefix: String,
    lock: File,
    bytes: AtomicU64,
    max_bytes: u64,
}

impl Folder {
    /// Locks the folder, and returns what it holds of the search that would begin as `fresh`.
    pub(super) fn open(
        path: &Path,
        fresh: Manifest,
        max_bytes: u64,
    ) -> Result<(Self, Manifest), Halt> {
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        fs::create_dir_all(path).map_err(|error| failure(path, error))?;
        let lock = File::options().append(true).create(true).open(path.join(LOCK));
        let lock = lock.map_err(|error| failure(path, error))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => fault(path, "another search is running in this folder"),
            TryLockError::Error(error) => fault(path, format!("cannot lock the folder: {error}")),
        })?;
        let terms: String = fresh.terms.iter().map(|(word, is)| format!("{word} {is}\n")).collect();
        let prefix = format!("statewalk-{:016x}-", XxHash64::oneshot(0, terms.as_bytes()));
        let folder = Self { path: path.into(), prefix, lock, bytes: 0.into(), max_bytes };

        let Some(found) = folder.read_manifest()? else {
            return folder.commit(&fresh).map(|()| (folder, fresh));
        };
        if let Some(cause) = found.refusal(&fresh) {
            return Err(fault(path, cause));
        }
        for part in found.parts() {
            let file = folder.file(part.id);
            if fs::metadata(&file).map_err(|error| fault(&file, error))?.len() != part.bytes {
                return Err(fault(&file, "it is damaged: its length has changed"));
            }
        }
        folder.sweep(&found)?;
        Ok((folder, Manifest { program: fresh.program, ..found }))
    }

    fn read_manifest(&self) -> Result<Option<Manifest>, Halt> {
        let (path, mut bytes) = (self.path.join(MANIFEST), Vec::new());
        match File::open(&path).and_then(|file| file.take(MAX_MANIFEST).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(fault(&path, error)),
            Ok(_) => Manifest::read(&String::from_utf8_lossy(&bytes))
                .map(Some)
                .map_err(|cause| fault(&path, cause)),
        }
    }

    pub(super) fn file(&self, id: u64) -> PathBuf {
        self.path.join(format!("{}{id:016x}", self.prefix))
    }

    /// A new, empty file and its id.
    pub(super) fn create(&self) -> Result<(File, u64), Halt> {
        let id = RandomState::new().hash_one(());
        let file = File::create_new(self.file(id)).map_err(|error| failure(&self.path, error))?;
        Ok((file, id))
    }

    /// The bytes in the files of states.
    pub(super) fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    /// Asks leave to write `bytes` more.
    pub(super) fn reserve(&self, bytes: u64) -> Result<(), Halt> {
        match self.bytes.fetch_add(bytes, Relaxed) + bytes > self.max_bytes {
            true => Err(StopReason::DiskFull.into()),
            false => Ok(()),
        }
    }

    /// Removes files that no manifest names.
    pub(super) fn remove<'a>(&self, parts: impl Iterator<Item = &'a Part>) -> Result<(), Halt> {
        for part in parts {
            let file = self.file(part.id);
            fs::remove_file(&file).map_err(|error| fault(&file, error))?;
            self.bytes.fetch_sub(part.bytes, Relaxed);
        }
        Ok(())
    }

    /// Makes `manifest` the folder's. Each step reaches the disk before the one that relies on it.
    pub(super) fn commit(&self, manifest: &Manifest) -> Result<(), Halt> {
        let (mut draft, id) = self.create()?;
        let sync = |path: &Path| match cfg!(unix) {
            true => File::open(path)?.sync_all(),
            false => Ok(()),
        };
        let mut publish = || {
            draft.write_all(manifest.write().as_bytes())?;
            draft.sync_all()?;
            sync(&self.path)?;
            fs::rename(self.file(id), self.path.join(MANIFEST))?;
            sync(&self.path)
        };
        publish().map_err(|error| failure(&self.path, error))?;
        self.sweep(manifest)
    }

    /// Removes the files of this search that `manifest` does not name.
    fn sweep(&self, manifest: &Manifest) -> Result<(), Halt> {
        let kept: HashSet<_> = manifest.parts().map(|part| (part.id, part.bytes)).collect();
        self.bytes.store(kept.iter().map(|part| part.1).sum(), Relaxed);
        let kept: HashSet<_> = kept.into_iter().map(|part| part.0).collect();
        for entry in fs::read_dir(&self.path).map_err(|error| fault(&self.path, error))? {
            let path = entry.map_err(|error| fault(&self.path, error))?.path();
            let id = path.file_name().and_then(|name| name.to_str()?.strip_prefix(&self.prefix));
            let id = id.and_then(|id| u64::from_str_radix(id, 16).ok());
            if id.is_some_and(|id| self.file(id) == path && !kept.contains(&id)) {
                fs::remove_file(&path).map_err(|error| fault(&path, error))?;
            }
        }
        Ok(())
    }

    /// Removes what an unfinished layer has left. If that fails, the next search does it.
    pub(super) fn tidy(&self) {
        if let Ok(manifest) = self.read_manifest() {
            let _ = self.sweep(&manifest.unwrap_or_default());
        }
    }
}

/// Closing the file is not enough while a child process that is being started still shares it.
impl Drop for Folder {
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

#[test]
fn a_full_disk_is_a_stop() {
    let reason = |kind: ErrorKind| failure(Path::new("layers"), kind.into()).stop_reason();
    assert_eq!(reason(ErrorKind::StorageFull), Some(StopReason::DiskFull));
    assert_eq!(reason(ErrorKind::PermissionDenied), None);
}
