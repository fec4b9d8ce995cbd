//! What TestPilot sees in a program.

use testpilot_engine::{FunctionOutline, Outline, Parameter};
use testpilot_workspace::text::count;

use super::page::{BOLD, CYAN, DIM, PLAIN, Page};

pub fn draw(page: &mut Page, outline: &Outline) {
    let methods = outline.functions.iter().filter(|it| it.is_method).count();
    let script = match (outline.is_script, outline.reads_input) {
        (true, true) => "; a script that reads input",
        (true, false) => "; a script",
        (false, _) => "",
    };
    let counts =
        format!(": {}, {}{script}", count(outline.functions.len() - methods, "function"), count(methods, "method"));
    page.line(0, &[(BOLD, &outline.file), (PLAIN, &counts)]);
    for function in &outline.functions {
        page.newline();
        page.line(0, &[(CYAN, &function.name), (PLAIN, &signature(function))]);
        let traits = [
            (function.is_method, ", method"),
            (function.is_async, ", async"),
            (function.is_generator, ", generator"),
            (!function.needs_evidence, ", needs no case of its own"),
        ];
        let traits: String = traits.iter().filter(|it| it.0).map(|it| it.1).collect();
        page.line(2, &[(DIM, &format!("line {}{traits}", function.line))]);
        if !function.raises.is_empty() {
            page.prose(2, &format!("raises {}", function.raises.join(", ")));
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
