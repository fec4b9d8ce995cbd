//! All that a case gives the program, without what it expects.

use testpilot_python::quoted;
use testpilot_report::Subject;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CaseInput {
    pub subject: Subject,
    /// The name and text of each file that a script starts with. A call writes its own, in its first steps.
    pub files: Vec<(String, String)>,
}

impl From<Subject> for CaseInput {
    fn from(subject: Subject) -> Self {
        Self { subject, files: Vec::new() }
    }
}

impl CaseInput {
    /// The code, or the typed lines.
    pub fn text(&self) -> &str {
        match &self.subject {
            Subject::Call { call: text } | Subject::Script { stdin: text } => text,
            Subject::Case { .. } | Subject::Purpose { .. } => "",
        }
    }

    pub fn size(&self) -> usize {
        self.text().len() + self.files.iter().map(|(_, text)| text.len()).sum::<usize>()
    }

    /// An expression for each file, which writes it.
    pub fn writes(&self) -> Vec<String> {
        let write = |(name, text): &(String, String)| {
            format!("open({}, 'w', encoding='utf-8').write({})", quoted(name), quoted(text))
        };
        self.files.iter().map(write).collect()
    }
}
