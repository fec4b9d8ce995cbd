//! `cargo xtask fuzz`: runs the `cargo fuzz` targets of `fuzz/` on stable Rust.
//!
//! `cargo fuzz` itself would compile all of wasmtime again, with coverage. This instruments only the parsers.

use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::shell::{self, Run};

/// Set when cargo starts this program in place of rustc.
pub const AS_COMPILER: &str = "TESTPILOT_FUZZ_COMPILER";
const INSTRUMENTED: [&str; 6] =
    ["testpilot-engine", "testpilot-fs", "testpilot-python", "testpilot-spec", "testpilot-llm", "testpilot-fuzz"];
const COVERAGE: [&str; 8] = [
    "-Copt-level=1",
    "-Cdebug-assertions",
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-pc-table",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
    "-Coverflow-checks",
];

pub fn run(words: &[String]) -> Result<()> {
    let (mut seconds, mut chosen, mut words) = (60, Vec::new(), words.iter());
    while let Some(word) = words.next() {
        match word.as_str() {
            "--seconds" => {
                seconds = words
                    .next()
                    .and_then(|it| it.parse::<u32>().ok())
                    .filter(|it| *it > 0)
                    .context("--seconds needs a number above 0")?
            }
            _ => chosen.push(word.clone()),
        }
    }
    let all = targets()?;
    for name in &chosen {
        ensure!(all.contains(name), "there is no fuzz target `{name}`\nhint: try {}", all.join(", "));
    }
    let chosen = if chosen.is_empty() { all } else { chosen };
    let mut cargo = shell::cargo();
    cargo.args(["build", "--locked", "--workspace", "--features", "testpilot-fuzz/libfuzzer"]);
    cargo.args(chosen.iter().flat_map(|name| ["--bin", name]));
    cargo.env("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?).env(AS_COMPILER, "1").run()?;

    let broken: Vec<_> = chosen
        .into_iter()
        .filter(|name| fuzz(name, seconds).inspect_err(|error| eprintln!("error: {error:#}")).is_err())
        .collect();
    ensure!(
        broken.is_empty(),
        "an input broke {}\nhint: it is in {}; once the fault is fixed, add it to fuzz/seeds",
        broken.join(", "),
        shell::target().join("fuzz").display()
    );
    Ok(())
}

fn targets() -> Result<Vec<String>> {
    let files = fs::read_dir(shell::root().join("fuzz/fuzz_targets"))?.flatten();
    let mut names: Vec<_> = files.filter_map(|file| Some(file.path().file_stem()?.to_str()?.to_owned())).collect();
    names.sort();
    Ok(names)
}

fn fuzz(name: &str, seconds: u32) -> Result<()> {
    let corpus = shell::target().join("fuzz").join(name);
    fs::create_dir_all(&corpus)?;
    let mut fuzzer = shell::command(shell::target().join("debug").join(name));
    fuzzer.arg(&corpus).arg(format!("fuzz/seeds/{name}")).arg(format!("-artifact_prefix={}-", corpus.display()));
    fuzzer.args([
        "-dict=fuzz/words.dict",
        "-max_len=2000",
        "-timeout=10",
        "-verbosity=0",
        "-print_funcs=0",
        "-print_final_stats=1",
    ]);
    fuzzer.arg(format!("-max_total_time={seconds}")).run()
}

/// `arguments` are rustc and its own.
pub fn compile(arguments: &[String]) -> Result<()> {
    let (rustc, arguments) = arguments.split_first().context("cargo named no compiler")?;
    let is_ours = env::var("CARGO_PKG_NAME").is_ok_and(|package| INSTRUMENTED.contains(&package.as_str()));
    let status = Command::new(rustc).args(arguments).args(COVERAGE.iter().filter(|_| is_ours)).status()?;
    std::process::exit(status.code().unwrap_or(1))
}
