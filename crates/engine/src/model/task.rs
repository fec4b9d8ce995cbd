//! Some functions and classes, or the script, with the words that say what they should do. One request is about all.

use lazy_regex::regex;
use serde_json::{Value as Json, json};
use testpilot_python as python;
use testpilot_report::{Argument, Evidence, Message, Origin, msg};

use super::outline::Outline;
use super::passage::Passage;
use crate::phrases::target_name;

/// A shorter quotation could be found in any text.
const LEAST_QUOTED_BYTES: usize = 12;

pub struct Task {
    /// None is the whole script.
    pub targets: Vec<Option<String>>,
    pub passages: Vec<Passage>,
    pub outline: Outline,
    /// A few of the teacher's tests.
    pub given_tests: Vec<String>,
    /// The inputs of the examples that have been read already.
    pub known_inputs: Vec<String>,
}

impl Task {
    /// How a prompt names the whole script. No function can have this name.
    pub const SCRIPT: &'static str = "whole program";

    pub fn title(&self) -> Message {
        msg!("phrase-list", items = Argument::list(self.targets.iter().map(|target| target_name(target.as_deref()))))
    }

    pub fn specification(&self) -> String {
        let labelled = |passage: &Passage| match &passage.owner {
            Some(owner) => format!("`{owner}`: {}", passage.text.trim()),
            None => passage.text.trim().to_owned(),
        };
        self.passages.iter().map(labelled).collect::<Vec<_>>().join("\n\n")
    }

    pub fn described(&self, targets: &[Option<String>]) -> Json {
        let targets: Vec<_> = targets.iter().map(|target| target.as_deref().unwrap_or(Self::SCRIPT)).collect();
        let Outline { code, texts, .. } = &self.outline;
        json!({"specification": self.specification(), "outline": code, "texts": texts, "tests": self.given_tests, "targets": targets})
    }

    /// Where the specification says this, give or take case, spacing and punctuation. The evidence has its own words.
    pub fn find_quote(&self, quote: &str, target: Option<&str>) -> Option<Evidence> {
        let wanted: String = significant(quote).map(|(_, letter)| letter).collect();
        let is_about_it =
            |passage: &&Passage| passage.owner.as_ref().is_none_or(|owner| owner.split('.').next() == target);
        self.passages.iter().filter(is_about_it).find_map(|passage| {
            let (mut plain, mut offsets) = (String::new(), Vec::new());
            for (at, letter) in significant(&passage.text) {
                plain.push(letter);
                offsets.resize(plain.len(), at);
            }
            let found = plain.find(&wanted).filter(|_| wanted.len() >= LEAST_QUOTED_BYTES.min(plain.len()).max(1))?;
            let (line, quote) = passage.quote(offsets[found]..offsets[found + wanted.len() - 1]);
            Some(Evidence { origin: Origin::Model, file: passage.file.clone(), line, quote })
        })
    }

    pub fn speaks_of_returning(&self) -> bool {
        self.passages.iter().any(|passage| regex!("(?i)return|yield|返回").is_match(&passage.text))
    }

    pub fn mentions(&self, word: &str) -> bool {
        let has_it = |text: &str| python::words(&text.replace(|it: char| !it.is_ascii(), " ")).any(|it| it == word);
        self.passages.iter().any(|passage| has_it(&passage.text))
    }
}

fn significant(text: &str) -> impl Iterator<Item = (usize, char)> {
    let kept = text.char_indices().filter(|(_, it)| it.is_alphanumeric() || "<>=+-/%".contains(*it));
    kept.map(|(at, letter)| (at, letter.to_ascii_lowercase()))
}

#[cfg(test)]
pub(super) fn task_for(program: &str, specification: &str) -> Task {
    let outline = Outline::new(&python::Module::new(program), &[]);
    let (targets, passages) =
        (outline.names.iter().cloned().map(Some).collect(), vec![Passage::of_text(specification)]);
    Task { targets, passages, outline, given_tests: Vec::new(), known_inputs: Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quotation_grows_to_its_sentence() {
        let task =
            task_for("", "Write it. Orders of 2.5 kg or more\nare sent free of charge. Others are not.\n- A rule");
        let quote = task.find_quote("sent free of charge", None).unwrap().quote;
        assert_eq!(quote, "Orders of 2.5 kg or more\nare sent free of charge.");
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_quotation_is_found_only_if_it_is_there(before in "\\PC{0,20}", sentence in "[a-yé好]{12,20}( \\PC{1,5})?") {
            let task = task_for("", &format!("{before}\n{sentence}"));
            assert!(task.find_quote(&sentence.to_ascii_uppercase(), None).is_some());
            assert!(task.find_quote(&format!("{sentence} zzzzzzz"), None).is_none());
            assert!(task.find_quote("a", None).is_none());
        }
    }
}
