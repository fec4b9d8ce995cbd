//! How a model is used.

use std::sync::Arc;

use testpilot_llm::Client;
use testpilot_report::CaseKind;

/// Turns the model source on.
#[derive(Clone, Debug)]
pub struct ModelOptions {
    /// One for a whole batch, which then shares its pacing and quota.
    pub client: Arc<Client>,
    /// The kinds of case to ask for. Empty means all.
    pub strategies: Vec<CaseKind>,
    /// What the user wants the cases to cover.
    pub instructions: Option<String>,
    /// For one run.
    pub max_tokens: Option<u64>,
    /// Take the purpose that the model reads from unspecified code as its specification, without asking.
    pub assume_intent: bool,
    /// It may write a body that is missing. Never in hint mode.
    pub may_write: bool,
}

impl ModelOptions {
    /// A timeout for one file that leaves room for a free tier's pacing, or a slow local model.
    pub const TIMEOUT: std::time::Duration = std::time::Duration::from_secs(600);

    pub fn new(client: Arc<Client>) -> Self {
        Self {
            client,
            strategies: Vec::new(),
            instructions: None,
            max_tokens: None,
            assume_intent: false,
            may_write: false,
        }
    }
}
