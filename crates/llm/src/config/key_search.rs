//! Finds the key that was set for an address, and no other.

use testpilot_report::{Message, msg};

use super::layers::{Layer, Place};
use crate::address::Address;
use crate::error::Result;
use crate::keys::Keys;
use crate::presets::{Preset, presets};
use crate::secret::Secret;

pub(super) struct KeyTarget {
    pub preset: &'static Preset,
    pub address: Address,
    /// Where the address was given, unless it is the preset's own.
    pub place: Option<Place>,
}

pub(super) struct FoundKey {
    pub key: Secret,
    /// "the keyring", or a variable and its file.
    pub origin: Message,
    pub saved: bool,
}

impl KeyTarget {
    pub fn find_key<'a>(&self, layers: impl IntoIterator<Item = &'a Layer>, keys: &Keys) -> Result<Option<FoundKey>> {
        let serving = self.preset.serving(&self.address);
        let mut borrowed = None;
        for layer in layers {
            for preset in [serving, self.preset] {
                let mut variables = preset.key_variables.iter();
                let Some((name, text)) = variables.find_map(|name| Some((name, layer.get(name)?))) else { continue };
                let found = move || {
                    let origin = layer.origin(name);
                    let key = Secret::new(text).map_err(|error| error.within(&origin))?;
                    Ok(FoundKey { key, origin, saved: false })
                };
                // A key belongs to the address beside it, or else to its provider's own.
                match layer.address(preset) {
                    Ok(Some(beside)) if beside == self.address => return found().map(Some),
                    Ok(None) if preset.is_at(&self.address) => return found().map(Some),
                    Ok(None) if self.place.is_some_and(Place::is_explicit) => borrowed = borrowed.or(Some(found)),
                    _ => {}
                }
            }
        }
        // The user may send a variable's key to an address that they typed, unless that has a key of its own.
        match (self.saved_key(keys), borrowed) {
            (Ok(Some(found)), _) => Ok(Some(found)),
            (_, Some(found)) => found().map(Some),
            (Err(_), None) if self.address.is_local() || serving.key_variables.is_empty() => Ok(None),
            (nothing, None) => nothing,
        }
    }

    fn saved_key(&self, keys: &Keys) -> Result<Option<FoundKey>> {
        Ok(keys.get(&self.address)?.map(|(key, in_keyring)| {
            let origin = if in_keyring { msg!("llm-origin-keyring") } else { msg!("llm-origin-memory") };
            FoundKey { key, origin, saved: true }
        }))
    }
}

/// Each key in a variable, as its provider and its origin.
pub(super) fn keys_in(layers: &[Layer]) -> impl Iterator<Item = (&'static Preset, Message)> {
    let variables = presets().iter().flat_map(|preset| preset.key_variables.iter().map(move |name| (preset, name)));
    variables.flat_map(move |(preset, name)| {
        layers.iter().filter(move |layer| layer.get(name).is_some()).map(move |layer| (preset, layer.origin(name)))
    })
}
