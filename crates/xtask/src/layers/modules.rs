//! Reads a crate's modules, and the paths by which they refer to each other. Code for tests is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Item, Token, UseTree};

/// From the crate's root, which is the empty path.
pub type ModulePath = Vec<String>;

#[derive(Default)]
pub struct Modules {
    /// A module, and the whole path of something that it names.
    pub references: Vec<(ModulePath, Vec<String>)>,
    all: BTreeSet<ModulePath>,
    /// What each name that a `use` brings into a module stands for.
    aliases: BTreeMap<Vec<String>, Vec<String>>,
    /// These have no other path than the one through the root.
    exported_macros: BTreeSet<String>,
}

impl Modules {
    pub fn read(root: &Path) -> Result<Self> {
        let mut modules = Self::default();
        modules.add(&parse(root)?, Vec::new(), root.with_file_name(""))?;
        Ok(modules)
    }

    pub fn goes_through_root(&self, path: &[String]) -> bool {
        path.first().is_some_and(|first| !self.all.contains(&path[..1]) && !self.exported_macros.contains(first))
    }

    /// Follows re-exports.
    pub fn defining_module(&self, path: &[String]) -> ModulePath {
        let depth = (1..=path.len()).take_while(|depth| self.all.contains(&path[..*depth])).count();
        match path.get(..=depth).and_then(|item| self.aliases.get(item)) {
            Some(original) => self.defining_module(&[original, &path[depth + 1..]].concat()),
            None => path[..depth].to_vec(),
        }
    }

    /// `folder` holds the files of the module's children.
    fn add(&mut self, items: &[Item], module: ModulePath, folder: PathBuf) -> Result<()> {
        for item in items {
            let Item::Mod(child) = item else { continue };
            if is_for_tests(&child.attrs) {
                continue;
            }
            let name = child.ident.to_string();
            let (path, file) = (joined(&module, &name), folder.join(format!("{name}.rs")));
            let folder = folder.join(name);
            match &child.content {
                Some((_, items)) => self.add(items, path, folder)?,
                None if file.exists() => self.add(&parse(&file)?, path, folder)?,
                None => self.add(&parse(&folder.join("mod.rs"))?, path, folder)?,
            }
        }
        let mut visitor = Visitor { modules: self, module: &module };
        for item in items {
            visitor.visit_item(item);
        }
        self.all.insert(module);
        Ok(())
    }
}

struct Visitor<'a> {
    modules: &'a mut Modules,
    module: &'a ModulePath,
}

impl Visitor<'_> {
    /// Gives the whole path, unless it leads out of the crate.
    fn refer(&mut self, segments: &[String]) -> Option<Vec<String>> {
        let first = segments.first()?.as_str();
        if !matches!(first, "crate" | "super" | "self") && !self.modules.all.contains(&joined(self.module, first)) {
            return None;
        }
        let mut path = self.module.clone();
        for segment in segments {
            match segment.as_str() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                _ => path.push(segment.clone()),
            }
        }
        self.modules.references.push((self.module.clone(), path.clone()));
        Some(path)
    }

    fn import(&mut self, prefix: &[String], tree: &UseTree) {
        let (name, alias) = match tree {
            UseTree::Path(it) => return self.import(&joined(prefix, &it.ident), &it.tree),
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.import(prefix, tree);
                }
                return;
            }
            UseTree::Glob(_) => ("*".to_owned(), "*".to_owned()),
            UseTree::Name(it) => (it.ident.to_string(), it.ident.to_string()),
            UseTree::Rename(it) => (it.ident.to_string(), it.rename.to_string()),
        };
        let alias = joined(self.module, alias);
        if let Some(original) = self.refer(&joined(prefix, &name))
            && original != alias
            && name != "*"
        {
            self.modules.aliases.insert(alias, original);
        }
    }
}

impl Visit<'_> for Visitor<'_> {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(_) => {}
            Item::Use(it) if is_for_tests(&it.attrs) => {}
            Item::Fn(it) if is_for_tests(&it.attrs) => {}
            Item::Impl(it) if is_for_tests(&it.attrs) => {}
            Item::Use(it) => self.import(&[], &it.tree),
            Item::Macro(it) if it.attrs.iter().any(|attribute| attribute.path().is_ident("macro_export")) => {
                let name = it.ident.as_ref().map(ToString::to_string).unwrap_or_default();
                self.modules.aliases.insert(vec![name.clone()], self.module.clone());
                self.modules.exported_macros.insert(name);
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A single word is a variable, or the `crate` of `pub(crate)`.
        if path.segments.len() > 1 {
            self.refer(&Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string())));
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        for argument in call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).unwrap_or_default() {
            self.visit_expr(&argument);
        }
    }
}

fn parse(file: &Path) -> Result<Vec<Item>> {
    let context = || format!("cannot read {}", file.display());
    Ok(syn::parse_file(&fs::read_to_string(file).with_context(context)?).with_context(context)?.items)
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.any(|condition| condition.parse_args::<syn::Ident>().is_ok_and(|name| name == "test"))
}

fn joined(path: &[String], name: impl ToString) -> Vec<String> {
    [path, &[name.to_string()]].concat()
}
