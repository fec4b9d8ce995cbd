//! What a run asked of a model, in one paragraph.

use testpilot_report::{Argument, ModelUse, msg};

use super::page::Page;

pub fn draw(page: &mut Page, usage: &ModelUse) {
    let mut parts = Vec::new();
    if let count @ 1.. = usage.requests {
        parts.push(msg!("command-usage-requests", count));
    }
    if let count @ 1.. = usage.cached_replies {
        parts.push(msg!("command-usage-cached", count));
    }
    match usage.input_tokens + usage.output_tokens {
        0 => {}
        count if usage.estimated => parts.push(msg!("command-usage-tokens-estimated", count)),
        count => parts.push(msg!("command-usage-tokens", count)),
    }
    if let Some(cost) = usage.cost {
        parts.push(msg!("command-usage-cost", dollars = format!("{cost:.4}")));
    }
    if let count @ 1.. = usage.invalid_cases {
        parts.push(msg!("command-usage-invalid-cases", count));
    }
    if let count @ 1.. = usage.cases_set_aside {
        parts.push(msg!("command-usage-cases-set-aside", count));
    }
    if let count @ 1.. = usage.refused_patches {
        parts.push(msg!("command-usage-refused-repairs", count));
    }
    let name = usage.model.as_ref().map_or(usage.provider.clone(), |model| format!("{model} ({})", usage.provider));
    page.heading(msg!("command-heading-model"));
    if parts.is_empty() {
        page.prose(2, msg!("command-usage-none", name));
    } else {
        page.prose(2, msg!("command-usage", name, parts = Argument::list(parts)));
    }
}
