//! The open class: who is in it, and their scores. Both come from the functions that the command uses.

use std::collections::BTreeMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;
use testpilot_report::{Error, ErrorCode, Report, Share, msg};
use testpilot_workspace::gradebook::Gradebook;
use testpilot_workspace::{Materials, Roster, Search};

use crate::program::OpenTarget;
use crate::util::file_name;

const MAX_PROGRAMS: usize = 2000;
const MAX_ENTRIES: usize = 100_000;

#[derive(Clone, Serialize, JsonSchema)]
pub struct Member {
    pub id: String,
    pub name: String,
}

/// Who is in a class depends on the evidence, so it is read again when that changes.
pub struct Class {
    pub paths: Vec<PathBuf>,
    pub materials: Materials,
    pub roster: Roster,
    /// One for each of the roster's submissions.
    pub members: Vec<Member>,
}

impl Class {
    pub fn read(paths: &[PathBuf], materials: Materials) -> Result<Self, Error> {
        let name = paths.first().map(|path| file_name(path)).unwrap_or_default();
        let too_many = || Error::of(ErrorCode::TooLarge, msg!("app-folder-too-large", name = &name));
        let search = Search { paths, materials: &materials, include_tests: false, max_entries: MAX_ENTRIES };
        let roster =
            search.roster().map_err(|error| if error.code == ErrorCode::TooLarge { too_many() } else { error })?;
        match roster.submissions.len() {
            0 => return Err(Error::of(ErrorCode::Empty, msg!("app-folder-no-programs", name = &name))),
            1..=MAX_PROGRAMS => {}
            _ => return Err(too_many()),
        }
        let mut members = Vec::new();
        for submission in &roster.submissions {
            let target = OpenTarget::File { path: submission.path.clone() };
            members.push(Member { id: target.id(), name: submission.name.clone() });
        }
        Ok(Self { paths: paths.to_vec(), materials, roster, members })
    }

    /// By each member's id. One student's score can change as the others' reports come in.
    pub fn scores<'a>(&self, report_of: impl Fn(&str) -> Option<&'a Report>) -> BTreeMap<String, Share> {
        let (mut gradebook, mut ids) = (Gradebook::new(false), Vec::new());
        for member in &self.members {
            if let Some(report) = report_of(&member.id) {
                gradebook.add(&member.name, report);
                ids.push(member.id.clone());
            }
        }
        ids.into_iter().zip(gradebook.rows.iter().map(|row| gradebook.score(row))).collect()
    }
}
