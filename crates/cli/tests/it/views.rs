use proptest::prelude::*;
use testpilot_cli::views::diagnosis::Hint;
use testpilot_cli::views::json::JsonArray;
use testpilot_cli::views::page::{Appearance, Page};
use testpilot_cli::views::report::ReportView;
use testpilot_cli::views::text::StreamCleaner;
use testpilot_report::{Message, Report};
use testpilot_workspace::text::diff::{LineKind, lines};

use crate::samples::{self, HOSTILE_TEXT, PROGRAM};
use crate::support::{assert_has, seeded};

const TERMINAL: Appearance = Appearance { decorated: true, width: Some(60) };
const OBEYED: [char; 7] = ['\0', '\x07', '\x1b', '\r', '\x7f', '\u{9b}', '\u{202e}'];

fn drawn(report: &Report, appearance: Appearance, hints: Option<Hint>) -> String {
    Page::drawn(appearance, |page| ReportView { report, program: Some(PROGRAM), hints }.draw(page))
}

#[test]
fn fixed_on_a_terminal() {
    let text = drawn(&samples::fixed(), TERMINAL, None);
    assert_has(&text, "\x1b[7m\x1b[31m1\x1b[0m");
    assert_has(&text, "\x1b[7m\x1b[32m0\x1b[0m");
    insta::assert_snapshot!(anstream::adapter::strip_str(&text));
}

#[test]
fn text_without_spaces_wraps_inside_the_frame() {
    let sentence = "第二行少算了第一个数，所以总和比应有的结果小。".repeat(4);
    let report = Report { headline: Message::verbatim(&sentence), ..samples::fixed() };
    let text = anstream::adapter::strip_str(&drawn(&report, TERMINAL, None)).to_string();
    let framed: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix("│ ")?.strip_suffix('│')).collect();
    assert_has(&framed.iter().map(|line| line.trim()).collect::<String>(), &sentence);
    for line in framed {
        assert_eq!(textwrap::core::display_width(line), 57, "{line}");
        assert!(!line.starts_with(['，', '。']), "{line}");
    }
}

#[test]
fn each_line_of_a_diff_has_its_kind() {
    use LineKind::*;
    let kinds = |diff| lines(diff).into_iter().map(|(kind, _)| kind).collect::<Vec<_>>();
    let two_files = "--- a/my lab.py\n+++ b/my lab.py\n@@ -1,2 +1,2 @@\n a\n---b\n+++b\n\
                     --- a/作业.py\n+++ b/作业.py\n@@ -1 +1 @@\n-c\n\\ No newline at end of file\n+d\n";
    let expected = [Header, Header, Hunk, Context, Removed, Added, Header, Header, Hunk, Removed, Context, Added];
    assert_eq!(kinds(two_files), expected);
    assert_eq!(kinds("no\ndiff\n"), [Context; 2]);
}

#[test]
fn unclear_in_a_pipe() {
    insta::assert_snapshot!(drawn(&samples::unclear(), Appearance::default(), None));
}

#[test]
fn hints_up_to_the_idea() {
    insta::assert_snapshot!(drawn(&samples::unclear(), Appearance::default(), Some(Hint::Idea)));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_text_in_a_report_reaches_the_terminal_raw(text in HOSTILE_TEXT) {
        let report = samples::filled_with(&text);
        for hints in [None, Some(Hint::Fix)] {
            let narrow = Appearance { decorated: false, width: Some(30) };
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
