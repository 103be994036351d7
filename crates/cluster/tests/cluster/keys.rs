use std::{fs, thread};

use cluster::{Error, Key};

#[test]
fn a_missing_key_is_made_once_and_for_its_owner_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/cluster.key");
    let keys = thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(|| Key::from_file(&path).unwrap())).map(|t| t.join().unwrap())
    });
    assert!(keys.iter().all(|key| *key == keys[0]));
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    assert_ne!(Key::from_file(folder.path().join("another")).unwrap(), keys[0]);
    assert_eq!(format!("{:?}", keys[0]), "Key { .. }");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&path).unwrap()) & 0o77, 0);
}

#[test]
fn a_key_reads_the_same_however_it_was_saved_and_nothing_else_is_one() {
    let folder = tempfile::tempdir().unwrap();
    let (path, digits) = (folder.path().join("key"), "aB".repeat(32));
    let read = |text: String| {
        fs::write(&path, &text).unwrap();
        let key = Key::from_file(&path);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
        key
    };
    for head in ["statewalk key 1\n", "\u{feff}statewalk key 1 \r\n\r\n"] {
        assert_eq!(read(format!("{head}{digits}\r\n")), Ok(Key::from_bytes([0xab; 32])));
    }
    for bad in ["", "password", &format!("statewalk key 1\n{}", &digits[2..])] {
        assert!(matches!(read(bad.into()), Err(Error::Key { path: named, .. }) if named == path));
    }
    assert!(read(format!("statewalk key 2\n{digits}")).unwrap_err().to_string().contains("later"));
}
