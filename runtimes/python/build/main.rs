//! Makes the runtime: snapshot, compile ahead of time, pack. Each step is cached by the hash of its inputs.

#[path = "../src/engine_config.rs"]
mod engine_config;
mod pack;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PINS: [&str; 2] = ["tools.txt", "packages.txt"];
const GUEST: [&str; 3] = ["snapshot.py", "wit", "harness"];
const COMPILER: [&str; 3] = ["build", "src/engine_config.rs", "Cargo.toml"];

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: cannot build the Python runtime: {error}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result<()> {
    let cache = cache_folder()?;
    let target = env::var("TARGET")?;
    let pins = hash_of(&PINS, 0)?;
    let guest = hash_of(&GUEST, pins)?;
    let snapshot = cached(&cache, &format!("snapshot-{guest:016x}"), |out| {
        let mut python = find_python()?;
        let status = python.arg("snapshot.py").arg(cache.join(format!("tools-{pins:016x}"))).arg(out).status()?;
        if !status.success() {
            return Err("snapshot.py failed\nhint: the first build needs PyPI, and Python's venv module".into());
        }
        Ok(())
    })?;

    let mut config = engine_config::engine_config();
    // Naming the target turns off detection of this machine's CPU features, so older CPUs can run the code.
    config.target(&target)?;
    let engine = wasmtime::Engine::new(&config)?;
    let mut compatibility = xxhash_rust::xxh3::Xxh3::with_seed(hash_of(&COMPILER, guest)?);
    std::hash::Hash::hash(&engine.precompile_compatibility_hash(), &mut compatibility);
    let runtime = cached(&cache, &format!("{target}-{:016x}", compatibility.digest()), |out| {
        let component = engine.precompile_component(&fs::read(snapshot.join("guest.wasm"))?)?;
        pack::write(&component, &snapshot.join("app/library"), out)
    })?;
    println!("cargo::metadata=snapshot={}", snapshot.join("guest.wasm").display());
    println!("cargo::rustc-env=RUNTIME_DIR={}", runtime.display());
    Ok(())
}

/// Shared by every profile and target of one build folder.
fn cache_folder() -> Result<PathBuf> {
    println!("cargo::rerun-if-env-changed=TESTPILOT_BUILD_CACHE");
    if let Some(chosen) = env::var_os("TESTPILOT_BUILD_CACHE") {
        return Ok(std::path::absolute(chosen)?);
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let build_folder = out.ancestors().filter(|folder| folder.join("CACHEDIR.TAG").exists()).last();
    Ok(build_folder.unwrap_or(&out).join("python-runtime"))
}

/// Runs `make` unless its result is there. A build that is cut off leaves nothing that looks finished.
fn cached(cache: &Path, name: &str, make: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    fs::create_dir_all(cache)?;
    let lock = fs::File::create(cache.join("lock"))?;
    lock.lock()?;
    let finished = cache.join(name);
    if !finished.exists() {
        let unfinished = cache.join("unfinished");
        if unfinished.exists() {
            fs::remove_dir_all(&unfinished)?;
        }
        fs::create_dir(&unfinished)?;
        make(&unfinished)?;
        fs::rename(&unfinished, &finished)?;
    }
    Ok(finished)
}

fn hash_of(inputs: &[&str], seed: u64) -> Result<u64> {
    let mut hasher = xxhash_rust::xxh3::Xxh3::with_seed(seed);
    for input in inputs {
        println!("cargo::rerun-if-changed={input}");
        for file in files_under(Path::new(input))? {
            hasher.update(file.to_string_lossy().as_bytes());
            hasher.update(&fs::read(file)?);
        }
    }
    Ok(hasher.digest())
}

fn files_under(path: &Path) -> Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        if entry.file_name() != "__pycache__" && !entry.file_name().to_string_lossy().starts_with('.') {
            files.extend(files_under(&entry.path())?);
        }
    }
    files.sort();
    Ok(files)
}

fn find_python() -> Result<Command> {
    let recent = "import sys; sys.exit(sys.version_info < (3, 9))";
    let works = |name: &&str| Command::new(name).args(["-c", recent]).output().is_ok_and(|run| run.status.success());
    let missing = "no Python found\nhint: building needs Python 3.9 or later on the PATH; the built program does not";
    Ok(Command::new(["python3", "python", "py"].into_iter().find(works).ok_or(missing)?))
}
