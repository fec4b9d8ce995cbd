//! Writes a fix to a file of its own. The original is never written, nor unasked a file that the user has edited.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use testpilot_fs::identity;
use testpilot_report::{Error, ErrorCode};
use testpilot_workspace::save::{Fix, Protected, digest};

use crate::wording::problem;
use crate::workspace::Workspace;
use crate::{file_name, lock};

/// The digest of what was last exported to each path.
pub const WRITTEN: &str = "exports";
type Written = BTreeMap<String, String>;

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Destination {
    Beside,
    /// Beside the original, now that the user has agreed to replace what is there.
    Replace,
    Ask,
}

#[derive(Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum Exported {
    Saved { name: String, folder: String },
    WouldReplace { name: String },
    OriginalChanged,
    Unwritable { problem: Error },
    Cancelled,
}

impl Workspace {
    /// `ask` is given the path to suggest. Text with no file behind it always asks.
    pub fn export(
        &self,
        id: &str,
        to: Destination,
        ask: impl FnOnce(&Path) -> Option<PathBuf>,
    ) -> Result<Exported, Error> {
        let (program, kept) = (self.program(id)?, self.kept(id)?);
        let inputs = self.inputs(id)?;
        let fix = Fix::new(&inputs, &kept.run.source.digest, &kept.changes, kept.complete);
        let Some(fix) = fix.map_err(|problem| program.shorten(problem))? else { return Ok(Exported::OriginalChanged) };
        let asks = to == Destination::Ask || program.path().is_none();
        let mut path = fix.path.clone();
        if asks {
            let Some(chosen) = ask(&path) else { return Ok(Exported::Cancelled) };
            path = chosen;
        } else if to == Destination::Beside {
            let written: Written = self.store.read(WRITTEN);
            if fix.would_lose_work(written.get(&key(&path)).map(String::as_str)) {
                return Ok(Exported::WouldReplace { name: file_name(&path) });
            }
        }
        if Protected::new(program.path()).check(&path).is_err() {
            return Err(problem(ErrorCode::Unwritable, "export.is_original", &file_name(&path)));
        }
        let protected = Protected::new(inputs.materials.paths().chain(program.path()));
        let saved = if asks { fix.save_as(&path, &protected) } else { fix.save(false, &protected).map(drop) };
        if let Err(problem) = saved {
            return Ok(Exported::Unwritable { problem });
        }
        self.store.update(WRITTEN, |written: &mut Written| written.insert(key(&path), digest(&fix.bytes)));
        tracing::info!(id, complete = kept.complete, "exported");
        let folder = path.parent().unwrap_or(&path).to_string_lossy().into_owned();
        let name = file_name(&path);
        *lock(&self.last_export) = Some(path);
        Ok(Exported::Saved { name, folder })
    }
}

fn key(path: &Path) -> String {
    identity(path).to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use testpilot_engine::CancelToken;
    use testpilot_report::Status;

    use super::*;
    use crate::bridge::Opened;
    use crate::store::Store;

    const BUGGY: &str = "def add(a, b):\n    \"\"\"\n    >>> add(2, 3)\n    5\n    >>> add(4, 1)\n    5\n    \"\"\"\n    return a - b\n";

    struct Bench {
        folder: tempfile::TempDir,
        workspace: Workspace,
        id: String,
    }

    impl Bench {
        fn new() -> Self {
            let folder = tempfile::tempdir().unwrap();
            let offline = crate::models::Models::new(Default::default(), testpilot_llm::Keys::in_memory());
            let workspace = Workspace::new(Store::at(folder.path().join("store")), offline);
            let path = folder.path().join("add.py");
            fs::write(&path, BUGGY).unwrap();
            let Ok(Opened::Program { program }) = workspace.open_paths(vec![path], None) else { panic!("not opened") };
            let bench = Self { folder, workspace, id: program.id };
            bench.run();
            bench
        }

        fn run(&self) {
            assert_eq!(
                self.workspace.run(&self.id, 1, false, &CancelToken::default(), &|_| {}).unwrap().report.status,
                Status::Fixed
            );
        }

        fn path(&self, name: &str) -> PathBuf {
            self.folder.path().join(name)
        }

        fn read(&self, name: &str) -> String {
            fs::read_to_string(self.path(name)).unwrap()
        }

        fn export(&self, to: Destination) -> Exported {
            self.workspace.export(&self.id, to, |_| None).unwrap()
        }
    }

    #[test]
    fn an_untouched_export_is_replaced_and_an_edited_one_only_when_told() {
        let bench = Bench::new();
        bench.export(Destination::Beside);
        fs::write(bench.path("add.py"), format!("# v2\n{BUGGY}")).unwrap();
        assert_eq!(bench.export(Destination::Beside), Exported::OriginalChanged);
        bench.run();
        bench.export(Destination::Beside);
        assert!(bench.read("add.fixed.py").starts_with("# v2"));

        fs::write(bench.path("add.fixed.py"), "mine").unwrap();
        assert_eq!(bench.export(Destination::Beside), Exported::WouldReplace { name: "add.fixed.py".into() });
        assert_eq!(bench.read("add.fixed.py"), "mine");
        bench.export(Destination::Replace);
        assert!(bench.read("add.fixed.py").ends_with("a + b\n"));
    }

    #[test]
    fn save_as_refuses_the_original_and_reports_a_folder_that_it_cannot_write() {
        let bench = Bench::new();
        let save_as = |name| bench.workspace.export(&bench.id, Destination::Ask, |_| Some(bench.path(name)));
        assert!(save_as("store/../add.py").is_err());
        assert_eq!(bench.read("add.py"), BUGGY);
        assert!(matches!(save_as("missing/add.py"), Ok(Exported::Unwritable { .. })));
    }

    #[test]
    fn a_fix_with_a_needed_change_unticked_is_partial() {
        let bench = Bench::new();
        assert!(!bench.workspace.select(&bench.id, &[], &CancelToken::default()).unwrap().complete);
        bench.export(Destination::Beside);
        assert_eq!(bench.read("add.partial.py"), BUGGY);
        assert!(!bench.path("add.fixed.py").exists());
    }
}
