//! Reasons why a failure may not be the code's fault.

use testpilot_spec::Confidence;

use super::explain::Failure;
use super::limits::Ending;
use super::wording::{
    differs_only_in_dict_order, differs_only_in_last_digits, differs_only_in_wording, same_number, words,
};
use super::{Doubt, Scene, Standing, shown};
use crate::cases::{Case, Check, Expectation};
use crate::lab::Ran;
use crate::project::opens_files;
use crate::python::{self, Value};
use crate::{Limit, Origin, Outcome};

/// One failing case. Each excuse for it gives the standing that the case has if the excuse applies.
struct Hearing<'a> {
    scene: &'a Scene<'a>,
    position: usize,
    case: &'a Case,
    ran: &'a Ran,
    failure: Failure,
}

impl Scene<'_> {
    /// Where a failing case stands, looking at it alone. The first excuse that applies decides.
    pub(super) fn weigh(&self, position: usize, ran: &Ran, strict_output: bool) -> Standing {
        let it = Hearing { scene: self, position, case: &self.cases[position], ran, failure: self.failure(position) };
        self.lack(&ran.details)
            .or_else(|| self.project.withheld.as_deref().map(super::lacks::file_not_given))
            .map(Standing::Blocked)
            .or_else(|| it.program_skips_the_test())
            .or_else(|| it.named_file_is_absent())
            .or_else(|| it.name_is_absent())
            .or_else(|| it.program_was_not_reached())
            .or_else(|| it.depends_on_chance())
            .or_else(|| it.case_was_guessed())
            .or_else(|| it.input_ran_out())
            .or_else(|| it.input_was_not_taken())
            .or_else(|| it.arguments_are_absent())
            .or_else(|| it.sandbox_is_too_small())
            .or_else(|| it.expectation_may_be_garbled())
            .or_else(|| it.value_is_only_shown_differently())
            .or_else(|| it.result_is_only_put_differently(strict_output))
            .unwrap_or(Standing::Blamed)
    }

    fn is_set_at_top_level(&self, name: &str) -> bool {
        self.index.scopes[0].variables.contains(&name)
            || self.index.scope_named(name).is_none()
            || self.index.is_script()
    }

    /// Logging reads the clock too, but only a program that asks for the time can depend on it.
    fn reads_the_clock(&self) -> bool {
        !self.project.siblings.is_empty()
            || self.index.mentions(&[
                "now",
                "today",
                "time",
                "utcnow",
                "localtime",
                "strftime",
                "ctime",
                "gmtime",
                "time_ns",
            ])
    }

    fn asks_for_rounding(&self, position: usize) -> bool {
        let functions = self.index.functions();
        let own = functions
            .iter()
            .find(|it| Some(it.name) == self.cases[position].target.as_deref())
            .map_or("", |it| it.docstring);
        let spec = self.project.spec.as_ref().map_or("", |it| &it.text);
        // "Do not round" asks for none, and "(rounded)" beside an example speaks of that example alone.
        let denial = crate::pattern!(r"(?i)(?:not|n't|never|no|without) +(?:be +|need +to +)?round");
        let quote = self.cases[position].evidence.quote.trim();
        let asks = |line: &str| {
            crate::pattern!(r"(?i)\bround|decimal (?:place|point|digit)|小数").is_match(&denial.replace_all(line, ""))
        };
        let is_an_example =
            |line: &str| crate::pattern!(r"[0-9]\.[0-9]+ *\((?:rounded|approx[a-z.]*)\)").is_match(line);
        let says_it_is_loose = crate::pattern!(r"(?i)approx|roughly|≈").is_match(quote);
        !says_it_is_loose && own.lines().chain(spec.lines()).any(|line| asks(line) && !is_an_example(line))
    }
}

impl Hearing<'_> {
    fn name_is_absent(&self) -> Option<Standing> {
        let Self { scene, case, .. } = *self;
        let (error, name) = self.ran.details.error.as_ref().zip(self.unbound_name())?;
        let is_in_program = scene.index.scopes[0].bound.contains(name);
        if is_in_program && !case.is_script() && !scene.failed_to_load(name) && scene.is_set_at_top_level(name) {
            let message = format!(
                "{} needs `{name}`, which the program sets while it talks to the user, so it cannot be tested on its own.",
                shown(&self.failure.input)
            );
            return Some(Standing::Doubted(Doubt { message, question: None }));
        }
        let is_module = python::standard::common_modules().chain(["pytest"]).any(|it| it == name);
        // A name that the test never calls is a slip in the test itself.
        let is_called = [&case.evidence.quote, &case.title()].iter().any(|text| text.contains(&format!("{name}(")));
        let is_wanted = is_called || error.kind == "AttributeError" || case.evidence.quote.ends_with('…');
        if !error.stack.is_empty() || !is_wanted || is_module || is_in_program {
            return None;
        }
        if case.guessed && !case.confirmed {
            let message = format!(
                "An example uses `{name}`, which the program does not have. I cannot tell whether it is yours to write."
            );
            return Some(Standing::Doubted(self.asking(message)));
        }
        Some(Standing::Missing(name.to_owned()))
    }

    /// A program may well catch the error, and print something else.
    fn named_file_is_absent(&self) -> Option<Standing> {
        let Self { scene, case, .. } = *self;
        let (title, made) = match &case.check {
            Check::Script(sample) => (case.title(), [&sample.files_in[..], &sample.files_out].concat()),
            Check::Call { call, setup, .. } if !setup.iter().any(|step| step.contains("open(")) => {
                (call.clone(), Vec::new())
            }
            _ => return None,
        };
        let is_there =
            |name: &str| scene.project.others.contains_key(name) || made.iter().any(|(file, _)| file == name);
        let name = testpilot_spec::file_names(&title).find(|name| !name.ends_with(".py") && !is_there(name))?;
        let why = format!(
            "But the example names the file `{name}`, which is not among the program's files and was not given with `--data`."
        );
        (opens_files(scene.index) && !self.is_the_users_word()).then(|| Standing::Doubted(self.doubt(&why)))
    }

    fn program_was_not_reached(&self) -> Option<Standing> {
        let (Self { scene, case, .. }, details) = (self, &self.ran.details);
        let error = details.error.as_ref()?;
        let reached = details.entered.iter().any(|(_, name)| name != "<module>")
            || !details.lines.is_empty() && crate::export::runs_script(scene.project, case)
            || !error.stack.is_empty()
            || case.is_script();
        let wrong_signature =
            error.kind == "TypeError" && error.message.contains("argument") && case.rung() <= Origin::Assignment.rung();
        let compared = details.actual.is_some() && !case.is_given();
        let class_lacks_member = error.kind == "AttributeError"
            && scene.index.scopes.iter().any(|it| error.message.starts_with(&format!("'{}' object", it.name)));
        let is_slip_in_test = self.unbound_name().is_some() && error.stack.is_empty();
        if (reached || wrong_signature || compared || class_lacks_member) && !is_slip_in_test {
            return None;
        }
        Some(Standing::Doubted(self.asking(format!(
            "{} fails without running any of the program ({}: {}), so it shows nothing about it.",
            shown(&case.title()),
            error.kind,
            error.message.lines().next().unwrap_or_default()
        ))))
    }

    fn depends_on_chance(&self) -> Option<Standing> {
        let details = &self.ran.details;
        if details.error.as_ref().is_some_and(|it| ["NameError", "UnboundLocalError"].contains(&it.kind.as_str())) {
            return None;
        }
        let is_seeded =
            || self.case.is_script() && crate::pattern!(r"\bseed\(\s*\d+\s*\)").is_match(&self.scene.index.module.text);
        let why = if details.noted("random") && !is_seeded() {
            "But the program uses random numbers, so one run cannot show that it is wrong."
        } else if details.noted("mocked_random") {
            "But the test puts its own numbers in place of `random`'s, which fits only one way to write the program."
        } else if details.noted("clock") && self.scene.reads_the_clock() {
            "But the program reads the date or the time, so its result can differ from the example's."
        } else {
            return None;
        };
        Some(Standing::Doubted(Doubt { question: None, ..self.doubt(why) }))
    }

    fn case_was_guessed(&self) -> Option<Standing> {
        let why = match self.case.evidence.origin {
            Origin::Model => "But only a model expects that, and it could not be confirmed.",
            _ if self.prints_its_result() => "It prints that value, but its description speaks of returning it.",
            _ if self.case.doctest.is_some() => "doctest fails that, though the example may just be loosely written.",
            _ => "But I had to guess how to read this example.",
        };
        (self.case.guessed && !self.case.confirmed).then(|| Standing::Doubted(self.doubt(why)))
    }

    fn input_ran_out(&self) -> Option<Standing> {
        let details = &self.ran.details;
        let ended_by_it = details.limit.is_some() || details.error.as_ref().is_some_and(|it| it.kind == "EOFError");
        if !(details.ran_out_of_input && ended_by_it) {
            return None;
        }
        let line = self.failure.place.as_ref().map_or(String::new(), |(_, line)| format!(" on line {line}"));
        let doubt = self.asking(format!(
            "The program asks for more input{line} than this example gives. Either it reads too much, or the example stops early."
        ));
        Some(if self.case.is_script() { Standing::Suspected(doubt) } else { Standing::Doubted(doubt) })
    }

    fn input_was_not_taken(&self) -> Option<Standing> {
        let (scene, case, error) = (self.scene, self.case, self.ran.details.error.as_ref()?);
        let Check::Script(sample) = &case.check else { return None };
        let quoted = error.message.split_once(": '").and_then(|(_, rest)| rest.strip_suffix('\''));
        let is_typed_text =
            quoted.is_some_and(|text| text.trim().parse::<f64>().is_err() && sample.stdin.contains(text));
        let line = scene.line_that_raised(error);
        let is_miscounted =
            error.message.contains("values to unpack") && (line.contains("input") || line.contains("split"));
        let is_not_python =
            line.contains("eval(") && ["SyntaxError", "NameError", "TypeError"].contains(&error.kind.as_str());
        let may_be_inexact = case.evidence.origin != Origin::GivenTest && !self.is_the_users_word();
        if !(may_be_inexact && (error.kind == "ValueError" && (is_typed_text || is_miscounted) || is_not_python)) {
            return None;
        }
        // One sample may contradict the stated format. Several that agree show what is typed.
        let samples =
            || (0..scene.cases.len()).filter(|at| scene.cases[*at].is_script() && scene.cases[*at].is_evidence());
        let is_confirmed = samples().any(|at| scene.ran(at).is_some_and(|ran| ran.outcome() == Outcome::Passed))
            || samples().filter(|at| scene.cases[*at].confidence == Confidence::Explicit).count() > 1;
        let doubt = self.doubt("But the example may not show exactly what is typed.");
        Some(if is_confirmed { Standing::Suspected(doubt) } else { Standing::Doubted(doubt) })
    }

    fn arguments_are_absent(&self) -> Option<Standing> {
        let Check::Script(sample) = &self.case.check else { return None };
        let is_shown = !sample.start.arguments.is_empty() || self.case.evidence.quote.contains(".py");
        let why = "But the program takes command-line arguments, and the example shows none.";
        (self.case.is_script() && self.scene.index.takes_arguments() && !is_shown)
            .then(|| Standing::Doubted(self.doubt(why)))
    }

    fn sandbox_is_too_small(&self) -> Option<Standing> {
        let limit = self.ran.details.limit?;
        let doubt = self.doubt(match limit {
            Limit::Stack => "It may be right and only nest too deeply for the sandbox.",
            _ => "It may be right and only need more than the sandbox gives.",
        });
        match self.scene.ending(self.ran, limit) {
            Ending::Never => None,
            Ending::Unknown => Some(Standing::Suspected(doubt)),
            Ending::Eventually => Some(Standing::Doubted(doubt)),
        }
    }

    fn program_skips_the_test(&self) -> Option<Standing> {
        let error = self.ran.details.error.as_ref()?;
        let (_, line) = self.failure.place.as_ref().filter(|_| error.is_skip())?;
        let message =
            format!("Line {line} makes pytest skip {}, so that test shows nothing.", shown(&self.case.title()));
        Some(Standing::Doubted(Doubt { message, question: None }))
    }

    /// A few words in an old encoding can be taken for another language's, which the program has no letter of.
    fn expectation_may_be_garbled(&self) -> Option<Standing> {
        let (expected, actual) = (self.failure.expected.as_deref()?, &self.failure.actual);
        let ascii = |text: &str| text.chars().filter(char::is_ascii).collect::<String>();
        let is_unknown = |letter: char| !actual.contains(letter) && !self.scene.index.module.text.contains(letter);
        let is_foreign = !expected.is_ascii() && expected.chars().filter(|it| !it.is_ascii()).all(is_unknown);
        let is_from_a_file = self.case.evidence.file.as_ref().is_some_and(|file| *file != self.scene.project.name);
        let is_only_there = !self.case.title().contains(|it: char| !it.is_ascii() && expected.contains(it));
        if !(is_foreign && is_from_a_file && is_only_there && !actual.is_ascii() && ascii(expected) == ascii(actual)) {
            return None;
        }
        Some(Standing::Doubted(self.doubt("If that looks garbled, save the example's file as UTF-8.")))
    }

    /// A float's last digit and a dict's order depend on how a right program goes about its work.
    fn value_is_only_shown_differently(&self) -> Option<Standing> {
        let details = &self.ran.details;
        let (actual, expected) = details.actual.as_deref().zip(details.expected.as_deref())?;
        let is_doctest = self.case.doctest.is_some();
        if details.limit.is_some() || self.is_the_users_word() || !(is_doctest || self.case.is_given()) {
            return None;
        }
        if differs_only_in_last_digits(expected, actual) {
            return Some(Standing::Doubted(self.doubt("Only a float's last digits differ, which may not matter.")));
        }
        if differs_only_in_dict_order(expected, actual) && expected != actual {
            return Some(Standing::Doubted(
                self.doubt("Only the order of a dict's items differs, which may not matter."),
            ));
        }
        if is_doctest && matches!(self.case.check, Check::Call { expect: Expectation::Raises(_), .. }) {
            return Some(Standing::Doubted(self.doubt("That is the right error, in other words.")));
        }
        if is_doctest && Value::parse(actual) == Some(Value::Str(expected.to_owned())) {
            return Some(Standing::Suspected(self.doubt("The example may only have left out the quotes.")));
        }
        let is_equal = is_doctest && Value::parse(actual)?.equals(&Value::parse(expected)?);
        is_equal.then(|| Standing::Suspected(self.doubt("The two are equal, but doctest compares how they look.")))
    }

    fn result_is_only_put_differently(&self, strict_output: bool) -> Option<Standing> {
        let (Self { scene, case, failure, .. }, details) = (self, &self.ran.details);
        if details.limit.is_some() || details.actual.is_none() || self.is_the_users_word() {
            return None;
        }
        let (expected, actual) = (failure.expected.as_deref()?, failure.actual.as_str());
        let doubted = |why: &str| Some(Standing::Doubted(self.doubt(why)));
        if failure.is_output && !strict_output && differs_only_in_dict_order(expected, actual) {
            return doubted("Only the order of a dict's items differs, which may not matter.");
        }
        if let Check::Script(sample) = &case.check {
            if failure.is_prompt {
                let is_reworded = words(expected) != words(actual);
                return doubted("That is inside a prompt, whose wording is up to you.").filter(|_| is_reworded);
            }
            if !strict_output && differs_only_in_wording(expected, actual, &sample.stdin, &scene.strings()) {
                return doubted("That looks like the right answer in different wording.");
            }
            let rest = expected.strip_prefix(actual).filter(|_| !actual.is_empty());
            if rest.is_some_and(|rest| crate::pattern!(r"^[ \t]+(?:[(（#]|//|<-)").is_match(rest)) {
                return doubted("The rest may only be a remark about the example.");
            }
        }
        let is_example = !case.is_given() && case.evidence.origin != Origin::Assert;
        let has_fewer_decimals =
            expected.contains('.') && actual.len() > expected.len() && same_number(expected, actual);
        if is_example && has_fewer_decimals && !scene.asks_for_rounding(self.position) {
            return doubted("The example may simply be rounded.");
        }
        None
    }

    fn prints_its_result(&self) -> bool {
        let details = &self.ran.details;
        details.actual.as_deref() == Some("None") && self.failure.expected.as_deref() == Some(details.printed.trim())
    }

    /// The variable, or the part of a module, that Python did not find.
    fn unbound_name(&self) -> Option<&str> {
        let error = self.ran.details.error.as_ref()?;
        error.name.as_deref().filter(|_| error.kind == "NameError" || error.message.starts_with("module '"))
    }

    fn is_the_users_word(&self) -> bool {
        self.case.rung() == Origin::Answer.rung()
    }

    /// `why` follows the account of the failure.
    fn doubt(&self, why: &str) -> Doubt {
        self.asking(format!("{} {why}", self.failure.sentence))
    }

    fn asking(&self, message: String) -> Doubt {
        Doubt { message, question: Some(self.scene.question(self.position)) }
    }
}
