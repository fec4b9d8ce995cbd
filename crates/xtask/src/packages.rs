//! Installs the system packages and Rust components that a task needs, or names them.

use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::shell::{self, Run};

/// On a Linux that is not based on Debian, the user is told the names, and the task goes on.
pub fn debian(packages: &[&str]) -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    if !Command::new("dpkg-query").arg("--version").works() {
        eprintln!("note: this needs what Debian calls {}", packages.join(", "));
        return Ok(());
    }
    let missing: Vec<&str> = packages.iter().copied().filter(|package| !is_installed(package)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let names = missing.join(" ");
    let (Some(mut update), Some(mut install)) = (apt_get(), apt_get()) else {
        bail!("some packages are missing\nhint: sudo apt-get install {names}");
    };
    // One unreachable source fails the update, though the packages may come from another.
    if let Err(error) = update.arg("update").run() {
        eprintln!("warning: {error}");
    }
    let installed = install.args(["install", "--yes", "--no-install-recommends"]).args(&missing).run();
    installed.with_context(|| format!("cannot install {names}"))
}

fn is_installed(package: &str) -> bool {
    let query = Command::new("dpkg-query").args(["--show", "--showformat=${db:Status-Status}\n", package]).output();
    query.is_ok_and(|query| String::from_utf8_lossy(&query.stdout).lines().any(|status| status == "installed"))
}

/// `None` if it would take a password.
pub fn apt_get() -> Option<Command> {
    let mut command = if Command::new("id").arg("-u").read().is_ok_and(|user| user == "0") {
        Command::new("env")
    } else if Command::new("sudo").args(["-n", "true"]).works() {
        let mut sudo = Command::new("sudo");
        sudo.args(["-n", "env"]);
        sudo
    } else {
        return None;
    };
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]);
    Some(command)
}

pub fn cargo_component(subcommand: &str, component: &str) -> Result<()> {
    if shell::cargo().args([subcommand, "--version"]).works() {
        return Ok(());
    }
    let added = shell::command("rustup").args(["component", "add", component]).run();
    added.with_context(|| format!("`cargo {subcommand}` is missing: install {component} for this Rust toolchain"))
}
