//! One function or script, as a model sees it when it writes cases and solutions: no body, and no comment.

use lazy_regex::regex;
use serde_json::{Value as Json, json};

use super::passage::Passage;
use crate::phrases::target_name;
use testpilot_python::{self as python, Function, Index, Module, call_of};
use testpilot_report::{Evidence, Message, Origin};

const MAX_TEXTS: usize = 30;
const MAX_TEXT_CHARS: usize = 80;
/// A shorter quotation could be found in any text.
const LEAST_QUOTED_BYTES: usize = 12;

pub struct Task {
    /// None for the whole script.
    pub function: Option<String>,
    pub specification: Passage,
    signature: Option<String>,
    /// The wording of its prompts and output.
    texts: Vec<String>,
}

impl Task {
    /// `index` is of a module [`without_comments`].
    pub fn new(index: &Index, function: Option<&Function>, specification: Passage) -> Self {
        let module = index.module;
        let signature = function.and_then(|it| index.scopes[it.scope].function).map(|def| {
            let returns = def.returns.as_ref().map_or(String::new(), |it| format!(" -> {}", module.slice(&**it)));
            format!("def {}{}{returns}", def.name, module.slice(&*def.parameters))
        });
        let expressions = function.map_or(&index.expressions[..], |it| index.expressions_in(it.scope));
        let talks = expressions.iter().filter_map(|it| call_of(it.node, "print").or(call_of(it.node, "input")));
        let wording = |argument: &ruff_python_ast::Expr| {
            if let Some(text) = argument.as_f_string_expr() {
                return text.value.elements().map(|it| it.as_literal().map_or("{}", |it| &*it.value)).collect();
            }
            argument.as_string_literal_expr().map_or("{}", |it| it.value.to_str()).to_owned()
        };
        let texts = talks.map(|arguments| arguments.iter().map(wording).collect::<Vec<String>>().join(" "));
        let texts = texts.filter(|it| it.chars().count() <= MAX_TEXT_CHARS).take(MAX_TEXTS).collect();
        Self { function: function.map(|it| it.name.to_owned()), specification, signature, texts }
    }

    pub fn title(&self) -> Message {
        target_name(self.function.as_deref())
    }

    pub fn described(&self) -> Json {
        json!({"specification": self.specification.text.trim(), "signature": self.signature, "texts": self.texts})
    }

    /// Where the specification says this, give or take case, spacing and punctuation. The evidence has its own words.
    pub fn find_quote(&self, quote: &str) -> Option<Evidence> {
        let Passage { text, file, .. } = &self.specification;
        let (mut plain, mut offsets) = (String::new(), Vec::new());
        for (at, letter) in significant(text) {
            plain.push(letter);
            offsets.resize(plain.len(), at);
        }
        let wanted: String = significant(quote).map(|(_, letter)| letter).collect();
        let found = plain.find(&wanted).filter(|_| wanted.len() >= LEAST_QUOTED_BYTES.min(plain.len()).max(1))?;
        let (line, quote) = self.specification.quote(offsets[found]..offsets[found + wanted.len() - 1]);
        Some(Evidence { origin: Origin::Model, file: file.clone(), line, quote })
    }

    pub fn speaks_of_returning(&self) -> bool {
        regex!("(?i)return|返回").is_match(&self.specification.text)
    }

    pub fn mentions(&self, word: &str) -> bool {
        python::words(&self.specification.text.replace(|it: char| !it.is_ascii(), " ")).any(|it| it == word)
    }
}

fn significant(text: &str) -> impl Iterator<Item = (usize, char)> {
    let kept = text.char_indices().filter(|(_, it)| it.is_alphanumeric() || "<>=+-/%".contains(*it));
    kept.map(|(at, letter)| (at, letter.to_ascii_lowercase()))
}

/// The same code on the same lines.
pub fn without_comments(module: &Module) -> Module {
    let removals: Vec<_> = module.comments().map(|range| (range, String::new())).collect();
    Module::new(python::spliced(&module.text, &removals))
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_quotation_is_found_only_if_it_is_there(before in "\\PC{0,20}", sentence in "[a-yé好]{12,20}( \\PC{1,5})?") {
            let module = Module::new("");
            let text = format!("{before}\n{sentence}");
            let task = Task::new(&Index::new(&module), None, Passage::of_text(&text));
            assert!(task.find_quote(&sentence.to_ascii_uppercase()).is_some());
            assert!(task.find_quote(&format!("{sentence} zzzzzzz")).is_none());
            assert!(task.find_quote("a").is_none());
        }
    }
}
