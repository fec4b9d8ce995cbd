//! The file that keeps the user's answers.

use std::path::Path;

use testpilot_engine::{Answers, Source};
use testpilot_report::{Error, ErrorCode, msg};

use super::replace::write;
use crate::document::read_text;

/// A file that is missing or empty holds no answers yet.
pub fn read_answers(path: &Path) -> Result<Answers, Error> {
    match read_text(path) {
        Err(error) if matches!(error.code, ErrorCode::NotFound | ErrorCode::Empty) => Ok(Answers::default()),
        other => Answers::parse(path, &other?),
    }
}

pub fn write_answers(path: &Path, answers: &Answers) -> Result<(), Error> {
    let json = serde_json::to_string_pretty(answers).map_err(|error| testpilot_fs::write_error(path, &error.into()))?;
    // A file that could not be read again would take every earlier answer with it.
    if json.len() >= Source::MAX_BYTES {
        return Err(Error::of(ErrorCode::TooLarge, msg!("workspace-answers-too-large", path)));
    }
    write(path, (json + "\n").as_bytes())
}

#[cfg(test)]
mod tests {
    use testpilot_report::Subject;

    use super::*;

    #[test]
    fn a_file_is_not_replaced_by_one_too_large_to_read() {
        let (folder, mut answers) = (tempfile::tempdir().unwrap(), Answers::default());
        let path = folder.path().join("answers.json");
        let prints =
            |output: &str| testpilot_engine::parse_answer(Subject::Script { stdin: String::new() }, output).unwrap();
        answers.add("a.py", prints("kept"));
        write_answers(&path, &answers).unwrap();
        answers.add("b.py", prints(&"x".repeat(1 << 20)));
        assert_eq!(write_answers(&path, &answers).unwrap_err().code, ErrorCode::TooLarge);
        assert_eq!(read_answers(&path).unwrap().of("a.py"), [prints("kept")]);
    }

    #[test]
    fn a_file_that_other_tools_have_handled_still_opens() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let answer = "{\"about\": \"call\", \"call\": \"add(2,\u{a0}3)\", \"should\": \"return\", \"value\": \"5\"}";
        std::fs::write(&file, format!("\u{feff}{{\"version\": 1.0, \"programs\": {{\"a.py\": [{answer}]}}}}\r\n"))
            .unwrap();
        let answers = read_answers(file.path()).unwrap();
        assert_eq!(answers.of("a.py")[0].subject, Subject::Call { call: "add(2, 3)".into() });
    }
}
