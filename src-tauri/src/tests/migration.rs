//! What version 1 of the store saved still opens whole. `fixtures/store-version-1` is such a store.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use testpilot_report::{FrontEnd, Language, Report};

use super::support::{TestApp, offline_state};
use crate::actions::open;
use crate::program::OpenTarget;
use crate::state::AppState;
use crate::storage::store::Store;
use crate::storage::{answers, consent, exports, history, materials, settings};
use crate::views::Opened;

fn fixture() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/store-version-1")
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

fn read_json(folder: &Path, name: &str) -> Value {
    fs::read(folder.join(format!("{name}.json"))).map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap())
}

/// Null if the fixture has no such file.
fn saved(name: &str) -> Value {
    read_json(&fixture(), name)["content"].take()
}

/// Fields may have been added since.
#[track_caller]
fn assert_holds(now: &Value, saved: &Value) {
    match (now, saved) {
        (Value::Object(_), Value::Object(saved)) => {
            for (key, saved) in saved {
                assert_holds(&now[key], saved);
            }
        }
        (Value::Array(now), Value::Array(saved)) => {
            assert_eq!(now.len(), saved.len());
            for (now, saved) in now.iter().zip(saved) {
                assert_holds(now, saved);
            }
        }
        _ => assert_eq!(now, saved),
    }
}

fn assert_whole(state: &AppState) {
    let store = &state.store;
    assert_holds(&json!(settings::read(store)), &saved("settings"));
    assert_eq!(settings::read(store).language, None);
    for recipient in serde_json::from_value::<Vec<_>>(saved("consent")).unwrap() {
        assert!(consent::is_given(store, &recipient));
    }
    assert_holds(&store.read(exports::FILE), &saved("exports"));
    let entries = history::entries(store);
    for saved_entry in saved("history").as_array().unwrap() {
        let id = saved_entry["id"].as_str().unwrap();
        let mut entry = json!(entries.iter().find(|entry| entry.id == id).unwrap());
        entry["opened_at"] = saved_entry["opened_at"].clone();
        assert_holds(&entry, saved_entry);

        let mut run = saved(&format!("runs/{id}"));
        if let Some(run) = run.as_object_mut() {
            // A score is worked out from the reports of a whole class, so the one that was saved is not needed.
            run.remove("score");
        }
        assert_holds(&json!(history::last_run(store, id)), &run);
        for (now, folder) in
            [(json!(answers::read(store, id)), "answers"), (json!(materials::read(store, id)), "briefs")]
        {
            let saved = saved(&format!("{folder}/{id}"));
            if !saved.is_null() {
                assert_holds(&now, &saved);
            }
        }
    }
    assert_eq!(store.take_notices(), []);
}

fn chinese_headline(report: &Report) -> String {
    report.headline.text(Language::SimplifiedChinese, FrontEnd::Window)
}

#[test]
fn version_1_opens_whole_and_stays_whole_once_it_is_written_as_version_2() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&fixture(), folder.path());
    let state = offline_state(folder.path());
    assert_whole(&state);
    assert_eq!(read_json(folder.path(), "history")["version"], 1, "reading writes nothing");

    for entry in history::entries(&state.store) {
        if let OpenTarget::Text { .. } = entry.target {
            let Ok(Opened::Program { program }) = open::recent(&state, &entry.id) else { panic!("not opened") };
            assert_eq!(program.id, entry.id);
            let run = program.run.unwrap();
            assert_eq!(chinese_headline(&run.report), saved(&format!("runs/{}", entry.id))["report"]["headline"]);
            history::record_run(&state.store, &entry.id, &run);
            materials::correct(&state.store, &entry.id, None, None);
        }
    }
    settings::save(&state.store, settings::read(&state.store));
    assert_eq!(read_json(folder.path(), "history")["version"], 2);
    assert_whole(&offline_state(folder.path()));
}

#[test]
fn a_saved_report_keeps_the_ids_of_its_messages() {
    let app = TestApp::with_files(&[("add.py", "# add(2, 3) returns 5\ndef add(a, b):\n    return a - b\n")]);
    let id = app.open("add.py");
    let report = app.run(&id).unwrap().report;
    let store = Store::at(app.path("store"));
    assert_eq!(history::last_run(&store, &id).unwrap().report, report);
    assert_eq!(history::entries(&store)[0].headline.as_ref(), Some(&report.headline));
    assert_ne!(chinese_headline(&report), report.headline.english());
}

#[test]
#[cfg(unix)]
#[ignore = "the test below runs it in a process of its own"]
fn opener() {
    let Some(folder) = std::env::var_os("FOLDER") else { return };
    let state = offline_state(folder.as_ref());
    // Enough to push all the saved entries out of the history.
    for number in 0..40 {
        open::pasted(&state, format!("x = {number}")).unwrap();
    }
    settings::save(&state.store, Default::default());
    assert_eq!(state.store.take_notices()[0].message.code(), "app-store-unsaved");
}

#[test]
#[cfg(unix)]
fn on_a_full_disk_version_1_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&fixture(), folder.path());
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$@\"", "sh"]).arg(std::env::current_exe().unwrap());
    let output = shell.args(["migration::opener", "--ignored"]).env("FOLDER", folder.path()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("1 passed"), "{said}");
    assert_whole(&offline_state(folder.path()));
}
