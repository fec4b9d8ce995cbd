//! Notes on the lines that run in the sandbox's Python, and that an older one refuses.

use std::collections::HashSet;

use crate::diagnose::RunView;
use testpilot_python::{Index, Module, NewFeature};
use testpilot_report::Note;

const MAX_NOTES: usize = 10;

pub fn notes_on_older_python(view: &RunView) -> Vec<Note> {
    let mut notes = notes_on(view.index, None, view.original_line);
    for (file, text) in &view.project.siblings {
        notes.extend(notes_on(&Index::new(&Module::new(text.as_str())), Some(file), &|line| line));
    }
    notes.truncate(MAX_NOTES);
    notes
}

fn notes_on(index: &Index, file: Option<&String>, original_line: &dyn Fn(u32) -> u32) -> Vec<Note> {
    if !index.module.is_valid() {
        return Vec::new();
    }
    let (mut notes, mut undefined) = (Vec::new(), HashSet::new());
    for (line, feature) in index.new_features() {
        // One import mends every use of the name.
        if matches!(&feature, NewFeature::UndefinedAnnotation(name) if !undefined.insert(name.clone())) {
            continue;
        }
        let line = original_line(line);
        let place = file.map_or(format!("line {line}"), |file| format!("line {line} of {file}"));
        let message = format!(
            "Python 3.{} and older refuse {place}, though it runs on TestPilot's Python 3.14: {}",
            feature.since() - 1,
            cause(&feature)
        );
        notes.push(Note { message: message.into(), file: file.cloned(), line: Some(line) });
    }
    notes
}

fn cause(feature: &NewFeature) -> String {
    match feature {
        NewFeature::UndefinedAnnotation(name) => {
            format!("its annotation uses `{name}`, which is never imported or defined. Import it, or correct the name.")
        }
        NewFeature::EarlyAnnotation(name) => {
            format!("its annotation uses `{name}` before `{name}` is fully defined. Put the annotation in quotes.")
        }
        NewFeature::QuotedUnion => "its annotation joins a quoted type with `|`. Quote the whole annotation.".into(),
        NewFeature::ExceptWithoutBrackets => {
            "`except` lists several exceptions without brackets. Write `except (A, B):`.".into()
        }
        NewFeature::TemplateString => "it has a t-string. If you meant an f-string, start it with `f`.".into(),
        NewFeature::TypeParameterDefault => "it gives a type parameter a default.".into(),
        NewFeature::TypeParameters => "it has type parameters, such as `[T]`. Use `typing.TypeVar`.".into(),
        NewFeature::TypeStatement => "it is a `type` statement. Use a plain assignment.".into(),
        NewFeature::FStringField => "between the braces of an f-string it has the string's own kind of quote, a \
            backslash, a comment or a line break. Use the other kind of quote, or a variable."
            .into(),
    }
}
