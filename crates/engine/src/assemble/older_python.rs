//! Notes on the lines that run in the sandbox's Python, and that an older one refuses.

use std::collections::HashSet;

use testpilot_python::{Index, Module, NewFeature};
use testpilot_report::{Message, Note, msg};

use crate::test_run::TestRun;

const MAX_NOTES: usize = 10;

pub fn notes_on_older_python(run: &TestRun) -> Vec<Note> {
    let mut notes = notes_on(run.index(), None, &|line| run.original_line(line));
    for (file, text) in &run.project.siblings {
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
        // One import fixes every use of the name.
        if matches!(&feature, NewFeature::UndefinedAnnotation(name) if !undefined.insert(name.clone())) {
            continue;
        }
        let line = original_line(line);
        let place = match file {
            Some(file) => msg!("place-line-of-file", line, file),
            None => msg!("place-line", line),
        };
        let message = msg!("note-older-python", minor = feature.since() - 1, place, cause = cause(&feature));
        notes.push(Note { message, file: file.cloned(), line: Some(line) });
    }
    notes
}

fn cause(feature: &NewFeature) -> Message {
    match feature {
        NewFeature::UndefinedAnnotation(name) => msg!("new-undefined-annotation", name),
        NewFeature::EarlyAnnotation(name) => msg!("new-early-annotation", name),
        NewFeature::QuotedUnion => msg!("new-quoted-union"),
        NewFeature::ExceptWithoutBrackets => msg!("new-except-without-brackets"),
        NewFeature::TemplateString => msg!("new-template-string"),
        NewFeature::TypeParameterDefault => msg!("new-type-parameter-default"),
        NewFeature::TypeParameters => msg!("new-type-parameters"),
        NewFeature::TypeStatement => msg!("new-type-statement"),
        NewFeature::FStringField => msg!("new-f-string-field"),
    }
}
