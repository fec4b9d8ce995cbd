//! The model's settings page. A key comes in from the page, and nothing that goes back can hold one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use testpilot_llm::{self as llm, Choice, Client, Environment, Flags, Keys, Preset, Secret, Storage, Watch};
use testpilot_report::{Error, ErrorCode, msg};

use super::client::Models;
use crate::errors::not_open;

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
    pub error: Option<Error>,
    /// Why keys are kept in memory only.
    pub keyring_error: Option<String>,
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
pub struct ConnectionTest {
    /// The model that will answer. None if the server is there, and one of its models must be chosen.
    pub model: Option<String>,
    pub models: Vec<String>,
}

pub fn page(models: &Models) -> Result<ModelPage, Error> {
    let Choice { provider, model, base_url } = Choice::load(&models.environment)?;
    let statuses = llm::key_status(&models.environment, &models.keys)?;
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
    let client = models.client();
    Ok(ModelPage {
        choice: ModelChoice { provider, model, base_url },
        providers: llm::presets().iter().map(view).collect(),
        error: client.as_ref().err().cloned(),
        destination: client.ok().flatten().map(|client| client.settings().destination()),
        keyring_error: models.keys.keyring_problem().map(|reason| reason.to_string()),
    })
}

pub fn choose(models: &Models, choice: ModelChoice, key: Option<&str>) -> Result<ModelPage, Error> {
    let key = key.map(Secret::new).transpose()?;
    let choice = Choice { provider: choice.provider, model: choice.model, base_url: choice.base_url };
    choice.save(&models.environment)?;
    let save =
        |key| llm::save_key(&models.environment, &models.keys, &choice.provider, choice.base_url.as_deref(), key);
    let storage = key.map(save).transpose()?;
    models.forget_client();
    let mut page = page(models)?;
    if let Some(Storage::Memory { reason }) = storage {
        page.keyring_error = Some(reason.to_string());
    }
    Ok(page)
}

pub fn remove_key(models: &Models, provider: &str, address: &str) -> Result<ModelPage, Error> {
    llm::remove_key(&models.environment, &models.keys, provider, Some(address))?;
    models.forget_client();
    page(models)
}

/// Tries what is in the form. Saves nothing, and sends nothing of the user's.
pub fn test_connection(models: &Models, choice: ModelChoice, key: Option<&str>) -> Result<ConnectionTest, Error> {
    let client = Client::new(settings_to_test(models, choice, key)?)?;
    let (model, listed) = match client.test_connection(&Watch::NONE) {
        Ok(connection) => (Some(connection.model), connection.models),
        Err(error) if error.code == llm::ErrorCode::UnknownModel => match client.models(&Watch::NONE) {
            Ok(listed) if !listed.is_empty() => (None, listed),
            _ => return Err(error.into()),
        },
        Err(error) => return Err(error.into()),
    };
    Ok(ConnectionTest { model, models: listed.into_iter().map(|model| model.id).collect() })
}

fn settings_to_test(models: &Models, choice: ModelChoice, key: Option<&str>) -> Result<llm::Settings, Error> {
    let (preset, saved) = (preset(&choice.provider)?, Choice::load(&models.environment)?);
    let is_saved_provider = saved.provider == choice.provider;
    let base_url = match choice.base_url {
        same if is_saved_provider && same == saved.base_url => None,
        None if is_saved_provider => Some(preset.base_url.clone()),
        typed => typed,
    };
    let (mut environment, no_keys) = (models.environment.clone(), Keys::in_memory());
    let mut keys = &models.keys;
    if let Some((key, variable)) = key.zip(preset.key_variables.first()) {
        Secret::new(key)?;
        environment.variables.insert(variable.clone(), key.to_owned());
        keys = &no_keys;
    } else if base_url.as_ref().is_some_and(|typed| *typed != preset.base_url) {
        // A key from a variable or a `.env` was not set for this address.
        environment = Environment::default();
    }
    let flags = Flags { provider: Some(choice.provider), model: None, base_url };
    let mut settings = llm::resolve(&flags, &environment, keys)?.settings.ok_or_else(not_open)?;
    let preset = settings.preset();
    let is_own_server = preset.base_url == settings.address().as_str();
    let usual = if is_own_server { preset.default_model.clone() } else { None };
    settings.model = choice.model.or(usual);
    Ok(settings)
}

/// The models of an Ollama that is running on this computer.
pub fn find_ollama(models: &Models) -> Option<Vec<String>> {
    let flags = Flags { provider: Some("ollama".to_owned()), ..Flags::default() };
    let settings = llm::resolve(&flags, &models.environment, &Keys::in_memory()).ok()?.settings;
    let client = Client::new(settings.filter(|settings| settings.address().is_local())?).ok()?;
    let listed = client.models(&Watch::NONE).ok()?;
    Some(listed.into_iter().filter(|model| !model.cloud).map(|model| model.id).collect())
}

/// The page names a provider, never an address to open.
pub fn open_key_page(provider: &str) -> Result<(), Error> {
    let page = preset(provider)?.key_page.as_deref().ok_or_else(not_open)?;
    tauri_plugin_opener::open_url(page, None::<&str>)
        .map_err(|_| Error::of(ErrorCode::NotFound, msg!("app-browser-not-opened", address = page)))
}

fn preset(name: &str) -> Result<&'static Preset, Error> {
    llm::presets().iter().find(|preset| preset.name == name).ok_or_else(not_open)
}
