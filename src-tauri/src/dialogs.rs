//! The system's file dialogs. Each blocks until it is closed, so none may be called on the main thread.

use std::path::{Path, PathBuf};

use tauri::{WebviewWindow, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder};

use crate::arrivals::{ASSIGNMENT_EXTENSIONS, PROGRAM_EXTENSIONS};
use crate::brief::Slot;
use crate::file_name;
use crate::wording::say;

fn dialog(window: &WebviewWindow, title: &str) -> FileDialogBuilder<Wry> {
    window.dialog().file().set_parent(window).set_title(say(title))
}

fn python(window: &WebviewWindow, title: &str) -> FileDialogBuilder<Wry> {
    dialog(window, title).add_filter(say("dialog.python_files"), PROGRAM_EXTENSIONS)
}

pub fn programs(window: &WebviewWindow) -> Vec<PathBuf> {
    let chosen = python(window, "dialog.open").blocking_pick_files();
    chosen.into_iter().flatten().filter_map(|file| file.into_path().ok()).collect()
}

pub fn folder(window: &WebviewWindow) -> Option<PathBuf> {
    dialog(window, "dialog.open_folder").blocking_pick_folder()?.into_path().ok()
}

pub fn attachment(window: &WebviewWindow, slot: Slot) -> Option<PathBuf> {
    let dialog = match slot {
        Slot::Assignment => {
            dialog(window, "dialog.assignment").add_filter(say("dialog.assignments"), ASSIGNMENT_EXTENSIONS)
        }
        Slot::Tests => python(window, "dialog.tests"),
        Slot::Reference => python(window, "dialog.reference"),
        Slot::Data => return dialog(window, "dialog.data").blocking_pick_folder()?.into_path().ok(),
    };
    dialog.blocking_pick_file()?.into_path().ok()
}

pub fn save_as(window: &WebviewWindow, title: &str, suggested: &Path) -> Option<PathBuf> {
    let mut dialog = python(window, title).set_file_name(file_name(suggested));
    if let Some(folder) =
        suggested.parent().filter(|folder| folder.is_dir()).map(Into::into).or_else(dirs::document_dir)
    {
        dialog = dialog.set_directory(folder);
    }
    dialog.blocking_save_file()?.into_path().ok()
}
