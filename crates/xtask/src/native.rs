//! `cargo xtask native DIR`: programs that others wrote must behave in the sandbox as they do in native CPython.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::shell::{self, Run};

/// Stands between a program and its judge. A judge only asserts, so without this neither side would print anything.
const SHOW_CALLS: &str = include_str!("show_calls.py");

pub fn run(words: &[String]) -> Result<()> {
    let (folder, python) = match words {
        [folder] => (folder, "python3.14"),
        [folder, flag, python] | [flag, python, folder] if flag == "--python" => (folder, python.as_str()),
        _ => bail!("`native` needs a folder of corpora\nhint: see `cargo xtask --help`"),
    };
    let python = Command::new(python).args(["-c", "import sys; print(sys.executable)"]).read()?;
    println!("Native Python is {}.", Command::new(&python).arg("--version").read()?);
    let corpora = corpora(Path::new(folder))?;
    shell::cargo().args(["build", "--locked", "--workspace", "--bin", "testpilot"]).run()?;
    let (scratch, mut different) = (tempfile::tempdir()?, 0);
    let outcome = |command: &mut Command| {
        let command = command.arg("program.py").current_dir(scratch.path()).stdin(Stdio::null());
        let output = command.env("TESTPILOT_HOME", scratch.path().join("home")).output()?;
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).replace("\r\n", "\n"));
        anyhow::Ok((output.status.code(), stdout, stderr))
    };
    for corpus in corpora {
        let (mut same, mut all, mut lines) = (0, 0, 0);
        for row in fs::read_to_string(&corpus)?.lines().map(serde_json::from_str::<Value>) {
            let row = row.with_context(|| format!("cannot read {}", corpus.display()))?;
            if row["buggy"] != false {
                continue;
            }
            let field = |name: &str| row[name].as_str().with_context(|| format!("a row has no `{name}`"));
            fs::write(scratch.path().join("program.py"), [field("source")?, SHOW_CALLS, field("judge")?].join("\n"))?;
            let native = outcome(Command::new(&python).args(["-I", "-X", "utf8"]))?;
            let ours = outcome(Command::new(shell::target().join("debug/testpilot")).arg("exec"))?;
            (all, lines) = (all + 1, lines + native.1.lines().count());
            if (ours.0, &ours.1) == (native.0, &native.1) && native.0 == Some(0) && !native.1.is_empty() {
                same += 1;
                continue;
            }
            let first = ours.1.lines().zip(native.1.lines()).find(|(ours, native)| ours != native);
            println!("{}: exit {:?}, natively {:?}; first difference {first:?}", field("id")?, ours.0, native.0);
            print!("{}{}", ours.2, native.2);
        }
        println!(
            "{}: {same} of {all} correct programs behave the same, over {lines} lines of output",
            corpus.display()
        );
        different += all - same;
    }
    ensure!(different == 0, "{different} programs differ");
    Ok(())
}

fn corpora(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
    files.sort();
    ensure!(!files.is_empty(), "{} holds no `.jsonl` corpus", folder.display());
    Ok(files)
}
