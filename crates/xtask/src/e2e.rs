//! `cargo xtask e2e` and `cargo xtask screenshot`: the real app, driven on a screen of its own.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::app::{self, Build};
use crate::packages;
use crate::shell::{self, Run};

const TESTS: &str = "tests/window";
const PACKAGES: &[&str] =
    &["webkit2gtk-driver", "xvfb", "xauth", "xdotool", "dbus", "gnome-keyring", "python3-gi", "gir1.2-gtk-3.0"];

/// Runs the test files whose names hold one of `chosen`, or all of them.
pub fn run(chosen: &[String]) -> Result<()> {
    test(Build::App, chosen)
}

pub fn check() -> Result<()> {
    if !cfg!(target_os = "linux") {
        eprintln!("note: the window's tests run on Linux only");
        return Ok(());
    }
    test(Build::WithTests, &[])
}

/// Writes every screen in both themes to `screenshots` in the build folder, and the docs' own to `docs/images`.
pub fn screenshot() -> Result<()> {
    node(Build::App)?.arg(format!("{TESTS}/screenshot.js")).arg(shell::target().join("screenshots")).run()
}

fn test(build: Build, chosen: &[String]) -> Result<()> {
    let names =
        fs::read_dir(shell::root().join(TESTS))?.flatten().filter_map(|file| file.file_name().into_string().ok());
    let is_chosen = |name: &String| chosen.is_empty() || chosen.iter().any(|part| name.contains(part));
    let mut files: Vec<_> = names.filter(|name| name.ends_with(".test.js") && is_chosen(name)).collect();
    ensure!(!files.is_empty(), "no test file has such a name\nhint: see {TESTS}");
    files.sort();
    // One at a time, since they share the pointer and the keyboard.
    let options = ["--test", "--test-concurrency=1", "--test-reporter=spec"];
    node(build)?.args(options).args(files.iter().map(|name| format!("{TESTS}/{name}"))).run()
}

fn node(build: Build) -> Result<Command> {
    ensure!(cfg!(target_os = "linux"), "this drives the window under Xvfb\nhint: run it on Linux");
    packages::debian(PACKAGES)?;
    app::install_packages()?;
    let mut node = shell::command("xvfb-run");
    node.args(["--auto-servernum", "--server-args=-screen 0 1440x900x24", "node"]);
    node.env("TESTPILOT_TEST_APP", app::build(build)?)
        .env("TESTPILOT_TEST_CACHE", shell::target().join("window-cache"));
    Ok(node)
}
