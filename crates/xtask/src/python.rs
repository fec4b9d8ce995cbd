//! A virtual environment in the build folder with the pinned, hash-checked Python tools.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::packages;
use crate::shell::{self, Run};

const LOCK: &str = "crates/xtask/python-tools.txt";
const DESCRIBE: &str = "import platform, sys
if sys.version_info >= (3, 11): print(sys.implementation.name, platform.python_version(), sep='-')";

/// ruff, mypy, pytest and coverage.
pub struct Tools {
    pub python: PathBuf,
}

impl Tools {
    /// Made with the `chosen` interpreter, or else the first on the PATH that is recent enough.
    pub fn install(chosen: Option<&str>) -> Result<Self> {
        let (base, version) = match chosen {
            Some(name) => (name, version_of(name).with_context(|| format!("`{name}` is not Python 3.11 or later"))?),
            None => find()?,
        };
        let folder = shell::target().join("python-tools").join(version);
        let tools = Self { python: folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" }) };
        let (pins, installed) = (fs::read(shell::root().join(LOCK))?, folder.join("installed.txt"));
        if fs::read(&installed).is_ok_and(|old| old == pins) && tools.python.exists() {
            return Ok(tools);
        }
        if !Command::new(base).args(["-c", "import ensurepip"]).works() {
            packages::debian(&["python3-venv"])?;
        }
        Command::new(base).args(["-m", "venv", "--clear"]).arg(&folder).run()?;
        let mut pip = tools.module("pip");
        pip.args(["install", "--quiet", "--disable-pip-version-check", "--require-hashes", "--only-binary=:all:"]);
        pip.args(["-r", LOCK]).run().context("cannot install the Python tools from PyPI")?;
        fs::write(installed, pins)?;
        Ok(tools)
    }

    /// `python -m NAME`
    pub fn module(&self, name: &str) -> Command {
        let mut command = shell::command(&self.python);
        command.args(["-m", name]);
        command
    }
}

fn find() -> Result<(&'static str, String)> {
    let search = || ["python3", "python", "py"].into_iter().find_map(|name| Some((name, version_of(name)?)));
    if let Some(found) = search() {
        return Ok(found);
    }
    packages::debian(&["python3", "python3-venv"])?;
    search().context("no recent Python found\nhint: put Python 3.11 or later on the PATH")
}

fn version_of(python: &str) -> Option<String> {
    let output = Command::new(python).args(["-c", DESCRIBE]).output().ok().filter(|run| run.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned()).filter(|version| !version.is_empty())
}
