//! Chooses the statements to run before a call.

use super::{Binder, Name};
use crate::code;
use crate::earlier::{EarlierStatement, resumes, steps_needed_by};
use crate::example::{Call, Example};

pub struct SetUp {
    pub steps: Vec<String>,
    /// It leaves out a step that the program has no function for.
    pub is_guess: bool,
    /// It leaves out steps that Python itself would run.
    pub is_partial: bool,
    pub resumes: bool,
}

impl Binder<'_> {
    /// The likeliest first.
    pub(super) fn set_ups(&self, example: &Example, call: &Call) -> Vec<SetUp> {
        let needed = steps_needed_by(&call.code, &call.earlier);
        let is_needed = |step: &EarlierStatement| needed.iter().any(|it| std::ptr::eq(*it, step));
        let all = || call.earlier.iter().map(|step| &**step);
        // Any call may change a program that has state, but a block that makes its own objects may start afresh.
        let choices = match (self.program.remembers, needed.is_empty()) {
            (false, _) => vec![needed.clone()],
            (true, true) => vec![all().collect()],
            (true, false) => {
                vec![all().filter(|step| step.block == call.block || is_needed(step)).collect(), all().collect()]
            }
        };
        let set_up = |steps: &[&EarlierStatement], is_partial: bool| {
            let (mut kept, mut is_guess) = (Vec::<&EarlierStatement>::new(), false);
            for step in steps {
                let is_known =
                    |name: &String| kept.iter().any(|it| it.binds.contains(name)) || self.is_programs(example, name);
                if code::free_names(&step.code).iter().all(is_known) || is_needed(step) && !step.binds.is_empty() {
                    kept.push(step);
                } else {
                    is_guess |= is_needed(step);
                }
            }
            let mut steps: Vec<_> = kept.iter().map(|step| self.without_module(&step.code)).collect();
            // An example seldom shows its `import math`.
            let is_imported = kept.iter().any(|step| step.binds.iter().any(|name| name == "math"));
            if !is_imported && steps.iter().chain([&call.code]).any(|code| code.contains("math.")) {
                steps.insert(0, "import math".to_owned());
            }
            SetUp { steps, is_guess, is_partial, resumes: resumes(&kept, call.block) }
        };
        let mut found: Vec<_> = choices.iter().map(|steps| set_up(steps, false)).collect();
        if found[0].resumes && needed.is_empty() {
            found.push(set_up(&Vec::from_iter(all().filter(|step| step.block == call.block)), true));
        }
        // In a list of results that is no program, each call may start from the same values.
        let text = &self.spec.document.text[example.span.clone()];
        let steps = if self.program.stateful { &needed } else { &choices[0] };
        let without_examples: Vec<_> = steps.iter().copied().filter(|step| !step.is_example).collect();
        let is_program =
            text.contains('#') || text.contains("==") || without_examples.iter().any(|step| step.code.contains('('));
        found.extend((without_examples.len() < steps.len()).then(|| set_up(&without_examples, is_program)));
        found
    }

    fn is_programs(&self, example: &Example, name: &str) -> bool {
        name == self.program.stem() || matches!(self.name(example, name), Name::Defined | Name::Respelt(_))
    }
}
