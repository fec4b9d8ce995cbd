//! Finds inputs for a script that has no sample run, by running it and answering each prompt that it reaches.

use testpilot_python::Index;
use testpilot_report::{Error, ScreenPartKind, Subject};

use crate::context::Context;
use crate::inputs::{AllowedInput, Asking, TURNS, reads_all_at_once, seed_line};
use crate::runner::{Evaluation, Evaluator, QuickOutcome};
use crate::test_run::TestRun;

const MAX_TYPED_LINES: usize = 18;
/// After this many lines, a script that finishes has had enough, even if it would read more.
const ENOUGH_LINES: usize = 3;

#[derive(Default)]
struct Session {
    /// Each number types other values.
    number: usize,
    stdin: String,
    /// Each line of the script that has asked, and how often.
    visits: Vec<(u32, usize)>,
}

/// Up to `count` inputs that take the script to its end, each with what it did. Each that the user rejects makes way
/// for a new one.
pub fn seed_runs(context: &Context, run: &TestRun, count: usize) -> Result<Vec<(String, Evaluation)>, Error> {
    let index = run.index();
    let assignment = context.project.spec.as_ref().map_or("", |spec| &spec.text);
    let rejected: Vec<_> = context.rejected_inputs().into_iter().filter_map(Subject::into_stdin).collect();
    let allowed = AllowedInput::new(index, &context.request.answers, &[]);
    let mut open: Vec<Session> =
        (0..count + rejected.len()).map(|number| Session { number, ..Session::default() }).collect();
    let mut finished: Vec<(Session, Evaluation)> = Vec::new();
    for typed_lines in 0..=MAX_TYPED_LINES {
        let mut subjects: Vec<_> =
            open.iter().map(|session| Subject::Script { stdin: session.stdin.clone() }).collect();
        if typed_lines == 0 {
            // They are all alike so far.
            subjects.truncate(1);
        }
        let evaluations = Evaluator::for_variants(&context.runner, &run.sandbox_input).run_in_full(&subjects)?;
        for (mut session, evaluation) in std::mem::take(&mut open).into_iter().zip(evaluations.iter().cycle()) {
            if let Some(line) = line_that_asks(index, evaluation, typed_lines) {
                let position = session.visits.iter().position(|(known, _)| *known == line).unwrap_or_else(|| {
                    session.visits.push((line, 0));
                    session.visits.len() - 1
                });
                let visit = &mut session.visits[position].1;
                let last_shown = evaluation.details.as_ref().and_then(|details| details.screen.last());
                let prompt =
                    last_shown.filter(|part| part.kind == ScreenPartKind::Prompt).map_or("", |part| &part.text);
                let asking =
                    Asking { line, prompt, typed: &session.stdin, turn: session.number, position, visit: *visit };
                session.stdin += &(least_suspect_line(index, assignment, asking, &allowed) + "\n");
                *visit += 1;
                open.push(session);
            } else if !rejected.contains(&session.stdin)
                && finished.iter().all(|(other, _)| other.stdin != session.stdin)
            {
                finished.push((session, evaluation.clone()));
            }
        }
        if open.is_empty() {
            break;
        }
    }
    finished.sort_by_key(|(session, _)| session.number);
    finished.truncate(count);
    Ok(finished.into_iter().map(|(session, evaluation)| (session.stdin, evaluation)).collect())
}

/// The turn's own line, unless a plainer one or another turn's is less like the inputs that were rejected.
fn least_suspect_line(index: &Index, assignment: &str, asking: Asking, allowed: &AllowedInput) -> String {
    let own = seed_line(index, assignment, asking);
    let suspects = |line: &String| allowed.rejections_like(asking.typed.lines().count(), line);
    if suspects(&own) == 0 {
        return own;
    }
    let mut lines = vec![own.clone(), own.to_lowercase()];
    // Later turns type small numbers.
    lines.extend(
        (TURNS..2 * TURNS).map(|later| seed_line(index, assignment, Asking { turn: asking.turn + later, ..asking })),
    );
    lines.extend(own.to_lowercase().split(' ').max_by_key(|word| word.len()).map(str::to_owned));
    lines.into_iter().min_by_key(suspects).unwrap_or(own)
}

/// None if the script has had all that it needs. 0 if the line is not known.
fn line_that_asks(index: &Index, evaluation: &Evaluation, typed_lines: usize) -> Option<u32> {
    if typed_lines >= ENOUGH_LINES && evaluation.outcome == QuickOutcome::Passed {
        return None;
    }
    if let Some(details) = &evaluation.details
        && details.ran_out_of_input
    {
        let stack = details.error.as_ref().map_or(&details.stack, |error| &error.stack);
        return Some(stack.last().map_or(0, |(_, line)| *line));
    }
    if typed_lines == 0 && reads_all_at_once(index) { Some(0) } else { None }
}
