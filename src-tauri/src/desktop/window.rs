//! The one window, and the ways in which files reach it.

use std::path::PathBuf;

use tauri::{App, AppHandle, DragDropEvent, Manager, RunEvent, Url, WebviewWindowBuilder, Window, WindowEvent};

use super::signal::{self, Signal};
use crate::dropped_paths::PendingPaths;

const LABEL: &str = "main";

pub fn open(app: &App, zoom_percent: u32) -> tauri::Result<()> {
    for config in &app.config().app.windows {
        let window = WebviewWindowBuilder::from_config(app, config)?.on_navigation(is_own_page);
        window.data_directory(web_view_folder(app)?).build()?;
    }
    zoom(app.handle(), zoom_percent);
    Ok(())
}

/// The web view does not start without a folder to write to, though the page keeps nothing there.
fn web_view_folder(app: &App) -> std::io::Result<PathBuf> {
    let is_writable =
        |folder: &PathBuf| std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).is_ok();
    match app.path().app_local_data_dir().ok().filter(is_writable) {
        Some(usual) => Ok(usual),
        None => Ok(tempfile::tempdir()?.keep()),
    }
}

fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost")
}

pub fn zoom(app: &AppHandle, percent: u32) {
    if let Some(Err(error)) = app.get_webview_window(LABEL).map(|window| window.set_zoom(f64::from(percent) / 100.0)) {
        tracing::warn!(%error, "cannot zoom");
    }
}

/// The paths wait for the page to ask, since it may not have loaded yet.
pub fn deliver(app: &AppHandle, paths: Vec<PathBuf>) {
    app.state::<PendingPaths>().put(paths);
    signal::send(app, Signal::PathsPending);
    if let Some(window) = app.get_webview_window(LABEL) {
        // The system may refuse the focus, and the files open all the same.
        window.unminimize().and_then(|()| window.set_focus()).ok();
    }
}

pub fn on_event(window: &Window, event: &WindowEvent) {
    let app = window.app_handle();
    match event {
        WindowEvent::DragDrop(DragDropEvent::Enter { .. }) => signal::send(app, Signal::DragEntered),
        WindowEvent::DragDrop(DragDropEvent::Leave) => signal::send(app, Signal::DragLeft),
        WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) => deliver(app, paths.clone()),
        _ => {}
    }
}

/// macOS sends Open With as an event, where the others pass arguments.
#[cfg(target_os = "macos")]
pub fn on_system_event(app: &AppHandle, event: RunEvent) {
    if let RunEvent::Opened { urls } = event {
        deliver(app, urls.iter().filter_map(|url| url.to_file_path().ok()).collect());
    }
}

#[cfg(not(target_os = "macos"))]
pub fn on_system_event(_: &AppHandle, _: RunEvent) {}
