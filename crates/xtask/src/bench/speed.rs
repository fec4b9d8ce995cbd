//! TestPilot against native Python, on one small program at a time.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::environment::Environment;
use super::figure::{Figure, Target, time};
use super::measure::{self, Sample, median, megabytes, seconds, side_by_side};
use crate::shell;

const MOST_MEGABYTES: f64 = 300.0;

macro_rules! programs {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("programs/", $name)))),+] };
}

/// `examples/off_by_one.py`, and its examples as a native pytest suite: the baseline of several benchmarks.
pub struct OffByOne<'a> {
    environment: &'a Environment,
    folder: PathBuf,
}

impl<'a> OffByOne<'a> {
    pub fn new(environment: &'a Environment) -> Result<Self> {
        let program = fs::read_to_string(shell::root().join("examples/off_by_one.py"))?;
        let mut tests = "from off_by_one import *\n".to_owned();
        for (number, (line, next)) in program.lines().zip(program.lines().skip(1)).enumerate() {
            if let Some(call) = line.trim().strip_prefix(">>> ") {
                tests += &format!("def test_{number}():\n    assert {call} == {}\n", next.trim());
            }
        }
        Ok(Self { environment, folder: environment.folder([("off_by_one.py", program), ("test_cases.py", tests)])? })
    }

    pub fn native(&self) -> Result<Sample> {
        self.environment.native_pytest(&self.folder, "2 failed, 1 passed")
    }
}

fn in_process(mut bench: Command, arguments: [&str; 3]) -> Result<Value> {
    Ok(serde_json::from_str(&measure::process(bench.arg("run").args(arguments), 0)?.stdout)?)
}

fn number(result: &Value, name: &str) -> Result<f64> {
    result[name].as_f64().with_context(|| format!("the result lacks `{name}`"))
}

pub fn suite(environment: &Environment) -> Result<Vec<Figure>> {
    ten_tests(environment, "usual", "runtime loaded", Target::AtLeast(5.0))
}

pub fn suite_without_copy_on_write(environment: &Environment) -> Result<Vec<Figure>> {
    ten_tests(environment, "no-cow", "its memory copied as on Windows", Target::None)
}

fn ten_tests(environment: &Environment, runtime: &str, how: &str, target: Target) -> Result<Vec<Figure>> {
    let folder = environment.folder(programs!["marks.py", "test_marks.py"])?;
    let ours = || {
        let result = in_process(environment.in_process(&folder, runtime), ["marks.py", "test_marks.py", "0"])?;
        let cases = result["report"]["cases"].as_array().into_iter().flatten();
        ensure!(cases.filter(|case| case["before"] == "passed").count() == 10, "ten tests should pass: {result}");
        Ok((number(&result, "cases_seconds")?, number(&result, "seconds")?))
    };
    let (ours, native) =
        side_by_side(environment.size(21, 1), ours, || environment.native_pytest(&folder, "10 passed"))?;
    let title = format!("Ten tests in a fresh instance, {how}, against native pytest");
    let whole = "The whole run, which goes on to try each function on invented inputs";
    Ok(vec![
        Figure::speedup(title, median(&ours, |run| run.0), seconds(&native), target),
        Figure::speedup(whole, median(&ours, |run| run.1), seconds(&native), Target::None),
    ])
}

pub fn fix(environment: &Environment) -> Result<Vec<Figure>> {
    let baseline = OffByOne::new(environment)?;
    let ours = || environment.run(&shell::root(), &["examples/off_by_one.py"], 0, 1);
    let (ours, native) = side_by_side(environment.size(21, 1), ours, || baseline.native())?;
    let title = "off_by_one, from process start to checked fix, against native pytest on its cases";
    let most_memory = Target::AtMost(MOST_MEGABYTES / megabytes(&native));
    let memory_title = format!("Its peak resident memory; the target stands for {MOST_MEGABYTES} MB");
    Ok(vec![
        Figure::slowdown(title, seconds(&ours), seconds(&native), Target::AtMost(0.3)),
        Figure::memory(memory_title, megabytes(&ours), megabytes(&native), most_memory),
    ])
}

pub fn search(environment: &Environment) -> Result<Vec<Figure>> {
    let (baseline, folder) =
        (OffByOne::new(environment)?, environment.folder(programs!["streaks.py", "test_streaks.py"])?);
    let ours = || {
        let result = in_process(environment.in_process(&folder, "usual"), ["streaks.py", "test_streaks.py", "1"])?;
        let (candidates, seconds) = (number(&result, "candidates")?, number(&result, "search_seconds")?);
        ensure!(result["report"]["status"] == "unfixed" && candidates > 0.0, "a search should fail: {result}");
        Ok((candidates, number(&result, "ruled_out")?, seconds))
    };
    let (ours, native) = side_by_side(environment.size(7, 1), ours, || baseline.native())?;
    let (run, ruled_out, search_seconds) =
        (median(&ours, |it| it.0), median(&ours, |it| it.1), median(&ours, |it| it.2));
    let figure = |title: &str, count: f64, target| Figure {
        title: title.to_owned(),
        value: count / search_seconds * seconds(&native),
        unit: "candidates",
        target,
        basis: format!("{count} in {} against {}", time(search_seconds), time(seconds(&native))),
    };
    Ok(vec![
        figure(
            "Repairs settled on a 15-line function in the time of native pytest on off_by_one",
            run + ruled_out,
            Target::AtLeast(5000.0),
        ),
        figure("Those that were run", run, Target::None),
        figure("Those that recorded values ruled out", ruled_out, Target::None),
    ])
}

pub fn cpu(environment: &Environment) -> Result<Vec<Figure>> {
    let (folder, repeats) = (environment.folder(programs!["busy.py"])?, environment.size(25, 1).to_string());
    let figure = |(runtime, title): (&str, &str)| {
        let (ours, native) = side_by_side(
            environment.size(3, 1),
            || measure::process(environment.in_process(&folder, runtime).args(["exec", "busy.py", &repeats]), 0),
            || measure::process(environment.python(&folder).args(["busy.py", &repeats]), 0),
        )?;
        let agree = ours.iter().zip(&native).all(|(ours, native)| ours.stdout.lines().eq(native.stdout.lines()));
        ensure!(agree, "the sandbox and native Python printed different answers");
        Ok(Figure::slowdown(title, seconds(&ours), seconds(&native), Target::None))
    };
    let with_fuel = ("usual", "CPU-bound Python in the sandbox, which counts fuel, against native");
    [with_fuel, ("no-fuel", "The same, with the runtime compiled without fuel")].into_iter().map(figure).collect()
}
