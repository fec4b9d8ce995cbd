//! `cargo xtask installed`: installs the deb and the command as a user would, and tries each on a bare machine.

mod checks;
mod machine;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use self::machine::{Product, Screen};
use crate::app::{self, Build};
use crate::packages;
use crate::shell::{self, Run};

const PACKAGE: &str = "test-pilot";
const APP: &str = "/usr/bin/testpilot-app";

pub fn run(options: &[String]) -> Result<()> {
    if let Some(unknown) = options.iter().find(|word| !["deb", "command", "--debug"].contains(&word.as_str())) {
        bail!("`installed` does not take `{unknown}`\nhint: it takes deb, command and --debug");
    }
    ensure!(cfg!(target_os = "linux"), "this task needs Debian, or a system based on it");
    let has = |wanted: &str| options.iter().any(|word| word == wanted);
    let (is_debug, wants_both) = (has("--debug"), !has("deb") && !has("command"));
    packages::debian(&["bubblewrap"])?;
    if wants_both || has("command") {
        try_command(is_debug)?;
    }
    if wants_both || has("deb") {
        try_deb(is_debug)?;
    }
    println!("All passed, with {} build.", if is_debug { "an unoptimised" } else { "a release" });
    Ok(())
}

/// Installs what is committed, as `cargo install` always does.
fn try_command(is_debug: bool) -> Result<()> {
    let root = tempfile::tempdir()?;
    let mut cargo = shell::cargo();
    cargo.current_dir(&root).args(["install", "--locked", "--git", &format!("file://{}", shell::root().display())]);
    cargo.arg("testpilot").args(is_debug.then_some("--debug")).arg("--root").arg(root.path());
    cargo.arg("--target-dir").arg(shell::target()).run()?;
    let program = root.path().join("bin/testpilot");
    checks::run(&Product::Command(&program))?;
    if cfg!(target_arch = "x86_64") {
        packages::debian(&["qemu-user"])?;
        checks::on_an_old_processor(&program)?;
    }
    Ok(())
}

fn try_deb(is_debug: bool) -> Result<()> {
    let in_the_way = format!("TestPilot is installed already\nhint: sudo apt-get remove {PACKAGE}");
    ensure!(!Path::new(APP).exists(), in_the_way);
    packages::debian(&["xvfb", "xdotool"])?;
    let deb = build_deb(is_debug)?;
    let _installed = Installed::from(&deb)?;
    let launcher = fs::read_to_string("/usr/share/applications/TestPilot.desktop")?;
    ensure!(launcher.contains("text/x-python") && launcher.contains("%F"), "there is no Open With in:\n{launcher}");
    let notices = fs::read("/usr/lib/TestPilot/THIRD-PARTY-NOTICES.txt").context("the deb has no notices")?;
    ensure!(notices == fs::read(shell::root().join("THIRD-PARTY-NOTICES.txt"))?, "the deb has other notices");
    checks::run(&Product::App(Path::new(APP), &Screen::start()?))
}

fn build_deb(is_debug: bool) -> Result<PathBuf> {
    let folder = shell::target().join(if is_debug { "debug" } else { "release" }).join("bundle/deb");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    app::prepare()?;
    app::install_packages()?;
    let mut tauri = shell::command(shell::root().join("ui/node_modules/.bin/tauri"));
    if is_debug {
        app::build(Build::WithTests)?;
        tauri.args(["bundle", "--ci", "--debug", "--bundles", "deb"]).run()?;
    } else {
        tauri.args(["build", "--ci", "--bundles", "deb", "--", "--locked"]).run()?;
    }
    let mut files = fs::read_dir(&folder)?.flatten().map(|entry| entry.path());
    files.find(|path| path.extension().is_some_and(|it| it == "deb")).context("Tauri made no deb")
}

/// Removed again when dropped.
struct Installed;

impl Installed {
    fn from(deb: &Path) -> Result<Self> {
        apt_get()?.args(["install", "--yes", "--no-install-recommends"]).arg(deb).run().map(|()| Self)
    }
}

impl Drop for Installed {
    fn drop(&mut self) {
        if let Err(error) = apt_get().and_then(|mut apt| apt.args(["remove", "--yes", PACKAGE]).run()) {
            eprintln!("warning: {PACKAGE} is still installed: {error:#}");
        }
    }
}

fn apt_get() -> Result<Command> {
    packages::apt_get().context("installing the deb needs root\nhint: run `sudo true` first")
}
