//! Which model a run uses. A run gets none until the user has agreed to where its code would go.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use testpilot_engine::{ModelOptions, Request};
use testpilot_llm::{Choice, Client, Environment, Flags, Keys, Settings, resolve};
use testpilot_report::{Error, ErrorCode, Report};

use crate::lock;
use crate::wording::say;
use crate::workspace::Workspace;

const AGREED: &str = "consent";

pub struct Models {
    pub environment: Environment,
    pub keys: Keys,
    /// Runs share one client, and so its pacing.
    client: Mutex<Option<(Choice, Arc<Client>)>>,
    has_failed: AtomicBool,
}

/// What one agreement covers. Ollama has one address for its own models and for those in its cloud.
#[derive(PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Recipient {
    pub address: String,
    pub leaves_machine: bool,
}

/// What the user is told before anything is sent.
#[derive(Serialize, JsonSchema)]
pub struct Disclosure {
    pub recipient: Recipient,
    pub destination: String,
    /// None for a server that is not the provider's own.
    pub terms: Option<String>,
    pub is_unencrypted: bool,
}

impl Recipient {
    fn of(settings: &Settings) -> Self {
        Self { address: settings.address().to_string(), leaves_machine: settings.leaves_machine() }
    }
}

impl Models {
    pub fn of_user() -> Self {
        // The folder that the app was started in may hold anyone's `.env`.
        Self::new(Environment { working_dir: None, ..Environment::from_process() }, Keys::system())
    }

    pub fn new(environment: Environment, keys: Keys) -> Self {
        Self { environment, keys, client: Mutex::default(), has_failed: AtomicBool::default() }
    }

    /// None is offline, which no variable overrules. Opens no connection.
    pub fn client(&self) -> Result<Option<Arc<Client>>, Error> {
        let mut shared = lock(&self.client);
        let choice = Choice::load(&self.environment)?;
        if choice.provider == Choice::default().provider {
            return Ok(None);
        }
        if shared.as_ref().is_none_or(|(made_for, _)| *made_for != choice) {
            let settings = resolve(&Flags::default(), &self.environment, &self.keys).map_err(explain)?.settings;
            *shared = settings.map(Client::new).transpose()?.map(|client| (choice, Arc::new(client)));
        }
        Ok(shared.as_ref().map(|(_, client)| client.clone()))
    }

    pub fn forget_client(&self) {
        *lock(&self.client) = None;
    }

    pub fn note(&self, report: &Report) {
        if report.error.as_ref().is_some_and(|error| error.code == ErrorCode::Provider) {
            self.has_failed.store(true, Ordering::Relaxed);
        }
    }
}

/// The library's next steps name flags and commands, which the window does not have.
pub fn explain(error: testpilot_llm::Error) -> Error {
    let hint = match error.code {
        testpilot_llm::ErrorCode::NoKey | testpilot_llm::ErrorCode::BadKey => say("model.key_hint").to_owned(),
        testpilot_llm::ErrorCode::UnknownModel => say("model.model_hint").to_owned(),
        _ => error.hint.clone(),
    };
    Error { hint, ..error.into() }
}

impl Workspace {
    /// Comes before a run, or before all of a class's. Gives what the user has yet to agree to.
    pub fn prepare_model(&self) -> Result<Option<Disclosure>, Error> {
        // A spent quota ends a class's requests, and a new run may try again.
        if self.models.has_failed.swap(false, Ordering::Relaxed) {
            self.models.forget_client();
        }
        let offline = |problem: Error| Error {
            message: say("model.ran_offline").replace("{reason}", &problem.message),
            ..problem
        };
        let client = self.models.client().map_err(offline)?;
        Ok(client.filter(|client| !self.has_agreed(client)).map(|client| {
            let settings = client.settings();
            let (preset, address) = (settings.preset(), settings.address());
            Disclosure {
                recipient: Recipient::of(settings),
                destination: settings.destination(),
                terms: (preset.base_url == address.as_str()).then(|| preset.terms.clone()),
                is_unencrypted: !address.is_local() && !address.is_encrypted(),
            }
        }))
    }

    pub fn agree(&self, recipient: Recipient) {
        self.store.update(AGREED, |agreed: &mut Vec<Recipient>| {
            agreed.retain(|earlier| *earlier != recipient);
            agreed.push(recipient);
        });
    }

    /// The only way by which a request gets a model. One that cannot be used is reported by `prepare_model`.
    pub fn with_model(&self, request: Request) -> Request {
        match self.models.client().ok().flatten().filter(|client| self.has_agreed(client)) {
            Some(client) => {
                Request { model: Some(ModelOptions::new(client)), timeout: ModelOptions::TIMEOUT, ..request }
            }
            None => request,
        }
    }

    fn has_agreed(&self, client: &Client) -> bool {
        self.store.read::<Vec<Recipient>>(AGREED).contains(&Recipient::of(client.settings()))
    }
}
