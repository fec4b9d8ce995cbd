//! What the shell tells the page unasked.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tauri::{AppHandle, Emitter};

#[derive(Clone, Serialize, JsonSchema)]
#[serde(tag = "signal", rename_all = "snake_case")]
pub enum Signal {
    DragEntered,
    DragLeft,
    /// Files are waiting for `open_pending_paths`.
    PathsPending,
    Menu {
        action: MenuAction,
    },
}

/// Its name in JSON is the id of its menu item.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MenuAction {
    Home,
    Open,
    OpenFolder,
    Paste,
    Export,
    SaveAs,
    Settings,
    Run,
    Stop,
    HintMode,
    ZoomIn,
    ZoomOut,
    ZoomReset,
    Quit,
}

pub fn send(app: &AppHandle, signal: Signal) {
    if let Err(error) = app.emit("signal", signal) {
        tracing::warn!(%error, "cannot reach the page");
    }
}
