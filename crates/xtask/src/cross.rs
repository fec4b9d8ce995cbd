//! Compiling for another system. `cargo xtask macos` is no more than that.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::app;
use crate::shell::{self, Run};

/// Type-checks every crate and test for macOS. No C is compiled and nothing links, so it needs no Apple SDK.
pub fn check_macos(options: &[String]) -> Result<()> {
    ensure!(options.is_empty(), "`macos` takes no options");
    ensure!(cfg!(target_os = "linux"), "this task needs Linux\nhint: on macOS itself, run `cargo xtask check`");
    app::prepare()?;
    // The runtime's build has a compiler for this machine's kind of processor only.
    let target = format!("{}-apple-darwin", std::env::consts::ARCH);
    let mut cargo = cargo("check", &target, &[])?;
    cargo.envs(["CC", "AR"].map(|tool| (format!("{tool}_{target}"), "true")));
    cargo.args(["--workspace", "--all-targets"]).run()?;
    eprintln!("The workspace type-checks for {target}.");
    Ok(())
}

/// `cargo ACTION --target TARGET`. It shares the build folder, and so the build scripts, with ordinary builds.
pub fn cargo(action: &str, target: &str, rustflags: &[&str]) -> Result<Command> {
    let sysroot = own_sysroot(target)?.map(|folder| format!("--sysroot={}", folder.display()));
    let rustflags: Vec<&str> = rustflags.iter().copied().chain(sysroot.as_deref()).collect();
    let mut cargo = shell::cargo();
    cargo.args([action, "--locked", "--target", target]);
    cargo.arg("--config").arg(format!("target.{target}.rustflags={}", json!(rustflags)));
    // These would take the place of the flags above.
    cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    Ok(cargo)
}

/// `None` if the toolchain has the target's standard library, or can fetch it. Otherwise it is built from source.
fn own_sysroot(target: &str) -> Result<Option<PathBuf>> {
    let toolchain = Path::new(&shell::command("rustc").args(["--print", "sysroot"]).read()?).join("lib/rustlib");
    if toolchain.join(target).exists() {
        return Ok(None);
    }
    if !toolchain.join("src/rust/library").exists() {
        let added = shell::command("rustup").args(["target", "add", target]).run();
        let source = toolchain.join("src");
        let missing =
            || format!("Rust needs its {target} target, or this version's `rust-src` in {}", source.display());
        return added.map(|()| None).with_context(missing);
    }
    let version = shell::command("rustc").arg("--version").read()?.replace(|it: char| !it.is_alphanumeric(), "-");
    let sysroot = shell::target().join("sysroots").join(version);
    let folder = sysroot.join("lib/rustlib").join(target);
    if !folder.join("lib").exists() {
        build_standard_library(target, &folder)?;
    }
    Ok(Some(sysroot))
}

/// Apart from the workspace, because RUSTC_BOOTSTRAP would make cargo compile all of that anew.
fn build_standard_library(target: &str, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let empty = tempfile::tempdir_in(folder)?;
    let manifest = "[package]\nname = 'empty'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[workspace]\n";
    fs::write(empty.path().join("Cargo.toml"), manifest)?;
    fs::write(empty.path().join("lib.rs"), "")?;
    let mut cargo = shell::cargo();
    cargo.current_dir(&empty).env("RUSTC_BOOTSTRAP", "1").env("CARGO_PROFILE_DEV_DEBUG", "false");
    cargo.args(["build", "-Zbuild-std=std,panic_unwind,test", "--target-dir=.", "--target", target]).run()?;
    Ok(fs::rename(empty.path().join(target).join("debug/deps"), folder.join("lib"))?)
}
