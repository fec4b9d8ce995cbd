use proptest::prelude::*;
use testpilot_cli::views::diagnosis::Hint;
use testpilot_cli::views::json::JsonArray;
use testpilot_cli::views::page::{Look, Page};
use testpilot_cli::views::report::ReportView;
use testpilot_cli::views::text::StreamCleaner;
use testpilot_report::Report;

use crate::samples::{self, HOSTILE_TEXT, PROGRAM};
use crate::support::{assert_has, seeded};

const TERMINAL: Look = Look { decorated: true, width: Some(60) };
const OBEYED: [char; 7] = ['\0', '\x07', '\x1b', '\r', '\x7f', '\u{9b}', '\u{202e}'];

fn drawn(report: &Report, look: Look, hints: Option<Hint>) -> String {
    Page::drawn(look, |page| ReportView { report, program: Some(PROGRAM), hints }.draw(page))
}

#[test]
fn fixed_on_a_terminal() {
    let text = drawn(&samples::fixed(), TERMINAL, None);
    assert_has(&text, "\x1b[7m\x1b[31m1\x1b[0m");
    assert_has(&text, "\x1b[7m\x1b[32m0\x1b[0m");
    insta::assert_snapshot!(anstream::adapter::strip_str(&text));
}

#[test]
fn unclear_in_a_pipe() {
    insta::assert_snapshot!(drawn(&samples::unclear(), Look::default(), None));
}

#[test]
fn hints_up_to_the_idea() {
    insta::assert_snapshot!(drawn(&samples::unclear(), Look::default(), Some(Hint::Idea)));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_text_in_a_report_reaches_the_terminal_raw(text in HOSTILE_TEXT) {
        let report = samples::filled_with(&text);
        for hints in [None, Some(Hint::Fix)] {
            let narrow = Look { decorated: false, width: Some(30) };
            prop_assert!(!drawn(&report, narrow, hints).contains(OBEYED));
        }
    }

    #[test]
    fn json_is_safe_to_print_and_loses_nothing(text in HOSTILE_TEXT) {
        let (report, mut array) = (samples::filled_with(&text), JsonArray::default());
        let json = array.element(&report) + &array.element(&report) + array.end();
        prop_assert!(!json.contains(OBEYED));
        prop_assert_eq!(serde_json::from_str::<Vec<Report>>(&json).unwrap(), [report.clone(), report]);
    }

    #[test]
    fn a_stream_is_cleaned_alike_however_it_is_cut(text in HOSTILE_TEXT, size in 1..4usize) {
        let (bytes, mut cleaner) = (format!("{text}\n").into_bytes(), StreamCleaner::default());
        let pieces: String = bytes.chunks(size).map(|piece| cleaner.push(piece)).collect();
        prop_assert!(!pieces.contains(OBEYED));
        prop_assert_eq!(pieces, StreamCleaner::default().push(&bytes));
    }
}
