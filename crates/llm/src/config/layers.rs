//! The places that a setting can come from, strongest first, all keyed by variable name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use testpilot_report::{Message, msg};

use super::file::{self, File};
use super::{Environment, Flags, dotenv};
use crate::address::Address;
use crate::error::Result;
use crate::files::read_text;
use crate::presets::Preset;
use crate::secret::quote;

pub(super) const PROVIDER: &str = "TESTPILOT_PROVIDER";
pub(super) const MODEL: &str = "TESTPILOT_MODEL";
pub(super) const TOKENS_PER_MINUTE: &str = "TESTPILOT_TOKENS_PER_MINUTE";
pub(super) const REQUEST_TIMEOUT: &str = "TESTPILOT_REQUEST_TIMEOUT";
/// These two are set only by a flag or the configuration file. No variable can have such a name.
const BASE_URL: &str = "=base_url";
pub(super) const PROXY: &str = "=proxy";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Flags,
    Variables,
    /// The working folder's `.env`, which anyone may have written.
    FolderDotenv,
    OwnDotenv,
    File,
}

pub(super) struct Layer {
    pub place: Place,
    path: PathBuf,
    values: BTreeMap<String, String>,
}

impl Place {
    /// Whether the user gave it for this very run.
    pub fn is_explicit(self) -> bool {
        matches!(self, Self::Flags | Self::Variables)
    }
}

impl Layer {
    fn of<const N: usize>(place: Place, path: PathBuf, values: [(&str, Option<String>); N]) -> Self {
        let values = values.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect();
        Self { place, path, values }
    }

    /// An empty value counts as none.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    /// The setting as the user knows it, for messages.
    pub fn origin(&self, name: &str) -> Message {
        let short = name.trim_start_matches("TESTPILOT_").trim_start_matches('=').to_ascii_lowercase();
        let path = self.path.display().to_string().replace(char::is_control, "?");
        match self.place {
            Place::Flags => Message::verbatim(format!("--{}", short.replace('_', "-"))),
            Place::Variables => Message::verbatim(name),
            Place::FolderDotenv | Place::OwnDotenv => msg!("llm-origin-variable", name, path),
            Place::File => msg!("llm-origin-field", name = short, path),
        }
    }

    /// Whether this layer's model and address were meant for that provider.
    pub fn is_about(&self, preset: &Preset) -> bool {
        self.get(PROVIDER).is_none_or(|name| name.eq_ignore_ascii_case(&preset.name))
    }

    /// The name under which this layer gives that provider an address, if it does.
    pub fn address_name<'a>(&self, preset: &'a Preset) -> Option<&'a str> {
        let name = match self.place {
            Place::Flags | Place::File => Some(BASE_URL).filter(|_| self.is_about(preset)),
            _ => preset.address_variable.as_deref(),
        };
        name.filter(|name| self.get(name).is_some())
    }

    pub fn address(&self, preset: &Preset) -> Result<Option<Address>> {
        let parse = |name| preset.address(self.get(name)).map_err(|error| error.within(&self.origin(name)));
        self.address_name(preset).map(parse).transpose()
    }
}

pub(super) fn load(flags: &Flags, environment: &Environment, hints: &mut Vec<Message>) -> Result<Vec<Layer>> {
    let Flags { provider, model, base_url } = flags.clone();
    let mut layers = vec![
        Layer::of(Place::Flags, PathBuf::new(), [(PROVIDER, provider), (MODEL, model), (BASE_URL, base_url)]),
        Layer { place: Place::Variables, path: PathBuf::new(), values: environment.variables.clone() },
    ];
    let own = environment.config_dir.as_deref();
    let working = environment.working_dir.as_deref().filter(|working| Some(*working) != own);
    for (place, folder) in [(Place::FolderDotenv, working), (Place::OwnDotenv, own)] {
        layers.extend(folder.and_then(|folder| read_dotenv(place, folder, hints)));
    }
    let file = File::load(environment)?;
    let values = [
        (PROVIDER, file.provider),
        (MODEL, file.model),
        (BASE_URL, file.base_url),
        (PROXY, file.proxy),
        (TOKENS_PER_MINUTE, file.tokens_per_minute.map(|count| count.to_string())),
        (REQUEST_TIMEOUT, file.request_timeout.map(|seconds| seconds.to_string())),
    ];
    layers.push(Layer::of(Place::File, file::path(environment).unwrap_or_default(), values));
    Ok(layers)
}

fn read_dotenv(place: Place, folder: &Path, hints: &mut Vec<Message>) -> Option<Layer> {
    let path = folder.join(".env");
    let shown = quote(&path.to_string_lossy(), None);
    match read_text(&path) {
        Ok(Some(text)) => return Some(Layer { place, path, values: dotenv::parse(&text) }),
        Ok(None) if folder.join(".env.txt").is_file() => hints.push(msg!("llm-dotenv-misnamed", path = shown)),
        Ok(None) => {}
        Err(cause) => hints.push(msg!("llm-dotenv-unreadable", path = shown, cause)),
    }
    None
}
