//! How many of a correct program's branches the cases of offline `gen` reach.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use super::environment::Environment;
use super::figure::{Figure, Target, time};
use super::measure::{self, median};
use crate::shell::Run;

pub const NAME: &str = "gen";
const CORPUS: &str = "humanevalfix.jsonl";
const WITHOUT_DOCSTRINGS: &str = include_str!("programs/without_docstrings.py");

struct Measured {
    percent: f64,
    seconds: f64,
}

pub fn coverage(environment: &Environment) -> Result<Vec<Figure>> {
    let Some(corpora) = &environment.options.corpora else { return Ok(Vec::new()) };
    let text = fs::read_to_string(corpora.join(CORPUS)).with_context(|| format!("cannot read {CORPUS}"))?;
    let mut rows = text.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
    rows.retain(|row| row["buggy"] == false);
    rows.truncate(environment.size(rows.len(), 3));
    let names: Vec<_> = (0..rows.len()).map(|number| format!("p{number}/program.py")).collect();
    let programs = || names.iter().zip(&rows).map(|(name, row)| (name, row["source"].as_str().unwrap_or_default()));
    let (whole, bare) = (environment.folder(programs())?, environment.folder(programs())?);
    environment.python(&bare).args(["-c", WITHOUT_DOCSTRINGS]).args(&names).read()?;

    println!("{NAME:10} Branches reached and time taken for each program, with and without its docstrings");
    let (mut with, mut without) = (Vec::new(), Vec::new());
    for (name, row) in names.iter().zip(&rows) {
        let (one, other) = (generate(environment, &whole, name)?, generate(environment, &bare, name)?);
        let shown = |it: &Measured| format!("{:4.0}% {:>8}", it.percent, time(it.seconds));
        println!("{:10}   {:32}{}  {}", "", row["id"].as_str().unwrap_or(name), shown(&one), shown(&other));
        with.push(one);
        without.push(other);
    }
    Ok(vec![figure("as they are", &with, 95.0), figure("without docstrings", &without, 85.0)])
}

/// The coverage is that of the saved file when it is run again.
fn generate(environment: &Environment, folder: &Path, name: &str) -> Result<Measured> {
    let cases = format!("{name}.json");
    let seconds = measure::process(environment.testpilot(folder).args(["gen", name, "-o", &cases]), 0)?.seconds;
    let run =
        environment.testpilot(folder).args(["run", name, "--cases", &cases, "--max-rounds", "0", "--json"]).output()?;
    let reports: Value = serde_json::from_slice(&run.stdout)?;
    let coverage = &reports[0]["coverage"];
    let branches = Some(&coverage["with_recorded"]).filter(|it| !it.is_null()).unwrap_or(coverage)["branches"].clone();
    let count = |field: &str| branches[field].as_f64().with_context(|| format!("{name} has no coverage"));
    let has_run = reports[0]["cases"].as_array().is_some_and(|cases| !cases.is_empty());
    let share = if count("total")? == 0.0 { has_run.into() } else { count("covered")? / count("total")? };
    Ok(Measured { percent: 100.0 * share, seconds })
}

fn figure(how: &str, all: &[Measured], least: f64) -> Figure {
    let slowest = all.iter().map(|it| it.seconds).fold(0.0, f64::max);
    Figure {
        title: format!("Mean branch coverage of {} correct programs, {how}", all.len()),
        value: all.iter().map(|it| it.percent).sum::<f64>() / all.len() as f64,
        unit: "percent",
        target: Target::AtLeast(least),
        basis: format!("median {}, at most {}", time(median(all, |it| it.seconds)), time(slowest)),
    }
}
