//! The native menus. Most items only tell the page what was chosen.

use tauri::menu::{HELP_SUBMENU_ID, Menu, MenuEvent, MenuItem, SubmenuBuilder};
use tauri::path::BaseDirectory;
use tauri::{AppHandle, Manager};
use tauri_plugin_dialog::DialogExt;
use testpilot_report::{Message, msg};

use super::signal::{self, MenuAction, Signal};

/// A file of the bundle, and the id of the item that opens it.
const NOTICES: &str = "THIRD-PARTY-NOTICES.txt";

/// Sets the menus, in the current language.
pub fn install(app: &AppHandle) -> tauri::Result<()> {
    let item = |action: MenuAction, label: Message, keys: &str| {
        let id = serde_json::to_value(action)?;
        let keys = format!("CmdOrCtrl+{keys}");
        MenuItem::with_id(app, id.as_str().unwrap_or_default(), label.to_string(), true, Some(keys))
    };
    let submenu = |label: Message| SubmenuBuilder::new(app, label.to_string());
    let file = submenu(msg!("app-menu-file"))
        .item(&item(MenuAction::Home, msg!("app-menu-home"), "N")?)
        .item(&item(MenuAction::Open, msg!("app-menu-open"), "O")?)
        .item(&item(MenuAction::OpenFolder, msg!("app-menu-open-folder"), "Shift+O")?)
        .item(&item(MenuAction::Paste, msg!("app-menu-paste-code"), "Shift+N")?)
        .separator()
        .item(&item(MenuAction::Export, msg!("app-menu-export"), "S")?)
        .item(&item(MenuAction::SaveAs, msg!("app-menu-save-as"), "Shift+S")?);
    let check = submenu(msg!("app-menu-check"))
        .item(&item(MenuAction::Run, msg!("app-menu-run"), "R")?)
        .item(&item(MenuAction::Stop, msg!("app-menu-stop"), ".")?)
        .item(&item(MenuAction::HintMode, msg!("app-menu-hint-mode"), "I")?);
    let view = submenu(msg!("app-menu-view"))
        .item(&item(MenuAction::ZoomIn, msg!("app-menu-zoom-in"), "=")?)
        .item(&item(MenuAction::ZoomOut, msg!("app-menu-zoom-out"), "-")?)
        .item(&item(MenuAction::ZoomReset, msg!("app-menu-zoom-reset"), "0")?);
    let settings = item(MenuAction::Settings, msg!("app-menu-settings"), ",")?;
    let help = SubmenuBuilder::with_id(app, HELP_SUBMENU_ID, msg!("app-menu-help").to_string())
        .text(NOTICES, msg!("app-menu-notices").to_string());
    let submenus = if cfg!(target_os = "macos") {
        let application = SubmenuBuilder::new(app, &app.package_info().name)
            .about_with_text(msg!("app-menu-about").to_string(), None)
            .separator()
            .item(&settings)
            .separator()
            .hide_with_text(msg!("app-menu-hide").to_string())
            .hide_others_with_text(msg!("app-menu-hide-others").to_string())
            .quit_with_text(msg!("app-menu-quit-testpilot").to_string());
        // Without these items, the usual editing keys do nothing on macOS.
        let edit = submenu(msg!("app-menu-edit"))
            .undo_with_text(msg!("app-menu-undo").to_string())
            .redo_with_text(msg!("app-menu-redo").to_string())
            .separator()
            .cut_with_text(msg!("app-menu-cut").to_string())
            .copy_with_text(msg!("app-menu-copy").to_string())
            .paste_with_text(msg!("app-menu-paste").to_string())
            .select_all_with_text(msg!("app-menu-select-all").to_string());
        let window = submenu(msg!("app-menu-window"))
            .minimize_with_text(msg!("app-menu-minimize").to_string())
            .maximize_with_text(msg!("app-menu-maximize").to_string())
            .close_window_with_text(msg!("app-menu-close-window").to_string());
        vec![application, file, edit, check, view, window, help]
    } else {
        let quit = item(MenuAction::Quit, msg!("app-menu-quit"), "Q")?;
        vec![file.separator().item(&settings).item(&quit), check, view, help]
    };
    let menu = Menu::new(app)?;
    for submenu in submenus {
        menu.append(&submenu.build()?)?;
    }
    app.set_menu(menu)?;
    Ok(())
}

pub fn on_event(app: &AppHandle, event: MenuEvent) {
    if event.id == NOTICES {
        return show_notices(app);
    }
    match serde_json::from_value(event.id.0.into()) {
        Ok(MenuAction::Quit) => app.exit(0),
        Ok(action) => signal::send(app, Signal::Menu { action }),
        // The system's own items.
        Err(_) => {}
    }
}

fn show_notices(app: &AppHandle) {
    let path = app.path().resolve(NOTICES, BaseDirectory::Resource).unwrap_or(NOTICES.into());
    if tauri_plugin_opener::open_path(&path, None::<&str>).is_err() {
        let message = msg!("app-notices-not-opened", path = &path);
        app.dialog().message(message.to_string()).title(msg!("app-menu-notices").to_string()).show(|_| {});
    }
}
