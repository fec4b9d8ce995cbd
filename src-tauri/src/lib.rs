//! The desktop shell: a window over the engine, and what is remembered between runs.
//!
//! The page never names a path. Paths come from a drop, a native dialog or the command line, and the page refers to
//! what they opened by an id.

mod arrivals;
mod assignment;
mod bridge;
mod brief;
mod class;
mod commands;
mod dialogs;
#[cfg(test)]
mod earlier_data;
mod export;
#[cfg(all(test, unix))]
mod failed_writes;
mod history;
mod jobs;
mod logging;
mod menu;
mod models;
mod program;
mod providers;
mod runs;
#[cfg(test)]
mod same_as_command;
mod settings;
#[cfg(all(test, unix))]
mod soak;
mod store;
mod test_file;
mod window;
mod wording;
mod workspace;

use std::path::Path;
use std::process::ExitCode;

pub use bridge::schema;
use tauri::Manager;

use crate::arrivals::Inbox;
use crate::models::Models;
use crate::store::Store;
use crate::workspace::Workspace;

pub fn run(context: tauri::Context) -> ExitCode {
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|app, arguments, folder| {
            window::deliver(app, arguments.iter().skip(1).map(|path| Path::new(&folder).join(path)).collect());
        }))
        .plugin(tauri_plugin_dialog::init())
        .manage(Inbox::holding(std::env::args_os().skip(1).map(Into::into).collect()))
        .manage(jobs::Jobs::default())
        .menu(menu::build)
        .on_menu_event(menu::chosen)
        .on_window_event(window::on_event)
        .invoke_handler(commands::handler())
        .setup(|app| {
            let store = Store::of_user();
            logging::start(&store.folder().join("logs"));
            std::thread::spawn(testpilot_engine::warm_up);
            app.manage(Workspace::new(store, Models::of_user()));
            Ok(window::open(app)?)
        })
        .build(context);
    match app {
        Ok(app) => {
            app.run(window::on_system_event);
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: cannot open the window: {error}");
            ExitCode::FAILURE
        }
    }
}

/// A panic on one thread must not take every later command with it.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
