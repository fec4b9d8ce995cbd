//! `testpilot auth`

use std::io::{self, BufRead, IsTerminal, Read};

use clap::{Args, Subcommand};
use testpilot_llm::{Environment, Keys, Preset, Secret, Storage, key_status, presets, remove_key, save_key};
use testpilot_report::{Argument, Error, msg};

use super::errors::configuration_error;
use crate::terminal;
use crate::views::page::{DIM, PLAIN};

const MAX_LINE_BYTES: u64 = 8_192;

#[derive(Args)]
pub struct Options {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Save a key in the system's keyring, and select its provider; the key is typed, or piped in
    Set(Target),
    /// Say which providers have a key, and where it is
    Status,
    /// Remove a saved key
    Remove(Target),
}

#[derive(Args)]
struct Target {
    /// groq, openrouter, gemini, openai, anthropic, …
    provider: String,
    /// The address that the key is for, if not the provider's own
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
}

pub fn run(options: &Options) -> Result<u8, Error> {
    let (environment, keys) = (Environment::from_process(), Keys::system());
    match &options.action {
        Action::Set(target) => set(target, &environment, &keys)?,
        Action::Status => status(&environment, &keys)?,
        Action::Remove(Target { provider, base_url }) => {
            let removed = remove_key(&environment, &keys, provider, base_url.as_deref())?;
            terminal::say(if removed { msg!("command-key-removed") } else { msg!("command-no-key-to-remove") });
        }
    }
    Ok(0)
}

fn set(target: &Target, environment: &Environment, keys: &Keys) -> Result<(), Error> {
    let preset = with_key(&target.provider)?;
    let not_saved = |cause: String| {
        configuration_error(msg!("command-error-key-not-saved", cause, variable = &preset.key_variables[0]))
    };
    if let Some(reason) = keys.keyring_problem() {
        return Err(not_saved(reason.to_string()));
    }
    terminal::say(msg!("command-titled", title = preset.label.to_string(), detail = preset.terms.to_string()));
    if let Some(address) = &preset.key_page {
        terminal::say(msg!("command-key-page", address));
    }
    let typed = read_key()
        .map_err(|error| configuration_error(msg!("command-error-key-unreadable", cause = error.to_string())))?;
    match save_key(environment, keys, &preset.name, target.base_url.as_deref(), Secret::new(&typed)?)? {
        Storage::Keyring => {
            let destination = target.base_url.clone().unwrap_or_else(|| preset.label.to_string());
            terminal::say(msg!("command-key-saved", destination));
            Ok(())
        }
        Storage::Memory { reason } => Err(not_saved(reason.to_string())),
    }
}

/// The name is not repeated in the error, since it may be a key pasted in the wrong place.
fn with_key(name: &str) -> Result<&'static Preset, Error> {
    let all = || presets().iter().filter(|preset| !preset.key_variables.is_empty());
    all().find(|preset| preset.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let providers = Argument::list(all().map(|preset| &preset.name));
        configuration_error(msg!("command-error-provider-takes-no-key", providers))
    })
}

fn read_key() -> io::Result<String> {
    if io::stdin().is_terminal() {
        terminal::say(msg!("command-paste-key"));
        return console::Term::stderr().read_secure_line();
    }
    let mut line = String::new();
    io::stdin().lock().take(MAX_LINE_BYTES).read_line(&mut line)?;
    Ok(line)
}

fn status(environment: &Environment, keys: &Keys) -> Result<(), Error> {
    let all = key_status(environment, keys)?;
    terminal::show(|page| {
        for status in &all {
            let state = match (&status.source, &status.problem) {
                (Some(source), _) => {
                    msg!("command-key-source", source = source.to_string(), address = &status.base_url).to_string()
                }
                (None, Some(reason)) => reason.to_string(),
                (None, None) => msg!("command-no-key").to_string(),
            };
            let selected = if status.selected { msg!("command-provider-selected").to_string() } else { String::new() };
            page.line(0, &[(PLAIN, &format!("{:<12}", status.provider)), (PLAIN, &state), (DIM, &selected)]);
        }
    });
    if let Some(reason) = keys.keyring_problem() {
        terminal::say(msg!("command-no-keyring", cause = reason.to_string()));
    }
    Ok(())
}
