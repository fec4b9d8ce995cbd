//! Makes case files, and thins them out.

use super::Pilot;
use super::coverage::reach_of;
use crate::case_file::Behaviour;
use crate::case_file::CaseFile;
use crate::cases::Case;
use crate::coverage::Map;
use crate::diagnose::{CaseVerdict, RunView};
use crate::inspect::not_python;
use crate::project::Project;
use crate::request::Request;
use crate::runner::Runner;
use testpilot_python::{Index, Module};
use testpilot_report::{Answer, CaseKind, Error, Event, ModelUse, Note, Origin, Outcome, Report, Shares};
use testpilot_sandbox::CancelToken;

/// The file then stays below the size that can be read again.
const MAX_CASES: usize = 1_200;

pub struct GenerateOptions {
    pub kinds: Vec<CaseKind>,
    /// Functions named with an underscore too.
    pub include_private: bool,
    /// Drop near duplicates, as [`dedupe`] does with this likeness.
    pub similar: Option<f64>,
}

pub struct Generated {
    pub cases: CaseFile,
    /// How many are behaviour recorded from the code.
    pub recorded: usize,
    /// How many the program fails.
    pub failing: usize,
    /// What all the cases reach.
    pub coverage: Shares,
    pub notes: Vec<Note>,
    pub model: Option<ModelUse>,
}

/// The cases that are written down, those of the request's model, and recorded behaviour that reaches the rest.
pub fn generate(
    project: &Project,
    request: &Request,
    options: &GenerateOptions,
    cancel: &CancelToken,
    progress: &(dyn Fn(Event) + Sync),
) -> Result<Generated, Error> {
    let mut request = Request { max_rounds: 0, thorough: true, ..request.clone() };
    request.model.iter_mut().for_each(|model| model.strategies.clone_from(&options.kinds));
    crate::stack::on_large_stack(|| {
        let cancel = cancel.after(request.timeout);
        let runner = Runner::new(project, &request, &cancel)?;
        refuse_invalid(&runner)?;
        let mut pilot = Pilot::new(&request, runner, progress, Report::blank(String::new()));
        pilot.includes_private = options.include_private;
        pilot.fly()?;
        let recorded = std::mem::take(&mut pilot.report.recorded).into_iter().filter_map(|it| {
            let case = Case::stating(&Answer { subject: it.subject, reply: it.reply }, Origin::Recorded)?;
            Some(Case { target: it.target, stated_kind: Some(it.kind), ..case })
        });
        pilot.adopt_cases(recorded.collect())?;
        pilot.with_scene(|view| pilot.generated(view, options))
    })
}

impl Pilot<'_> {
    fn generated(&self, view: &RunView, options: &GenerateOptions) -> Result<Generated, Error> {
        let mut chosen = self.judgement.positions(|it| {
            use CaseVerdict::{CodeWrong, CodeWrongIfRepairable, Missing, Passed, PassedUnverified};
            matches!(it, Passed | CodeWrong | CodeWrongIfRepairable(_) | Missing(_) | PassedUnverified)
        });
        chosen.retain(|at| {
            let case = &self.cases[*at];
            options.kinds.contains(&case.kind()) && !case.is_user_test()
        });
        let mut notes = self.report.notes.clone();
        if chosen.len() > MAX_CASES {
            let message =
                format!("Only {MAX_CASES} of {} cases were kept. --function picks one function.", chosen.len());
            notes.push(Note::new(message, None));
            chosen.truncate(MAX_CASES);
        }
        chosen.sort_by_key(|at| {
            self.cases[*at].target.as_deref().and_then(|it| view.index.scope_named(it)).unwrap_or(usize::MAX)
        });
        let provider = self.report.model.as_ref().map_or("offline", |it| &it.provider);
        let mut cases = CaseFile::of_cases(view.index, chosen.iter().map(|at| &self.cases[*at]), provider)?;
        let map = Map::new(view.index);
        if options.similar.is_some() {
            cases = cases
                .deduplicated(options.similar, &chosen.iter().map(|at| behaviour(view, &map, *at)).collect::<Vec<_>>());
            chosen.retain(|at| cases.has(&self.cases[*at].id));
        }
        Ok(Generated {
            recorded: chosen.iter().filter(|at| !self.cases[**at].is_evidence()).count(),
            failing: chosen.iter().filter(|at| self.outcome_now(**at) == Outcome::Failed).count(),
            coverage: map.shares(
                self.request
                    .function
                    .as_deref()
                    .filter(|it| view.index.functions().iter().any(|known| known.name == *it)),
                &reach_of(view, &map, &chosen),
            ),
            model: self.report.model.clone(),
            cases,
            notes,
        })
    }
}

/// Without exact duplicates, and without those whose inputs are at least `similar` (0 to 1) to another's.
///
/// With a `program`, the cases are run, and those that reach other branches or give other results all stay.
pub fn dedupe(
    file: &CaseFile,
    similar: Option<f64>,
    program: Option<&Project>,
    cancel: &CancelToken,
) -> Result<CaseFile, Error> {
    crate::stack::on_large_stack(|| {
        let Some(project) = program else { return Ok(file.deduplicated(similar, &[])) };
        let request = Request::default();
        let cancel = cancel.after(request.timeout);
        let runner = Runner::new(project, &request, &cancel)?;
        refuse_invalid(&runner)?;
        let module = Module::new(project.source.text());
        let index = Index::new(&module);
        let imported = file.cases_for(project, &index, false)?;
        let cases: Vec<_> = imported.iter().flatten().cloned().collect();
        let test_results = runner.run_tests(&runner.prepare(&module.text, &cases), &[], &|_, _| ())?;
        let view =
            RunView { project, index: &index, cases: &cases, test_results: &test_results, original_line: &|line| line };
        let map = Map::new(&index);
        let mut ran = (0..cases.len()).map(|at| behaviour(&view, &map, at));
        let behaviours = imported.iter().map(|case| case.as_ref().and_then(|_| ran.next()).unwrap_or_default());
        Ok(file.deduplicated(similar, &behaviours.collect::<Vec<_>>()))
    })
}

fn behaviour(view: &RunView, map: &Map, position: usize) -> Behaviour {
    let details = view.ran(position).map(|ran| &ran.details);
    let result = details.map(|it| (&it.actual, it.error.as_ref().map(|error| &error.kind), it.limit));
    Behaviour { reach: reach_of(view, map, &[position]), result: format!("{result:?}") }
}

fn refuse_invalid(runner: &Runner) -> Result<(), Error> {
    let fault = runner.syntax_error(runner.project.source.text())?;
    fault.map_or(Ok(()), |fault| Err(not_python(&runner.project.name, fault.line)))
}
