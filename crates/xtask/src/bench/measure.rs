//! Times a process from start to exit.

use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

pub struct Sample {
    pub seconds: f64,
    /// Peak resident memory.
    pub megabytes: f64,
    pub stdout: String,
}

pub fn process(command: &mut Command, exit_code: i32) -> Result<Sample> {
    // Files, unlike pipes, never make the process wait.
    let (mut stdout, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let start = Instant::now();
    let ended = command.spawn().with_context(|| format!("cannot start {command:?}"))?.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    let (stdout, stderr) = (content(&mut stdout)?, content(&mut stderr)?);
    ensure!(ended.status.code() == Some(exit_code), "{command:?}: {}\n{stdout:.2000}{stderr:.2000}", ended.status);
    Ok(Sample { seconds, megabytes: ended.rusage.maxrss as f64 / 1e6, stdout })
}

fn content(file: &mut (impl Read + Seek)) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Takes turns, so that a change in the machine's load falls on both. The first turn warms caches and is dropped.
pub fn side_by_side<A, B>(
    turns: usize,
    ours: impl Fn() -> Result<A>,
    native: impl Fn() -> Result<B>,
) -> Result<(Vec<A>, Vec<B>)> {
    ours().and_then(|_| native())?;
    (0..turns).map(|_| Ok((ours()?, native()?))).collect()
}

/// Of an even count, the higher of the middle two.
pub fn median<T>(samples: &[T], value: impl Fn(&T) -> f64) -> f64 {
    let mut values: Vec<f64> = samples.iter().map(value).collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

pub fn seconds(samples: &[Sample]) -> f64 {
    median(samples, |sample| sample.seconds)
}

pub fn megabytes(samples: &[Sample]) -> f64 {
    median(samples, |sample| sample.megabytes)
}
