//! What TestPilot sees in a program.

use testpilot_engine::{FunctionOutline, Outline, Parameter};
use testpilot_report::{Argument, msg};
use testpilot_workspace::text::labels::place;

use super::page::{BOLD, CYAN, DIM, PLAIN, Page, listed};

pub fn draw(page: &mut Page, outline: &Outline) {
    let methods = outline.functions.iter().filter(|it| it.is_method).count();
    let functions = msg!("command-count-functions", count = outline.functions.len() - methods);
    let methods = msg!("command-count-methods", count = methods);
    let counts = match (outline.is_script, outline.reads_input) {
        (true, true) => msg!("command-outline-script-with-input", functions, methods),
        (true, false) => msg!("command-outline-script", functions, methods),
        (false, _) => msg!("command-outline", functions, methods),
    };
    page.line(0, &[(BOLD, &outline.file), (PLAIN, &counts.to_string())]);
    for function in &outline.functions {
        page.newline();
        page.line(0, &[(CYAN, &function.name), (PLAIN, &signature(function))]);
        let traits = [
            (function.is_method, msg!("command-outline-method")),
            (function.is_async, msg!("command-outline-async")),
            (function.is_generator, msg!("command-outline-generator")),
            (!function.needs_evidence, msg!("command-outline-needs-no-case")),
        ];
        let traits = traits.into_iter().filter(|(applies, _)| *applies).map(|(_, name)| name);
        page.line(2, &[(DIM, &listed(place(None, Some(function.line)).into_iter().chain(traits)))]);
        if !function.raises.is_empty() {
            page.prose(2, msg!("command-outline-raises", exceptions = Argument::list(&function.raises)));
        }
    }
}

fn signature(function: &FunctionOutline) -> String {
    let parameter = |Parameter { name, annotation, default }: &Parameter| match (annotation, default) {
        (None, None) => name.clone(),
        (None, Some(default)) => format!("{name}={default}"),
        (Some(annotation), None) => format!("{name}: {annotation}"),
        (Some(annotation), Some(default)) => format!("{name}: {annotation} = {default}"),
    };
    let returns = function.returns.as_ref().map_or(String::new(), |it| format!(" -> {it}"));
    format!("({}){returns}", function.parameters.iter().map(parameter).collect::<Vec<_>>().join(", "))
}
