//! What a model has given for one task.

use std::collections::HashSet;
use std::rc::Rc;

use crate::cases::CaseInput;
use crate::model::{Property, Task};
use crate::repair::Consensus;
use crate::runner::SandboxInput;

pub struct Examined {
    pub task: Task,
    pub targets: Vec<Target>,
    pub properties: Vec<Property>,
}

/// A function, a class or the script.
pub struct Target {
    /// It has the target's name, and no inputs until they are gathered.
    pub consensus: Rc<Consensus>,
    /// Two that pass the higher evidence, or none.
    pub solutions: Vec<SandboxInput>,
    /// The inputs of the cases that they confirm.
    pub confirmed: Vec<CaseInput>,
    /// Those that the model has had its say on.
    pub asked: HashSet<CaseInput>,
    /// Enough cases were confirmed for their passing to count.
    pub is_enough: bool,
}

impl Target {
    pub fn name(&self) -> Option<&str> {
        self.consensus.target.as_deref()
    }
}
