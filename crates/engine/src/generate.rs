//! Makes case files, and thins them out.

use testpilot_report::{Answer, CaseKind, Error, Event, ModelUse, Note, Origin, Outcome, Recorded, Shares, msg};
use testpilot_sandbox::CancelToken;

use crate::case_file::CaseFile;
use crate::cases::Case;
use crate::context::Context;
use crate::coverage::{Map, Reach, reach_of};
use crate::diagnose::CaseVerdict;
use crate::history::History;
use crate::inspect::not_python;
use crate::pipeline::{State, run_stages};
use crate::program::Program;
use crate::project::Project;
use crate::repair::doubted_groups;
use crate::request::Request;
use crate::snapshot::Snapshot;
use crate::stack::on_large_stack;
use crate::test_run::{TestRun, run_quietly};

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

/// What the program did on one case.
#[derive(Default, PartialEq, Eq, Hash)]
struct Behaviour {
    reach: Reach,
    result: String,
}

/// The cases that are written down, those of the request's model, and recorded behaviour that reaches the rest.
pub fn generate(
    project: &Project,
    request: &Request,
    options: &GenerateOptions,
    cancel: &CancelToken,
    progress: &(dyn Fn(Event) + Sync),
) -> Result<Generated, Error> {
    let include_private = options.include_private;
    let mut request = Request { max_rounds: 0, thorough: true, mutation: false, include_private, ..request.clone() };
    if let Some(model) = &mut request.model {
        model.strategies.clone_from(&options.kinds);
    }
    on_large_stack(|| {
        let cancel = cancel.after(request.timeout);
        let context = Context::new(project, &request, &cancel, progress)?;
        refuse_invalid(&context)?;
        let mut state = State::new(&context);
        run_stages(&mut state)?;
        state.add_cases(state.history.recorded.iter().filter_map(recorded_case).collect())?;
        choose_cases(&context, state.snapshot(), &state.history, options)
    })
}

fn recorded_case(recorded: &Recorded) -> Option<Case> {
    let answer = Answer { subject: recorded.subject.clone(), reply: recorded.reply.clone() };
    let case = Case::stating(&answer, Origin::Recorded)?;
    Some(Case { target: recorded.target.clone(), stated_kind: Some(recorded.kind), ..case })
}

fn choose_cases(
    context: &Context,
    snapshot: &Snapshot,
    history: &History,
    options: &GenerateOptions,
) -> Result<Generated, Error> {
    let (run, index) = (&snapshot.run, snapshot.run.index());
    let mut chosen = snapshot.verdicts.positions(|verdict| {
        use CaseVerdict::{CodeWrong, CodeWrongIfRepairable, MissingName, Passed, PassedUnverified};
        matches!(verdict, Passed | CodeWrong | CodeWrongIfRepairable(_) | MissingName(_) | PassedUnverified)
    });
    chosen.extend(doubted_groups(snapshot).into_iter().flatten().filter(|at| run.cases[*at].is_only_a_models()));
    chosen.sort_unstable();
    chosen.retain(|at| options.kinds.contains(&run.cases[*at].kind()) && !run.cases[*at].is_user_test());
    let mut notes = history.findings.notes.clone();
    if chosen.len() > MAX_CASES {
        notes.push(Note::new(msg!("note-cases-dropped", kept = MAX_CASES, count = chosen.len()), None));
        chosen.truncate(MAX_CASES);
    }
    chosen.sort_by_key(|at| {
        run.cases[*at].target.as_deref().and_then(|name| index.scope_named(name)).unwrap_or(usize::MAX)
    });

    let provider = history.model.as_ref().map_or("offline", |model| &model.provider);
    let mut cases = CaseFile::of_cases(index, chosen.iter().map(|at| &run.cases[*at]), provider)?;
    let map = Map::new(index);
    if options.similar.is_some() {
        let behaviours: Vec<_> = chosen.iter().map(|at| behaviour(run, &map, *at)).collect();
        cases = cases.deduplicated(options.similar, &behaviours);
        chosen.retain(|at| cases.has(&run.cases[*at].id));
    }
    let is_function = |name: &&str| index.functions().iter().any(|function| function.name == *name);
    let function = context.request.function.as_deref().filter(is_function);
    Ok(Generated {
        recorded: chosen.iter().filter(|at| !run.cases[**at].is_evidence()).count(),
        failing: chosen.iter().filter(|at| snapshot.outcome(**at) == Outcome::Failed).count(),
        coverage: map.shares(function, &reach_of(run, &map, &chosen)),
        model: history.model.clone(),
        cases,
        notes,
    })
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
    on_large_stack(|| {
        let Some(project) = program else { return Ok(file.deduplicated::<()>(similar, &[])) };
        let request = Request::default();
        let cancel = cancel.after(request.timeout);
        let context = Context::new(project, &request, &cancel, &|_| ())?;
        refuse_invalid(&context)?;
        let program = Program::as_submitted(project);
        let imported = file.cases_for(project, program.index(), false)?;
        let run = run_quietly(&context, program, imported.iter().flatten().cloned().collect())?;
        let map = Map::new(run.index());
        let (mut behaviours, mut positions) = (Vec::new(), run.positions());
        for case in &imported {
            let position = if case.is_some() { positions.next() } else { None };
            behaviours.push(position.map(|at| behaviour(&run, &map, at)).unwrap_or_default());
        }
        Ok(file.deduplicated(similar, &behaviours))
    })
}

fn behaviour(run: &TestRun, map: &Map, position: usize) -> Behaviour {
    let details = run.details(position);
    let result =
        details.map(|details| (&details.actual, details.error.as_ref().map(|error| &error.kind), details.limit));
    Behaviour { reach: reach_of(run, map, &[position]), result: format!("{result:?}") }
}

fn refuse_invalid(context: &Context) -> Result<(), Error> {
    match context.runner.syntax_error(context.project.source.text())? {
        Some(error) => Err(not_python(&context.project.name, error.line)),
        None => Ok(()),
    }
}
