//! Programs that others wrote. The corpora and their `score` script are kept outside the project.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::environment::Environment;
use super::figure::{Figure, Target};
use super::measure::{Sample, seconds};
use super::speed::OffByOne;
use crate::shell::Run;

pub fn find(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut corpora: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    corpora.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
    corpora.sort();
    let is_complete = folder.join("score").is_file() && !corpora.is_empty();
    ensure!(is_complete, "{} should hold a `score` script and `.jsonl` corpora", folder.display());
    Ok(corpora)
}

pub fn score(environment: &Environment) -> Result<Vec<Figure>> {
    let Some(folder) = &environment.options.corpora else { return Ok(Vec::new()) };
    let every = environment.options.every.map_or(environment.size(1, 50), usize::from);
    let baseline = OffByOne::new(environment)?;
    let native = || (0..environment.size(10, 1)).map(|_| baseline.native()).collect::<Result<Vec<Sample>>>();
    let figure = |corpus: PathBuf| {
        let mut native_samples = native()?;
        let mut score = environment.python(folder);
        score.arg("score").arg(&environment.testpilot).arg(corpus).args(["--every", &every.to_string()]);
        let output = score.read()?;
        native_samples.extend(native()?);
        let summary = output.lines().last().unwrap_or_default();
        let (scores, median) = parse(summary).with_context(|| format!("`score` gave no median: {summary}"))?;
        let title = format!("{scores}\n{:10} Its median program against native pytest on off_by_one", "");
        Ok(Figure::slowdown(title, median, seconds(&native_samples), Target::AtMost(3.0)))
    };
    find(folder)?.into_iter().map(figure).collect()
}

fn parse(summary: &str) -> Option<(&str, f64)> {
    let (scores, times) = summary.split_once("; median ")?;
    Some((scores, times.split_once(" s")?.0.parse().ok()?))
}
