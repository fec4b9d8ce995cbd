use std::path::{Path, PathBuf};
use std::{fs, thread};

use testpilot_sandbox::Runtime;

use crate::guest::{End, program, run_in};

#[track_caller]
fn assert_runs(cache: Option<&Path>) {
    let runtime = Runtime::load(cache).unwrap();
    assert_eq!(run_in(&runtime, program("raise SystemExit(6 * 7)")), End::Exited(42));
}

#[track_caller]
fn only_file(folder: &Path) -> PathBuf {
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 1, "{files:?}");
    files.remove(0)
}

#[test]
fn it_runs_with_no_cache() {
    assert_runs(None);
}

#[test]
fn an_absent_cache_is_made_once_by_two_who_start_together() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("缓存/not yet");
    thread::scope(|scope| (0..2).for_each(|_| drop(scope.spawn(|| assert_runs(Some(&folder))))));
    let written = || fs::metadata(only_file(&folder)).unwrap().modified().unwrap();
    let first = written();
    assert_runs(Some(&folder));
    assert_eq!(written(), first);
}

#[test]
fn a_damaged_cache_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    assert_runs(Some(folder.path()));
    let file = only_file(folder.path());
    let intact = fs::read(&file).unwrap();
    let mut one_bit_flipped = intact.clone();
    one_bit_flipped[intact.len() / 3] ^= 1;
    for damaged in [&one_bit_flipped, &intact[..intact.len() / 2], &[]] {
        fs::write(&file, damaged).unwrap();
        assert_runs(Some(folder.path()));
        assert!(fs::read(only_file(folder.path())).unwrap() == intact);
    }
}

/// Obstacles that stop the superuser too.
#[test]
fn a_cache_that_cannot_be_written_is_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    assert_runs(Some(folder.path()));
    let file = only_file(folder.path());
    assert_runs(Some(&file.join("under a file")));

    fs::remove_file(&file).unwrap();
    fs::create_dir(&file).unwrap();
    assert_runs(Some(folder.path()));
    assert!(only_file(folder.path()).is_dir());
}

#[cfg(unix)]
#[test]
fn a_damaged_cache_in_a_read_only_folder_is_not_used() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    assert_runs(Some(folder.path()));
    fs::write(only_file(folder.path()), "damaged").unwrap();
    fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o555)).unwrap();
    assert_runs(Some(folder.path()));
    fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o755)).unwrap();
}
