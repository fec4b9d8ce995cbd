//! How TestPilot knows its own export again: so as not to replace an edit, nor take its own word as evidence.

use std::collections::HashSet;

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;

use testpilot_python::{Module, spliced};

pub const RECORDED: &str =
    "Recorded by TestPilot: what the program did, right or wrong. Delete this line once you have checked it.";
pub const FROM_MODEL: &str =
    "Written by a model for TestPilot, and perhaps wrong. Delete this line once you have checked it.";
const NO_EVIDENCE: [&str; 2] = ["Recorded by TestPilot", "Written by a model for TestPilot"];

/// The number is the format's version. The first digest is of the file, and the others are of its tests.
const SEAL: &str = "# testpilot-export-1:";
const SEAL_NOTE: &str = "# By these digests TestPilot tells its own tests from yours, and never replaces your edits.\n";
const DIGESTS_PER_LINE: usize = 10;

/// In the sandbox an export's helpers give way to the harness's, which open whichever text is being tried.
const IN_SANDBOX: &str = "
_support = __import__('testpilot_support')
load_program, printed_by = _support.load_program, _support.printed_by
run_driver, run_script, shown_by = _support.run_driver, _support.run_script, _support.shown_by
";
const SANDBOX_FIXTURES: [(&str, &str); 8] = [
    ("program", "@pytest.fixture\ndef program(): return load_program('')"),
    (
        "scratch_folder",
        "@pytest.fixture(autouse=True)\ndef scratch_folder(): __import__('testpilot_harness.jobs').jobs.runner.program.reset()",
    ),
    ("time_limit", ""),
    ("nothing_typed", ""),
    ("typed_passwords", ""),
    ("typed_file", ""),
    ("no_waiting", ""),
    ("gentle_exit", ""),
];

fn digest(text: &str) -> String {
    format!("{:08x}", xxhash_rust::xxh3::xxh3_64(text.trim().as_bytes()) as u32)
}

/// Puts the seal between a file's opening comment and the rest.
pub fn sealed(opening: &str, rest: &str, tests: &[String]) -> String {
    let whole = digest(&format!("{opening}{SEAL_NOTE}{rest}"));
    let digests: Vec<_> = [whole].into_iter().chain(tests.iter().map(|test| digest(test))).collect();
    let seal: String = digests.chunks(DIGESTS_PER_LINE).map(|line| format!("{SEAL} {}\n", line.join(" "))).collect();
    format!("{opening}{SEAL_NOTE}{seal}{rest}")
}

fn seal_of(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| line.strip_prefix(SEAL)).flat_map(str::split_whitespace)
}

pub fn is_export(text: &str) -> bool {
    seal_of(text).next().is_some()
}

/// Whether it is an export that nobody has edited.
pub fn is_untouched_export(text: &str) -> bool {
    let rest: String = text.split_inclusive('\n').filter(|line| !line.starts_with(SEAL)).collect();
    seal_of(text).next().is_some_and(|whole| whole == digest(&rest))
}

/// A test file's text, line for line, without the tests that are no evidence. None if that leaves no test.
///
/// What was recorded or a model wrote never counts. The other tests of an export that lies beside its program repeat
/// evidence that the run reads anyway, so they count only once the user has changed them.
pub(super) fn as_evidence(module: &Module, is_beside: bool) -> Option<String> {
    let seal: HashSet<_> = seal_of(&module.text).collect();
    let (mut splices, mut left_out, mut kept) = (Vec::new(), 0, 0);
    let is_test = |it: &Stmt| it.as_function_def_stmt().is_some_and(|def| def.name.starts_with("test"));
    let methods = module.body().iter().filter_map(Stmt::as_class_def_stmt).flat_map(|class| &class.body);
    for statement in module.body().iter().chain(methods) {
        let Some(def) = statement.as_function_def_stmt() else { continue };
        let docstring = def.body.first().and_then(|it| it.as_expr_stmt()?.value.as_string_literal_expr());
        let is_labelled = docstring.is_some_and(|it| NO_EVIDENCE.iter().any(|label| it.value.to_str().contains(label)));
        let is_repeated = is_beside && !seal.is_empty() && seal.contains(digest(module.slice(statement)).as_str());
        let stand_in = SANDBOX_FIXTURES.iter().find(|(name, _)| !seal.is_empty() && def.name.as_str() == *name);
        let new = match (is_test(statement), stand_in) {
            (true, _) if is_labelled || is_repeated => {
                left_out += 1;
                "pass"
            }
            (false, Some((_, text))) if module.indent_of(statement).is_empty() => text,
            (is_test, _) => {
                kept += usize::from(is_test);
                continue;
            }
        };
        let lines = module.slice(statement).matches('\n').count().saturating_sub(new.matches('\n').count());
        splices.push((statement.range(), new.to_owned() + &"\n".repeat(lines)));
    }
    let ending = if seal.is_empty() { "" } else { IN_SANDBOX };
    if kept == 0 && left_out > 0 {
        return None;
    }
    Some(spliced(&module.text, &splices) + ending)
}
