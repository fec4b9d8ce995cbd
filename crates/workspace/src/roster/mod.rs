//! From the paths that were named or dropped to the programs to check, and for a class, to who handed in what.
//!
//! `walk` lists what is there. With evidence, `layout` tells the students' folders from those that several share,
//! `other_work` gives a row to whoever has no program, and `helpers` takes away the rows of helper modules.

mod helpers;
mod layout;
mod other_work;
mod task;
mod walk;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use testpilot_engine::on_large_stack;
use testpilot_fs::{identity, portable};
use testpilot_report::{Error, Message};

use crate::class::Class;
use crate::document::Document;
use crate::inputs::{Inputs, Materials};
use crate::names::{location, with_forgotten_extension};
use layout::Layout;
use task::Task;
use walk::{Entry, EntryKind};

pub struct Search<'a> {
    pub paths: &'a [PathBuf],
    pub materials: &'a Materials,
    /// Test files and fixed copies are programs too.
    pub include_tests: bool,
    /// The search fails after so many files and folders.
    pub max_entries: usize,
}

#[derive(Default)]
pub struct Roster {
    /// In the order named, and by name within a folder. What cannot be read is here too, to be reported.
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
    /// None unless there is evidence, and more than one submission.
    pub class: Option<Arc<Class>>,
}

/// One row of the marks.
pub struct Submission {
    pub path: PathBuf,
    /// Its path from the deepest folder that holds everything named, with `/`.
    pub name: String,
}

pub struct Skipped {
    pub path: PathBuf,
    pub reason: Message,
}

impl Search<'_> {
    pub fn roster(&self) -> Result<Roster, Error> {
        on_large_stack(|| {
            let paths: Vec<PathBuf> = self.paths.iter().map(|path| with_forgotten_extension(path)).collect();
            let mut entries = self.walk(&paths)?;
            let class = self.class_of(&paths, &mut entries);
            Ok(list(entries, &common_folder(&paths), class))
        })
    }

    /// The programs, found without reading any. For noticing a change.
    pub fn programs(&self) -> Vec<PathBuf> {
        let paths: Vec<PathBuf> = self.paths.iter().map(|path| with_forgotten_extension(path)).collect();
        let entries = self.walk(&paths).unwrap_or_default().into_iter();
        entries.filter(|entry| entry.kind == EntryKind::Row).map(|entry| entry.path).collect()
    }

    fn walk(&self, paths: &[PathBuf]) -> Result<Vec<Entry>, Error> {
        walk::entries(paths, self.materials, self.include_tests, self.max_entries)
    }

    fn class_of(&self, paths: &[PathBuf], entries: &mut [Entry]) -> Option<Arc<Class>> {
        let has_folder = paths.iter().any(|path| path.is_dir());
        if !self.materials.has_evidence() || paths.len() < 2 && !has_folder {
            return None;
        }
        let task = Task::of(self.materials);
        other_work::claim_misnamed_programs(entries, &task);
        let rows = entries.iter().filter(|entry| entry.kind == EntryKind::Row);
        let programs: HashSet<PathBuf> = rows.map(|entry| location(&entry.path)).collect();
        let real_paths: Vec<PathBuf> = paths.iter().map(|path| location(path)).collect();
        let root = common_folder(&real_paths);
        if programs.len() < 2 && !other_work::shows_a_class(entries, &programs, &root) {
            return None;
        }

        let mut files = programs;
        for named in real_paths.iter().filter(|path| path.is_file()) {
            files.extend(walk::programs_beside(named, self.materials));
        }
        let Layout { mut class, shared } = Layout::of(&root, &files, &task);
        other_work::add_rows(entries, shared, &task, &mut class);
        let class = Arc::new(class);
        let named = paths.iter().map(|path| identity(path)).collect();
        helpers::skip(entries, &named, self.materials, &class, &task);
        Some(class)
    }
}

/// The class of a program that is checked alone, if it lies among its classmates' files.
pub(crate) fn class_around(program: &Path, materials: &Materials) -> Option<Arc<Class>> {
    let program = location(program);
    let (folder, programs) = (program.parent()?, walk::programs_beside(&program, materials));
    if !materials.has_evidence() || programs.len() <= layout::MOST_VERSIONS {
        return None;
    }
    let task = Task::of(materials);
    let has_tests_elsewhere = materials.tests.as_deref().is_some_and(|tests| !identity(tests).starts_with(folder));
    if task.names_file(&program) || !Layout::is_crowded(&programs, &task, has_tests_elsewhere) {
        return None;
    }
    Some(Arc::new(Layout::of(folder, &programs.into_iter().collect(), &task).class))
}

impl Roster {
    pub fn inputs(&self, program: &Path, materials: &Materials) -> Inputs {
        Inputs { program: Document::file(program), materials: materials.clone(), class: self.class.clone() }
    }
}

fn list(entries: Vec<Entry>, root: &Path, class: Option<Arc<Class>>) -> Roster {
    let mut roster = Roster { class, ..Roster::default() };
    // A file that a folder's search skips can still be named.
    let rows: HashSet<PathBuf> =
        entries.iter().filter(|it| it.kind == EntryKind::Row).map(|it| it.path.clone()).collect();
    for Entry { path, kind } in entries {
        if kind == EntryKind::Row {
            let relative = path.strip_prefix(root).ok().filter(|name| !name.as_os_str().is_empty());
            roster.submissions.push(Submission { name: portable(relative.unwrap_or(&path)), path });
        } else if let Some(reason) = kind.reason_to_skip(&path)
            && !rows.contains(&path)
        {
            roster.skipped.push(Skipped { path, reason: reason.message() });
        }
    }
    roster
}

/// The deepest folder that holds all the paths.
pub fn common_folder(paths: &[PathBuf]) -> PathBuf {
    let folders = paths.iter().map(|path| if path.is_dir() { path } else { path.parent().unwrap_or(path) });
    let shared = |a: PathBuf, b: PathBuf| a.iter().zip(&b).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
    folders.map(Path::to_owned).reduce(shared).unwrap_or_default()
}
