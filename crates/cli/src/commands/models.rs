//! `testpilot models`

use testpilot_llm::Watch;
use testpilot_report::{Error, msg};

use super::errors::configuration_error;
use super::provider::Provider;
use crate::terminal;
use crate::views::page::{DIM, PLAIN};

pub fn run(provider: &Provider) -> Result<u8, Error> {
    let offline = || configuration_error(msg!("command-error-no-provider"));
    let models = provider.client()?.ok_or_else(offline)?.models(&Watch::NONE)?;
    if models.is_empty() {
        terminal::say(msg!("command-no-models"));
    }
    terminal::show(|page| {
        for model in &models {
            let place = if model.cloud { msg!("command-model-in-cloud").to_string() } else { String::new() };
            page.line(0, &[(PLAIN, &model.id), (DIM, &place)]);
        }
    });
    Ok(0)
}
