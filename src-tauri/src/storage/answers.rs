//! What the user has said about each program's questions and cases.

use testpilot_report::{Answer, Subject};

use super::store::Store;

pub const FOLDER: &str = "answers";

pub fn read(store: &Store, program_id: &str) -> Vec<Answer> {
    store.read(&format!("{FOLDER}/{program_id}"))
}

/// Replaces what was said about `subject`, or with no answer forgets it. Gives all of the program's answers.
pub fn set(store: &Store, program_id: &str, subject: &Subject, answer: Option<Answer>) -> Vec<Answer> {
    store.update(&format!("{FOLDER}/{program_id}"), |answers: &mut Vec<Answer>| {
        answers.retain(|earlier| earlier.subject != *subject);
        answers.extend(answer);
        answers.clone()
    })
}
