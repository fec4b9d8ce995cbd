//! `cargo xtask wine`: cross-builds `testpilot.exe` and runs it under Wine. Too slow for routine CI.

mod checks;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::packages;
use crate::shell::{self, Run};

const TARGET: &str = "x86_64-pc-windows-gnu";

/// Rust's standard library imports this function, and Wine 8 lacks the library that holds it.
const PROCESS_PRNG: &str = "#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }
";

pub fn run(options: &[String]) -> Result<()> {
    ensure!(options.is_empty(), "`wine` takes no options");
    ensure!(cfg!(target_os = "linux"), "this chore needs Linux\nhint: on Windows itself, run `cargo xtask check`");
    packages::debian(&["gcc-mingw-w64-x86-64", "wine", "wine64"])?;
    // A folder of its own, because RUSTC_BOOTSTRAP makes cargo rebuild what ordinary builds left.
    let folder = shell::target().join("windows");
    let program = cross_build(&folder)?;
    let wine = Wine { prefix: folder.join("wine"), program };
    wine.prepare()?;
    checks::run(&wine)
}

fn cross_build(folder: &Path) -> Result<PathBuf> {
    let mut cargo = shell::cargo();
    cargo.args(["build", "--locked", "--package", "testpilot", "--target", TARGET, "--target-dir"]).arg(folder);
    let libraries = Path::new(&shell::command("rustc").args(["--print", "sysroot"]).read()?).join("lib/rustlib");
    if !libraries.join(TARGET).exists() {
        if libraries.join("src/rust/library").exists() {
            cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_unwind");
        } else {
            shell::command("rustup").args(["target", "add", TARGET]).run().with_context(|| {
                let source = libraries.join("src");
                format!("Rust needs its {TARGET} target, or this version's `rust-src` in {}", source.display())
            })?;
        }
    }
    cargo.run()?;
    Ok(folder.join(TARGET).join("debug/testpilot.exe"))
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
        Ok(())
    }
}
