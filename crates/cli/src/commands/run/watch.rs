//! `--watch`. It polls, which also works on network drives and with editors that save by renaming.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use testpilot_engine::CancelToken;
use testpilot_fs::folder_of;
use testpilot_report::msg;
use testpilot_workspace::{files_under, is_fixed_copy};

use super::options::Options;
use super::output::Output;
use crate::interrupt::POLL_INTERVAL;
use crate::terminal::{self, keyboard};
use crate::views::page::Page;

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);
/// An editor may empty a file before it fills it.
const SETTLING: Duration = Duration::from_millis(75);

type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

/// Ends at Ctrl-C, with the exit code of the last run. `run_once` is given a way to ask whether a file was saved.
pub fn run(options: &Options, cancel_token: &CancelToken, mut run_once: impl FnMut(&dyn Fn() -> bool) -> Output) -> u8 {
    let mut is_first = true;
    loop {
        let watcher = Watcher::start(options);
        let output = run_once(&|| watcher.has_changed());
        if is_first && output.was_refused() || cancel_token.check().is_err() || terminal::output_is_closed() {
            return output.finish();
        }
        is_first = false;
        terminal::show_on_stderr(Page::newline);
        terminal::say_dimmed(0, msg!("command-watching"));
        while !watcher.has_changed() {
            if cancel_token.check().is_err() {
                return output.finish();
            }
            std::thread::sleep(POLL_INTERVAL);
        }
        std::thread::sleep(SETTLING);
        keyboard::forget_typed_lines();
        terminal::clear_screen();
    }
}

struct Watcher<'a> {
    options: &'a Options,
    stamps: Stamps,
    next_look: Cell<Instant>,
    changed: Cell<bool>,
}

impl<'a> Watcher<'a> {
    fn start(options: &'a Options) -> Self {
        Self { options, stamps: stamps(options), next_look: Cell::new(Instant::now()), changed: Cell::new(false) }
    }

    fn has_changed(&self) -> bool {
        let now = Instant::now();
        if !self.changed.get() && now >= self.next_look.get() {
            self.changed.set(stamps(self.options) != self.stamps);
            // A large tree is looked at less often.
            self.next_look.set(Instant::now() + BETWEEN_LOOKS.max(now.elapsed() * 10));
        }
        self.changed.get()
    }
}

/// The programs, the Python files beside them, and the evidence. Nothing that a run writes is among them.
fn stamps(options: &Options) -> Stamps {
    let materials = options.materials();
    let programs = options.search(&materials).programs();
    let folders: BTreeSet<&Path> = programs.iter().map(|program| folder_of(program)).collect();
    let has_extension = |path: &Path, wanted: &[&str]| wanted.iter().any(|one| path.extension() == Some(one.as_ref()));
    let beside = folders.into_iter().flat_map(files_in).filter(|path| has_extension(path, &["py"]));
    let tests = options.tests.iter().flat_map(|folder| files_under(folder));
    let tests = tests.filter(|path| has_extension(path, &["py", "in", "out"]));
    let named = materials.paths().filter(|path| !path.is_dir()).map(Path::to_owned).chain(programs.clone());
    let paths: BTreeSet<PathBuf> = beside.chain(tests).filter(|path| !is_fixed_copy(path)).chain(named).collect();
    let stamp = |path: &Path| path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
    paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect()
}

/// Without the hidden files that editors keep there.
fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')).map(|entry| entry.path())
}
