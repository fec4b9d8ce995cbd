//! Notices a program that asks for a file which exists, but was not given to it.
//!
//! Such a program may catch the error, or list the folder and find nothing, and so fail for no fault of its own.

use std::collections::HashSet;
use std::path::PathBuf;

use testpilot_engine::{Project, opens_files};
use testpilot_python::{Index, Module, call_of};

use super::collector::{ending_in, possible_paths};
use super::listing::{inside, names_in};
use crate::names::is_program;

/// The first such name or pattern, as the program spells it. `folders` are real paths.
pub fn find(project: &Project, program: &Index, folders: &[PathBuf]) -> Option<String> {
    let modules: Vec<_> = project.siblings.values().map(|text| Module::new(text.as_str())).collect();
    let indexes: Vec<_> = modules.iter().map(Index::new).collect();
    let code: Vec<&Index> = [program].into_iter().chain(&indexes).collect();
    if !code.iter().any(|index| opens_files(index) || index.mentions(&["glob", "listdir", "iterdir", "connect"])) {
        return None;
    }
    let written: HashSet<String> = code.iter().flat_map(|index| written_files(index)).collect();
    for path in code.iter().flat_map(|index| possible_paths(index)) {
        if let Some(ending) = ending_in(&path) {
            let is_user_test = project.others.keys().any(|name| name.ends_with(ending));
            let exists = folders.iter().flat_map(|folder| names_in(folder)).any(|name| name.ends_with(ending));
            if exists && !is_user_test && !written.contains(&path) {
                return Some(format!("*{ending}"));
            }
        } else if !project.others.contains_key(&path) && !written.contains(&path) && !is_program(path.as_ref()) {
            let mut found = folders.iter().filter_map(|folder| inside(folder, &path.replace('\\', "/")));
            if found.any(|file| file.is_file()) {
                return Some(path);
            }
        }
    }
    None
}

/// The names in calls such as `open("out.txt", "w")`.
fn written_files(index: &Index) -> Vec<String> {
    let mut names = Vec::new();
    for expression in &index.expressions {
        if let Some([name, mode, ..]) = call_of(expression.node, "open")
            && let (Some(name), Some(mode)) = (name.as_string_literal_expr(), mode.as_string_literal_expr())
            && mode.value.to_str().contains(['w', 'x'])
        {
            names.push(name.value.to_str().trim_start_matches("./").to_owned());
        }
    }
    names
}
