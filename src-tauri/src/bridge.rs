//! What crosses to the page. `cargo xtask types` writes `ui/src/bridge/types.ts` from these types.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::{Deserialize, Serialize};
use testpilot_engine::{AssignmentView, Attempt, Correction, Preview};
use testpilot_report::{Answer, Error, Event, Report, Status};

use crate::brief::Slot;
use crate::export::{Destination, Exported};
use crate::menu::MenuAction;
use crate::models::Disclosure;
use crate::providers::{ModelPage, Tested};
use crate::settings::Settings;
use crate::test_file::TestsExported;

/// What the shell tells the page unasked.
#[derive(Clone, Serialize, JsonSchema)]
#[serde(tag = "signal", rename_all = "snake_case")]
pub enum Signal {
    DragEntered,
    DragLeft,
    /// Files are waiting for `take_arrivals`.
    Arrived,
    Menu {
        action: MenuAction,
    },
}

#[derive(Serialize, JsonSchema)]
pub struct Start {
    pub version: &'static str,
    pub settings: Settings,
    pub examples: Vec<ExampleProgram>,
}

#[derive(Serialize, JsonSchema)]
pub struct ExampleProgram {
    pub name: &'static str,
    pub summary: &'static str,
}

#[derive(Serialize, JsonSchema)]
pub struct Recent {
    pub id: String,
    pub name: String,
    pub folder: Option<String>,
    pub is_class: bool,
    /// In seconds since 1970.
    pub opened_at: u64,
    pub status: Option<Status>,
    pub headline: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "opened", rename_all = "snake_case")]
pub enum Opened {
    Nothing,
    Program {
        program: Box<ProgramView>,
    },
    Class {
        class: ClassView,
    },
    /// An assignment or tests, for what was already open.
    Brief {
        brief: BriefView,
    },
}

#[derive(Serialize, JsonSchema)]
pub struct ProgramView {
    pub id: String,
    pub name: String,
    /// None for an example, or pasted text.
    pub folder: Option<String>,
    pub brief: BriefView,
    pub answers: Vec<Answer>,
    pub run: Option<Run>,
}

#[derive(Serialize, JsonSchema)]
pub struct ClassView {
    pub id: String,
    pub name: String,
    pub folder: Option<String>,
    pub members: Vec<Member>,
    pub brief: BriefView,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Member {
    pub id: String,
    pub name: String,
}

#[derive(Serialize, JsonSchema)]
pub struct BriefView {
    /// What is in the text box.
    pub assignment: String,
    /// The name of an assignment that cannot be edited. The box is then empty.
    pub document: Option<String>,
    pub tests: Option<String>,
    pub reference: Option<String>,
    pub data: Option<String>,
}

/// An assignment as it was read, and the corrections that its examples refer to.
#[derive(Serialize, JsonSchema)]
pub struct MarkedAssignment {
    pub view: AssignmentView,
    pub corrections: Vec<Correction>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Text {
    pub text: String,
    pub digest: String,
}

/// A report, and the text that its line numbers belong to.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Run {
    pub source: Text,
    pub report: Report,
    pub fuel_factor: u32,
}

/// How the program does with only some of a run's changes.
#[derive(Serialize, JsonSchema)]
pub struct Selection {
    pub complete: bool,
    pub report: Report,
}

type Bridge = (Start, Recent, Opened, Selection, Exported, Preview, Attempt, Event, Signal, Error, Slot, Destination);
type ModelBridge = (ModelPage, Tested, Disclosure);

pub fn schema() -> serde_json::Value {
    SchemaSettings::draft07()
        .for_serialize()
        .into_generator()
        .into_root_schema_for::<(Bridge, ModelBridge, TestsExported, MarkedAssignment)>()
        .to_value()
}
