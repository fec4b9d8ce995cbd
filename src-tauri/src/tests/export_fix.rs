use testpilot_engine::CancelToken;
use testpilot_report::Status;

use super::support::TestApp;
use crate::actions::destination::Destination;
use crate::actions::export_fix::{FixExported, export_fix};
use crate::actions::run;

const BUGGY: &str =
    "def add(a, b):\n    \"\"\"\n    >>> add(2, 3)\n    5\n    >>> add(4, 1)\n    5\n    \"\"\"\n    return a - b\n";

fn fixed_program() -> (TestApp, String) {
    let app = TestApp::with_files(&[("add.py", BUGGY)]);
    let id = app.open("add.py");
    assert_eq!(app.run(&id).unwrap().report.status, Status::Fixed);
    (app, id)
}

#[test]
fn an_untouched_export_is_replaced_and_an_edited_one_only_when_told() {
    let (app, id) = fixed_program();
    let export = |to| export_fix(&app.state, &id, to, |_| None).unwrap();
    export(Destination::Beside);
    app.write("add.py", &format!("# v2\n{BUGGY}"));
    assert_eq!(export(Destination::Beside), FixExported::OriginalChanged);
    app.run(&id).unwrap();
    export(Destination::Beside);
    assert!(app.read("add.fixed.py").starts_with("# v2"));

    app.write("add.fixed.py", "mine");
    assert_eq!(export(Destination::Beside), FixExported::WouldReplace { name: "add.fixed.py".into() });
    assert_eq!(app.read("add.fixed.py"), "mine");
    export(Destination::Replace);
    assert!(app.read("add.fixed.py").ends_with("a + b\n"));
}

#[test]
fn save_as_refuses_the_original_and_reports_a_folder_that_it_cannot_write() {
    let (app, id) = fixed_program();
    let save_as = |name| export_fix(&app.state, &id, Destination::Ask, |_| Some(app.path(name)));
    assert_eq!(save_as("store/../add.py").unwrap_err().message.code(), "app-export-is-original");
    assert_eq!(app.read("add.py"), BUGGY);
    assert!(matches!(save_as("missing/add.py"), Ok(FixExported::Unwritable { .. })));
}

#[test]
fn a_fix_with_a_needed_change_unticked_is_partial() {
    let (app, id) = fixed_program();
    assert!(!run::select(&app.state, &id, &[], &CancelToken::default()).unwrap().complete);
    export_fix(&app.state, &id, Destination::Beside, |_| None).unwrap();
    assert_eq!(app.read("add.partial.py"), BUGGY);
    assert!(!app.path("add.fixed.py").exists());
}
