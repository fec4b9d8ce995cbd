//! The test functions. Cases that differ only in their values share one, as the rows of a table.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::helpers::{is_reserved, names_in};
use super::{Contents, Entry, Worth};
use crate::cases::{Case, CaseBody, Expectation, Renderer, Template, indented, literal_call};
use crate::project::export_marks::{FROM_MODEL, RECORDED};
use testpilot_python::{self as python, Index, Module, listed, quoted};
use testpilot_report::Origin;

/// The names of the tests that run a whole script.
pub const SCRIPT_TESTS: [&str; 2] = ["what_the_program_prints", "files_that_the_program_writes"];
const MAX_ID_CHARS: usize = 40;
const MAX_COMMENT_CHARS: usize = 160;

pub struct Functions {
    pub texts: Vec<String>,
    /// pytest's name for each case, by its id.
    pub names: BTreeMap<String, String>,
}

struct Member<'a> {
    entry: &'a Entry,
    body: String,
    template: Option<Template>,
}

/// With `imports_names`, the bodies have no `program.` before the program's names.
pub fn write(contents: &Contents, index: &Index, imports_names: bool) -> Functions {
    // What was recorded has no prompts in it.
    let renderers = [contents.strict_output, false].map(|is_strict| {
        let mut renderer = Renderer::new(index, is_strict);
        (renderer.imports_names, renderer.is_portable) = (imports_names, true);
        renderer
    });
    let functions = index.functions();
    let parameter = |function: &str, at: usize| {
        let own = functions.iter().find(|it| it.name == function).and_then(|it| it.parameters.get(at));
        match own.filter(|name| name.is_ascii()) {
            Some(name) if is_reserved(name) || index.scope_named(name).is_some() => format!("given_{name}"),
            Some(name) => (*name).to_owned(),
            None => format!("argument_{}", at + 1),
        }
    };
    let (mut groups, mut places): (Vec<Vec<Member>>, _) = (Vec::new(), HashMap::new());
    for entry in contents.entries.iter().filter(|entry| !matches!(entry.worth, Worth::Wrong(_))) {
        let renderer = &renderers[usize::from(entry.worth == Worth::Recorded)];
        let is_python = |body: &String| Module::new(body.as_str()).is_valid();
        let Some(body) = renderer.body(&entry.case).filter(is_python) else { continue };
        let template = renderer.template(&entry.case, &parameter);
        let key = template.as_ref().map(|template| (&entry.worth, template.body.clone()));
        let place = key.map_or(groups.len(), |key| *places.entry(key).or_insert(groups.len()));
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(Member { entry, body, template });
    }
    let (mut written, mut taken) = (Functions { texts: Vec::new(), names: BTreeMap::new() }, HashSet::new());
    for group in groups {
        written.add(&unique(name_for(group[0].entry), "_", &mut taken), &group);
    }
    written
}

impl Functions {
    fn add(&mut self, name: &str, group: &[Member]) {
        let first = &group[0];
        let mut text = match &first.entry.worth {
            Worth::Unsettled(reason) => format!("@pytest.mark.skip(reason={})\n", quoted(reason)),
            _ => String::new(),
        };
        let mut parameters = Vec::new();
        let body = match first.template.as_ref().filter(|_| group.len() > 1) {
            Some(template) => {
                parameters.extend(template.row.iter().map(|(name, _)| name.as_str()));
                let rows = self.rows(name, group);
                text += &format!("@pytest.mark.parametrize(\n    '{}',\n    [\n{rows}    ],\n)\n", listed(&parameters));
                template.body.clone()
            }
            None => {
                self.names.insert(first.entry.case.id.clone(), name.to_owned());
                let comment = source_of(first.entry).map_or(String::new(), |source| format!("# {source}\n"));
                comment + &first.body
            }
        };
        if names_in(&Module::new(body.as_str())).any(|name| name == "program") {
            parameters.insert(0, "program");
        }
        text += &format!("def {name}({}):\n", listed(parameters));
        match first.entry.worth {
            Worth::Recorded => text += &format!("    \"\"\"{RECORDED}\"\"\"\n"),
            _ if first.entry.case.evidence.origin == Origin::Model => {
                text += &format!("    \"\"\"{FROM_MODEL}\"\"\"\n")
            }
            _ => {}
        }
        self.texts.push(text + &indented(&body));
    }

    fn rows(&mut self, function: &str, group: &[Member]) -> String {
        let (mut rows, mut taken) = (String::new(), HashSet::new());
        for Member { entry, template, .. } in group {
            let id = unique(id_for(&entry.case), " #", &mut taken);
            let values = listed(template.iter().flat_map(|it| &it.row).map(|(_, value)| value));
            let comment = source_of(entry).map_or(String::new(), |source| format!("  # {source}"));
            rows += &format!("        pytest.param({values}, id={}),{comment}\n", quoted(&id));
            self.names.insert(entry.case.id.clone(), format!("{function}[{id}]"));
        }
        rows
    }
}

fn unique(wanted: String, joint: &str, taken: &mut HashSet<String>) -> String {
    let mut names = [wanted.clone()].into_iter().chain((2..).map(|number| format!("{wanted}{joint}{number}")));
    names.find(|name| taken.insert(name.clone())).unwrap_or(wanted)
}

fn name_for(entry: &Entry) -> String {
    let case = &entry.case;
    let about = match &case.body {
        CaseBody::Call { call, expect, .. } => {
            let subject = case.target.as_deref().or(python::words(call).next()).unwrap_or("case");
            match expect {
                Expectation::Raises(exception) => format!("{subject} raises {exception}"),
                Expectation::Prints(_) => format!("{subject} prints"),
                Expectation::Argument(_) => format!("{subject} changes its argument"),
                _ => subject.to_owned(),
            }
        }
        CaseBody::Script(_) if case.has_driver() => format!("{} example", case.target.as_deref().unwrap_or("driver")),
        CaseBody::Script(sample) if !sample.files_out.is_empty() => SCRIPT_TESTS[1].to_owned(),
        _ => SCRIPT_TESTS[0].to_owned(),
    };
    let worth = match entry.worth {
        Worth::Recorded => " as recorded",
        Worth::FromModel => " by a model",
        Worth::Unsettled(_) => " unsettled",
        Worth::Evidence | Worth::Wrong(_) => "",
    };
    snake_case(&format!("test {about}{worth}"))
}

/// `BankAccount.deposit` is `bank_account_deposit`.
pub fn snake_case(text: &str) -> String {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in text.chars() {
        if letter.is_ascii_uppercase() && last.is_ascii_lowercase() {
            spaced.push(' ');
        }
        let is_kept = letter.is_ascii_alphanumeric()
            || python::parse_expression(&letter.to_string()).is_some_and(|it| it.expr().is_name_expr());
        spaced.push(if is_kept && letter != '_' { letter.to_ascii_lowercase() } else { ' ' });
        last = letter;
    }
    spaced.split_whitespace().collect::<Vec<_>>().join("_")
}

/// The input, in characters that pytest shows as they are and that a shell can pass back to it.
fn id_for(case: &Case) -> String {
    let input = match &case.body {
        CaseBody::Call { call, .. } => listed(literal_call(call).map(|(_, values)| values).unwrap_or_default()),
        CaseBody::Script(sample) => listed(sample.stdin.lines()),
        CaseBody::UserTest { .. } => String::new(),
    };
    let plain =
        |letter: char| if letter.is_ascii_alphanumeric() || " ,.+-_'()[]{}".contains(letter) { letter } else { '_' };
    let id: String = input.chars().take(MAX_ID_CHARS).map(plain).collect();
    if id.trim().is_empty() { "no input".to_owned() } else { id }
}

/// Who says so. Recorded behaviour has its label in the docstring.
pub fn source_of(entry: &Entry) -> Option<String> {
    let evidence = &entry.case.evidence;
    let who = match evidence.origin {
        _ if entry.worth == Worth::Recorded => return None,
        _ if entry.case.confirmed => return Some("Confirmed by you".to_owned()),
        Origin::Recorded => return Some("Recorded from the code".to_owned()),
        Origin::Answer => return Some("Your answer".to_owned()),
        Origin::Reference => return Some("The reference solution".to_owned()),
        Origin::Model => return Some(as_comment(&format!("A model, from: {}", evidence.quote))),
        Origin::Assignment => "The assignment",
        Origin::Example => "An example",
        Origin::Assert => "An assert",
        _ => "A given test",
    };
    let file = evidence.file.iter().filter(|file| file.contains('.')).map(|file| format!(" in {file}"));
    let line = evidence.line.map(|line| format!(", line {line}"));
    Some(as_comment(&file.chain(line).fold(who.to_owned(), |text, part| text + &part)))
}

/// One line, with nothing that could end the comment or reorder what an editor shows.
pub fn as_comment(text: &str) -> String {
    let is_unsafe = |it: char| it.is_control() || matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shown = text.chars().take(MAX_COMMENT_CHARS).map(|it| if is_unsafe(it) { ' ' } else { it });
    shown.chain(text.chars().nth(MAX_COMMENT_CHARS).map(|_| '…')).collect::<String>().trim_end().to_owned()
}
