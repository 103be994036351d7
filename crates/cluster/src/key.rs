//! The secret that the processes of a cluster share, and its file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::{fmt, str};

use etcetera::BaseStrategy;

use crate::Error;

/// More than any key's file has, however it was saved.
const MAX_FILE: u64 = 1024;

/// The secret without which no process can join a cluster, or read or change what it sends.
///
/// Its file is text: the line `statewalk key 1`, where 1 is the version of the format, and then 32
/// random bytes as 64 hexadecimal digits.
#[derive(Clone, PartialEq, Eq)]
pub struct Key(pub(crate) [u8; 32]);

impl Key {
    /// The key of these bytes, which must be random: a password will not do.
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    /// The file that a cluster uses unless it is given a key: `statewalk/cluster.key` in the user's
    /// configuration folder.
    ///
    /// # Errors
    ///
    /// [`Error::Key`] if the user has no home folder.
    pub fn default_file() -> Result<PathBuf, Error> {
        let file = Path::new("statewalk").join("cluster.key");
        match etcetera::choose_base_strategy() {
            Ok(folders) => Ok(folders.config_dir().join(file)),
            Err(error) => Err(Error::Key { path: file, cause: error.to_string() }),
        }
    }

    /// The key in the file at `path`. If there is no such file, it is made, with a new key that only
    /// its owner can read. Processes that do so at once get the same key.
    ///
    /// # Errors
    ///
    /// [`Error::Key`] if the file cannot be read or made, or holds something else.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let key = match read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                create(path).and_then(|()| read(path))
            }
            found => found,
        };
        key.map_err(|error| Error::Key { path: path.into(), cause: error.to_string() })
    }
}

fn read(path: &Path) -> io::Result<Key> {
    let (mut bytes, mut key) = (Vec::new(), [0; 32]);
    File::open(path)?.take(MAX_FILE).read_to_end(&mut bytes)?;
    let text = str::from_utf8(&bytes).unwrap_or_default().trim_start_matches('\u{feff}');
    let cause = match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["statewalk", "key", "1", digits] if hex::decode_to_slice(digits, &mut key).is_ok() => {
            return Ok(Key(key));
        }
        ["statewalk", "key", version, ..] if version.parse().is_ok_and(|n: u32| n > 1) => {
            "it is in the format of a later statewalk"
        }
        _ => "expected `statewalk key 1` and 64 hexadecimal digits, in UTF-8",
    };
    Err(io::Error::other(cause))
}

/// The file gets its name only once it is whole, and never replaces another.
fn create(path: &Path) -> io::Result<()> {
    let mut key = [0; 32];
    getrandom::fill(&mut key).map_err(|error| io::Error::other(error.to_string()))?;
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(file, "statewalk key 1\n{}", hex::encode(key))?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(&path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
        _ => Ok(()),
    }
}

/// It shows nothing of the secret.
impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Key").finish_non_exhaustive()
    }
}
