use std::collections::BTreeSet;

use testpilot_report::{FrontEnd, Language, Message};

use crate::entries;
use crate::source::Source;

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn every_file_parses_and_no_id_is_there_twice() {
    for language in Language::ALL {
        assert_none(&entries::read(language).faults);
    }
}

#[test]
fn every_file_is_built_in() {
    for language in Language::ALL {
        for (id, entry) in entries::read(language).entries {
            let id = match entry.keys().next().unwrap().as_str() {
                "" => id,
                attribute => format!("{id}.{attribute}"),
            };
            let id = id.leak();
            assert_ne!(Message::new(id).text(language, FrontEnd::Command), *id, "add its file to catalogue.rs");
        }
    }
}

#[test]
fn each_id_is_in_each_catalogue_with_the_same_attributes_and_variables() {
    let english = entries::read(Language::English).entries;
    let mut faults = Vec::new();
    for language in Language::ALL {
        let translated = entries::read(language).entries;
        for id in BTreeSet::from_iter(english.keys().chain(translated.keys())) {
            let (original, translation) = (english.get(id), translated.get(id));
            if original != translation {
                faults.push(format!("{id}: en has {original:?}, but {} has {translation:?}", language.tag()));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn each_message_in_the_source_has_an_entry_and_passes_its_variables() {
    let english = entries::read(Language::English).entries;
    let uses = Source::of_workspace().uses;
    assert!(uses.iter().any(|found| found.id == "error-sandbox"), "the source was not found");
    let mut faults = Vec::new();
    for found in uses {
        let place = format!("{}: {}", found.file, found.id);
        let (id, attribute) = found.id.split_once('.').unwrap_or((&found.id, ""));
        let Some(entry) = english.get(id).filter(|entry| entry.contains_key(attribute)) else {
            faults.push(format!("{place} has no entry"));
            continue;
        };
        if found.needs_hint && !entry.contains_key("hint") {
            faults.push(format!("{place} has no .hint"));
        }
        // A message's arguments are also those of its hint, and of its words for the window.
        let parts = entry.iter().filter(|(part, _)| attribute.is_empty() || part.ends_with(attribute));
        let variables: BTreeSet<String> = parts.flat_map(|(_, variables)| variables.clone()).collect();
        for missing in variables.difference(&found.arguments) {
            faults.push(format!("{place} does not pass ${missing}"));
        }
    }
    assert_none(&faults);
}

#[test]
fn no_entry_is_unused() {
    let strings = Source::of_workspace().strings;
    let used: BTreeSet<&str> = strings.iter().filter_map(|text| text.split('.').next()).collect();
    let english = entries::read(Language::English);
    let mut unused = Vec::from_iter(english.entries.into_keys());
    unused.retain(|id| !used.contains(id.as_str()) && !english.referenced.contains(id));
    assert_none(&unused);
}
