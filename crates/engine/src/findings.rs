//! What a stage has to tell the user.

use testpilot_report::{Diagnosis, Message, Note, Question};

#[derive(Clone, Default)]
pub struct Findings {
    pub diagnoses: Vec<Diagnosis>,
    pub questions: Vec<Question>,
    pub notes: Vec<Note>,
}

impl Findings {
    pub fn append(&mut self, other: Self) {
        self.diagnoses.extend(other.diagnoses);
        self.questions.extend(other.questions);
        self.notes.extend(other.notes);
    }

    /// About the program as a whole.
    pub fn note(&mut self, message: Message) {
        self.notes.push(Note::new(message, None));
    }
}
