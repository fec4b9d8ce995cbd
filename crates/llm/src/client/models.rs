//! Which models a server has, which one to use, and whether it can be used.

use std::time::Duration;

use serde_json::Value;
use testpilot_report::msg;

use super::Client;
use crate::error::{Error, ErrorCode, Result};
use crate::protocol::Protocol;
use crate::request::{Connection, Model};
use crate::secret::quote;
use crate::watch::Watch;
use crate::wire::failure::{self, Failure, model_hint};
use crate::wire::{self, Dialect, Prompt};

const LOOKUP_TIMEOUT: Duration = Duration::from_secs(20);
const MOST_PAGES: usize = 20;

impl Client {
    /// The provider's models, in its own order.
    pub fn models(&self, watch: &Watch) -> Result<Vec<Model>> {
        let protocol = self.settings.preset.protocol;
        let mut models = Vec::new();
        let mut path = wire::models_path(protocol).to_owned();
        for _ in 0..MOST_PAGES {
            let body = self.look_up(&path, watch)?;
            models.extend(wire::models(protocol, &body).ok_or_else(|| {
                let message = msg!("llm-no-model-list", provider = self.settings.label());
                Error::with_hint(ErrorCode::BadReply, message, msg!("llm-check-address"))
            })?);
            let Some(last) = models.last().filter(|_| body["has_more"] == true) else { break };
            let last: String = url::form_urlencoded::byte_serialize(last.id.as_bytes()).collect();
            path = format!("{}?after_id={last}", wire::models_path(protocol));
        }
        Ok(models)
    }

    /// Proves that the server is there, takes the key and has the model. It sends nothing of the user's, and does
    /// not wait or retry. Where no list can prove all that, it asks the model for a few tokens.
    pub fn test_connection(&self, watch: &Watch) -> Result<Connection> {
        let settings = &self.settings;
        if let Some(path) = &settings.preset.key_check {
            self.look_up(path, watch)?;
        }
        let listed = self.models_if_listed(watch)?;
        let model = self.choose(listed.as_deref())?;
        let is_listed = listed.iter().flatten().any(|listed| is_named(listed, &model));
        // An unknown server may show its list to anyone.
        if !is_listed || (settings.is_unknown_server() && settings.key.is_some()) {
            self.greet(&model, watch)?;
        }
        Ok(Connection { model, models: listed.unwrap_or_default() })
    }

    /// The model to use. The server is asked once, if none is named or if Ollama might pass prompts on.
    pub(super) fn checked_model(&self, watch: &Watch) -> Result<String> {
        let named = self.settings.model.as_ref().filter(|_| self.settings.preset.protocol != Protocol::Ollama);
        if let Some(model) = named.or(self.checked_model.get()) {
            return Ok(model.clone());
        }
        if let Some(error) = self.spent_quota() {
            return Err(error);
        }
        let model = self.choose(self.models_if_listed(watch)?.as_deref())?;
        Ok(self.checked_model.get_or_init(|| model).clone())
    }

    fn models_if_listed(&self, watch: &Watch) -> Result<Option<Vec<Model>>> {
        let optional = self.settings.preset.protocol == Protocol::OpenAi;
        match self.models(watch) {
            Err(Error { code: ErrorCode::Rejected | ErrorCode::UnknownModel | ErrorCode::BadReply, .. })
                if optional =>
            {
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    fn choose(&self, listed: Option<&[Model]>) -> Result<String> {
        let settings = &self.settings;
        let models = listed.unwrap_or_default();
        if let Some(name) = &settings.model {
            if !settings.names_cloud_model() && models.iter().any(|model| model.cloud && is_named(model, name)) {
                return Err(Error::config(msg!("llm-hidden-cloud-model", model = quote(name, None))));
            }
            return Ok(name.clone());
        }
        let usual = settings.preset.default_model.as_ref();
        if let Some(usual) = usual.filter(|usual| listed.is_none() || models.iter().any(|model| is_named(model, usual)))
        {
            return Ok(usual.clone());
        }
        let usable: Vec<_> = models.iter().filter(|model| !model.cloud && !model.id.contains("embed")).collect();
        // On a server that may charge, a guess could be costly.
        let free = settings.address.is_local() || settings.preset.key_variables.is_empty();
        let problem = match usable[..] {
            [only] => return Ok(only.id.clone()),
            [first, ..] if free => return Ok(first.id.clone()),
            [] => msg!("llm-no-models", provider = settings.label()),
            _ => msg!("llm-several-models", provider = settings.label()),
        };
        Err(Error::with_hint(ErrorCode::UnknownModel, problem, model_hint(settings)))
    }

    fn look_up(&self, path: &str, watch: &Watch) -> Result<Value> {
        let timeout = self.settings.limits.timeout.min(LOOKUP_TIMEOUT);
        let response = self.http.send(&self.settings, path, None, timeout, watch)?;
        failure::check(&response, &self.settings).map_err(|failure| failure.error)
    }

    fn greet(&self, model: &str, watch: &Watch) -> Result<()> {
        let settings = &self.settings;
        let dialect = Dialect { tuned: false, ..Dialect::first(settings) };
        let mut prompt =
            Prompt { model, system: "Say OK.", user: "Hello", schema: None, input_tokens: 32, cap: 16, dialect };
        loop {
            let (path, body) = wire::request(settings, &prompt);
            let response = self.http.send(settings, path, Some(body), settings.limits.timeout, watch)?;
            match failure::check(&response, settings) {
                Ok(body) if ["choices", "content", "message"].iter().any(|field| body.get(field).is_some()) => {
                    return Ok(());
                }
                Ok(_) => {
                    let message = msg!("llm-not-a-model-server", provider = settings.label());
                    return Err(Error::with_hint(ErrorCode::BadReply, message, msg!("llm-check-address")));
                }
                Err(Failure { error, remedy: failure::Remedy::Simplify(complaint) }) => {
                    prompt.dialect = prompt.dialect.after(&complaint, settings.preset.protocol, false).ok_or(error)?;
                }
                Err(failure) => return Err(failure.error),
            }
        }
    }
}

/// Ollama's names ignore case, and `NAME` means `NAME:latest`.
fn is_named(model: &Model, name: &str) -> bool {
    model.id.eq_ignore_ascii_case(name) || model.id.eq_ignore_ascii_case(&format!("{name}:latest"))
}
