//! Setting, showing and removing keys.

use serde::Serialize;

use super::key_search::KeyTarget;
use super::resolve::own_target;
use super::{Choice, Environment, Flags, layers};
use crate::address::Address;
use crate::error::Result;
use crate::keys::{Keys, Storage};
use crate::presets::{Preset, presets};
use crate::secret::Secret;

/// Whether a provider has a key. It holds no part of the key.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct KeyStatus {
    pub provider: String,
    pub base_url: String,
    /// Where the key in force is: "the keyring", "GROQ_API_KEY", …
    pub source: Option<String>,
    /// The key in force is a saved one, which [`remove_key`] removes.
    pub saved: bool,
    /// This is the saved [`Choice`].
    pub selected: bool,
    /// Why the key could not be read.
    pub problem: Option<String>,
}

/// Saves a key for `base_url`, or else for the provider's own address, and selects that provider.
pub fn save_key(
    environment: &Environment,
    keys: &Keys,
    provider: &str,
    base_url: Option<&str>,
    key: Secret,
) -> Result<Storage> {
    let preset = Preset::named(provider)?;
    let address = preset.address(base_url)?;
    let before = Choice::load(environment)?;
    let same = chosen_address(&before).as_ref() == Some(&address);
    let model = before.model.filter(|_| same);
    Choice { provider: preset.name.clone(), model, base_url: Some(address.to_string()) }.save(environment)?;
    Ok(keys.set(&address, key))
}

/// Removes a saved key, and says whether there was one. If its provider was selected, TestPilot goes offline.
///
/// With no `base_url`, the address is the one saved with that provider, or else its own.
pub fn remove_key(environment: &Environment, keys: &Keys, provider: &str, base_url: Option<&str>) -> Result<bool> {
    let preset = Preset::named(provider)?;
    let choice = Choice::load(environment)?;
    let saved_url = choice.base_url.as_deref().filter(|_| choice.provider.eq_ignore_ascii_case(&preset.name));
    let address = preset.address(base_url.or(saved_url))?;
    let removed = keys.remove(&address)?;
    if removed && chosen_address(&choice) == Some(address) {
        Choice::default().save(environment)?;
    }
    Ok(removed)
}

/// One entry for each provider that takes a key, at the address configured for it.
pub fn key_status(environment: &Environment, keys: &Keys) -> Result<Vec<KeyStatus>> {
    let layers = layers::load(&Flags::default(), environment, &mut Vec::new())?;
    let choice = Choice::load(environment)?;
    let status = |target: KeyTarget| {
        let (found, problem) = match target.find_key(&layers, keys) {
            Ok(found) => (found, None),
            Err(error) => (None, Some(error.message.to_string())),
        };
        KeyStatus {
            provider: target.preset.name.clone(),
            base_url: target.address.to_string(),
            saved: found.as_ref().is_some_and(|found| found.saved),
            source: found.map(|found| found.origin.to_string()),
            selected: choice.provider.eq_ignore_ascii_case(&target.preset.name),
            problem,
        }
    };
    let with_keys = presets().iter().filter(|preset| !preset.key_variables.is_empty());
    with_keys.map(|preset| own_target(preset, &layers).map(status)).collect()
}

fn chosen_address(choice: &Choice) -> Option<Address> {
    Preset::named(&choice.provider).and_then(|preset| preset.address(choice.base_url.as_deref())).ok()
}
