//! Runs variants of the program on inputs for which nobody has said what should happen.

use testpilot_python::Value;
use testpilot_report::{Drawing, Error, Limit, Reply, ShownRun, Subject, msg};
use testpilot_sandbox::Instance;

use super::behavior::Behavior;
use super::budget::{CASE_FUEL, CASE_OUTPUT_BYTES};
use super::events::{BranchTrace, Details, HarnessEvent, QuickOutcome};
use super::job::{Job, Variant};
use super::project_runner::Runner;
use super::run_job::run_job;
use super::sandbox_input::SandboxInput;
use crate::cases::CaseInput;

#[derive(Clone, Debug)]
pub struct Evaluation {
    pub outcome: QuickOutcome,
    /// The value as Python shows it; for a script, or a function that only prints, the output.
    pub value: Option<String>,
    /// The name of the value's type, or `iterator`, in which case `value` is a list of its first items.
    pub kind: Option<String>,
    pub lines: Vec<u32>,
    /// Only from an [`Evaluator`].
    pub branch_traces: Vec<BranchTrace>,
    pub details: Option<Box<Details>>,
}

#[derive(Clone, Copy)]
pub struct EvaluateOptions {
    pub fuel: u64,
    /// Note the lines that each input reaches.
    pub lines: bool,
    /// Keep everything that a case would. Several times slower.
    pub details: bool,
}

pub const DETAILED: EvaluateOptions = EvaluateOptions { fuel: CASE_FUEL / 10, lines: true, details: true };

/// Evaluates batch after batch on one text, in one instance for as long as that lasts.
pub struct Evaluator<'a> {
    runner: &'a Runner<'a>,
    sandbox_input: &'a SandboxInput,
    instance: Option<Instance>,
    follows_branches: bool,
    /// Above 0, the program's sets are walked in another order.
    pub set_order: u32,
}

impl Evaluation {
    const LIMITED: Self = Self {
        outcome: QuickOutcome::Limited,
        value: None,
        kind: None,
        lines: vec![],
        branch_traces: vec![],
        details: None,
    };

    /// What the run did, as the reply that would call it right.
    pub fn as_reply(&self, is_script: bool) -> Option<Reply> {
        let printed = self.details.as_ref().map_or(String::new(), |it| crate::cases::tidy(&it.printed));
        match self.behavior() {
            Behavior::Gives(_) if self.value.is_none() => None,
            Behavior::Gives(output) if is_script && output.ends_with('…') => None,
            Behavior::Gives(output) if let Some(drawing) = self.drawing() => {
                is_script.then(|| Reply::Draw { drawing: drawing.id.clone(), output })
            }
            Behavior::Gives(output) if is_script => Some(Reply::print(output)),
            Behavior::Gives(value) if value == "None" && !printed.is_empty() => Some(Reply::print(printed)),
            Behavior::Gives(value) if Value::parse(&value).is_some() => Some(Reply::Return { value }),
            Behavior::Raises(exception) if !is_script => Some(Reply::Raise { exception }),
            _ => None,
        }
    }

    pub fn drawing(&self) -> Option<&Drawing> {
        self.details.as_ref()?.drawing.as_ref().filter(|drawing| !drawing.shapes.is_empty())
    }

    /// As a person would have seen it.
    pub fn shown(&self) -> ShownRun {
        let screen = self.details.as_ref().map(|details| details.screen.clone()).unwrap_or_default();
        let text =
            if self.drawing().is_some() { msg!("question-is-drawing-right") } else { msg!("question-is-run-right") };
        ShownRun { text, screen, drawing: self.drawing().cloned() }
    }

    pub fn behavior(&self) -> Behavior {
        match &self.outcome {
            QuickOutcome::Passed => Behavior::Gives(self.value.clone().unwrap_or_default()),
            QuickOutcome::Wrong { .. } => Behavior::Raises("AssertionError".to_owned()),
            QuickOutcome::Crashed { error, .. } => {
                Behavior::Raises(error.split(' ').next().unwrap_or_default().to_owned())
            }
            QuickOutcome::Limited => Behavior::HitLimit,
        }
    }
}

impl Runner<'_> {
    /// For each variant, one result for each subject.
    pub fn evaluate_variants(
        &self,
        sandbox_input: &SandboxInput,
        variants: &[Variant],
        subjects: &[Subject],
        options: EvaluateOptions,
    ) -> Result<Vec<Vec<Evaluation>>, Error> {
        Evaluator::for_variants(self, sandbox_input).run_variants(variants, subjects, options)
    }

    /// One result for each subject, from the text that was prepared.
    pub fn evaluate(
        &self,
        sandbox_input: &SandboxInput,
        subjects: &[Subject],
        options: EvaluateOptions,
    ) -> Result<Vec<Evaluation>, Error> {
        Ok(self.evaluate_variants(sandbox_input, &[Variant::default()], subjects, options)?.remove(0))
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(runner: &'a Runner<'a>, sandbox_input: &'a SandboxInput) -> Self {
        Self { runner, sandbox_input, instance: None, follows_branches: true, set_order: 0 }
    }

    pub fn for_variants(runner: &'a Runner<'a>, sandbox_input: &'a SandboxInput) -> Self {
        Self { follows_branches: false, ..Self::new(runner, sandbox_input) }
    }

    pub fn run(&mut self, subjects: &[Subject], options: EvaluateOptions) -> Result<Vec<Evaluation>, Error> {
        Ok(self.run_variants(&[Variant::default()], subjects, options)?.remove(0))
    }

    /// With all their details. A script that takes no input has no quicker run, so it gets twice a case's fuel.
    pub fn run_in_full(&mut self, subjects: &[Subject]) -> Result<Vec<Evaluation>, Error> {
        let mut results = self.run(subjects, DETAILED)?;
        for (subject, result) in subjects.iter().zip(&mut results) {
            let may_end = |details: &Details| details.limit == Some(Limit::Fuel) && details.endless_loop.is_none();
            if matches!(subject, Subject::Script { stdin } if stdin.is_empty())
                && result.details.as_deref().is_some_and(may_end)
            {
                let options = EvaluateOptions { fuel: 2 * CASE_FUEL, ..DETAILED };
                *result = self.run(std::slice::from_ref(subject), options)?.remove(0);
            }
        }
        Ok(results)
    }

    /// For each variant, one result for each subject.
    pub fn run_variants(
        &mut self,
        variants: &[Variant],
        subjects: &[Subject],
        options: EvaluateOptions,
    ) -> Result<Vec<Vec<Evaluation>>, Error> {
        let renderer = &self.sandbox_input.renderer;
        let expressions: Vec<_> =
            subjects.iter().map(|it| renderer.expression_for(it).unwrap_or("None".into())).collect();
        self.run_expressions(variants, &expressions, options)
    }

    /// One result for each input.
    pub fn run_inputs(
        &mut self,
        variant: Variant,
        inputs: &[CaseInput],
        options: EvaluateOptions,
    ) -> Result<Vec<Evaluation>, Error> {
        let renderer = &self.sandbox_input.renderer;
        let expressions: Vec<_> =
            inputs.iter().map(|it| renderer.expression_for_input(it).unwrap_or("None".into())).collect();
        Ok(self.run_expressions(&[variant], &expressions, options)?.remove(0))
    }

    fn run_expressions(
        &mut self,
        variants: &[Variant],
        expressions: &[String],
        options: EvaluateOptions,
    ) -> Result<Vec<Vec<Evaluation>>, Error> {
        let Self { runner, sandbox_input, .. } = *self;
        let (mut results, total) = (Vec::new(), variants.len() * expressions.len());
        while results.len() < total {
            let job = Job::Evaluate {
                settings: &sandbox_input.settings,
                expressions,
                variants: &variants[results.len() / expressions.len()..],
                skip: results.len() % expressions.len(),
                fuel: options.fuel,
                load_fuel: runner.fuel,
                output: CASE_OUTPUT_BYTES,
                record: options.lines || options.details,
                detailed: options.details,
                branches: self.follows_branches,
                set_order: self.set_order,
                again: self.instance.is_some(),
            };
            let mut instance = runner.reuse_or_start(self.instance.take(), &sandbox_input.files)?;
            let mut ready = false;
            let halt = run_job(&mut instance, &job, |event| match event {
                HarnessEvent::Ready => ready = true,
                HarnessEvent::Evaluated { outcome, value, kind, lines, branch_traces, details } => {
                    results.push(Evaluation { outcome, value, kind, lines, branch_traces, details })
                }
                _ => {}
            })?;
            match halt {
                Some(halt) if !ready => return Err(halt.into()),
                Some(_) => results.push(Evaluation::LIMITED),
                None => {
                    self.instance = Some(instance);
                    break;
                }
            }
        }
        results.resize(total, Evaluation::LIMITED);
        let mut results = results.into_iter();
        Ok(variants.iter().map(|_| results.by_ref().take(expressions.len()).collect()).collect())
    }
}
