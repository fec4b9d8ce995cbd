#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    testpilot_app::run(tauri::generate_context!())
}
