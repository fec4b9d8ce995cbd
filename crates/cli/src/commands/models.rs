//! `testpilot models`

use testpilot_llm::Watch;
use testpilot_report::Error;

use super::provider::Provider;
use crate::views::page::{DIM, PLAIN};
use crate::{misconfigured, terminal};

pub fn run(provider: &Provider) -> Result<u8, Error> {
    let offline = || misconfigured("no provider is chosen", "name one with --provider, or run `testpilot auth set`");
    let models = provider.client()?.ok_or_else(offline)?.models(&Watch::NONE)?;
    if models.is_empty() {
        terminal::say("The provider lists no models.");
    }
    terminal::show(|page| {
        for model in &models {
            page.line(0, &[(PLAIN, &model.id), (DIM, if model.cloud { " (in the cloud)" } else { "" })]);
        }
    });
    Ok(0)
}
