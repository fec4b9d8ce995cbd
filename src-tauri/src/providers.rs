//! The model's settings page. A key comes in from the page, and nothing that goes back can hold one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use testpilot_llm::{self as llm, Choice, Client, Environment, ErrorCode, Flags, Keys, Preset, Secret, Storage, Watch};
use testpilot_report::{Error, ErrorCode};

use crate::models::{Models, explain};
use crate::wording::problem;
use crate::workspace::closed;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct ModelChoice {
    pub provider: String,
    pub model: Option<String>,
    pub base_url: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct ModelPage {
    pub choice: ModelChoice,
    pub providers: Vec<ProviderView>,
    /// Where runs send code, with variables applied. None is offline.
    pub destination: Option<String>,
    /// Why the choice cannot be used.
    pub problem: Option<Error>,
    /// Why keys are kept in memory only.
    pub keyring_problem: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct ProviderView {
    pub name: &'static str,
    pub label: &'static str,
    pub base_url: &'static str,
    pub default_model: Option<&'static str>,
    pub key_page: Option<&'static str>,
    pub free: bool,
    pub terms: &'static str,
    /// None if it takes no key.
    pub key: Option<KeyView>,
}

#[derive(Serialize, JsonSchema)]
pub struct KeyView {
    pub address: String,
    /// Where the key for that address is, if there is one.
    pub source: Option<String>,
    pub is_removable: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Tested {
    /// The model that will answer. None if the server is there, and one of its models must be chosen.
    pub model: Option<String>,
    pub models: Vec<String>,
}

impl Models {
    pub fn page(&self) -> Result<ModelPage, Error> {
        let Choice { provider, model, base_url } = Choice::load(&self.environment)?;
        let statuses = llm::key_status(&self.environment, &self.keys)?;
        let view = |preset: &'static Preset| ProviderView {
            name: &preset.name,
            label: &preset.label,
            base_url: &preset.base_url,
            default_model: preset.default_model.as_deref(),
            key_page: preset.key_page.as_deref(),
            free: preset.free,
            terms: &preset.terms,
            key: statuses.iter().find(|status| status.provider == preset.name).map(|status| KeyView {
                address: status.base_url.clone(),
                source: status.source.clone(),
                is_removable: status.saved,
            }),
        };
        let client = self.client();
        Ok(ModelPage {
            choice: ModelChoice { provider, model, base_url },
            providers: llm::presets().iter().map(view).collect(),
            problem: client.as_ref().err().cloned(),
            destination: client.ok().flatten().map(|client| client.settings().destination()),
            keyring_problem: self.keys.keyring_problem(),
        })
    }

    pub fn choose(&self, choice: ModelChoice, key: Option<&str>) -> Result<ModelPage, Error> {
        let key = key.map(Secret::new).transpose()?;
        let choice = Choice { provider: choice.provider, model: choice.model, base_url: choice.base_url };
        choice.save(&self.environment)?;
        let save =
            |key| llm::save_key(&self.environment, &self.keys, &choice.provider, choice.base_url.as_deref(), key);
        let storage = key.map(save).transpose()?;
        self.forget_client();
        let mut page = self.page()?;
        if let Some(Storage::Memory { reason }) = storage {
            page.keyring_problem = Some(reason);
        }
        Ok(page)
    }

    pub fn remove_key(&self, provider: &str, address: &str) -> Result<ModelPage, Error> {
        llm::remove_key(&self.environment, &self.keys, provider, Some(address))?;
        self.forget_client();
        self.page()
    }

    /// Tries what is in the form. Saves nothing, and sends nothing of the user's.
    pub fn test(&self, choice: ModelChoice, key: Option<&str>) -> Result<Tested, Error> {
        let client = Client::new(self.trial(choice, key)?)?;
        let (model, models) = match client.test_connection(&Watch::NONE) {
            Ok(connection) => (Some(connection.model), connection.models),
            Err(error) if error.code == ErrorCode::UnknownModel => {
                let models = client.models(&Watch::NONE).ok().filter(|models| !models.is_empty());
                (None, models.ok_or_else(|| explain(error))?)
            }
            Err(error) => return Err(explain(error)),
        };
        Ok(Tested { model, models: models.into_iter().map(|model| model.id).collect() })
    }

    fn trial(&self, choice: ModelChoice, key: Option<&str>) -> Result<llm::Settings, Error> {
        let (preset, saved) = (preset(&choice.provider)?, Choice::load(&self.environment)?);
        let is_saved_provider = saved.provider == choice.provider;
        let base_url = match choice.base_url {
            same if is_saved_provider && same == saved.base_url => None,
            None if is_saved_provider => Some(preset.base_url.clone()),
            typed => typed,
        };
        let (mut environment, no_keys) = (self.environment.clone(), Keys::in_memory());
        let mut keys = &self.keys;
        if let Some((key, variable)) = key.zip(preset.key_variables.first()) {
            Secret::new(key)?;
            environment.variables.insert(variable.clone(), key.to_owned());
            keys = &no_keys;
        } else if base_url.as_ref().is_some_and(|typed| *typed != preset.base_url) {
            // A key from a variable or a `.env` was not set for this address.
            environment = Environment::default();
        }
        let flags = Flags { provider: Some(choice.provider), model: None, base_url };
        let mut settings = llm::resolve(&flags, &environment, keys).map_err(explain)?.settings.ok_or_else(closed)?;
        let preset = settings.preset();
        let usual = preset.default_model.clone().filter(|_| preset.base_url == settings.address().as_str());
        settings.model = choice.model.or(usual);
        Ok(settings)
    }

    /// The models of an Ollama that is running on this computer.
    pub fn find_ollama(&self) -> Option<Vec<String>> {
        let flags = Flags { provider: Some("ollama".to_owned()), ..Flags::default() };
        let settings = llm::resolve(&flags, &self.environment, &Keys::in_memory()).ok()?.settings;
        let client = Client::new(settings.filter(|settings| settings.address().is_local())?).ok()?;
        let models = client.models(&Watch::NONE).ok()?;
        Some(models.into_iter().filter(|model| !model.cloud).map(|model| model.id).collect())
    }
}

/// The page names a provider, never an address to open.
pub fn open_key_page(provider: &str) -> Result<(), Error> {
    let page = preset(provider)?.key_page.as_deref().ok_or_else(closed)?;
    tauri_plugin_opener::open_url(page, None::<&str>)
        .map_err(|_| problem(ErrorCode::NotFound, "model.cannot_open", page))
}

fn preset(name: &str) -> Result<&'static Preset, Error> {
    llm::presets().iter().find(|preset| preset.name == name).ok_or_else(closed)
}
