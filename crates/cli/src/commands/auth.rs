//! `testpilot auth`

use std::io::{self, BufRead, IsTerminal, Read};

use clap::{Args, Subcommand};
use testpilot_llm::{Environment, Keys, Preset, Secret, Storage, key_status, presets, remove_key, save_key};
use testpilot_report::Error;

use crate::views::page::{DIM, PLAIN};
use crate::{misconfigured, terminal};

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
            terminal::say(if removed { "The key was removed." } else { "No key was saved for that provider." });
        }
    }
    Ok(0)
}

fn set(target: &Target, environment: &Environment, keys: &Keys) -> Result<(), Error> {
    let preset = with_key(&target.provider)?;
    let no_keyring = |reason: String| {
        let hint = format!("set {} instead; TestPilot never writes a key to a file", preset.key_variables[0]);
        misconfigured(format!("the key cannot be saved: {reason}"), hint)
    };
    keys.keyring_problem().map_or(Ok(()), |reason| Err(no_keyring(reason)))?;
    terminal::say(&format!("{}: {}", preset.label, preset.terms));
    preset.key_page.iter().for_each(|page| terminal::say(&format!("Get a key at {page}")));
    let typed = read_key()
        .map_err(|error| misconfigured(format!("cannot read the key: {error}"), "paste it, or pipe it in"))?;
    match save_key(environment, keys, &preset.name, target.base_url.as_deref(), Secret::new(&typed)?)? {
        Storage::Keyring => terminal::say(&format!(
            "The key is in the keyring. Runs now send your code and assignment to {}, unless you give --provider offline.",
            target.base_url.as_ref().unwrap_or(&preset.label)
        )),
        Storage::Memory { reason } => return Err(no_keyring(reason)),
    }
    Ok(())
}

/// The name is not repeated in the error, since it may be a key pasted in the wrong place.
fn with_key(name: &str) -> Result<&'static Preset, Error> {
    let all = || presets().iter().filter(|preset| !preset.key_variables.is_empty());
    all().find(|preset| preset.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = all().map(|preset| preset.name.as_str()).collect();
        misconfigured("that is not a provider that takes a key", format!("use one of {}", names.join(", ")))
    })
}

fn read_key() -> io::Result<String> {
    if io::stdin().is_terminal() {
        terminal::say("Paste the key, and press Enter. It is not shown.");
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
            let place = status.source.as_ref().map(|source| format!("key from {source}, for {}", status.base_url));
            let state = place.or(status.problem.clone()).unwrap_or("no key".into());
            let (name, selected) =
                (format!("{:<12}", status.provider), if status.selected { " (selected)" } else { "" });
            page.line(0, &[(PLAIN, &name), (PLAIN, &state), (DIM, selected)]);
        }
    });
    keys.keyring_problem().iter().for_each(|reason| terminal::say(&format!("Keys cannot be saved here: {reason}")));
    Ok(())
}
