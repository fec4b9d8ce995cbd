//! `cargo xtask check`: everything that must pass before a change lands.

use std::env;
use std::time::Instant;

use anyhow::{Result, bail, ensure};

use crate::python::Tools;
use crate::shell::{self, Run};
use crate::{app, deny, e2e, layers, notices, packages};

type Step = (&'static str, fn() -> Result<()>);

/// The quickest come first.
const STEPS: &[Step] = &[
    ("rustfmt", rustfmt),
    ("layers", layers::check),
    ("ruff", ruff),
    ("mypy", mypy),
    ("eslint", app::eslint),
    ("svelte-check", app::svelte_check),
    ("vitest", app::vitest),
    ("deny", deny::check),
    ("notices", notices::check),
    ("clippy", clippy),
    ("test", test),
    ("types", app::check_types),
    ("e2e", e2e::check),
];

/// Runs the steps named, or all. A failure does not hide those that follow it.
pub fn run(chosen: &[String]) -> Result<()> {
    let names: Vec<&str> = STEPS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        bail!("there is no step `{unknown}`\nhint: the steps are {}", names.join(", "));
    }
    let (mut failed, mut times) = (Vec::new(), Vec::new());
    for (name, step) in STEPS.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|one| one == name)) {
        let start = Instant::now();
        if let Err(error) = step() {
            eprintln!("error: {error:#}");
            failed.push(*name);
        }
        times.push(format!("{name} {} s", start.elapsed().as_secs()));
    }
    eprintln!("Took: {}.", times.join(", "));
    ensure!(failed.is_empty(), "some checks failed\nhint: repeat them with `cargo xtask check {}`", failed.join(" "));
    eprintln!("All checks passed.");
    Ok(())
}

fn rustfmt() -> Result<()> {
    packages::cargo_component("fmt", "rustfmt")?;
    shell::cargo().args(["fmt", "--all", "--check"]).run()
}

fn ruff() -> Result<()> {
    let tools = Tools::install(None)?;
    let lints = tools.module("ruff").arg("check").run();
    lints.and(tools.module("ruff").args(["format", "--check"]).run())
}

fn mypy() -> Result<()> {
    Tools::install(None)?.module("mypy").arg("--cache-dir").arg(shell::target().join("mypy")).run()
}

fn clippy() -> Result<()> {
    packages::cargo_component("clippy", "clippy")?;
    prepare_to_build()?;
    shell::cargo().args(["clippy", "--workspace", "--all-targets", "--locked", "--", "--deny", "warnings"]).run()
}

fn test() -> Result<()> {
    let tools = prepare_to_build()?;
    // The keyring and socket tests say that they are skipped without these, except in CI, where they fail.
    if let Err(error) = packages::debian(&["dbus", "gnome-keyring", "strace"]) {
        ensure!(env::var_os("CI").is_none(), error);
        eprintln!("warning: {error:#}");
    }
    let mut cargo = shell::cargo();
    // For tests that compare with native Python, or run an export under native pytest.
    cargo.env("TESTPILOT_TEST_PYTHON", tools.python);
    cargo.args(["test", "--workspace", "--locked", "--no-fail-fast"]).run()
}

/// Building the runtime needs a Python that can make a virtual environment, which making ours proves.
fn prepare_to_build() -> Result<Tools> {
    app::prepare()?;
    Tools::install(None)
}
