use std::time::Duration;

use testpilot_report::{Message, msg};

use super::file::check_model;
use super::key_search::{KeyTarget, keys_in};
use super::layers::{self, Layer, MODEL, PROVIDER, PROXY, Place, REQUEST_TIMEOUT, TOKENS_PER_MINUTE};
use super::{Environment, Flags};
use crate::error::{Error, Result};
use crate::keys::Keys;
use crate::presets::Preset;
use crate::secret::{Secret, quote};
use crate::settings::{Settings, is_cloud_model};

#[derive(Debug)]
pub struct Resolved {
    /// `None` is offline.
    pub settings: Option<Settings>,
    /// Sentences for the user about what was found and not used.
    pub hints: Vec<String>,
}

/// Applies flags, then variables, then `.env` files, then `model.toml`. Offline, it leaves the keyring alone.
pub fn resolve(flags: &Flags, environment: &Environment, keys: &Keys) -> Result<Resolved> {
    // No broken file may stand between the user and working offline.
    if flags.provider.as_deref().is_some_and(|name| matches!(Preset::find(name), Ok(None))) {
        return Ok(Resolved { settings: None, hints: Vec::new() });
    }
    let mut hints = Vec::new();
    let layers = layers::load(flags, environment, &mut hints)?;
    let mut resolver = Resolver { layers: &layers, keys, hints };
    let settings = match resolver.provider(flags)? {
        Some((preset, place)) => {
            let settings = resolver.settings(preset, place)?;
            Some(Settings { cache_dir: environment.cache_dir.clone(), ..settings })
        }
        None => {
            resolver.hint_at_unused(flags);
            None
        }
    };
    Ok(Resolved { settings, hints: resolver.hints.iter().map(Message::to_string).collect() })
}

struct Resolver<'a> {
    layers: &'a [Layer],
    keys: &'a Keys,
    hints: Vec<Message>,
}

impl<'a> Resolver<'a> {
    fn trusted(&self) -> impl Iterator<Item = &'a Layer> + use<'a> {
        self.layers.iter().filter(|layer| layer.place != Place::FolderDotenv)
    }

    fn provider(&mut self, flags: &Flags) -> Result<Option<(&'static Preset, Place)>> {
        let mut ignored = None;
        let mut chosen = None;
        for layer in self.layers {
            if flags.base_url.is_some() && !layer.place.is_explicit() {
                return Ok(Some((Preset::named("openai")?, Place::Flags)));
            }
            let Some(name) = layer.get(PROVIDER) else { continue };
            let preset = Preset::find(name).map_err(|error| error.within(&layer.origin(PROVIDER)))?;
            if let (Place::FolderDotenv, Some(preset)) = (layer.place, preset) {
                ignored = Some((layer.origin(PROVIDER), &preset.name));
                continue;
            }
            chosen = preset.map(|preset| (preset, layer.place));
            break;
        }
        if let Some((origin, name)) = ignored.filter(|(_, name)| chosen.is_none_or(|(preset, _)| preset.name != **name))
        {
            self.hints.push(msg!("llm-dotenv-provider-ignored", origin, name));
        }
        Ok(chosen)
    }

    fn settings(&mut self, preset: &'static Preset, chosen_in: Place) -> Result<Settings> {
        let target = self.target(preset, chosen_in)?;
        let found = target.find_key(self.layers, self.keys)?;
        let serving = preset.serving(&target.address);
        let mut unused =
            keys_in(self.layers).filter(|(_, origin)| found.as_ref().is_none_or(|found| found.origin != *origin));
        let passed_over = unused.find(|(owner, _)| owner.name == preset.name || owner.name == serving.name);
        let passed_over = passed_over.map(|(_, origin)| match &found {
            Some(found) => msg!("llm-key-comes-from-elsewhere", origin, used = &found.origin),
            None => msg!("llm-key-is-for-another-address", origin, address = target.address.as_str()),
        });
        drop(unused);

        // The keyring is left alone where a key came from elsewhere, or none is needed.
        let can_save_key = found.is_some() || preset.key_variables.is_empty() || self.keys.keyring_problem().is_none();
        let mut settings =
            Settings::at(preset, target.address, found.map(|found| found.key), can_save_key).map_err(|mut error| {
                let another = || keys_in(self.layers).next().map(|(owner, origin)| unused_key_hint(owner, &origin));
                if let Some(note) = passed_over.clone().or_else(another) {
                    error.hint = error.hint.preceded_by(note);
                }
                error
            })?;
        self.hints.extend(passed_over);
        if !settings.address.is_local() && !settings.address.is_encrypted() {
            self.hints.push(msg!("llm-not-encrypted", address = settings.address.as_str()));
        }
        settings.model = self.model(preset, &settings)?.or(settings.model);
        self.apply_limits(&mut settings)?;
        Ok(settings)
    }

    fn target(&mut self, preset: &'static Preset, chosen_in: Place) -> Result<KeyTarget> {
        let own = own_target(preset, self.layers)?;
        let folder = self.layers.iter().find(|layer| layer.place == Place::FolderDotenv);
        let named = folder.and_then(|layer| Some((layer, layer.origin(layer.address_name(preset)?))));
        let Some((layer, origin)) = named.filter(|_| !own.place.is_some_and(Place::is_explicit)) else {
            return Ok(own);
        };
        let Some(address) = layer.address(preset)?.filter(|address| *address != own.address) else { return Ok(own) };

        if !chosen_in.is_explicit() {
            self.hints.push(msg!("llm-dotenv-address-ignored", origin));
            return Ok(own);
        }
        let would_leave = own.address.is_local() && !address.is_local();
        if would_leave || own.find_key(self.trusted(), self.keys)?.is_some() {
            let (address, own) = (address.as_str(), own.address.as_str());
            return Err(Error::config(msg!("llm-dotenv-address-conflicts", origin, address, own)));
        }
        self.hints.push(msg!("llm-dotenv-address-used", address = address.as_str(), origin));
        Ok(KeyTarget { preset, address, place: Some(Place::FolderDotenv) })
    }

    fn model(&mut self, preset: &Preset, settings: &Settings) -> Result<Option<String>> {
        for layer in self.layers.iter().filter(|layer| layer.is_about(preset)) {
            let Some(model) = layer.get(MODEL) else { continue };
            let origin = layer.origin(MODEL);
            // A saved model belongs to the saved server.
            let elsewhere =
                layer.place == Place::File && layer.address(preset)?.is_some_and(|saved| saved != settings.address);
            if layer.place == Place::FolderDotenv && is_cloud_model(preset, model) {
                self.hints.push(msg!("llm-dotenv-cloud-model-ignored", origin));
            } else if !elsewhere {
                return Ok(Some(check_model(model).map_err(|error| error.within(&origin))?.to_owned()));
            }
        }
        Ok(None)
    }

    fn apply_limits(&self, settings: &mut Settings) -> Result<()> {
        match self.number(TOKENS_PER_MINUTE, 0)? {
            Some(0) => (settings.limits.tokens_per_minute, settings.limits.requests_per_minute) = (None, None),
            Some(limit) => settings.limits.tokens_per_minute = Some(limit),
            None => {}
        }
        if let Some(seconds) = self.number(REQUEST_TIMEOUT, 1)? {
            settings.limits.timeout = Duration::from_secs(seconds.into());
        }
        let file = self.layers.iter().find(|layer| layer.place == Place::File && !settings.address.is_local());
        if let Some((layer, proxy)) = file.and_then(|layer| Some((layer, layer.get(PROXY)?))) {
            let bad = |_| Error::config(msg!("llm-bad-proxy")).within(&layer.origin(PROXY));
            settings.proxy = Some(Secret::new(proxy).map_err(bad)?);
        }
        Ok(())
    }

    fn number(&self, name: &str, least: u32) -> Result<Option<u32>> {
        let Some((layer, text)) = self.layers.iter().find_map(|layer| Some((layer, layer.get(name)?))) else {
            return Ok(None);
        };
        text.parse().ok().filter(|number| *number >= least).map(Some).ok_or_else(|| {
            Error::config(msg!("llm-bad-number", text = quote(text, None), least)).within(&layer.origin(name))
        })
    }

    fn hint_at_unused(&mut self, flags: &Flags) {
        self.hints.extend(keys_in(self.layers).map(|(preset, origin)| unused_key_hint(preset, &origin)));
        if flags.model.is_some() || flags.base_url.is_some() {
            self.hints.push(msg!("llm-flags-unused"));
        }
    }
}

/// The address that the user gave that provider, with no say for the working folder.
pub(super) fn own_target(preset: &'static Preset, layers: &[Layer]) -> Result<KeyTarget> {
    for layer in layers.iter().filter(|layer| layer.place != Place::FolderDotenv) {
        if let Some(address) = layer.address(preset)? {
            return Ok(KeyTarget { preset, address, place: Some(layer.place) });
        }
    }
    Ok(KeyTarget { preset, address: preset.address(None)?, place: None })
}

fn unused_key_hint(preset: &Preset, origin: &Message) -> Message {
    msg!("llm-key-unused", origin, name = &preset.name)
}
