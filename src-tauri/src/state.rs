//! What is open in the window: one program, or one class.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use testpilot_report::{Error, Message, Share};
use testpilot_workspace::Inputs;

use crate::class::{Class, Member};
use crate::errors::not_open;
use crate::models::client::Models;
use crate::program::Program;
use crate::run::LastRun;
use crate::storage::drafts::{self, Draft};
use crate::storage::materials;
use crate::storage::store::Store;
use crate::util::lock;

pub struct AppState {
    pub store: Store,
    pub models: Models,
    pub last_export: Mutex<Option<PathBuf>>,
    open: Mutex<Open>,
}

/// The maps are by each program's id.
#[derive(Default)]
struct Open {
    /// The program or class that the materials belong to.
    owner: Option<String>,
    class: Option<Arc<Class>>,
    programs: HashMap<String, Arc<Program>>,
    last_runs: HashMap<String, Arc<LastRun>>,
    /// A program that could not be run has one too.
    headlines: BTreeMap<String, Message>,
}

impl Open {
    /// A program that has lost its row stays, since it may be on the screen.
    fn set_class(&mut self, class: Arc<Class>) {
        for (member, submission) in class.members.iter().zip(&class.roster.submissions) {
            self.programs.entry(member.id.clone()).or_insert_with(|| Arc::new(Program::file(submission.path.clone())));
        }
        self.class = Some(class);
    }
}

impl AppState {
    pub fn new(store: Store, models: Models) -> Self {
        Self { store, models, open: Mutex::default(), last_export: Mutex::default() }
    }

    /// Closes whatever was open.
    pub fn set_program(&self, id: &str, program: Program) {
        let programs = HashMap::from([(id.to_owned(), Arc::new(program))]);
        *lock(&self.open) = Open { owner: Some(id.to_owned()), programs, ..Open::default() };
    }

    /// Closes whatever was open.
    pub fn set_class(&self, id: &str, class: Class) {
        let mut open = Open { owner: Some(id.to_owned()), ..Open::default() };
        open.set_class(Arc::new(class));
        *lock(&self.open) = open;
    }

    pub fn program(&self, id: &str) -> Result<Arc<Program>, Error> {
        lock(&self.open).programs.get(id).cloned().ok_or_else(not_open)
    }

    /// Whose materials apply to the program or class `id`.
    pub fn owner(&self, id: &str) -> Result<String, Error> {
        let open = lock(&self.open);
        match &open.owner {
            Some(owner) if owner == id || open.programs.contains_key(id) => Ok(owner.clone()),
            _ => Err(not_open()),
        }
    }

    pub fn is_class_open(&self) -> bool {
        lock(&self.open).class.is_some()
    }

    /// What a run of the program `id` starts from, with the materials as they are now.
    pub fn inputs(&self, id: &str) -> Result<Inputs, Error> {
        let (program, owner) = (self.program(id)?, self.owner(id)?);
        let materials = materials::read(&self.store, &owner).for_run();
        let class = lock(&self.open).class.clone();
        let class = match class {
            Some(class) if class.materials != materials => Some(self.read_class_again(&owner)?),
            other => other,
        };
        let class = class.and_then(|class| class.roster.class.clone());
        let mut program = program.document.clone();
        program.text = self.draft(id).map(|draft| draft.text).or(program.text);
        Ok(Inputs { program, materials, class })
    }

    /// A class is marked as it was handed in, so its programs have none.
    pub fn draft(&self, id: &str) -> Option<Draft> {
        self.program(id).ok().filter(|_| !self.is_class_open()).and_then(|_| drafts::read(&self.store, id))
    }

    /// Forgets the results of the open class, and gives its rows for the materials as they are now.
    pub fn restart_class(&self, id: &str) -> Result<Vec<Member>, Error> {
        let class = self.read_class_again(&self.owner(id)?)?;
        lock(&self.open).last_runs.clear();
        Ok(class.members.clone())
    }

    pub fn scores(&self, id: &str) -> Result<BTreeMap<String, Share>, Error> {
        self.owner(id)?;
        let open = lock(&self.open);
        let class = open.class.as_ref().ok_or_else(not_open)?;
        Ok(class.scores(|id| Some(&open.last_runs.get(id)?.run.report)))
    }

    fn read_class_again(&self, owner: &str) -> Result<Arc<Class>, Error> {
        let paths = lock(&self.open).class.as_ref().ok_or_else(not_open)?.paths.clone();
        let class = Arc::new(Class::read(&paths, materials::read(&self.store, owner).for_run())?);
        let mut open = lock(&self.open);
        // Something else may have been opened meanwhile.
        if open.owner.as_deref() != Some(owner) {
            return Err(not_open());
        }
        open.set_class(class.clone());
        Ok(class)
    }

    pub fn last_run(&self, id: &str) -> Result<Arc<LastRun>, Error> {
        lock(&self.open).last_runs.get(id).cloned().ok_or_else(not_open)
    }

    pub fn set_last_run(&self, id: &str, last_run: LastRun) {
        let mut open = lock(&self.open);
        if open.programs.contains_key(id) {
            open.last_runs.insert(id.to_owned(), Arc::new(last_run));
        }
    }

    pub fn headlines(&self) -> BTreeMap<String, Message> {
        lock(&self.open).headlines.clone()
    }

    pub fn set_headline(&self, id: &str, headline: Message) {
        lock(&self.open).headlines.insert(id.to_owned(), headline);
    }
}
