//! Writes a fix to a file of its own. The original is never written, nor unasked a file that the user has edited.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;
use testpilot_report::{Error, ErrorCode, msg};
use testpilot_workspace::save::{Fix, Protected};

use super::destination::Destination;
use crate::errors::without_folder;
use crate::state::AppState;
use crate::storage::drafts::{self, Draft};
use crate::storage::exports;
use crate::util::{file_name, lock, parent_folder};

#[derive(Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum FixExported {
    /// `name` and `folder` are of the first file. Each of `modules` is the fixed copy of a module.
    Saved {
        name: String,
        folder: String,
        modules: Vec<String>,
    },
    WouldReplace {
        name: String,
    },
    OriginalChanged,
    Unwritable {
        error: Error,
    },
    Cancelled,
}

/// `ask` is given the path to suggest, for the first file. The others go beside their originals.
/// Text with no file behind it always asks.
pub fn export_fix(
    state: &AppState,
    id: &str,
    to: Destination,
    ask: impl FnOnce(&Path) -> Option<PathBuf>,
) -> Result<FixExported, Error> {
    let (program, last) = (state.program(id)?, state.last_run(id)?);
    let inputs = state.inputs(id)?;
    let mut fixes = match Fix::of_each_file(&inputs, &last.run.report, &last.changes, last.complete) {
        Ok(Some(fixes)) => fixes,
        Ok(None) => return Ok(FixExported::OriginalChanged),
        Err(error) => return Err(without_folder(error, &program.document.path)),
    };
    let draft = state.draft(id);
    if draft.is_some() {
        let text = inputs.read_program()?.text_with(&last.changes);
        let bytes = program.document.read().map_or_else(|_| text.clone().into_bytes(), |file| file.bytes_of(&text));
        fixes.retain(|fix| fix.original != inputs.program.path);
        fixes.insert(0, Fix::beside(&inputs, &inputs.program.path, bytes, last.complete));
    }
    let asks = to == Destination::Ask || program.path().is_none();
    let has_edits = |fix: &Fix| fix.would_lose_work(exports::last_digest(&state.store, &fix.path).as_deref());
    let mut path = fixes[0].path.clone();
    if asks {
        let Some(chosen) = ask(&path) else { return Ok(FixExported::Cancelled) };
        path = chosen;
    } else if to == Destination::Beside && has_edits(&fixes[0]) {
        return Ok(FixExported::WouldReplace { name: file_name(&path) });
    }
    if Protected::new(program.path().into_iter().chain(fixes.iter().map(|fix| fix.original.as_path())))
        .check(&path)
        .is_err()
    {
        return Err(Error::of(ErrorCode::Unwritable, msg!("app-export-is-original", name = file_name(&path))));
    }
    let protected = Protected::new(inputs.materials.paths().chain(program.path()));
    let mut modules = Vec::new();
    for (at, fix) in fixes.iter().enumerate() {
        let saved = match at {
            0 if asks => fix.save_as(&path, &protected),
            // The user has only been asked about the first, so any other that they have edited is kept as a backup.
            _ => fix.save(at > 0 && has_edits(fix), &protected).map(drop),
        };
        if let Err(error) = saved {
            return Ok(FixExported::Unwritable { error });
        }
        let saved_at = if at == 0 { &path } else { &fix.path };
        exports::record(&state.store, saved_at, &fix.bytes);
        if fix.original != inputs.program.path {
            modules.push(file_name(saved_at));
        }
    }
    if let Some(draft) = draft {
        drafts::set(&state.store, id, Some(Draft { is_exported: true, ..draft }));
    }
    tracing::info!(id, complete = last.complete, "exported");
    let exported = FixExported::Saved { name: file_name(&path), folder: parent_folder(&path), modules };
    *lock(&state.last_export) = Some(path);
    Ok(exported)
}
