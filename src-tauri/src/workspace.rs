//! What is open in the window: one program, or one class.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use testpilot_engine::EXAMPLES;
use testpilot_report::{Error, ErrorCode, Share};
use testpilot_workspace::Inputs;

use crate::arrivals::{Arrivals, refusal};
use crate::bridge::{ClassView, Member, Opened, ProgramView};
use crate::brief::Slot;
use crate::class::Class;
use crate::lock;
use crate::models::Models;
use crate::program::{Place, Program};
use crate::runs::Kept;
use crate::store::Store;
use crate::wording::{problem, say};

pub struct Workspace {
    pub store: Store,
    pub models: Models,
    open: Mutex<Open>,
    pub last_export: Mutex<Option<PathBuf>>,
}

#[derive(Default)]
struct Open {
    /// The program or class that the brief belongs to.
    owner: Option<String>,
    class: Option<Arc<Class>>,
    programs: HashMap<String, Arc<Program>>,
    kept: HashMap<String, Arc<Kept>>,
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

/// The page chooses which id to send, so only an id that the shell gave out may name a stored file.
pub fn closed() -> Error {
    problem(ErrorCode::NotFound, "refused.closed", "")
}

impl Workspace {
    pub fn new(store: Store, models: Models) -> Self {
        Self { store, models, open: Mutex::default(), last_export: Mutex::default() }
    }

    pub fn program(&self, id: &str) -> Result<Arc<Program>, Error> {
        lock(&self.open).programs.get(id).cloned().ok_or_else(closed)
    }

    /// Whose brief applies to the program or class `id`.
    pub fn owner(&self, id: &str) -> Result<String, Error> {
        let open = lock(&self.open);
        open.owner.clone().filter(|owner| owner == id || open.programs.contains_key(id)).ok_or_else(closed)
    }

    pub fn is_class_open(&self) -> bool {
        lock(&self.open).class.is_some()
    }

    /// What a run of the program `id` starts from, with the brief as it is now.
    pub fn inputs(&self, id: &str) -> Result<Inputs, Error> {
        let (program, owner) = (self.program(id)?, self.owner(id)?);
        let materials = self.brief(&owner).materials();
        let class = lock(&self.open).class.clone();
        let class = match class {
            Some(class) if class.materials != materials => Some(self.read_class_again(&owner)?),
            other => other,
        };
        Ok(Inputs { program: program.document.clone(), materials, class: class.and_then(|it| it.roster.class.clone()) })
    }

    /// Forgets the results of the open class, and gives its rows for the brief as it is now.
    pub fn restart_class(&self, id: &str) -> Result<Vec<Member>, Error> {
        let class = self.read_class_again(&self.owner(id)?)?;
        lock(&self.open).kept.clear();
        Ok(class.members.clone())
    }

    pub fn scores(&self, id: &str) -> Result<BTreeMap<String, Share>, Error> {
        self.owner(id)?;
        let open = lock(&self.open);
        let class = open.class.as_ref().ok_or_else(closed)?;
        Ok(class.scores(|id| Some(&open.kept.get(id)?.run.report)))
    }

    fn read_class_again(&self, owner: &str) -> Result<Arc<Class>, Error> {
        let paths = lock(&self.open).class.as_ref().ok_or_else(closed)?.paths.clone();
        let class = Arc::new(Class::read(&paths, self.brief(owner).materials())?);
        let mut open = lock(&self.open);
        // Something else may have been opened meanwhile.
        if open.owner.as_deref() != Some(owner) {
            return Err(closed());
        }
        open.set_class(class.clone());
        Ok(class)
    }

    pub fn kept(&self, id: &str) -> Result<Arc<Kept>, Error> {
        lock(&self.open).kept.get(id).cloned().ok_or_else(closed)
    }

    pub fn keep(&self, id: &str, kept: Kept) {
        let mut open = lock(&self.open);
        if open.programs.contains_key(id) {
            open.kept.insert(id.to_owned(), Arc::new(kept));
        }
    }

    /// An assignment or tests that come alone are for `current`, which is on the screen.
    pub fn open_paths(&self, paths: Vec<PathBuf>, current: Option<&str>) -> Result<Opened, Error> {
        let mut arrived = Arrivals::sort(paths)?;
        if arrived.programs.is_empty() && current.is_none() {
            // Students call their programs `test_scores.py` too.
            arrived.programs.extend(arrived.tests.take());
        }
        let has_brief = arrived.assignment.is_some() || arrived.tests.is_some();
        let place = match &arrived.programs[..] {
            [] => None,
            [path] if !path.is_dir() => Some(Place::File { path: path.clone() }),
            paths => Some(Place::Class { paths: paths.to_vec() }),
        };
        let owner = match (&place, current) {
            (Some(place), _) => place.id(),
            (None, Some(current)) if has_brief => self.owner(current)?,
            _ => {
                return arrived
                    .assignment
                    .iter()
                    .chain(&arrived.unused)
                    .next()
                    .map_or(Ok(Opened::Nothing), |path| Err(refusal(path)));
            }
        };
        if let Some(path) = arrived.assignment {
            match self.attach(&owner, Slot::Assignment, Some(path)) {
                // The rest of the drop is still worth opening.
                Err(problem) if place.is_some() || arrived.tests.is_some() => self.store.notify(problem),
                attached => attached?,
            }
        }
        if let Some(path) = arrived.tests {
            self.attach(&owner, Slot::Tests, Some(path))?;
        }
        if let Some(path) = arrived.unused.first() {
            self.store.notify(problem(ErrorCode::NotText, "refused.unused", &crate::file_name(path)));
        }
        match place {
            Some(place) => self.open(place),
            None => Ok(Opened::Brief { brief: self.brief(&owner).view() }),
        }
    }

    pub fn open_pasted(&self, text: String) -> Result<Opened, Error> {
        self.open(Place::Text { name: say("paste.file_name").to_owned(), text })
    }

    pub fn open_example(&self, name: &str) -> Result<Opened, Error> {
        let example = EXAMPLES.iter().find(|example| example.name == name).ok_or_else(closed)?;
        let place = Place::Text { name: format!("{name}.py"), text: example.program.to_owned() };
        self.set_assignment(&place.id(), example.assignment.unwrap_or_default().to_owned());
        self.open(place)
    }

    /// Shows the last report, where there is one, without running anything.
    pub fn open_recent(&self, id: &str) -> Result<Opened, Error> {
        let opened = self.open(self.recent_place(id).ok_or_else(closed)?)?;
        let (Opened::Program { program }, Some(run)) = (&opened, self.last_run(id)) else { return Ok(opened) };
        self.keep(&program.id, Kept::whole(run));
        Ok(Opened::Program { program: Box::new(self.view(&program.id)?) })
    }

    fn open(&self, place: Place) -> Result<Opened, Error> {
        let id = place.id();
        let program = match place.clone() {
            Place::Class { paths } => return self.open_class(place, &paths),
            Place::File { path } => Program::file(path),
            Place::Text { name, text } => Program::text(name, text),
        };
        // What cannot be read is refused here, while what was open before is still open.
        program.document.read().map_err(|problem| program.shorten(problem))?;
        let programs = HashMap::from([(id.clone(), Arc::new(program))]);
        *lock(&self.open) = Open { owner: Some(id.clone()), programs, ..Open::default() };
        self.note_opened(&place);
        Ok(Opened::Program { program: Box::new(self.view(&id)?) })
    }

    fn open_class(&self, place: Place, paths: &[PathBuf]) -> Result<Opened, Error> {
        let id = place.id();
        let class = Arc::new(Class::read(paths, self.brief(&id).materials())?);
        let members = class.members.clone();
        let mut open = Open { owner: Some(id.clone()), ..Open::default() };
        open.set_class(class);
        *lock(&self.open) = open;
        self.note_opened(&place);
        let brief = self.brief(&id).view();
        Ok(Opened::Class { class: ClassView { id, name: place.name(), folder: place.folder(), members, brief } })
    }

    /// The page shows a run with every change ticked, so an export starts from that again.
    pub fn view(&self, id: &str) -> Result<ProgramView, Error> {
        let program = self.program(id)?;
        let run = self.kept(id).ok().map(|kept| kept.run.clone());
        if let Some(run) = &run {
            self.keep(id, Kept::whole(run.clone()));
        }
        Ok(ProgramView {
            id: id.to_owned(),
            name: program.place.name(),
            folder: program.place.folder(),
            brief: self.brief(&self.owner(id)?).view(),
            answers: self.answers(id),
            run,
        })
    }
}
