mod complete;
mod models;
mod retry;

use std::sync::{Mutex, OnceLock};

use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::http::Http;
use crate::pace::Pacer;
use crate::settings::Settings;
use crate::wire::Dialect;

/// One provider and model. Threads that share it share its pacing, and a spent quota stops them all.
#[derive(Debug)]
pub struct Client {
    settings: Settings,
    http: Http,
    pacer: Pacer,
    cache: Option<Cache>,
    /// What the server last took, so that a refused option is tried only once.
    dialect: Mutex<Dialect>,
    checked_model: OnceLock<String>,
}

impl Client {
    /// Opens no connection.
    pub fn new(settings: Settings) -> Result<Self> {
        Ok(Self {
            http: Http::new(&settings)?,
            pacer: Pacer::new(&settings.limits),
            cache: settings.cache_dir.as_deref().map(Cache::new),
            dialect: Mutex::new(Dialect::first(&settings)),
            checked_model: OnceLock::new(),
            settings,
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The error that ended this client's requests, once its quota is spent. Cached replies are still served.
    pub fn spent_quota(&self) -> Option<Error> {
        self.pacer.stopped()
    }
}
