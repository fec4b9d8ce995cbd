//! Reads the entries of a language's catalogue, with the variables that each uses.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use fluent_syntax::ast::{self, Expression, InlineExpression, Pattern, PatternElement};
use testpilot_report::Language;

/// The variables of an entry's value, under `""`, and of each attribute, under its name.
pub type Entry = BTreeMap<String, BTreeSet<String>>;

#[derive(Default)]
pub struct Catalogue {
    pub entries: BTreeMap<String, Entry>,
    /// The ids that another entry refers to, as in `.hint = { other.hint }`.
    pub referenced: BTreeSet<String>,
    /// What is wrong with the files.
    pub faults: Vec<String>,
}

type Patterns<'a> = BTreeMap<&'a str, BTreeMap<&'a str, &'a Pattern<&'a str>>>;

pub fn read(language: Language) -> Catalogue {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("locales").join(language.tag());
    let mut files = BTreeMap::new();
    for file in fs::read_dir(folder).unwrap() {
        let path = file.unwrap().path();
        files.insert(path.display().to_string(), fs::read_to_string(path).unwrap());
    }
    parse(&files)
}

fn parse(files: &BTreeMap<String, String>) -> Catalogue {
    let (mut messages, mut faults) = (Vec::new(), Vec::new());
    for (file, text) in files {
        let resource = fluent_syntax::parser::parse(text.as_str()).unwrap_or_else(|(rest, _)| rest);
        for entry in resource.body {
            match entry {
                ast::Entry::Message(message) => messages.push(message),
                ast::Entry::Junk { content } => faults.push(format!("{file} cannot be parsed at: {content}")),
                _ => {}
            }
        }
    }
    let mut patterns = Patterns::new();
    for message in &messages {
        let id = message.id.name;
        let mut parts = BTreeMap::from_iter(message.value.as_ref().map(|value| ("", value)));
        for attribute in &message.attributes {
            if parts.insert(attribute.id.name, &attribute.value).is_some() {
                faults.push(format!("{id}.{} is there twice", attribute.id.name));
            }
        }
        if patterns.insert(id, parts).is_some() {
            faults.push(format!("{id} is there twice"));
        }
    }
    let mut catalogue = Catalogue { faults, ..Catalogue::default() };
    for (id, parts) in &patterns {
        for (part, pattern) in parts {
            let mut variables = BTreeSet::new();
            let mut search = VariableSearch {
                patterns: &patterns,
                id,
                variables: &mut variables,
                catalogue: &mut catalogue,
                depth: 0,
            };
            search.pattern(pattern);
            catalogue.entries.entry(id.to_string()).or_default().insert(part.to_string(), variables);
        }
    }
    catalogue
}

struct VariableSearch<'a> {
    patterns: &'a Patterns<'a>,
    id: &'a str,
    variables: &'a mut BTreeSet<String>,
    catalogue: &'a mut Catalogue,
    /// How many references have been followed to get here.
    depth: usize,
}

impl VariableSearch<'_> {
    fn pattern(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.expression(expression);
            }
        }
    }

    fn expression(&mut self, expression: &Expression<&str>) {
        match expression {
            Expression::Inline(inline) => self.inline(inline),
            Expression::Select { selector, variants } => {
                self.inline(selector);
                for variant in variants {
                    self.pattern(&variant.value);
                }
            }
        }
    }

    fn inline(&mut self, inline: &InlineExpression<&str>) {
        match inline {
            InlineExpression::VariableReference { id } => {
                self.variables.insert(id.name.to_owned());
            }
            InlineExpression::MessageReference { id, attribute } => {
                let part = attribute.as_ref().map_or("", |attribute| attribute.name);
                self.reference(id.name, part);
            }
            InlineExpression::FunctionReference { id, .. } | InlineExpression::TermReference { id, .. } => {
                self.fault(format!("{} is a function or a term, and the catalogues have none", id.name));
            }
            InlineExpression::Placeable { expression } => self.expression(expression),
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => {}
        }
    }

    fn reference(&mut self, id: &str, part: &str) {
        const MAX_DEPTH: usize = 8;
        let Some(pattern) = self.patterns.get(id).and_then(|parts| parts.get(part)) else {
            return self.fault(format!("{{ {id} }} refers to no entry; is a `$` missing?"));
        };
        if self.depth == MAX_DEPTH {
            return self.fault(format!("the references to {id} form a circle"));
        }
        if id != self.id {
            self.catalogue.referenced.insert(id.to_owned());
        }
        self.depth += 1;
        self.pattern(pattern);
        self.depth -= 1;
    }

    fn fault(&mut self, fault: String) {
        self.catalogue.faults.push(format!("{}: {fault}", self.id));
    }
}

#[test]
fn variables_are_found_in_selectors_and_references() {
    let text = "a = { $count ->\n  [1] { $name }\n *[other] { b }\n }\n  .hint = { $path }\nb = { $other }\n";
    let Catalogue { entries, referenced, faults } = parse(&BTreeMap::from([("x.ftl".to_owned(), text.to_owned())]));
    assert_eq!(faults, [""; 0]);
    assert_eq!(Vec::from_iter(&entries["a"][""]), ["count", "name", "other"]);
    assert_eq!(Vec::from_iter(&entries["a"]["hint"]), ["path"]);
    assert_eq!(Vec::from_iter(referenced), ["b"]);
}

#[test]
fn a_faulty_file_is_noticed() {
    for text in ["a = {\n", "a = 1\na = 2\n", "a = 1\n  .hint = 1\n  .hint = 2\n", "a = { line }\n", "a = { a }\n"] {
        let faults = parse(&BTreeMap::from([("x.ftl".to_owned(), text.to_owned())])).faults;
        assert_eq!(faults.len(), 1, "{text}");
    }
}
