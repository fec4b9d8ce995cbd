//! What happened in a failing case, in words that a first-term student understands.

use super::RunView;
use crate::cases::{CaseBody, Expectation};
use crate::runner::{CASE_OUTPUT_BYTES, CaseResult, Details, Raised};
use testpilot_python::{Index, Value, is_loop};
use testpilot_report::{CaseKind, Diagnosis, Limit, Verdict};

const MAX_SHOWN_CHARS: usize = 80;

/// One failing case, described.
#[derive(Clone, Default)]
pub struct Failure {
    pub input: String,
    pub expected: Option<String>,
    pub actual: String,
    /// A whole sentence or two.
    pub sentence: String,
    /// Where it crashed or got stuck, in the original. The file is None for the program itself.
    pub place: Option<(Option<String>, u32)>,
    pub limit: Option<Limit>,
    pub is_output: bool,
    /// The two sides are one prompt each, and not the whole output.
    pub is_prompt: bool,
}

/// Short enough for a sentence, and marked as code.
pub fn shown(text: &str) -> String {
    let line = text.replace('\n', " ⏎ ");
    match line.chars().count() {
        0 => "nothing".to_owned(),
        1..=MAX_SHOWN_CHARS => format!("`{line}`"),
        _ => format!("`{}…`", line.chars().take(MAX_SHOWN_CHARS).collect::<String>()),
    }
}

/// The start of a sentence about one run of a script.
pub fn program_given(stdin: &str) -> String {
    if stdin.is_empty() {
        "The program".to_owned()
    } else {
        format!("With {} typed, the program", shown(stdin.trim_end()))
    }
}

/// A function, or with None the whole script, inside a sentence.
pub fn target_in_words(function: Option<&str>) -> String {
    function.map_or("the program".to_owned(), |name| format!("`{name}`"))
}

pub fn crash_in_words(error: &Raised) -> String {
    let name = error.name.as_deref().unwrap_or("a variable");
    let what = match error.kind.as_str() {
        "IndexError" => "asks for a position that is not there".to_owned(),
        "KeyError" => format!("looks up the key {}, which is not there", shown(&error.message)),
        "ZeroDivisionError" => "divides by zero".to_owned(),
        "NameError" => format!("uses `{name}`, which does not exist there"),
        "UnboundLocalError" => "uses a variable before it has been given a value".to_owned(),
        "SystemExit" => return "ends the whole program instead of returning".to_owned(),
        "TypeError" | "AttributeError" if error.message.contains("NoneType") => {
            "uses None as if it were a real value".to_owned()
        }
        "TypeError" => "uses a value of the wrong type".to_owned(),
        "AttributeError" => format!("asks for `.{name}`, which that value does not have"),
        _ => "stops with an error".to_owned(),
    };
    let detail = if error.message.is_empty() {
        String::new()
    } else {
        format!(": {}", error.message.lines().next().unwrap_or_default())
    };
    format!("{what} ({}{detail})", error.kind)
}

/// `line` is the loop's for an endless loop, and otherwise where the program was.
pub fn limit_in_words(limit: Limit, line: Option<u32>, in_loop: bool, one_operation: bool) -> String {
    let place = line.map_or("The program".to_owned(), |line| {
        if in_loop { format!("The loop on line {line}") } else { format!("Line {line}") }
    });
    let limits = testpilot_sandbox::Limits::default();
    match limit {
        Limit::Fuel | Limit::Time if one_operation => {
            format!("{place} starts one calculation that is far too large to finish.")
        }
        Limit::Fuel if in_loop => format!("{place} never ends."),
        Limit::Fuel | Limit::Time => format!("{place} was still running when its time ran out."),
        Limit::Memory => format!("{place} uses up all of the {} MB of memory.", limits.memory_bytes >> 20),
        Limit::Stack => format!("{place} makes calls within calls without ever coming back (endless recursion)."),
        Limit::Output => {
            format!("{place} keeps printing: it was stopped after more than {} MB.", CASE_OUTPUT_BYTES >> 20)
        }
        Limit::FileBytes => format!("{place} writes more than {} MB of files.", limits.file_bytes >> 20),
        Limit::FileCount => format!("{place} makes more than {} files.", limits.file_count),
        Limit::Input => format!("{place} keeps asking for input after the example's has run out."),
    }
}

/// The line of the loop that keeps the program where it stopped: the outermost one that was still turning.
pub fn stuck_loop(index: &Index, details: &Details, path: &str) -> Option<u32> {
    let around = |line: u32| {
        index
            .statement_at(line)
            .into_iter()
            .flat_map(|at| index.ancestors(at))
            .filter(|at| is_loop(index.statements[*at].node))
    };
    let lines = |places: &[(String, u32)]| {
        places.iter().filter(|(file, _)| file == path).map(|(_, line)| *line).collect::<Vec<_>>()
    };
    let busy: Vec<_> = lines(&details.busy_lines).into_iter().filter_map(|line| around(line).next()).collect();
    let on_stack: Vec<_> =
        lines(&details.stack).into_iter().flat_map(|line| around(line).collect::<Vec<_>>().into_iter().rev()).collect();
    let is_while = |at: &&usize| index.statements[**at].node.is_while_stmt();
    let found = on_stack
        .iter()
        .filter(is_while)
        .find(|at| busy.contains(at))
        .or(on_stack.iter().find(is_while).filter(|_| busy.is_empty()));
    let found = found.or(on_stack.iter().find(|at| busy.contains(at))).or(on_stack.last());
    found.map(|at| index.module.line_of(ruff_text_size::Ranged::start(index.statements[*at].node)))
}

impl RunView<'_> {
    pub fn failure(&self, position: usize) -> Failure {
        let case = &self.cases[position];
        let blank = CaseResult::default();
        let ran = self.ran(position).unwrap_or(&blank);
        let details = &ran.details;
        let is_output = matches!(
            &case.check,
            CaseBody::Script(_) | CaseBody::Call { expect: Expectation::Prints(_) | Expectation::Shows(_), .. }
        );
        let called = details.calls.last().and_then(|call| call.text()).filter(|_| case.is_user_test());
        let input = called.unwrap_or_else(|| case.title());
        let subject = match &case.check {
            CaseBody::Script(sample) if sample.start.is_plain() => program_given(&sample.stdin),
            CaseBody::Script(_) if case.is_script() => input.replacen('t', "T", 1),
            _ => shown(&input),
        };
        let as_text = |side: &Option<String>| {
            side.as_ref().map(|it| {
                if let (true, Some(Value::Str(text))) = (is_output, Value::parse(it)) { text } else { it.clone() }
            })
        };
        let is_condition = matches!(case.check, CaseBody::Call { expect: Expectation::Holds, .. });
        let is_doctest_error = case.doctest.is_some() && case.kind() == CaseKind::Exception;
        let expected = if is_output || is_condition || is_doctest_error {
            as_text(&details.expected).or(case.expected())
        } else {
            case.expected().or(details.expected.clone())
        };
        let is_prompt = match (&case.check, &expected) {
            (CaseBody::Script(sample), Some(text)) if sample.files_out.is_empty() && *text != sample.exact => {
                !text.is_empty() && sample.exact.contains(text) && !sample.output.contains(text)
            }
            _ => false,
        };
        let mut failure = Failure { input, expected, is_output, is_prompt, limit: details.limit, ..Failure::default() };
        let path = self.program_path();
        let locate = |(file, line): &(String, u32)| {
            if *file == path {
                (None, (self.original_line)(*line))
            } else {
                (Some(file.trim_start_matches("/work/").to_owned()), *line)
            }
        };
        let in_file = |place: &Option<(Option<String>, u32)>| {
            place.as_ref().and_then(|it| it.0.as_ref()).map_or(String::new(), |file| format!(" That is in {file}."))
        };

        if let Some(limit) = details.limit {
            let one_operation = ran.trapped && limit == Limit::Fuel && !details.stack.is_empty();
            let in_sibling = details.stack.last().is_some_and(|(file, _)| *file != path)
                && details.busy_lines.iter().all(|(file, _)| *file != path);
            let repeat = stuck_loop(self.index, details, &path)
                .filter(|_| limit != Limit::Stack && !one_operation && !in_sibling);
            // The innermost frame of a recursion has not got as far as its call.
            let last_call =
                details.stack.iter().rev().nth(usize::from(limit == Limit::Stack && details.stack.len() > 1));
            let busy_sibling = details.busy_lines.first().filter(|_| in_sibling);
            failure.place = repeat.map(|line| (path.clone(), line)).as_ref().or(busy_sibling).or(last_call).map(locate);
            let is_proved = details.endless_loop.is_some();
            if is_proved {
                failure.place = details.endless_loop.as_ref().map(locate);
            }
            // Running out of fuel is no proof that a loop never ends.
            let words = limit_in_words(
                if limit == Limit::Fuel && !is_proved { Limit::Time } else { limit },
                failure.place.as_ref().map(|it| it.1),
                is_proved || repeat.is_some() || busy_sibling.is_some(),
                one_operation,
            );
            failure.actual = if limit == Limit::Memory { "runs out of memory" } else { "does not finish" }.into();
            failure.sentence = format!("{subject} {}. {words}{}", failure.actual, in_file(&failure.place));
        } else if let Some(error) = details
            .error
            .as_ref()
            .filter(|it| !matches!(it.kind.as_str(), "AssertionError" | "Failed") || !it.stack.is_empty())
        {
            failure.place = error.stack.last().map(locate);
            failure.actual =
                format!("raises {}{}{}", error.kind, if error.message.is_empty() { "" } else { ": " }, error.message);
            let culprit = failure.place.as_ref().map_or("the test".to_owned(), |(_, line)| format!("line {line}"));
            failure.sentence =
                format!("{subject} crashes: {culprit} {}.{}", crash_in_words(error), in_file(&failure.place));
        } else if let Some((actual, expected)) = as_text(&details.actual).zip(failure.expected.as_ref()) {
            let (does, should) = match &case.check {
                _ if is_prompt => ("asks", "ask"),
                _ if is_output => ("prints", "print"),
                _ => ("gives", "give"),
            };
            failure.sentence = format!("{subject} {does} {}, but should {should} {}.", shown(&actual), shown(expected));
            failure.actual = actual;
        } else if details
            .error
            .as_ref()
            .is_some_and(|it| it.message.starts_with("DID NOT RAISE") || it.message.ends_with("not raised"))
        {
            failure.actual = "raises nothing".into();
            failure.sentence = format!("{subject} should raise an error, but goes on as if nothing were wrong.");
        } else {
            failure.actual = details.error.as_ref().map_or(String::new(), |it| it.message.clone());
            failure.sentence = format!("{subject} does not do what this check expects.");
        }
        failure
    }

    /// A diagnosis of some cases, described by the first of them.
    pub fn diagnosis(&self, verdict: Verdict, message: String, positions: &[usize]) -> Diagnosis {
        const MAX_QUOTED: usize = 3;
        let failure = self.failure(positions[0]);
        let function = self.target(positions[0]);
        let defined_at = function.as_ref().and_then(|name| self.index.scopes[self.index.scope_named(name)?].function);
        let defined_at = defined_at
            .map(|def| (self.original_line)(self.index.module.line_of(ruff_text_size::Ranged::start(&def.name))));
        let (file, line) = failure.place.map_or((None, defined_at), |(file, line)| (file, Some(line)));
        let has_failed = self.ran(positions[0]).is_some_and(|ran| ran.outcome() == testpilot_report::Outcome::Failed);
        Diagnosis {
            file,
            function,
            input: Some(failure.input.into()),
            expected: failure.expected,
            actual: if has_failed {
                Some(failure.actual.into())
            } else {
                self.ran(positions[0]).and_then(|ran| ran.details.actual.clone()).map(Into::into)
            },
            limit: failure.limit,
            evidence: positions.iter().take(MAX_QUOTED).map(|at| self.cases[*at].evidence.clone()).collect(),
            cases: positions.iter().map(|at| self.cases[*at].id.clone()).collect(),
            ..Diagnosis::new(verdict, message, line)
        }
    }
}
