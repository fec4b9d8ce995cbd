//! `cargo xtask wine`: cross-builds the command and the app, and runs the command under Wine. Too slow for routine CI.

mod checks;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::shell::{self, Run};
use crate::{app, cross, packages};

const TARGET: &str = "x86_64-pc-windows-gnu";
/// What Microsoft's linker gives a program. MinGW's gives twice as much.
const MAIN_STACK: &str = "-Clink-arg=-Wl,--stack,1048576";
/// The modules of `crates/cli/tests/it` that deal with the system.
const TESTS: &[&str] = &["systems::", "installed::", "write::", "many_files::"];

/// Rust's standard library imports this function, and Wine 8 lacks the library that holds it.
const PROCESS_PRNG: &str = "#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }
";

pub fn run(options: &[String]) -> Result<()> {
    ensure!(options.is_empty(), "`wine` takes no options");
    ensure!(cfg!(target_os = "linux"), "this task needs Linux\nhint: on Windows itself, run `cargo xtask check`");
    packages::debian(&["gcc-mingw-w64-x86-64", "wine", "wine64"])?;
    app::prepare()?;
    let built = cross_build()?;
    let wine = Wine { prefix: shell::target().join("wine"), program: built.command };
    wine.prepare()?;
    println!("linked  {}; Wine has no WebView2 to run it with", built.app.display());
    let checked = checks::run(&wine);
    // The tests find the command by a path with no drive letter, so they must start on the drive that holds it.
    let tested = wine.command().current_dir(shell::root()).arg(built.tests).arg("--include-ignored").args(TESTS).run();
    checked.and(tested)
}

struct Built {
    command: PathBuf,
    app: PathBuf,
    /// The command's own tests.
    tests: PathBuf,
}

fn cross_build() -> Result<Built> {
    let mut cargo = cross::cargo("build", TARGET, &[MAIN_STACK])?;
    cargo.args(["--workspace", "--bins", "--test", "it", "--message-format=json-render-diagnostics"]);
    let messages: Vec<Value> = cargo.read()?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let program = |source: &str| {
        let is_from = |it: &&Value| it["target"]["src_path"].as_str().is_some_and(|path| path.ends_with(source));
        let found = messages.iter().filter(is_from).find_map(|it| it["executable"].as_str());
        found.map(PathBuf::from).with_context(|| format!("cargo made no program from {source}"))
    };
    Ok(Built {
        command: program("cli/src/main.rs")?,
        app: program("src-tauri/src/main.rs")?,
        tests: program("cli/tests/it/main.rs")?,
    })
}

struct Wine {
    prefix: PathBuf,
    program: PathBuf,
}

impl Wine {
    fn command(&self) -> Command {
        let mut wine = Command::new("wine");
        // The overrides keep Wine from offering to download Mono and Gecko, and from adding to the user's menus.
        wine.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=").env("WINEDEBUG", "-all");
        wine.env("WINEPREFIX", &self.prefix).env("LC_ALL", "C.UTF-8").env_remove("TESTPILOT_HOME");
        wine
    }

    fn testpilot(&self) -> Command {
        let mut wine = self.command();
        wine.arg(&self.program);
        wine
    }

    fn prepare(&self) -> Result<()> {
        let library = self.prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            self.command().args(["wineboot", "--init"]).run()?;
        }
        if !library.exists() {
            let source = self.prefix.join("process_prng.c");
            fs::write(&source, PROCESS_PRNG)?;
            Command::new("x86_64-w64-mingw32-gcc").arg("-shared").arg(source).arg("-o").arg(library).run()?;
        }
        // Wine looks up \\localhost\C$ here, with no network.
        let server = self.prefix.join("dosdevices/unc/localhost");
        fs::create_dir_all(&server)?;
        Command::new("ln").args(["-sfn", "../../../drive_c"]).arg(server.join("C$")).run()
    }
}
