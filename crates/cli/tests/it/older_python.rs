//! Code that runs only on a recent Python passes, with a note.

use testpilot_report::Status;

use crate::support::*;

const HALF: &str = "def half(n):\n    \"\"\"\n    >>> half(8)\n    4\n    \"\"\"\n    return n // 2\n";

#[test]
fn the_note_names_the_line_the_cause_and_the_version() {
    for (extra, line, cause, version) in [
        ("def _first(items: Sequence[int]): pass", 7, "`Sequence`", "3.13"),
        ("class _Link:\n    def join(self, other: _Link): pass", 8, "`_Link`", "3.13"),
        ("try:\n    pass\nexcept KeyError, OSError:\n    pass", 9, "brackets", "3.13"),
        ("TITLE = f'{'half'}'", 7, "f-string", "3.11"),
    ] {
        let report = Folder::with(&[("lab.py", &format!("{HALF}{extra}\n"))]).run("run lab.py --json").report();
        let [note] = &report.notes[..] else { panic!("{extra}: {:?}", report.notes) };
        assert_eq!((report.status, note.line), (Status::Passed, Some(line)), "{extra}");
        for part in [&format!("Python {version} and older"), &format!("line {line}"), cause] {
            assert_has(&note.message, part);
        }
    }
}

#[test]
fn an_imported_module_is_named() {
    let folder = Folder::with(&[("lab.py", &format!("import tools\n{HALF}")), ("tools.py", "\nsizes: List = []\n")]);
    let notes = folder.run("run lab.py --json").report().notes;
    assert_eq!((notes[0].file.as_deref(), notes[0].line), (Some("tools.py"), Some(2)));
}
