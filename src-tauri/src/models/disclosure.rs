//! A run gets no model until the user has agreed to where its code would go.

use schemars::JsonSchema;
use serde::Serialize;
use testpilot_engine::{ModelOptions, Request};
use testpilot_report::{Error, msg};

use super::client::Models;
use crate::storage::consent::{self, Recipient};
use crate::storage::settings;
use crate::storage::store::Store;

/// What the user is told before anything is sent.
#[derive(Serialize, JsonSchema)]
pub struct Disclosure {
    pub recipient: Recipient,
    pub destination: String,
    /// None for a server that is not the provider's own.
    pub terms: Option<String>,
    pub is_unencrypted: bool,
}

/// Comes before a run, or before all of a class's. Gives what the user has yet to agree to.
pub fn prepare(models: &Models, store: &Store) -> Result<Option<Disclosure>, Error> {
    models.forget_failed_client();
    let client = match models.client() {
        Ok(Some(client)) => client,
        Ok(None) => return Ok(None),
        Err(error) => return Err(Error { message: msg!("app-model-not-used", reason = error.message), ..error }),
    };
    let settings = client.settings();
    let recipient = Recipient::of(settings);
    if consent::is_given(store, &recipient) {
        return Ok(None);
    }
    let (preset, address) = (settings.preset(), settings.address());
    Ok(Some(Disclosure {
        recipient,
        destination: settings.destination().to_string(),
        terms: if preset.base_url == address.as_str() { Some(preset.terms.to_string()) } else { None },
        is_unencrypted: !address.is_local() && !address.is_encrypted(),
    }))
}

/// The only way by which a request gets a model. One that cannot be used is reported by [`prepare`].
pub fn with_agreed_model(request: Request, models: &Models, store: &Store) -> Request {
    match models.client() {
        Ok(Some(client)) if consent::is_given(store, &Recipient::of(client.settings())) => {
            let model = ModelOptions { may_write: !settings::read(store).hint_mode, ..ModelOptions::new(client) };
            Request { model: Some(model), timeout: ModelOptions::TIMEOUT, ..request }
        }
        _ => request,
    }
}
