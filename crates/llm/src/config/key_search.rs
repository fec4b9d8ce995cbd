//! Finds the key that was set for an address, and no other.

use super::layers::{Layer, Place};
use crate::{Address, Keys, Preset, Result, Secret, presets};

pub(super) struct Target {
    pub preset: &'static Preset,
    pub address: Address,
    /// Where the address was given, unless it is the preset's own.
    pub place: Option<Place>,
}

pub(super) struct Found {
    pub key: Secret,
    /// "the keyring", or a variable and its file.
    pub origin: String,
    pub saved: bool,
}

impl Target {
    pub fn find_key<'a>(&self, layers: impl IntoIterator<Item = &'a Layer>, keys: &Keys) -> Result<Option<Found>> {
        let serving = self.preset.serving(&self.address);
        let mut borrowed = None;
        for layer in layers {
            for preset in [serving, self.preset] {
                let mut variables = preset.key_variables.iter();
                let Some((name, text)) = variables.find_map(|name| Some((name, layer.get(name)?))) else { continue };
                let found = move || {
                    let origin = layer.origin(name);
                    let key = Secret::new(text).map_err(|error| error.within(&origin))?;
                    Ok(Found { key, origin, saved: false })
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

    fn saved_key(&self, keys: &Keys) -> Result<Option<Found>> {
        Ok(keys.get(&self.address)?.map(|(key, in_keyring)| {
            let origin = if in_keyring { "the keyring" } else { "memory, until TestPilot closes" };
            Found { key, origin: origin.to_owned(), saved: true }
        }))
    }
}

/// Each key in a variable, as its provider and its origin.
pub(super) fn keys_in(layers: &[Layer]) -> impl Iterator<Item = (&'static Preset, String)> {
    let variables = presets().iter().flat_map(|preset| preset.key_variables.iter().map(move |name| (preset, name)));
    variables.flat_map(move |(preset, name)| {
        layers.iter().filter(move |layer| layer.get(name).is_some()).map(move |layer| (preset, layer.origin(name)))
    })
}
