use testpilot_engine::Correction;
use testpilot_report::{Argument, Error, Message};

use super::support::TestApp;
use crate::actions::open;
use crate::storage::materials::{self, MaterialKind};
use crate::views::MaterialsView;

const OWNER: &str = "owner";

fn attach(app: &TestApp, name: &str, text: &str) -> Result<(), Error> {
    app.write(name, text);
    materials::attach(&app.state.store, OWNER, MaterialKind::Assignment, Some(app.path(name)))
}

fn added() -> Correction {
    Correction::Add { input: "add(1, 1)".into(), output: "2".into() }
}

#[test]
fn markup_and_long_text_stay_out_of_the_text_box() {
    let app = TestApp::with_files(&[]);
    let (page, long) = ("<html><body><p>add(2, 3) returns 5</p></body></html>", "Read on.\n".repeat(20_000));
    for (name, text) in [("lab.html", page), ("page.txt", page), ("long.md", &long)] {
        attach(&app, name, text).unwrap();
        let view = MaterialsView::read(&app.state.store, OWNER);
        assert_eq!((view.assignment.as_str(), view.document), ("", Some(Message::verbatim(name))));
    }
    attach(&app, "lab.md", "# Lab\n").unwrap();
    let view = MaterialsView::read(&app.state.store, OWNER);
    assert_eq!((view.assignment.as_str(), view.document), ("# Lab\n", None));
}

#[test]
fn a_file_that_is_refused_is_named_without_its_folder_and_changes_nothing() {
    let app = TestApp::with_files(&[("empty.py", "")]);
    attach(&app, "lab.md", "# Lab\n").unwrap();
    let refused = attach(&app, "lab.pdf", "%PDF-1.7").unwrap_err();
    assert_eq!(refused.message.argument("path"), Some(&Argument::from("lab.pdf")));
    assert_eq!(materials::read(&app.state.store, OWNER).assignment.text, "# Lab\n");

    let refused = open::paths(&app.state, vec![app.path("empty.py")], None).err().unwrap();
    assert_eq!(refused.message.argument("path"), Some(&Argument::from("empty.py")));
}

#[test]
fn corrections_stay_with_their_assignment_until_they_are_undone() {
    let app = TestApp::with_files(&[]);
    let store = &app.state.store;
    let corrections = || materials::read(store, OWNER).assignment.corrections;
    attach(&app, "lab.md", "First").unwrap();
    materials::correct(store, OWNER, None, Some(added()));
    materials::correct(store, OWNER, None, Some(added()));
    attach(&app, "lab.md", "Second").unwrap();
    attach(&app, "copy.md", "Second").unwrap();
    materials::set_assignment_text(store, OWNER, "Third".into());
    assert_eq!(corrections(), [added()]);
    materials::correct(store, OWNER, Some(added()), None);
    assert_eq!(corrections(), []);

    materials::correct(store, OWNER, None, Some(added()));
    attach(&app, "other.md", "Fourth").unwrap();
    assert_eq!(corrections(), []);
}
