//! What a run asked of a model, in one paragraph.

use testpilot_report::ModelUse;
use testpilot_workspace::text::count;

use super::page::Page;

pub fn draw(page: &mut Page, usage: &ModelUse) {
    let counted = |number: u64, thing: &str, how: &str| (number > 0).then(|| count(number as usize, thing) + how);
    let parts: Vec<_> = [
        counted(usage.requests, "request", ""),
        counted(usage.cached_replies, "answer", " from the cache"),
        counted(usage.input_tokens + usage.output_tokens, "token", if usage.estimated { " (estimated)" } else { "" }),
        usage.cost.map(|cost| format!("${cost:.4} at list price")),
        counted(usage.invalid_cases.into(), "invalid case", " dropped"),
        counted(usage.cases_set_aside.into(), "case", " set aside"),
        counted(usage.refused_patches.into(), "repair", " refused"),
    ]
    .into_iter()
    .flatten()
    .collect();
    let name = usage.model.as_ref().map_or(usage.provider.clone(), |model| format!("{model} ({})", usage.provider));
    page.heading("Model");
    page.prose(2, &format!("{name}: {}.", if parts.is_empty() { "nothing was used".into() } else { parts.join(", ") }));
}
