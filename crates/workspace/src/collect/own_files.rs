//! The files of a submission itself, which its own code may ask for.

use std::path::{Path, PathBuf};

use testpilot_engine::{Project, imports, opens_files};
use testpilot_python::{Index, Module};
use testpilot_report::Error;

use super::collector::{Collected, Collector, Endings};
use super::file_filter::FileFilter;
use super::test_files::TestFiles;
use crate::inputs::Inputs;
use crate::names::file_name;

#[derive(Default)]
pub struct OwnFiles {
    pub modules: Collected,
    pub data: Collected,
}

/// Also gives the project its name within a package, and the modules that Python cannot read.
pub fn collect(
    inputs: &Inputs,
    project: &mut Project,
    index: &Index,
    tests: &TestFiles,
    file_filter: &mut FileFilter,
) -> OwnFiles {
    let Some(folder) = inputs.own_folder() else { return OwnFiles::default() };
    let stem = [project.stem().to_owned()];
    let mut collector = Collector::new(&folder, file_filter, Endings::Any, &stem);
    collector.package = package_of(&folder, index);
    if let Some(package) = &collector.package {
        project.module_names.insert(0, format!("{package}.{}", stem[0]));
    }
    collector.follow(index);
    collector.follow(&Index::new(&Module::new(imports_in_examples(&index.module.text))));
    if opens_files(index) {
        // The program may be told to open a file that an example names.
        let typed = tests.given.pairs.iter().map(|pair| &pair.stdin);
        let texts = typed.chain(project.spec.iter().map(|spec| &spec.text)).chain([&index.module.text]);
        for name in texts.flat_map(|text| testpilot_spec::file_names(text)) {
            collector.add_file(name, name);
        }
    }
    for name in project.spec.iter().flat_map(|assignment| assignment.spec.started_files()) {
        collector.add_driver(name);
    }
    project.misencoded = collector.misencoded;
    OwnFiles { modules: collector.modules, data: collector.data }
}

/// What the student's own test files import and name. They reach no further than the program does.
pub fn collect_for_tests(
    inputs: &Inputs,
    project: &Project,
    tests: &TestFiles,
    file_filter: &mut FileFilter,
) -> Collected {
    let mut files = Collected::new();
    if inputs.own_folder().is_none() {
        return files;
    }
    for file in tests.own() {
        let mut collector = Collector::new(tests.folder_of(file), file_filter, Endings::Any, &project.module_names);
        collector.follow(&Index::new(&Module::new(file.text.as_str())));
        files.extend(collector.modules);
        files.extend(collector.data);
    }
    files
}

/// The real path and the text of each module that a program imports from its own folder.
pub fn own_modules(inputs: &Inputs) -> Result<Vec<(PathBuf, String)>, Error> {
    let mut project = Project::new(&inputs.program.path, inputs.read_program()?)?;
    let (module, tests) = (Module::new(project.source.text()), TestFiles::default());
    let own = collect(inputs, &mut project, &Index::new(&module), &tests, &mut FileFilter::new(inputs, &tests));
    Ok(own.modules.into_values().map(|file| (file.path, String::from_utf8_lossy(&file.content).into_owned())).collect())
}

/// The folder's name, if the program imports its neighbours as parts of a package.
fn package_of(folder: &Path, index: &Index) -> Option<String> {
    let name = Some(file_name(folder)).filter(|name| testpilot_python::is_name(name)).unwrap_or("package".into());
    let is_package = folder.join("__init__.py").exists() && !folder.join(&name).exists();
    let is_inside = |module: &str| module.starts_with('.') || is_package && module.split('.').next() == Some(&name);
    imports(index).iter().any(|(module, _)| is_inside(module)).then_some(name)
}

fn imports_in_examples(program: &str) -> String {
    let examples = program.lines().filter_map(|line| line.trim().strip_prefix(">>> "));
    examples.filter(|code| code.starts_with("from ") || code.starts_with("import ")).collect::<Vec<_>>().join("\n")
}
