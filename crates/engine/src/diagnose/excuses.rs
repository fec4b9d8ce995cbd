//! Reasons why a failure may not be the code's fault.

use lazy_regex::regex;
use testpilot_spec::Confidence;

use super::explain::Failure;
use super::limits::Ending;
use super::wording::{
    differs_only_in_dict_order, differs_only_in_last_digits, differs_only_in_wording, same_number, words,
};
use super::{CaseVerdict, Doubt, RunView, shown};
use crate::cases::{Case, CaseBody, Expectation};
use crate::project::opens_files;
use crate::runner::CaseResult;
use testpilot_python::{self as python, Value};
use testpilot_report::{Limit, Origin, Outcome, Trust};

/// One failing case. Each excuse for it gives the standing that the case has if the excuse applies.
struct Hearing<'a> {
    view: &'a RunView<'a>,
    position: usize,
    case: &'a Case,
    ran: &'a CaseResult,
    failure: Failure,
}

impl RunView<'_> {
    /// Where a failing case stands, looking at it alone. The first excuse that applies decides.
    pub(super) fn weigh(&self, position: usize, ran: &CaseResult, strict_output: bool) -> CaseVerdict {
        let it = Hearing { view: self, position, case: &self.cases[position], ran, failure: self.failure(position) };
        self.lack(&ran.details)
            .or_else(|| self.project.withheld.as_deref().map(super::lacks::file_not_given))
            .map(CaseVerdict::CannotRun)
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
            .unwrap_or(CaseVerdict::CodeWrong)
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
        let denial = regex!(r"(?i)(?:not|n't|never|no|without) +(?:be +|need +to +)?round");
        let quote = self.cases[position].evidence.quote.trim();
        let asks = |line: &str| {
            regex!(r"(?i)\bround|decimal (?:place|point|digit)|小数").is_match(&denial.replace_all(line, ""))
        };
        let is_an_example = |line: &str| regex!(r"[0-9]\.[0-9]+ *\((?:rounded|approx[a-z.]*)\)").is_match(line);
        let says_it_is_loose = regex!(r"(?i)approx|roughly|≈").is_match(quote);
        !says_it_is_loose && own.lines().chain(spec.lines()).any(|line| asks(line) && !is_an_example(line))
    }
}

impl Hearing<'_> {
    fn name_is_absent(&self) -> Option<CaseVerdict> {
        let Self { view, case, .. } = *self;
        let (error, name) = self.ran.details.error.as_ref().zip(self.unbound_name())?;
        let is_in_program = view.index.scopes[0].bound.contains(name);
        if is_in_program && !case.is_script() && !view.failed_to_load(name) && view.is_set_at_top_level(name) {
            let message = format!(
                "{} needs `{name}`, which the program sets while it talks to the user, so it cannot be tested on its own.",
                shown(&self.failure.input)
            );
            return Some(CaseVerdict::Unclear(Doubt { message, question: None }));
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
            return Some(CaseVerdict::Unclear(self.asking(message)));
        }
        Some(CaseVerdict::Missing(name.to_owned()))
    }

    /// A program may well catch the error, and print something else.
    fn named_file_is_absent(&self) -> Option<CaseVerdict> {
        let Self { view, case, .. } = *self;
        let (title, made) = match &case.check {
            CaseBody::Script(sample) => (case.title(), [&sample.files_in[..], &sample.files_out].concat()),
            CaseBody::Call { call, setup, .. } if !setup.iter().any(|step| step.contains("open(")) => {
                (call.clone(), Vec::new())
            }
            _ => return None,
        };
        let is_there = |name: &str| view.project.others.contains_key(name) || made.iter().any(|(file, _)| file == name);
        let name = testpilot_spec::file_names(&title).find(|name| !name.ends_with(".py") && !is_there(name))?;
        let why = format!(
            "But the example names the file `{name}`, which is not among the program's files and was not given with `--data`."
        );
        (opens_files(view.index) && !self.is_the_users_word()).then(|| CaseVerdict::Unclear(self.doubt(&why)))
    }

    fn program_was_not_reached(&self) -> Option<CaseVerdict> {
        let (Self { view, case, .. }, details) = (self, &self.ran.details);
        let error = details.error.as_ref()?;
        let reached = details.entered.iter().any(|(_, name)| name != "<module>")
            || !details.lines.is_empty() && crate::export::runs_script(view.project, case)
            || !error.stack.is_empty()
            || case.is_script();
        let wrong_signature =
            error.kind == "TypeError" && error.message.contains("argument") && case.trust() >= Trust::Teacher;
        let compared = details.actual.is_some() && !case.is_user_test();
        let class_lacks_member = error.kind == "AttributeError"
            && view.index.scopes.iter().any(|it| error.message.starts_with(&format!("'{}' object", it.name)));
        let is_slip_in_test = self.unbound_name().is_some() && error.stack.is_empty();
        if (reached || wrong_signature || compared || class_lacks_member) && !is_slip_in_test {
            return None;
        }
        Some(CaseVerdict::Unclear(self.asking(format!(
            "{} fails without running any of the program ({}: {}), so it shows nothing about it.",
            shown(&case.title()),
            error.kind,
            error.message.lines().next().unwrap_or_default()
        ))))
    }

    fn depends_on_chance(&self) -> Option<CaseVerdict> {
        let details = &self.ran.details;
        if details.error.as_ref().is_some_and(|it| ["NameError", "UnboundLocalError"].contains(&it.kind.as_str())) {
            return None;
        }
        let is_seeded =
            || self.case.is_script() && regex!(r"\bseed\(\s*\d+\s*\)").is_match(&self.view.index.module.text);
        let why = if details.noted("random") && !is_seeded() {
            "But the program uses random numbers, so one run cannot show that it is wrong."
        } else if details.noted("mocked_random") {
            "But the test puts its own numbers in place of `random`'s, which fits only one way to write the program."
        } else if details.noted("clock") && self.view.reads_the_clock() {
            "But the program reads the date or the time, so its result can differ from the example's."
        } else {
            return None;
        };
        Some(CaseVerdict::Unclear(Doubt { question: None, ..self.doubt(why) }))
    }

    fn case_was_guessed(&self) -> Option<CaseVerdict> {
        let why = match self.case.evidence.origin {
            Origin::Model => "But only a model expects that, and it could not be confirmed.",
            _ if self.prints_its_result() => "It prints that value, but its description speaks of returning it.",
            _ if self.case.doctest.is_some() => "doctest fails that, though the example may just be loosely written.",
            _ => "But I had to guess how to read this example.",
        };
        (self.case.guessed && !self.case.confirmed).then(|| CaseVerdict::Unclear(self.doubt(why)))
    }

    fn input_ran_out(&self) -> Option<CaseVerdict> {
        let details = &self.ran.details;
        let ended_by_it = details.limit.is_some() || details.error.as_ref().is_some_and(|it| it.kind == "EOFError");
        if !(details.ran_out_of_input && ended_by_it) {
            return None;
        }
        let line = self.failure.place.as_ref().map_or(String::new(), |(_, line)| format!(" on line {line}"));
        let doubt = self.asking(format!(
            "The program asks for more input{line} than this example gives. Either it reads too much, or the example stops early."
        ));
        Some(if self.case.is_script() {
            CaseVerdict::CodeWrongIfRepairable(doubt)
        } else {
            CaseVerdict::Unclear(doubt)
        })
    }

    fn input_was_not_taken(&self) -> Option<CaseVerdict> {
        let (view, case, error) = (self.view, self.case, self.ran.details.error.as_ref()?);
        let CaseBody::Script(sample) = &case.check else { return None };
        let quoted = error.message.split_once(": '").and_then(|(_, rest)| rest.strip_suffix('\''));
        let is_typed_text =
            quoted.is_some_and(|text| text.trim().parse::<f64>().is_err() && sample.stdin.contains(text));
        let line = view.line_that_raised(error);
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
            || (0..view.cases.len()).filter(|at| view.cases[*at].is_script() && view.cases[*at].is_evidence());
        let is_confirmed = samples().any(|at| view.ran(at).is_some_and(|ran| ran.outcome() == Outcome::Passed))
            || samples().filter(|at| view.cases[*at].confidence == Confidence::Explicit).count() > 1;
        let doubt = self.doubt("But the example may not show exactly what is typed.");
        Some(if is_confirmed { CaseVerdict::CodeWrongIfRepairable(doubt) } else { CaseVerdict::Unclear(doubt) })
    }

    fn arguments_are_absent(&self) -> Option<CaseVerdict> {
        let CaseBody::Script(sample) = &self.case.check else { return None };
        let is_shown = !sample.start.arguments.is_empty() || self.case.evidence.quote.contains(".py");
        let why = "But the program takes command-line arguments, and the example shows none.";
        (self.case.is_script() && self.view.index.takes_arguments() && !is_shown)
            .then(|| CaseVerdict::Unclear(self.doubt(why)))
    }

    fn sandbox_is_too_small(&self) -> Option<CaseVerdict> {
        let limit = self.ran.details.limit?;
        let doubt = self.doubt(match limit {
            Limit::Stack => "It may be right and only nest too deeply for the sandbox.",
            _ => "It may be right and only need more than the sandbox gives.",
        });
        match self.view.ending(self.ran, limit) {
            Ending::Never => None,
            Ending::Unknown => Some(CaseVerdict::CodeWrongIfRepairable(doubt)),
            Ending::Eventually => Some(CaseVerdict::Unclear(doubt)),
        }
    }

    fn program_skips_the_test(&self) -> Option<CaseVerdict> {
        let error = self.ran.details.error.as_ref()?;
        let (_, line) = self.failure.place.as_ref().filter(|_| error.is_skip())?;
        let message =
            format!("Line {line} makes pytest skip {}, so that test shows nothing.", shown(&self.case.title()));
        Some(CaseVerdict::Unclear(Doubt { message, question: None }))
    }

    /// A few words in an old encoding can be taken for another language's, which the program has no letter of.
    fn expectation_may_be_garbled(&self) -> Option<CaseVerdict> {
        let (expected, actual) = (self.failure.expected.as_deref()?, &self.failure.actual);
        let ascii = |text: &str| text.chars().filter(char::is_ascii).collect::<String>();
        let is_unknown = |letter: char| !actual.contains(letter) && !self.view.index.module.text.contains(letter);
        let is_foreign = !expected.is_ascii() && expected.chars().filter(|it| !it.is_ascii()).all(is_unknown);
        let is_from_a_file = self.case.evidence.file.as_ref().is_some_and(|file| *file != self.view.project.name);
        let is_only_there = !self.case.title().contains(|it: char| !it.is_ascii() && expected.contains(it));
        if !(is_foreign && is_from_a_file && is_only_there && !actual.is_ascii() && ascii(expected) == ascii(actual)) {
            return None;
        }
        Some(CaseVerdict::Unclear(self.doubt("If that looks garbled, save the example's file as UTF-8.")))
    }

    /// A float's last digit and a dict's order depend on how a right program goes about its work.
    fn value_is_only_shown_differently(&self) -> Option<CaseVerdict> {
        let details = &self.ran.details;
        let (actual, expected) = details.actual.as_deref().zip(details.expected.as_deref())?;
        let is_doctest = self.case.doctest.is_some();
        if details.limit.is_some() || self.is_the_users_word() || !(is_doctest || self.case.is_user_test()) {
            return None;
        }
        if differs_only_in_last_digits(expected, actual) {
            return Some(CaseVerdict::Unclear(self.doubt("Only a float's last digits differ, which may not matter.")));
        }
        if differs_only_in_dict_order(expected, actual) && expected != actual {
            return Some(CaseVerdict::Unclear(
                self.doubt("Only the order of a dict's items differs, which may not matter."),
            ));
        }
        if is_doctest && matches!(self.case.check, CaseBody::Call { expect: Expectation::Raises(_), .. }) {
            return Some(CaseVerdict::Unclear(self.doubt("That is the right error, in other words.")));
        }
        if is_doctest && Value::parse(actual) == Some(Value::Str(expected.to_owned())) {
            return Some(CaseVerdict::CodeWrongIfRepairable(
                self.doubt("The example may only have left out the quotes."),
            ));
        }
        let is_equal = is_doctest && Value::parse(actual)?.equals(&Value::parse(expected)?);
        is_equal.then(|| {
            CaseVerdict::CodeWrongIfRepairable(self.doubt("The two are equal, but doctest compares how they look."))
        })
    }

    fn result_is_only_put_differently(&self, strict_output: bool) -> Option<CaseVerdict> {
        let (Self { view, case, failure, .. }, details) = (self, &self.ran.details);
        if details.limit.is_some() || details.actual.is_none() || self.is_the_users_word() {
            return None;
        }
        let (expected, actual) = (failure.expected.as_deref()?, failure.actual.as_str());
        let doubted = |why: &str| Some(CaseVerdict::Unclear(self.doubt(why)));
        if failure.is_output && !strict_output && differs_only_in_dict_order(expected, actual) {
            return doubted("Only the order of a dict's items differs, which may not matter.");
        }
        if let CaseBody::Script(sample) = &case.check {
            if failure.is_prompt {
                let is_reworded = words(expected) != words(actual);
                return doubted("That is inside a prompt, whose wording is up to you.").filter(|_| is_reworded);
            }
            if !strict_output && differs_only_in_wording(expected, actual, &sample.stdin, &view.strings()) {
                return doubted("That looks like the right answer in different wording.");
            }
            let rest = expected.strip_prefix(actual).filter(|_| !actual.is_empty());
            if rest.is_some_and(|rest| regex!(r"^[ \t]+(?:[(（#]|//|<-)").is_match(rest)) {
                return doubted("The rest may only be a remark about the example.");
            }
        }
        let is_example = !case.is_user_test() && case.evidence.origin != Origin::Assert;
        let has_fewer_decimals =
            expected.contains('.') && actual.len() > expected.len() && same_number(expected, actual);
        if is_example && has_fewer_decimals && !view.asks_for_rounding(self.position) {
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
        self.case.trust() == Trust::Answer
    }

    /// `why` follows the account of the failure.
    fn doubt(&self, why: &str) -> Doubt {
        self.asking(format!("{} {why}", self.failure.sentence))
    }

    fn asking(&self, message: String) -> Doubt {
        Doubt { message, question: Some(self.view.question(self.position)) }
    }
}
