//! Through a real pseudo-terminal.

use std::process::Command;
use std::sync::Once;

use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};
use testpilot_report::{Report, Status, StopReason};

use crate::support::*;

/// Reached only if the command hangs.
const PATIENCE_MS: u64 = 60_000;

struct Terminal(PtySession);

impl Terminal {
    fn start(command: Command) -> Self {
        // A shell starts background jobs with SIGINT ignored, and children inherit that. They do not inherit a handler.
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| ctrlc::set_handler(|| std::process::exit(130)).unwrap());
        Self(spawn_command(command, Some(PATIENCE_MS)).unwrap())
    }

    fn plain(folder: &Folder, arguments: &str) -> Self {
        let mut command = folder.command(arguments);
        command.env("NO_COLOR", "1");
        Self::start(command)
    }

    /// Returns what came before it.
    #[track_caller]
    fn sees(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    #[track_caller]
    fn answers(&mut self, prompt: &str, line: &str) -> String {
        let before = self.sees(prompt);
        self.0.send_line(line).unwrap();
        before
    }

    fn press_ctrl_c(&mut self) {
        self.0.send_control('c').unwrap();
    }

    /// The rest of the output, and the exit code as a shell gives it.
    fn end(mut self) -> (String, i32) {
        let rest = self.0.exp_eof().unwrap();
        match self.0.process().wait().unwrap() {
            WaitStatus::Exited(_, code) => (rest, code),
            WaitStatus::Signaled(_, signal, _) => (rest, 128 + signal as i32),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn steps_come_before_a_coloured_report_and_no_color_is_plain() {
    let folder = Folder::with(&[("a.py", BUGGY)]);
    let mut terminal = Terminal::start(folder.command("run a.py"));
    assert_has(&terminal.sees("FIXED"), "Running the cases");
    assert_has(&terminal.end().0, "\x1b[32m+");

    let (text, code) = Terminal::plain(&folder, "run a.py").end();
    assert!(code == 0 && text.is_ascii(), "{text}");
    assert_has(&text, "FIXED a.py");
    assert_lacks(&text, "\x1b");
}

#[test]
fn an_answer_is_used_at_once_kept_and_replayed() {
    let folder = Folder::with(&[("a.py", "def days_in_week():\n    return 6\n")]);
    let mut terminal = Terminal::plain(&folder, "run a.py --answers answers.json");
    assert_has(&terminal.answers("Answer 1 of 1> ", "seven days"), "days_in_week()");
    assert_has(&terminal.answers("Answer 1 of 1> ", "n"), "not a Python value");
    terminal.answers("It should give> ", "7");
    terminal.sees("Running again");
    assert_has(&terminal.end().0, "The code is wrong");
    let report = folder.run("run a.py --answers answers.json --json").report();
    assert_eq!(report.cases[0].expected.as_deref(), Some("7"));
}

#[test]
fn yes_confirms_what_the_program_does() {
    let folder = Folder::with(&[("a.py", "def days_in_week():\n    return 7\n")]);
    let mut terminal = Terminal::plain(&folder, "run a.py");
    terminal.answers("Answer 1 of 1> ", "y");
    let (text, code) = terminal.end();
    assert_has(&text, "PASSED");
    assert_eq!((code, folder.names().len()), (0, 1));
}

#[test]
fn the_same_words_answer_a_question_in_chinese() {
    let folder = Folder::with(&[("a.py", "def days_in_week():\n    return 7\n")]);
    let mut terminal = Terminal::plain(&folder, "run a.py --lang zh-CN");
    terminal.answers("1/1> ", "y");
    let (text, code) = terminal.end();
    // rexpect reads each byte as a character.
    assert_has(&String::from_utf8_lossy(&text.chars().map(|byte| byte as u8).collect::<Vec<_>>()), "通过 a.py");
    assert_eq!(code, 0);
}

#[test]
fn a_script_is_told_what_it_should_print() {
    let folder = Folder::with(&[("a.py", "print(1)\nprint(2)\n")]);
    let mut terminal = Terminal::plain(&folder, "run a.py --answers answers.json");
    terminal.answers("Answer 1 of 1> ", "no");
    terminal.answers("full stop.", "1\n2\n.");
    assert_eq!(terminal.end().1, 0);
    assert_has(&folder.read("answers.json"), r#""1\n2\n""#);
}

#[test]
fn one_yes_leaves_the_other_questions() {
    let folder = Folder::with(&[("a.py", "def fare(age):\n    return 2 if age < 16 else 4\n")]);
    let mut terminal = Terminal::plain(&folder, "run a.py");
    assert_has(&terminal.answers("Answer 1", "y"), "fare(16)");
    terminal.answers("Answer 2", "q");
    terminal.sees("Running again");
    let (text, code) = terminal.end();
    assert_has(&text, "fare(15)");
    assert_lacks(&text, "Answer 1");
    assert_eq!(code, 1);
}

#[test]
fn a_typed_value_corrects_the_output_that_was_shown() {
    let folder = Folder::with(&[("a.py", "print('Ticket')\nprint('Seats:', 4)\nprint('Rows:', 6 - 3)\n")]);
    let mut terminal = Terminal::plain(&folder, "run a.py --answers answers.json");
    terminal.answers("Answer 1 of 1> ", "no");
    terminal.answers("full stop.", "9\n.");
    assert_has(&terminal.answers("Answer 1 of 1> ", "a"), "Only `9`");
    assert_has(&terminal.end().0, "1 bug found and fixed");
    assert_has(&folder.read("answers.json"), r#""Ticket\nSeats: 4\nRows: 9""#);
}

#[test]
fn questions_can_be_left_and_are_not_asked_of_a_script() {
    let folder = Folder::with(&[("a.py", UNSPECIFIED)]);
    let mut terminal = Terminal::plain(&folder, "run a.py");
    terminal.answers("Answer 1", "q");
    assert_eq!(terminal.end().1, 1);
    for flag in ["--no-input", "--check", "--json"] {
        assert_eq!(Terminal::plain(&folder, &format!("run a.py {flag}")).end().1, 1);
    }
}

#[test]
fn hints_come_one_at_a_time() {
    let folder = Folder::with(&[("a.py", BUGGY)]);
    let mut terminal = Terminal::plain(&folder, "run a.py --hints");
    let first = terminal.answers("Show the line?", "");
    assert_has(&first, "total_score([");
    assert_lacks(&first, "line 12");
    assert_has(&terminal.answers("Show the idea?", "y"), "line 12");
    assert_lacks(&terminal.answers("Show the fix?", ""), "+    for");
    assert_has(&terminal.end().0, "+    for");

    let mut terminal = Terminal::plain(&folder, "run a.py --hints");
    terminal.answers("Show the line?", "q");
    assert_lacks(&terminal.end().0, "range(");
}

#[test]
fn it_asks_where_the_code_is() {
    let folder = Folder::with(&[("my lab.py", CORRECT)]);
    for dropped in ["'my lab.py' ", "my\\ lab"] {
        let mut terminal = Terminal::plain(&folder, "run");
        terminal.answers("Path> ", "gone");
        assert_has(&terminal.answers("Path> ", dropped), "gone does not exist");
        assert_has(&terminal.end().0, "PASSED my lab.py");
    }
}

#[test]
fn watch_runs_again_on_each_save_even_at_a_question() {
    let folder = Folder::with(&[("a.py", UNSPECIFIED)]);
    let mut terminal = Terminal::plain(&folder, "run a.py --watch --write");
    terminal.sees("Answer 1");
    for (text, status) in [(BUGGY, "FIXED"), (&format!("# Lab 1\n{BUGGY}"), "FIXED"), (CORRECT, "PASSED")] {
        folder.write("a.py", text);
        terminal.sees(status);
        terminal.sees("Watching");
    }
    terminal.press_ctrl_c();
    assert_eq!(terminal.end().1, 0);
    assert_eq!(folder.names(), ["a.fixed.py", "a.py"]);
}

#[test]
fn a_save_ends_a_watched_run_that_would_take_long() {
    let folder = Folder::with(&[("a.py", ENDLESS)]);
    let mut terminal = Terminal::plain(&folder, "run a.py --watch --fuel 1000");
    terminal.sees("Running the cases");
    folder.write("a.py", CORRECT);
    let before = terminal.sees("PASSED");
    assert_lacks(&before, "error");
    assert_lacks(&before, "spin()");
}

#[test]
fn ctrl_c_at_a_question_ends_the_run() {
    let folder = Folder::with(&[("a.py", UNSPECIFIED)]);
    let mut terminal = Terminal::plain(&folder, "run a.py");
    terminal.sees("Answer 1");
    terminal.press_ctrl_c();
    let (text, code) = terminal.end();
    assert_has(&text, "error: interrupted");
    assert_eq!(code, 2);
}

#[test]
fn ctrl_c_still_gives_the_array_and_writes_nothing() {
    let folder = Folder::with(&[("a.py", ""), ("b.py", ENDLESS), ("c.py", BUGGY)]);
    let json = tempfile::NamedTempFile::new().unwrap();
    let mut command = folder.command("run . --json --write --report r.csv --jobs 1 --fuel 1000");
    command.stdout(json.reopen().unwrap());
    let mut terminal = Terminal::start(command);
    terminal.sees("a.py is empty");
    terminal.press_ctrl_c();
    assert_eq!(terminal.end().1, 2);
    let reports: Vec<Report> = serde_json::from_reader(json).unwrap();
    let outcomes: Vec<_> = reports[1..].iter().map(|report| (report.status, report.stop_reason)).collect();
    assert_eq!(outcomes, [(Status::Error, StopReason::Interrupted); 2]);
    assert_eq!(folder.names(), ["a.py", "b.py", "c.py"]);
}

#[test]
fn exec_talks_to_a_terminal_without_commanding_it() {
    let program = "import sys\nprint('\\x1b[2J', input('Name? '), sys.argv[1:])\nsys.exit(3)\n";
    let folder = Folder::with(&[("a.py", program)]);
    let mut terminal = Terminal::plain(&folder, "exec a.py --loud");
    terminal.answers("Name? ", "Ana");
    let (text, code) = terminal.end();
    assert_eq!((text.trim(), code), (r"\x1b[2J Ana ['--loud']", 3));
}

#[test]
fn ctrl_c_ends_exec_while_it_waits_or_spins() {
    for program in ["input('ready')\n", "print('ready')\nwhile True:\n    pass\n"] {
        let folder = Folder::with(&[("a.py", program)]);
        let mut terminal = Terminal::plain(&folder, "exec a.py");
        terminal.sees("ready");
        terminal.press_ctrl_c();
        assert_eq!(terminal.end().1, 130);
    }
}
