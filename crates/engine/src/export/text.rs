//! Lays the file out: what it is, how it finds the program, the tests, and last their helpers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use ruff_python_ast::Expr;

use super::access::{Access, may_touch_files, module_name};
use super::functions::{self, as_comment, source_of};
use super::helpers::{self, names_in};
use super::{Contents, Worth};
use crate::project::export_marks;
use testpilot_python::{self as python, Index, Module, listed, name_of, quoted};

/// The text for a file in `folder`, and pytest's name for each case.
pub fn write(contents: &Contents, folder: &Path) -> (String, BTreeMap<String, String>) {
    let modules = [&contents.submitted, &contents.repaired].map(|text| Module::new(text.as_str()));
    let texts = modules.each_ref().map(Index::new);
    let mut tests = functions::write(contents, &texts[1], false);
    let qualified = Module::new(tests.texts.join("\n"));
    let in_tests = Index::new(&qualified);
    let used = taken_from_program(&in_tests);
    let uses_files = !contents.files.is_empty() || texts.iter().chain([&in_tests]).any(may_touch_files);

    let has_driver = contents.entries.iter().any(|entry| entry.case.has_driver() || entry.case.doctest.is_some());
    let access = (!used.is_empty() || has_driver).then(|| Access::choose(contents, &texts, used.clone(), uses_files));
    if matches!(access, Some(Access::Names(_))) {
        tests = functions::write(contents, &texts[1], true);
    }
    let mentions = |name| modules.iter().any(|module| python::words(&module.text).any(|word| word == name));
    let fixtures = [
        ("scratch_folder", uses_files),
        ("time_limit", contents.seconds_allowed.is_some()),
        ("same_random_numbers", mentions("random")),
        ("nothing_typed", contents.calls_ask),
        ("typed_passwords", mentions("getpass")),
        ("typed_file", modules.iter().any(|module| module.text.contains("open(0"))),
        ("no_waiting", texts.iter().any(|index| index.mentions(&["sleep"]))),
        ("gentle_exit", mentions("_exit")),
    ];
    let variables = used.iter().filter(|name| texts[1].scopes[0].variables.contains(&name.as_str()));
    let fixture = access.as_ref().and_then(|access| program_fixture(contents, &texts[1], access, variables));
    let code = fixture.iter().chain(&tests.texts).cloned().collect::<Vec<_>>().join("\n\n\n");
    let needs_path = uses_files || names_in(&Module::new(code.as_str())).any(|name| name == "PROGRAM");
    let program_location = program_location(contents, folder, access.as_ref(), uses_files, needs_path);

    let own = Module::new(format!("{program_location}\n{code}"));
    let imported = |name: &&str| matches!(&access, Some(Access::Names(names)) if names.contains(*name));
    let wanted = fixtures.iter().filter(|(_, is_wanted)| *is_wanted).map(|(name, _)| *name);
    let helpers = helpers::needed_by(names_in(&own).filter(|name| !imported(name)).chain(wanted));
    let mut definitions = joined(&helpers.definitions);
    if let Some(package) = &contents.package {
        let line = "    sys.modules[module.__name__] = module\n";
        definitions = definitions.replace(line, &format!("    module.__package__ = {}\n{line}", quoted(package)));
    }
    if !definitions.is_empty() {
        definitions = format!("# The rest of this file only helps the tests above to run.\n\n\n{definitions}");
    }
    let sections = [paragraphs(&[helpers.imports, program_location], "\n\n"), code, left_out(contents), definitions];
    let rest = format!("\n{}\n", paragraphs(&sections, "\n\n\n"));
    (export_marks::sealed(&opening(contents), &rest, &tests.texts), tests.names)
}

fn paragraphs(parts: &[String], gap: &str) -> String {
    parts.iter().filter(|part| !part.is_empty()).map(String::as_str).collect::<Vec<_>>().join(gap)
}

/// Two blank lines between definitions, and none between constants.
fn joined(definitions: &[&str]) -> String {
    let mut text = String::new();
    for (at, definition) in definitions.iter().enumerate() {
        let are_constants = at > 0 && !definition.contains('\n') && !definitions[at - 1].contains('\n');
        text += if are_constants { "\n" } else { "\n\n\n" };
        text += definition;
    }
    text.trim_start().to_owned()
}

fn taken_from_program(tests: &Index) -> BTreeSet<String> {
    let attributes = tests.expressions.iter().map(|expression| expression.node).filter_map(Expr::as_attribute_expr);
    attributes.filter(|it| name_of(&it.value) == Some("program")).map(|it| it.attr.to_string()).collect()
}

/// Python looks for an encoding in the first two lines, so they hold nothing of the user's.
fn opening(contents: &Contents) -> String {
    let mut text = "# Exported by TestPilot. Run it with: python -m pytest\n#\n".to_owned();
    text += &format!("# These are the tests of {}.\n", as_comment(&contents.name));
    if !contents.given_files.is_empty() {
        text += &format!("# The tests in {} are not repeated here.\n", as_comment(&listed(&contents.given_files)));
    }
    text
}

fn left_out(contents: &Contents) -> String {
    let line = |entry: &super::Entry| {
        let Worth::Wrong(reason) = entry.worth else { return None };
        let claim = as_comment(&format!("{} → {}", entry.case.title(), entry.case.expected()?));
        Some(format!("# Left out, because {reason}: {claim} ({})", source_of(entry)?))
    };
    contents.entries.iter().filter_map(line).collect::<Vec<_>>().join("\n")
}

fn program_fixture<'a>(
    contents: &Contents,
    program: &Index,
    access: &Access,
    variables: impl Iterator<Item = &'a String>,
) -> Option<String> {
    let body = match access {
        Access::Names(_) => return None,
        Access::Fresh => {
            let name = quoted(module_name(contents)?);
            format!(
                "\"\"\"The program, imported anew so that no test sees what another left behind.\"\"\"\n    \
                 sys.modules.pop({name}, None)\n    return importlib.import_module({name})"
            )
        }
        Access::Loader => {
            let wanted = listed(variables.map(|name| quoted(name)));
            format!(
                "\"\"\"The program's definitions, without the part that runs when it is started.\"\"\"\n    \
                 return load_program(PROGRAM{}{})",
                if wanted.is_empty() { wanted } else { format!(", [{wanted}]") },
                if program.is_for_a_judge() { ", **judge_names()" } else { "" }
            )
        }
    };
    Some(format!("@pytest.fixture\ndef program():\n    {body}"))
}

/// The lines between the imports and the tests. Paths start from the test file, so pytest can be run from anywhere.
fn program_location(
    contents: &Contents,
    folder: &Path,
    access: Option<&Access>,
    uses_files: bool,
    needs_path: bool,
) -> String {
    let home = contents.folder.as_deref().unwrap_or(folder);
    let program = path_from(folder, &home.join(&contents.name));
    let mut lines = Vec::new();
    if needs_path {
        lines.push(format!("PROGRAM = str({program})"));
    }
    if uses_files {
        let others = contents.files.iter().map(|(name, path)| (name, path_from(folder, path)));
        let files = [(&contents.name, program)].into_iter().chain(others);
        let rows: String = files.map(|(name, path)| format!("    {}: {path},\n", quoted(name))).collect();
        lines.push(format!("FILES = {{\n{rows}}}"));
    }
    lines.extend(contents.seconds_allowed.map(|seconds| format!("SECONDS_ALLOWED = {seconds}")));
    // pytest puts a test file's own folder on the path, unless that is a package.
    let is_found = uses_files || (home == folder && !contents.is_in_package);
    if matches!(access, Some(Access::Names(_) | Access::Fresh)) && !is_found {
        lines.push(format!("sys.path.insert(0, str({}))", path_from(folder, home)));
    }
    if lines.iter().any(|line| line.contains("HERE")) {
        lines.insert(0, "HERE = Path(__file__).resolve().parent".to_owned());
    }
    let import = match (access, module_name(contents)) {
        (Some(Access::Names(names)), Some(module)) => {
            let after_code = if lines.is_empty() { "" } else { "  # noqa: E402" };
            match format!("from {module} import {}{after_code}", listed(names)) {
                short if short.len() <= 100 => short,
                _ => format!("from {module} import ({after_code}\n    {},\n)", listed(names).replace(", ", ",\n    ")),
            }
        }
        _ => String::new(),
    };
    paragraphs(&[lines.join("\n"), import], "\n\n")
}

/// Python for `path`, relative to the test file's folder unless the two are on different drives.
fn path_from(folder: &Path, path: &Path) -> String {
    let is_same_drive = folder.components().next() == path.components().next();
    match pathdiff::diff_paths(path, folder).filter(|_| is_same_drive) {
        Some(same) if same.as_os_str().is_empty() => "HERE".to_owned(),
        Some(relative) => {
            let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
            format!("HERE / {}", quoted(&parts.join("/")))
        }
        None => format!("Path({})", quoted(&path.to_string_lossy())),
    }
}
