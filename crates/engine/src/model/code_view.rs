//! Code as a model sees it, and the way back from its edits to the real text.
//!
//! The view has no comments, no strings that stand for comments, and nobody's name. A line that the model leaves alone
//! keeps its real text, and a line that it changes keeps its comment.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use lazy_regex::{regex, regex_is_match};
use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;
use serde::{Deserialize, Serialize};
use testpilot_python::{Index, Module, Statement, is_docstring, name_of, spliced};
use testpilot_report::{Change, Message, msg};

use super::masking::{Prose, masked};
use crate::source::{apply_changes, changes_between};

pub struct CodeView<'a> {
    module: &'a Module,
    lines: BTreeMap<u32, String>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct LineEdit {
    /// Empty for the program.
    #[serde(default)]
    pub file: String,
    first_line: u32,
    last_line: u32,
    new_text: String,
    #[serde(default, skip_serializing)]
    pub mistake: String,
}

/// One run of changed lines, with what the model says was wrong there.
#[derive(Clone, Debug)]
pub struct Hunk {
    pub change: Change,
    pub mistake: String,
}

pub fn with_hunks<'a>(text: &str, hunks: impl IntoIterator<Item = &'a Hunk>) -> String {
    apply_changes(text, &hunks.into_iter().map(|hunk| hunk.change.clone()).collect::<Vec<_>>())
}

impl<'a> CodeView<'a> {
    pub fn new(module: &'a Module) -> Self {
        let mut lines = lines_without_comments(module);
        let index = Index::new(module);
        let first_error = module.parsed.errors().iter().map(|error| error.location.start()).min();
        for statement in index.statements.iter().filter(|it| first_error.is_none_or(|error| it.node.end() < error)) {
            let range = module.lines_of(statement.node);
            if documents_a_definition(&index, statement) {
                let own: Vec<&str> = range.clone().filter_map(|line| Some(lines.get(&line)?.as_str())).collect();
                let hidden = masked(&own.join("\n"), Prose::Docstring, &HashSet::new());
                let shown = lines.range_mut(range).map(|(_, text)| text);
                shown.zip(hidden.split('\n')).for_each(|(text, new)| new.clone_into(text));
            } else if (is_docstring(statement.node) || names_a_person(statement)) && module.stands_alone(statement.node)
            {
                lines.retain(|line, _| !range.contains(line));
            }
        }
        // An open quote can turn a header into code, or the rest of the file into a string, so each line is read alone.
        if !module.is_valid() {
            let assigns_a_name =
                |text: &str| text.split_once('=').is_some_and(|(name, _)| is_personal(name.trim_end()));
            lines.retain(|_, text| !regex_is_match!(r"^\s*(?:#|//)", text) && !assigns_a_name(text));
            for text in lines.values_mut() {
                let code = regex!(r#"\s#[^"']*$|\s# .*$"#).replace(text, "");
                let is_code = code.contains(['(', '=', '[']) || code.trim_end().ends_with(':');
                *text = if is_code { code.into_owned() } else { masked(&code, Prose::Header, &HashSet::new()) };
            }
        }
        Self { module, lines }
    }

    pub fn only(mut self, wanted: &[RangeInclusive<u32>]) -> Self {
        self.lines.retain(|line, _| wanted.iter().any(|range| range.contains(line)));
        self
    }

    pub fn module(&self) -> &'a Module {
        self.module
    }

    pub fn text(&self) -> String {
        self.lines.values().map(|text| format!("{text}\n")).collect::<String>().trim_matches('\n').to_owned()
    }

    pub fn numbered(&self) -> String {
        self.lines.iter().map(|(line, text)| format!("{line}|{text}\n")).collect()
    }

    /// In line order. The error follows "because".
    pub fn hunks(&self, edits: &[LineEdit]) -> Result<Vec<Hunk>, Message> {
        let mut edits: Vec<_> = edits.iter().collect();
        edits.sort_by_key(|edit| edit.first_line);
        let is_shown = |edit: &&LineEdit| {
            edit.first_line <= edit.last_line && self.lines.range(edit.first_line..=edit.last_line).next().is_some()
        };
        if !edits.iter().all(is_shown) || edits.windows(2).any(|pair| pair[0].last_line >= pair[1].first_line) {
            return Err(msg!("refusal-lines-not-shown"));
        }
        let mut hunks = Vec::new();
        for edit in edits {
            if edit.new_text.contains(|it: char| it.is_control() && it != '\n' && !self.module.text.contains(it)) {
                return Err(msg!("refusal-control-characters"));
            }
            let old: Vec<_> = self.lines.range(edit.first_line..=edit.last_line).collect();
            let old_text: String = old.iter().map(|(_, text)| format!("{text}\n")).collect();
            let new_text: String = lines_without_comments(&Module::new(edit.new_text.as_str()))
                .into_values()
                .map(|text| text + "\n")
                .collect();
            for change in changes_between(&old_text, &new_text) {
                let at = change.line as usize - 1;
                let replaced: Vec<u32> = old[at..at + change.removed.len()].iter().map(|(line, _)| **line).collect();
                let change = if replaced.is_empty() {
                    Change { line: at.checked_sub(1).map_or(*old[0].0, |before| old[before].0 + 1), ..change }
                } else {
                    self.replacing(&replaced, change.added)
                };
                hunks.push(Hunk { change, mistake: edit.mistake.clone() });
            }
        }
        if hunks.is_empty() { Err(msg!("refusal-changes-nothing")) } else { Ok(hunks) }
    }

    /// What is hidden among the replaced lines stays, unless it is a reminder to write them.
    fn replacing(&self, replaced: &[u32], new: Vec<String>) -> Change {
        let is_reminder =
            |text: &str| regex_is_match!(r"(?i)^\s*#.*(?:\b(?:todo|fixme|code (?:goes )?here)\b|在此|待完成)", text);
        let (mut first, last) = (replaced[0], replaced[replaced.len() - 1]);
        let is_placeholder = regex_is_match!(r"^\s*(?:pass|\.\.\.|raise NotImplementedError.*)$", &self.lines[&first]);
        while is_placeholder
            && first > 1
            && is_reminder(self.module.line(first - 1))
            && !self.lines.contains_key(&(first - 1))
        {
            first -= 1;
        }
        let (mut new, mut added) = (new.into_iter(), Vec::new());
        for line in first..=last {
            let real = self.module.line(line);
            match self.lines.get(&line) {
                Some(shown) => {
                    let comment =
                        real.strip_prefix(shown.as_str()).filter(|rest| !is_reminder(rest)).unwrap_or_default();
                    added.extend(new.next().map(|code| code + comment.trim_end()));
                }
                None if is_reminder(real) => {}
                None => added.push(real.to_owned()),
            }
        }
        added.extend(new);
        Change { line: first, removed: (first..=last).map(|line| self.module.line(line).to_owned()).collect(), added }
    }
}

/// By number. A line that held only a comment is left out.
fn lines_without_comments(module: &Module) -> BTreeMap<u32, String> {
    let removals: Vec<_> = module.comments().map(|range| (range, String::new())).collect();
    let bare = spliced(&module.text, &removals);
    let mut lines = BTreeMap::new();
    for (number, (text, real)) in (1..).zip(bare.lines().zip(module.text.lines())) {
        if text == real {
            lines.insert(number, text.to_owned());
        } else if !text.trim().is_empty() {
            lines.insert(number, text.trim_end().to_owned());
        }
    }
    lines
}

/// Any other string that stands alone is a comment, unless it opens the file.
pub(super) fn documents_a_definition(index: &Index, statement: &Statement) -> bool {
    let is_definition = |at: usize| matches!(index.statements[at].node, Stmt::FunctionDef(_) | Stmt::ClassDef(_));
    is_docstring(statement.node) && statement.position == 0 && statement.parent.is_some_and(is_definition)
}

/// Such as `__author__ = "…"`.
pub(super) fn names_a_person(statement: &Statement) -> bool {
    let Stmt::Assign(store) = statement.node else { return false };
    statement.parent.is_none() && store.value.is_literal_expr() && name_of(&store.targets[0]).is_some_and(is_personal)
}

fn is_personal(variable: &str) -> bool {
    regex_is_match!(
        r"(?i)^_*(?:authors?|maintainer|credits|copyright|contact|(?:my_?|student_?|author_?)?e?mail|(?:my|student|author)_?(?:name|id|number|no))_*$",
        variable
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROGRAM: &str = "\"\"\"Zoe Quill\"\"\"\n__author__ = 'Zoe'\n# Zoe\ndef f(n):\n    \"\"\"Triple it.\n    Author: Zoe\n    \"\"\"\n    a = n  # Zoe's\n    # Zoe again\n    '''and Zoe'''\n    return a + 3\ndef g():\n    # TODO: Zoe\n    pass  # todo\n";

    fn edited(first_line: u32, last_line: u32, new_text: &str) -> Result<String, Message> {
        let edit =
            LineEdit { file: String::new(), first_line, last_line, new_text: new_text.into(), mistake: String::new() };
        Ok(with_hunks(PROGRAM, &CodeView::new(&Module::new(PROGRAM)).hunks(&[edit])?))
    }

    #[test]
    fn a_view_has_the_code_and_nobodys_name() {
        let numbered = "4|def f(n):\n5|    \"\"\"Triple it.\n6|    Author: [hidden]\n7|    \"\"\"\n8|    a = n\n11|    return a + 3\n12|def g():\n14|    pass\n";
        assert_eq!(CodeView::new(&Module::new(PROGRAM)).numbered(), numbered);
        let plain = PROGRAM.replace("'''and Zoe'''", "");
        for broken in [plain.replace("a = n", "a = 'n"), plain.replacen("Quill\"\"\"", "Quill", 1)] {
            let text = CodeView::new(&Module::new(broken)).text();
            assert!(!text.contains("Zoe") && text.contains("return a + 3"), "{text}");
        }
    }

    #[test]
    fn comments_stay_and_a_finished_reminder_goes() {
        let both = PROGRAM.replace("a = n", "b = n").replace("a + 3", "b * 3");
        assert_eq!(edited(8, 11, "    b = n  # mine\n    # mine too\n    return b * 3"), Ok(both));
        let whole = "def f(n):\n    \"\"\"Triple it.\n    Author: [hidden]\n    \"\"\"\n    a = n\n    return a * 3";
        assert_eq!(edited(4, 11, whole), Ok(PROGRAM.replace('+', "*")));
        assert_eq!(
            edited(14, 14, "    return 1"),
            Ok(PROGRAM.replace("    # TODO: Zoe\n    pass  # todo", "    return 1"))
        );
        assert_eq!(edited(9, 10, "    a = 1").unwrap_err().code(), "refusal-lines-not-shown");
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_edit_loses_a_hidden_line(first in 0..16u32, last in 0..16u32, text in "((    )?(a = 1|\\PC{0,9})\n){0,3}") {
            if let Ok(text) = edited(first, last, &text) {
                assert!(["\"\"\"Zoe Quill", "__author__", "# Zoe\n", "# Zoe again", "and Zoe"].iter().all(|it| text.contains(it)));
            }
        }
    }
}
