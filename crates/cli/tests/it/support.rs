use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use proptest::test_runner::{Config, RngSeed};
use testpilot_report::Report;

pub const BUGGY: &str = include_str!("../../../../examples/off_by_one.py");
pub const CORRECT: &str = include_str!("../../../../examples/already_correct.py");
/// Nothing says what it should do, so it is asked about.
pub const UNSPECIFIED: &str = "def add(a, b):\n    return a - b\n";
#[cfg(unix)]
pub const ENDLESS: &str = "def spin():\n    \"\"\"\n    >>> spin()\n    1\n    \"\"\"\n    while True:\n        pass\n";

pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn native_python() -> std::ffi::OsString {
    std::env::var_os("TESTPILOT_TEST_PYTHON")
        .expect("set TESTPILOT_TEST_PYTHON to a Python that has pytest and coverage, as `cargo xtask check` does")
}

pub struct Folder(tempfile::TempDir);

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `arguments` are split at spaces. It answers in English on every machine, unless they name a language.
    pub fn command(&self, arguments: &str) -> Command {
        let language = if arguments.contains("--lang") { "" } else { "--lang en" };
        self.command_in_system_language(&format!("{language} {arguments}"))
    }

    pub fn command_in_system_language(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_testpilot"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("TESTPILOT_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("home")).env("TERM", "xterm");
        for variable in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "TESTPILOT_PROVIDER", "OPENAI_API_KEY", "RUST_LOG"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).stdin(Stdio::null()).output().unwrap().into()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), stdout, stderr }
    }
}

impl Ran {
    pub fn reports(&self) -> Vec<Report> {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}\n{}{}", self.stdout, self.stderr))
    }

    pub fn report(&self) -> Report {
        let [report] = self.reports().try_into().unwrap();
        report
    }

    pub fn files(&self) -> Vec<String> {
        self.reports().iter().map(|report| report.file.replace('\\', "/")).collect()
    }
}

#[track_caller]
pub fn assert_has(text: &(impl ToString + ?Sized), part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &(impl ToString + ?Sized), part: &str) {
    let text = text.to_string();
    assert!(!text.contains(part), "{part:?} is in:\n{text}");
}

/// Two submissions with one mistake, one that is right and one that is empty.
pub fn class() -> Folder {
    let wrong = "def double(n):\n    return n + 2\n";
    Folder::with(&[
        ("task.txt", "double(2) returns 4\ndouble(5) returns 10\ndouble(0) returns 0\n"),
        ("class/ana/lab.py", "def double(n):\n    return n * 2\n"),
        ("class/ben/my lab (1).py", wrong),
        ("class/cy/lab.py", ""),
        ("class/di/lab.py", wrong),
    ])
}
