//! Writes a fix to a file of its own. The original is never written, nor unasked a file that the user has edited.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;
use testpilot_report::{Error, ErrorCode, msg};
use testpilot_workspace::save::{Fix, Protected};

use super::destination::Destination;
use crate::errors::without_folder;
use crate::state::AppState;
use crate::storage::exports;
use crate::util::{file_name, lock, parent_folder};

#[derive(Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum FixExported {
    Saved { name: String, folder: String },
    WouldReplace { name: String },
    OriginalChanged,
    Unwritable { error: Error },
    Cancelled,
}

/// `ask` is given the path to suggest. Text with no file behind it always asks.
pub fn export_fix(
    state: &AppState,
    id: &str,
    to: Destination,
    ask: impl FnOnce(&Path) -> Option<PathBuf>,
) -> Result<FixExported, Error> {
    let (program, last) = (state.program(id)?, state.last_run(id)?);
    let inputs = state.inputs(id)?;
    let fix = match Fix::new(&inputs, &last.run.source.digest, &last.changes, last.complete) {
        Ok(Some(fix)) => fix,
        Ok(None) => return Ok(FixExported::OriginalChanged),
        Err(error) => return Err(without_folder(error, &program.document.path)),
    };
    let asks = to == Destination::Ask || program.path().is_none();
    let mut path = fix.path.clone();
    if asks {
        let Some(chosen) = ask(&path) else { return Ok(FixExported::Cancelled) };
        path = chosen;
    } else if to == Destination::Beside && fix.would_lose_work(exports::last_digest(&state.store, &path).as_deref()) {
        return Ok(FixExported::WouldReplace { name: file_name(&path) });
    }
    if Protected::new(program.path()).check(&path).is_err() {
        return Err(Error::of(ErrorCode::Unwritable, msg!("app-export-is-original", name = file_name(&path))));
    }
    let protected = Protected::new(inputs.materials.paths().chain(program.path()));
    let saved = if asks { fix.save_as(&path, &protected) } else { fix.save(false, &protected).map(drop) };
    if let Err(error) = saved {
        return Ok(FixExported::Unwritable { error });
    }
    exports::record(&state.store, &path, &fix.bytes);
    tracing::info!(id, complete = last.complete, "exported");
    let exported = FixExported::Saved { name: file_name(&path), folder: parent_folder(&path) };
    *lock(&state.last_export) = Some(path);
    Ok(exported)
}
