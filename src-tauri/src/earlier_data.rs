//! What an earlier TestPilot saved still opens whole.

use serde_json::{Map, Value, json};
use testpilot_engine::Correction;

use crate::bridge::Opened;
use crate::models::Models;
use crate::program::Place;
use crate::store::Store;
use crate::workspace::Workspace;

/// Each file's content by its name. `ID` stands for the program's id.
const SAVED: &str = include_str!("../fixtures/saved-before-corrections.json");

/// Fields may have been added since.
fn holds(now: &Value, saved: &Value) -> bool {
    match (now, saved) {
        (Value::Object(_), Value::Object(saved)) => saved.iter().all(|(key, saved)| holds(&now[key], saved)),
        (Value::Array(now), Value::Array(saved)) => {
            now.len() == saved.len() && now.iter().zip(saved).all(|(now, saved)| holds(now, saved))
        }
        _ => now == saved,
    }
}

#[test]
fn settings_and_history_from_before_corrections_open_whole() {
    let saved: Map<String, Value> = serde_json::from_str(SAVED).unwrap();
    let id = serde_json::from_value::<Place>(saved["history"][0]["place"].clone()).unwrap().id();
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in &saved {
        let path = folder.path().join(format!("{name}.json").replace("ID", &id));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, json!({ "version": 1, "content": content }).to_string().replace("ID", &id)).unwrap();
    }
    let offline = Models::new(Default::default(), testpilot_llm::Keys::in_memory());
    let workspace = Workspace::new(Store::at(folder.path().into()), offline);

    assert!(holds(&json!(workspace.settings()), &saved["settings"]));
    assert_eq!(json!(workspace.recents()[0].headline), saved["history"][0]["headline"]);
    let Ok(Opened::Program { program }) = workspace.open_recent(&id) else { panic!("not opened") };
    // A score is worked out from the reports of a whole class, so the one that was saved is not needed.
    let mut run = saved["runs/ID"].clone();
    run.as_object_mut().unwrap().remove("score");
    assert!(holds(&json!(program.run), &run));
    assert!(holds(&json!(program.answers), &saved["answers/ID"]));
    assert_eq!(json!(program.brief.assignment), saved["briefs/ID"]["assignment"]);
    workspace.correct(&id, None, Some(Correction::Reject { id: "add".into() }));
    assert!(holds(&json!(workspace.brief(&id)), &saved["briefs/ID"]));
    assert_eq!(workspace.store.take_notices(), []);
}
