//! The client of the model that the user has chosen.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use testpilot_llm::{Choice, Client, Environment, Flags, Keys, resolve};
use testpilot_report::{Error, ErrorCode, Report};

use crate::util::lock;

pub struct Models {
    pub environment: Environment,
    pub keys: Keys,
    /// Runs share one client, and so its pacing.
    client: Mutex<Option<(Choice, Arc<Client>)>>,
    has_failed: AtomicBool,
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
            let settings = resolve(&Flags::default(), &self.environment, &self.keys)?.settings;
            *shared = settings.map(Client::new).transpose()?.map(|client| (choice, Arc::new(client)));
        }
        Ok(shared.as_ref().map(|(_, client)| client.clone()))
    }

    pub fn forget_client(&self) {
        *lock(&self.client) = None;
    }

    pub fn record_failure(&self, report: &Report) {
        if report.error.as_ref().is_some_and(|error| error.code == ErrorCode::Provider) {
            self.has_failed.store(true, Ordering::Relaxed);
        }
    }

    /// A spent quota ends a class's requests, and a new run may try again.
    pub fn forget_failed_client(&self) {
        if self.has_failed.swap(false, Ordering::Relaxed) {
            self.forget_client();
        }
    }
}
