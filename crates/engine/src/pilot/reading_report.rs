//! Says what was read in the assignment, and what was not.

use testpilot_spec::case::digest;

use super::status::counted;
use super::written::ReadingLog;
use crate::cases::Case;
use crate::project::Project;
use testpilot_python::{Index, listed};
use testpilot_report::{
    Answer, AssignmentReport, Choice, Diagnosis, Evidence, Note, Origin, Question, Reply, Subject, Verdict,
};

const MAX_UNREAD_SHOWN: usize = 50;
const MAX_LINES_LISTED: usize = 12;

impl ReadingLog {
    pub fn summary(&self, project: &Project, cases: &[Case]) -> Option<AssignmentReport> {
        let file = project.spec.as_ref()?.name.clone();
        let is_from_it = |source: &Evidence| source.origin == Origin::Assignment && source.file.as_ref() == Some(&file);
        let checked = cases.iter().filter(|case| is_from_it(&case.evidence)).count();
        let set_aside = self.set_aside.iter().filter(|it| !it.is_tentative).count();
        let unread = self.unread.iter().map(|(source, _)| source).filter(|it| is_from_it(it));
        Some(AssignmentReport {
            examples: (checked + set_aside) as u32,
            checked: checked as u32,
            unread: unread.take(MAX_UNREAD_SHOWN).cloned().collect(),
            tentative: self.tentative.clone(),
            file,
        })
    }

    /// An unread example of one of the program's functions may be the one that it fails.
    pub fn doubts(&self, answers: &[Answer], is_wanted: impl Fn(&str) -> bool) -> Vec<(Diagnosis, Question)> {
        let mut doubts = Vec::new();
        for (source, function) in &self.unread {
            let subject = Subject::Case { id: digest("unread", &source.quote) };
            let is_dismissed = answers.iter().any(|it| it.subject == subject && it.reply == Reply::Discard);
            let Some(function) = function.as_ref().filter(|name| is_wanted(name) && !is_dismissed) else { continue };
            let (quote, is_script) = (first_line(source), function.ends_with(".py"));
            let form = match is_script {
                true => "I can read `Input:` and `Output:`, each with its lines under it.".to_owned(),
                false => format!("I can read `{function}(…) returns …`, with Python values."),
            };
            let message = format!(
                "This looks like an example of `{function}`, but I could not read it, so it was not checked: `{quote}`. {form}"
            );
            let file = source.file.clone().filter(|_| source.origin == Origin::Assignment);
            let question = Question {
                text: format!("Should I leave this out? `{quote}`").into(),
                function: (!is_script).then(|| function.clone()),
                line: source.line.filter(|_| file.is_none()),
                subject,
                choices: vec![Choice {
                    is_yes: true,
                    label: "Yes, leave it out".to_owned().into(),
                    reply: Reply::Discard,
                }],
                rivals: Vec::new(),
                printed: None,
            };
            let diagnosis = Diagnosis::new(Verdict::Unclear, message, source.line);
            doubts.push((Diagnosis { file, evidence: vec![source.clone()], ..diagnosis }, question));
            if doubts.len() == MAX_UNREAD_SHOWN {
                break;
            }
        }
        doubts
    }

    pub fn notes(&self, project: &Project, cases: &[Case], index: &Index) -> Vec<Note> {
        let mut notes = Vec::new();
        for (source, _) in self.unread.iter().take(MAX_UNREAD_SHOWN).filter(|(_, function)| function.is_none()) {
            let message = format!(
                "This looks like an example, but I could not read it, so it was not checked: `{}`",
                first_line(source)
            );
            let file = source.file.clone().filter(|_| source.origin == Origin::Assignment);
            notes.push(Note { message: message.into(), file, line: source.line });
        }
        let Some(summary) = self.summary(project, cases) else { return notes };
        let note = |message: String, line| Note { message: message.into(), file: Some(summary.file.clone()), line };
        for (is_tentative, what) in [(false, "example"), (true, "passage")] {
            let is_noted =
                |source: &Evidence| self.unread.iter().take(MAX_UNREAD_SHOWN).any(|(unread, _)| unread == source);
            let sources = self
                .set_aside
                .iter()
                .filter(|it| it.is_tentative == is_tentative && (it.was_run || !is_tentative))
                .map(|it| &it.case.source);
            let mut sources: Vec<_> = sources.filter(|source| !is_noted(source)).collect();
            sources.sort_by_key(|source| source.line);
            let Some(first) = sources.first() else { continue };
            let place = |source: &&Evidence| {
                source.line.map_or_else(|| format!("`{}`", first_line(source)), |line| format!("line {line}"))
            };
            let more = if sources.len() > MAX_LINES_LISTED { ", …" } else { "" };
            let message = format!(
                "Not checked, since {} about this program: {}{} ({}{more}).",
                if sources.len() == 1 { "it does not seem to be" } else { "they do not seem to be" },
                counted(sources.len(), what),
                if is_tentative { " that might be an example" } else { "" },
                listed(sources.iter().take(MAX_LINES_LISTED).map(place)),
            );
            notes.push(note(message, first.line));
        }
        if summary.examples == 0 && project.user_tests.files.is_empty() && project.user_tests.pairs.is_empty() {
            let functions = index.functions();
            let function = functions.iter().find(|it| it.needs_evidence() && !it.is_method() && !index.reads_input());
            let form = match function {
                Some(function) => format!("{}({}) returns 4", function.name, listed((2..).take(function.required))),
                None => "Input:\n2\nOutput:\n4".to_owned(),
            };
            notes.push(note(
                format!("I found no example in the assignment. Add one in this form, with your own values:\n{form}"),
                None,
            ));
        }
        notes
    }
}

fn first_line(source: &Evidence) -> String {
    source.quote.lines().next().unwrap_or_default().chars().take(120).collect()
}
