//! Programs that others wrote. The corpora and their `score` script are kept outside the project.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::environment::Environment;
use super::figure::{Figure, Target};
use super::measure::{Sample, seconds};
use super::speed::OffByOne;
use crate::shell::Run;

/// How `score` marked one buggy program.
struct Scored {
    row: Value,
    mark: String,
    seconds: f64,
}

/// For each rule, its right fixes, wrong fixes and right suggestions.
type ByRule = BTreeMap<String, [usize; 3]>;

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
    let (mut figures, mut ratios, mut by_rule) = (Vec::new(), Vec::new(), ByRule::new());
    for corpus in find(folder)? {
        let mut native_samples = native()?;
        let mut score = environment.python(folder);
        score.arg("score").arg(&environment.testpilot).arg(&corpus).args(["--list", "--every", &every.to_string()]);
        let output = score.read()?;
        native_samples.extend(native()?);
        let native_seconds = seconds(&native_samples);

        let summary = output.lines().last().unwrap_or_default();
        let (scores, median) = parse_summary(summary).with_context(|| format!("`score` gave no median: {summary}"))?;
        let buggy = buggy_programs(&corpus, &output)?;
        let title =
            format!("{scores}{}\n{:10} Its median program against native pytest on off_by_one", halves(&buggy), "");
        figures.push(Figure::slowdown(title, median, native_seconds, Target::AtMost(3.0)));
        ratios.extend(buggy.iter().map(|program| (program.seconds, native_seconds)));
        count_rules(environment, &buggy, &mut by_rule)?;
    }

    println!("{:10} {:42} right  wrong  suggested rightly", "corpora", "Programs by the rules of their repairs");
    for (rule, [right, wrong, suggested]) in by_rule {
        println!("{:10} {rule:42} {right:5}  {wrong:5}  {suggested:5}", "");
    }
    ratios.sort_by(|one, other| (one.0 / one.1).total_cmp(&(other.0 / other.1)));
    for (title, share, most) in
        [("95% of the buggy programs end within", 0.95, 10.0), ("All of them end within", 1.0, 50.0)]
    {
        if let Some((seconds, native)) = ratios.get(((ratios.len() as f64 * share).ceil() as usize).saturating_sub(1)) {
            figures.push(Figure::slowdown(title, *seconds, *native, Target::AtMost(most)));
        }
    }
    Ok(figures)
}

fn parse_summary(summary: &str) -> Option<(&str, f64)> {
    let (scores, times) = summary.split_once("; median ")?;
    Some((scores, times.split_once(" s")?.0.parse().ok()?))
}

fn buggy_programs(corpus: &Path, listing: &str) -> Result<Vec<Scored>> {
    let mut listed = HashMap::new();
    for line in listing.lines() {
        if let [id, mark, seconds, "s"] = line.split_whitespace().collect::<Vec<_>>()[..] {
            listed.insert(id, (mark.to_owned(), seconds.parse()?));
        }
    }
    let mut programs = Vec::new();
    for line in fs::read_to_string(corpus)?.lines() {
        let row: Value = serde_json::from_str(line)?;
        if row["buggy"] == true
            && let Some((mark, seconds)) = listed.remove(row["id"].as_str().unwrap_or_default())
        {
            programs.push(Scored { row, mark, seconds });
        }
    }
    Ok(programs)
}

/// Programs of one task are in one half. The lowest bit of a checksum that splits the tasks at all says which.
fn halves(programs: &[Scored]) -> String {
    let checksum = |program: &Scored| {
        let id = program.row["id"].as_str().unwrap_or_default();
        crc32fast::hash(id.rsplit_once("-bug").map_or(id, |(task, _)| task).as_bytes())
    };
    let splits =
        |bit: &u32| programs.iter().map(|program| checksum(program) >> bit & 1).collect::<BTreeSet<_>>().len() == 2;
    let Some(bit) = (0..32).find(splits) else { return String::new() };
    let mut text = String::new();
    for (half, name) in [(0, "tuned on"), (1, "held out")] {
        let marks: Vec<_> =
            programs.iter().filter(|program| checksum(program) >> bit & 1 == half).map(|it| it.mark.as_str()).collect();
        let percent = |wanted: &[&str]| {
            100.0 * marks.iter().filter(|mark| wanted.contains(mark)).count() as f64 / marks.len() as f64
        };
        let (right, offered, wrong) = (percent(&["right"]), percent(&["right", "offered"]), percent(&["wrong"]));
        text += &format!(
            "\n{:10}   {name} ({}): right {right:.0}%, offered {offered:.0}%, wrong {wrong:.1}%",
            "",
            marks.len()
        );
    }
    text
}

/// `score` keeps no reports, so each repaired program is run again. A run gives the same report every time.
fn count_rules(environment: &Environment, programs: &[Scored], by_rule: &mut ByRule) -> Result<()> {
    for Scored { row, mark, .. } in programs {
        let Some(column) = ["right", "wrong", "offered"].iter().position(|known| known == mark) else { continue };
        let text = |key: &str| row[key].as_str().unwrap_or_default();
        let others = row["files"].as_object().into_iter().flatten();
        let mut files: Vec<_> = others.map(|(name, text)| (name.as_str(), text.as_str().unwrap_or_default())).collect();
        files.push((text("file"), text("source")));
        let mut arguments = vec!["run", "--json", "--provider", "offline", text("file")];
        for (key, flag, name) in [("spec", "--spec", "assignment.txt"), ("tests", "--tests", "test_given.py")] {
            if !text(key).is_empty() {
                files.push((name, text(key)));
                arguments.extend([flag, name]);
            }
        }
        let output = environment.testpilot(&environment.folder(files)?).args(arguments).output()?;
        let reports: Value = serde_json::from_slice(&output.stdout)?;
        let diagnoses = reports[0]["diagnoses"].as_array().into_iter().flatten();
        let repairs = diagnoses.filter(|diagnosis| diagnosis["fixed"] == true || diagnosis["suggested"] == true);
        for rule in repairs.filter_map(|diagnosis| diagnosis["code"].as_str()).collect::<BTreeSet<_>>() {
            by_rule.entry(rule.to_owned()).or_default()[column] += 1;
        }
    }
    Ok(())
}

#[test]
fn the_programs_of_one_task_are_in_one_half() {
    let program =
        |id: String, mark: &str| Scored { row: serde_json::json!({ "id": id }), mark: mark.into(), seconds: 0.0 };
    let both = |task| [program(format!("t{task}-buggy1"), "right"), program(format!("t{task}-buggy2"), "offered")];
    let text = halves(&(0..9).flat_map(both).collect::<Vec<_>>());
    assert_eq!(text.matches("right 50%, offered 100%, wrong 0.0%").count(), 2, "{text}");
}
