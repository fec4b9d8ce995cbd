//! Changes to the program and its own modules.

use std::collections::BTreeMap;
use std::rc::Rc;

use testpilot_report::Change;

use crate::program::Program;
use crate::project::Project;
use crate::source::{apply_changes, changes_between};

#[derive(Clone, Debug, Default)]
pub struct Patch {
    /// By file name, each in line order.
    changes: BTreeMap<String, Vec<Change>>,
}

impl Patch {
    pub fn between(file: &str, old: &str, new: &str) -> Self {
        Self { changes: BTreeMap::from([(file.to_owned(), changes_between(old, new))]) }
    }

    /// The change from `old` to `new`, for the `current` text. None if that has changed the same lines of `old`.
    pub fn carried_over(file: &str, old: &str, new: &str, current: &str) -> Option<Self> {
        let both = Self::combined(&[Self::between(file, old, current), Self::between(file, old, new)])?;
        Some(Self::between(file, current, &both.apply(file, old)?))
    }

    /// None if two of them change the same line.
    pub fn combined<'a>(patches: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        let mut combined = Self::default();
        for (file, changes) in patches.into_iter().flat_map(|patch| &patch.changes) {
            combined.changes.entry(file.clone()).or_default().extend(changes.iter().cloned());
        }
        for changes in combined.changes.values_mut() {
            changes.sort_by_key(|change| change.line);
            if changes.windows(2).any(|pair| pair[0].line + pair[0].removed.len() as u32 > pair[1].line) {
                return None;
            }
        }
        Some(combined)
    }

    pub fn applied_to(&self, project: &Project, program: &Program) -> Rc<Program> {
        let mut modules = program.modules.clone();
        for file in project.siblings.keys() {
            modules.extend(self.apply(file, program.text_of(project, file)).map(|text| (file.clone(), text)));
        }
        let text = self.apply(&project.name, program.text());
        Program::with_modules(project, text.as_deref().unwrap_or(program.text()), modules)
    }

    /// The new text of `file`. None if the patch leaves it alone.
    fn apply(&self, file: &str, text: &str) -> Option<String> {
        Some(apply_changes(text, self.changes.get(file)?))
    }
}
