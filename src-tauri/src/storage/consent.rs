//! Where the user has agreed that code may be sent.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::store::Store;

const FILE: &str = "consent";

/// What one agreement covers. Ollama has one address for its own models and for those in its cloud.
#[derive(PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Recipient {
    pub address: String,
    pub leaves_machine: bool,
}

impl Recipient {
    pub fn of(settings: &testpilot_llm::Settings) -> Self {
        Self { address: settings.address().to_string(), leaves_machine: settings.leaves_machine() }
    }
}

pub fn is_given(store: &Store, recipient: &Recipient) -> bool {
    store.read::<Vec<Recipient>>(FILE).contains(recipient)
}

pub fn give(store: &Store, recipient: Recipient) {
    store.update(FILE, |agreed: &mut Vec<Recipient>| {
        agreed.retain(|earlier| *earlier != recipient);
        agreed.push(recipient);
    });
}
