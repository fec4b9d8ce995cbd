//! Keeps the code in layers.
//!
//! - Sibling modules form no circle, at any depth. A child may import from its own `mod.rs`.
//! - No module imports through its crate's `lib.rs` or `main.rs`.
//! - The light crates build and test without wasmtime.

mod modules;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::shell::{self, Run};
use modules::{ModulePath, Modules};

const WITHOUT_WASMTIME: [&str; 5] =
    ["testpilot-edits", "testpilot-fs", "testpilot-python", "testpilot-report", "testpilot-spec"];

/// For each module, the siblings that it or its children use.
type Graph = BTreeMap<ModulePath, BTreeSet<ModulePath>>;

pub fn check() -> Result<()> {
    let mut faults = Vec::new();
    let metadata = shell::cargo().args(["metadata", "--no-deps", "--format-version=1"]).read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"].as_array().into_iter().flatten();
    for target in packages.flat_map(|package| package["targets"].as_array().into_iter().flatten()) {
        if ["test", "example", "custom-build"].iter().any(|kind| target["kind"][0] == *kind) {
            continue;
        }
        let root = Path::new(target["src_path"].as_str().unwrap_or_default());
        let name = root.strip_prefix(shell::root()).unwrap_or(root).display();
        faults.extend(module_faults(&Modules::read(root)?).iter().map(|fault| format!("{name}: {fault}")));
    }
    let mut tree = shell::cargo();
    tree.args(["tree", "--locked", "--workspace", "--invert=wasmtime", "--prefix=none"]);
    faults.extend(dependency_faults(&tree.read()?));
    ensure!(
        faults.is_empty(),
        "{}\nhint: move what both sides need into a module or crate below them",
        faults.join("\n")
    );
    Ok(())
}

/// `dependents` has a line for each package that needs wasmtime.
fn dependency_faults(dependents: &str) -> Vec<String> {
    let names: BTreeSet<&str> = dependents.lines().filter_map(|line| line.split(' ').next()).collect();
    let heavy = WITHOUT_WASMTIME.iter().filter(|name| names.contains(*name));
    heavy.map(|name| format!("{name} depends on wasmtime")).collect()
}

fn module_faults(modules: &Modules) -> BTreeSet<String> {
    let (mut graph, mut faults) = (Graph::new(), BTreeSet::new());
    for (user, path) in &modules.references {
        if modules.goes_through_root(path) && !user.is_empty() {
            faults.insert(format!("{} imports crate::{} through the crate's root", user.join("::"), path[0]));
        }
        let used = modules.defining_module(path);
        let shared = user.iter().zip(&used).take_while(|(one, other)| one == other).count();
        if shared < user.len() && shared < used.len() {
            graph.entry(user[..=shared].to_vec()).or_default().insert(used[..=shared].to_vec());
        }
    }
    let mut reported = BTreeSet::new();
    for start in graph.keys() {
        if !reported.contains(start)
            && let Some(circle) = shortest_circle(&graph, start)
        {
            let names: Vec<String> = circle.iter().map(|module| module.join("::")).collect();
            faults.insert(format!("a circle: {}", names.join(" → ")));
            reported.extend(circle);
        }
    }
    faults
}

/// It starts and ends with `start`.
fn shortest_circle<'a>(graph: &'a Graph, start: &'a ModulePath) -> Option<Vec<&'a ModulePath>> {
    let mut routes = std::collections::VecDeque::from([vec![start]]);
    let mut seen = BTreeSet::new();
    while let Some(route) = routes.pop_front() {
        for next in graph.get(*route.last()?).into_iter().flatten() {
            let longer = [route.as_slice(), &[next]].concat();
            if next == start {
                return Some(longer);
            }
            if seen.insert(next) {
                routes.push_back(longer);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn faults_of(files: &[(&str, &str)]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Vec::from_iter(module_faults(&Modules::read(&folder.path().join("lib.rs")).unwrap()))
    }

    #[test]
    fn a_circle_is_found_through_children_calls_and_macros() {
        let faults = faults_of(&[
            ("lib.rs", "mod a; mod b; mod c;"),
            ("a/mod.rs", "mod child;"),
            ("a/child.rs", "use crate::{b::{self, B}};"),
            ("b.rs", "fn f() { super::c::g() }"),
            ("c.rs", r#"fn g() { println!("{}", crate::a::A) }"#),
        ]);
        assert_eq!(faults, ["a circle: a → b → c → a"]);
    }

    #[test]
    fn a_circle_is_found_at_depth_and_behind_a_re_export() {
        let code = "mod a { pub use x::X as Y; mod x { use super::y::*; } mod y { use super::Y; } }";
        assert_eq!(faults_of(&[("lib.rs", code)]), ["a circle: a::x → a::y → a::x"]);
    }

    #[test]
    fn an_import_through_the_root_is_found() {
        let code = "pub use a::A; fn f() {} mod a {} mod b { use crate::A; } mod c { fn g() { super::f() } }";
        let expected = ["b imports crate::A through the crate's root", "c imports crate::f through the crate's root"];
        assert_eq!(faults_of(&[("lib.rs", code)]), expected);
    }

    #[test]
    fn a_parent_an_exported_macro_and_tests_may_be_used() {
        let code = "
            mod a { use child::C; pub(crate) struct A; mod child { use super::A; } }
            mod b { #[macro_export] macro_rules! m { () => {} } #[cfg(test)] mod tests { use crate::c::C; } }
            mod c { use crate::m; }";
        assert_eq!(faults_of(&[("lib.rs", code)]), [""; 0]);
    }

    #[test]
    fn only_a_light_crate_may_not_need_wasmtime() {
        let dependents = "wasmtime v48.0.11\ntestpilot-sandbox v0.1.0 (/a)\ntestpilot-spec v0.1.0 (/b) (*)";
        assert_eq!(dependency_faults(dependents), ["testpilot-spec depends on wasmtime"]);
    }
}
