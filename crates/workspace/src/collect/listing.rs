//! What a folder holds, without what is hidden or lies outside it.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use testpilot_fs::{is_marked_hidden, real_path};

use crate::names::{clutter, is_hidden};

/// Bounds the time that a wrongly chosen folder takes.
pub const MAX_ENTRIES: usize = 100_000;

/// The real path of `relative`, unless it or anything on the way to it is hidden or outside the real `folder`.
pub fn inside(folder: &Path, relative: &str) -> Option<PathBuf> {
    if relative.is_empty() || !is_visible(Path::new(relative)) {
        return None;
    }
    let real = real_path(&folder.join(relative))?;
    (is_visible(real.strip_prefix(folder).ok()?) && !is_marked_hidden(&real)).then_some(real)
}

fn is_visible(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(name) if !name.to_string_lossy().starts_with('.')))
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_ENTRIES);
    let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}

/// The files in a folder and below it, a folder's own first. It leaves out what pytest does not search.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    walk(folder, &|_| false).files
}

#[derive(Default)]
pub struct Walk {
    pub files: Vec<PathBuf>,
    pub unreadable: Option<(PathBuf, std::io::Error)>,
    pub is_cut_short: bool,
}

/// `is_left_out` is asked about the real path of each subfolder.
pub fn walk(top: &Path, is_left_out: &dyn Fn(&Path) -> bool) -> Walk {
    let mut found = Walk::default();
    let mut seen = HashSet::from([testpilot_fs::identity(top)]);
    let mut waiting = vec![top.to_owned()];
    while let Some(folder) = waiting.pop() {
        let mut paths: Vec<PathBuf> = match folder.read_dir() {
            Ok(entries) => entries.flatten().map(|entry| entry.path()).filter(|path| !is_hidden(path)).collect(),
            Err(error) => {
                found.unreadable.get_or_insert((folder, error));
                continue;
            }
        };
        // So that `2.in` comes before `10.in`.
        paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
        let (folders, files): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_dir());
        found.files.extend(files);
        for folder in folders.into_iter().rev() {
            let real = testpilot_fs::identity(&folder);
            let is_build = folder.ends_with("build") || folder.ends_with("dist");
            if !is_build && clutter(&folder).is_none() && !is_left_out(&real) && seen.insert(real) {
                waiting.push(folder);
            }
        }
        if found.files.len() + seen.len() > MAX_ENTRIES {
            found.is_cut_short = true;
            break;
        }
    }
    found
}
