//! Checks every crate's licence and source against `deny.toml`.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::shell::{self, Run};

const VERSION: &str = "0.19.0";

pub fn check() -> Result<()> {
    shell::command(install()?).args(["--locked", "check", "--hide-inclusion-graph", "licenses", "sources"]).run()
}

/// The one on the PATH, or else our own in the build folder.
fn install() -> Result<PathBuf> {
    let folder = shell::target().join(format!("cargo-deny-{VERSION}"));
    let own = folder.join(format!("bin/cargo-deny{EXE_SUFFIX}"));
    let works = |program: &PathBuf| Command::new(program).arg("--version").works();
    if let Some(found) = [own.clone(), "cargo-deny".into()].into_iter().find(works) {
        return Ok(found);
    }
    // conda-forge's build takes seconds to fetch, and compiling takes minutes.
    let mut micromamba = Command::new("micromamba");
    micromamba.args(["create", "--yes", "--channel=conda-forge", &format!("cargo-deny={VERSION}"), "--prefix"]);
    if !(micromamba.arg(&folder).works() && works(&own)) {
        shell::cargo().args(["install", "--locked", "cargo-deny", "--version", VERSION, "--root"]).arg(folder).run()?;
    }
    Ok(own)
}
