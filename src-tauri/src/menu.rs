//! The native menus. Most items only tell the page what was chosen.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tauri::menu::{HELP_SUBMENU_ID, Menu, MenuEvent, MenuItem, SubmenuBuilder};
use tauri::path::BaseDirectory;
use tauri::{AppHandle, Manager, Wry};
use tauri_plugin_dialog::DialogExt;

use crate::bridge::Signal;
use crate::wording::say;

/// A file of the bundle, and the id of the item that opens it.
const NOTICES: &str = "THIRD-PARTY-NOTICES.txt";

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
    CancelToken,
    HintMode,
    ZoomIn,
    ZoomOut,
    ZoomReset,
    Quit,
}

pub fn build(app: &AppHandle) -> tauri::Result<Menu<Wry>> {
    let item = |id: &str, keys: &str| {
        MenuItem::with_id(app, id, say(&format!("menu.{id}")), true, Some(format!("CmdOrCtrl+{keys}")))
    };
    let submenu = |key: &str| SubmenuBuilder::new(app, say(key));
    let file = submenu("menu.file")
        .items(&[
            &item("home", "N")?,
            &item("open", "O")?,
            &item("open_folder", "Shift+O")?,
            &item("paste", "Shift+N")?,
        ])
        .separator()
        .items(&[&item("export", "S")?, &item("save_as", "Shift+S")?]);
    let check = submenu("menu.check").items(&[&item("run", "R")?, &item("stop", ".")?, &item("hint_mode", "I")?]);
    let view =
        submenu("menu.view").items(&[&item("zoom_in", "=")?, &item("zoom_out", "-")?, &item("zoom_reset", "0")?]);
    let settings = item("settings", ",")?;
    let notices = MenuItem::with_id(app, NOTICES, say("menu.notices"), true, None::<&str>)?;
    let help = SubmenuBuilder::with_id(app, HELP_SUBMENU_ID, say("menu.help")).item(&notices);
    let submenus = if cfg!(target_os = "macos") {
        let own = submenu("app.name").about(None).separator().item(&settings).separator().hide().hide_others().quit();
        // Without these items, the usual editing keys do nothing on macOS.
        let edit = submenu("menu.edit").undo().redo().separator().cut().copy().paste().select_all();
        vec![own, file, edit, check, view, submenu("menu.window").minimize().maximize().close_window(), help]
    } else {
        vec![file.separator().item(&settings).item(&item("quit", "Q")?), check, view, help]
    };
    let menu = Menu::new(app)?;
    for submenu in submenus {
        menu.append(&submenu.build()?)?;
    }
    Ok(menu)
}

pub fn chosen(app: &AppHandle, event: MenuEvent) {
    if event.id == NOTICES {
        return show_notices(app);
    }
    match serde_json::from_value(event.id.0.into()) {
        Ok(MenuAction::Quit) => app.exit(0),
        Ok(action) => crate::window::signal(app, Signal::Menu { action }),
        // The system's own items.
        Err(_) => {}
    }
}

fn show_notices(app: &AppHandle) {
    let path = app.path().resolve(NOTICES, BaseDirectory::Resource).unwrap_or(NOTICES.into());
    if tauri_plugin_opener::open_path(&path, None::<&str>).is_err() {
        let message = say("menu.notices_are_in").replace("{name}", &path.to_string_lossy());
        app.dialog().message(message).title(say("menu.notices")).show(|_| {});
    }
}
