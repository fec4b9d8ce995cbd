//! The native menus. An item only tells the page what was chosen.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tauri::menu::{Menu, MenuEvent, MenuItem, SubmenuBuilder};
use tauri::{AppHandle, Wry};

use crate::bridge::Signal;
use crate::wording::say;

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
    let submenus = if cfg!(target_os = "macos") {
        let own = submenu("app.name").about(None).separator().item(&settings).separator().hide().hide_others().quit();
        // Without these items, the usual editing keys do nothing on macOS.
        let edit = submenu("menu.edit").undo().redo().separator().cut().copy().paste().select_all();
        vec![own, file, edit, check, view, submenu("menu.window").minimize().maximize().close_window()]
    } else {
        vec![file.separator().item(&settings).item(&item("quit", "Q")?), check, view]
    };
    let menu = Menu::new(app)?;
    for submenu in submenus {
        menu.append(&submenu.build()?)?;
    }
    Ok(menu)
}

pub fn chosen(app: &AppHandle, event: MenuEvent) {
    match serde_json::from_value(event.id.0.into()) {
        Ok(MenuAction::Quit) => app.exit(0),
        Ok(action) => crate::window::signal(app, Signal::Menu { action }),
        // The system's own items.
        Err(_) => {}
    }
}
