//! What the user is told of a search: the repair and its support, the choice between rivals, or that there is none.

use super::Pilot;
use super::goals::{groups, suspects};
use crate::diagnose::{CaseVerdict, RunView, shown};
use crate::repair::{Goal, Repair};
use crate::source::unified_diff;
use testpilot_python::Value;
use testpilot_report::{Choice, Diagnosis, Question, Reply, Rival, Subject, Verdict};

impl Pilot<'_> {
    pub(super) fn which_repair(
        &self,
        function: Option<String>,
        subject: Subject,
        rivals: &[(Repair, String)],
    ) -> Question {
        let project = self.runner.project;
        let (about, is_script) = match &subject {
            Subject::Script { stdin } => (format!("should the program print for {}", shown(stdin.trim_end())), true),
            Subject::Call { call } | Subject::Case { id: call } => (format!("should {} give", shown(call)), false),
            Subject::Purpose { .. } => ("should it do".to_owned(), false),
        };
        let choice = |(_, result): &(Repair, String)| {
            let reply = match (result.strip_prefix("raises "), Value::parse(result)) {
                _ if is_script => Reply::print(result),
                (Some(exception), _) => Reply::Raise { exception: exception.to_owned() },
                (_, Some(_)) => Reply::Return { value: result.clone() },
                _ => Reply::print(result),
            };
            Choice { is_yes: false, label: shown(result).into(), reply }
        };
        let rival = |(repair, result): &(Repair, String)| Rival {
            diff: unified_diff(&project.name, project.source.text(), &repair.text),
            result: result.clone().into(),
        };
        Question {
            text: format!("More than one small repair fits all the examples. What {about}?").into(),
            line: Some(self.current.lines.original(rivals[0].0.steps[0].line)),
            choices: rivals.iter().map(choice).collect(),
            rivals: rivals.iter().map(rival).collect(),
            printed: rivals.first().filter(|_| is_script).map(|(_, result)| result.clone()),
            function,
            subject,
        }
    }

    /// One diagnosis for each function that is still blamed.
    pub(super) fn explain_unrepaired(&self, view: &RunView) -> (Vec<Diagnosis>, Vec<Question>) {
        let (mut diagnoses, mut questions) = (Vec::new(), Vec::new());
        for all in groups(view, &self.judgement.accusing()) {
            let found = self.unrepaired.get(&all[0]).cloned().unwrap_or_default();
            let mut group = all.clone();
            group.retain(|at| self.judgement.standings[*at] == CaseVerdict::CodeWrong);
            questions.extend(found.question.clone());
            if let Some(elsewhere) = found.elsewhere {
                diagnoses.push(elsewhere);
            } else if !group.is_empty() {
                group.sort_by_key(|at| view.failure(*at).input.len());
                let failure = view.failure(group[0]);
                let line = suspects(view, &group, &self.neighbours(view, &group), &view.project.name)
                    .best_line(view.index)
                    .map(view.original_line);
                let look = line
                    .filter(|_| failure.place.is_none())
                    .map_or(String::new(), |line| format!(" Start by looking at line {line}."));
                let why = match (&found.question, self.unrepaired.contains_key(&all[0])) {
                    (Some(_), _) => " There is more than one way to repair it.",
                    (None, true) => " I found no small repair that the examples are enough to support.",
                    (None, false) => "",
                };
                let diagnosis = view.diagnosis(Verdict::Code, format!("{}{why}{look}", failure.sentence), &group);
                let idea = Some(
                    "Follow this input through the code by hand, and write down each variable as it changes."
                        .to_owned(),
                );
                diagnoses.push(Diagnosis {
                    line: if failure.place.is_some() { diagnosis.line } else { line.or(diagnosis.line) },
                    idea: idea.map(Into::into),
                    ..diagnosis
                });
            }
        }
        (diagnoses, questions)
    }
}

pub fn explain_repair(view: &RunView, group: &[usize], repair: &Repair, support: &str) -> Vec<Diagnosis> {
    let mut group = group.to_vec();
    group.sort_by_key(|at| view.failure(*at).input.len());
    let failure = view.failure(group[0]);
    let explain = |(at, step): (usize, &crate::repair::Step)| {
        let line = (view.original_line)(step.line);
        let symptom = failure
            .sentence
            .split_once(". ")
            .filter(|_| at == 0 && failure.limit.is_some())
            .map_or(String::new(), |(_, why)| format!("{why} "));
        let diagnosis = view.diagnosis(Verdict::Code, symptom + &step.edit.explain(line), &group);
        let function = view.index.function_at(step.line).map(str::to_owned).or(diagnosis.function.clone());
        Diagnosis {
            line: Some(line),
            file: None,
            function,
            idea: Some(step.edit.kind.idea.to_owned().into()),
            fixed: true,
            support: Some(support.to_owned().into()),
            ..diagnosis
        }
    };
    repair.steps.iter().enumerate().map(explain).collect()
}

pub fn support(goal: &Goal, fresh_inputs: usize) -> String {
    let cases = match goal.failing.len() + goal.passing.len() {
        1 => "the only case".to_owned(),
        2 => "both cases".to_owned(),
        count => format!("{count} cases"),
    };
    let fresh =
        if fresh_inputs == 0 { String::new() } else { format!(", and adds no crash on {fresh_inputs} similar inputs") };
    format!("The repair passes {cases}{fresh}. Rules that are only written in prose were not checked.")
}
