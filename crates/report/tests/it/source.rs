//! Finds the uses of `msg!`, the edit rules, and all string literals, in the workspace's Rust.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

#[derive(Default)]
pub struct Source {
    pub uses: Vec<MessageUse>,
    pub strings: BTreeSet<String>,
}

pub struct MessageUse {
    pub file: String,
    pub id: String,
    pub arguments: BTreeSet<String>,
    /// It is an edit rule, or is given to `Error::of`.
    pub needs_hint: bool,
}

impl Source {
    pub fn of_workspace() -> Self {
        let package = Path::new(env!("CARGO_MANIFEST_DIR"));
        let root = package.ancestors().nth(2).unwrap();
        let mut source = Self::default();
        for entry in ignore::WalkBuilder::new(root).require_git(false).parents(false).build() {
            let path = entry.unwrap().into_path();
            // These tests make wrong messages on purpose.
            if path.extension().is_some_and(|extension| extension == "rs") && !path.starts_with(package.join("tests")) {
                let file = path.strip_prefix(root).unwrap().display().to_string();
                source.scan(&file, fs::read_to_string(&path).unwrap().parse().unwrap(), false);
            }
        }
        source
    }

    fn scan(&mut self, file: &str, tokens: TokenStream, is_in_error: bool) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (position, token) in tokens.iter().enumerate() {
            if let Some(text) = string_in(token) {
                self.strings.insert(text);
            }
            let TokenTree::Group(group) = token else { continue };
            let before = &tokens[..position];
            if ends_with(before, &["msg", "!"])
                && let Some((id, arguments)) = id_and_arguments(group.stream())
            {
                self.uses.push(MessageUse { file: file.to_owned(), id, arguments, needs_hint: is_in_error });
            }
            if ends_with(before, &["EditRule"])
                && let Some(id) = id_of_rule(group.stream())
            {
                let arguments = BTreeSet::from(["line", "old", "new"].map(str::to_owned));
                self.uses.push(MessageUse { file: file.to_owned(), id, arguments, needs_hint: true });
            }
            self.scan(file, group.stream(), ends_with(before, &["Error", ":", ":", "of"]));
        }
    }
}

fn ends_with(tokens: &[TokenTree], words: &[&str]) -> bool {
    let Some(start) = tokens.len().checked_sub(words.len()) else { return false };
    tokens[start..].iter().zip(words).all(|(token, word)| is(token, word))
}

fn is(token: &TokenTree, word: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == word
}

fn string_in(token: &TokenTree) -> Option<String> {
    let TokenTree::Literal(literal) = token else { return None };
    Some(literal.to_string().strip_prefix('"')?.strip_suffix('"')?.to_owned())
}

/// None inside another macro's definition, where the id is not a literal yet.
fn id_and_arguments(tokens: TokenStream) -> Option<(String, BTreeSet<String>)> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut parts = tokens.split(|token| is(token, ","));
    let id = string_in(parts.next()?.first()?)?;
    Some((id, parts.filter_map(|part| part.first()).map(ToString::to_string).collect()))
}

fn id_of_rule(fields: TokenStream) -> Option<String> {
    let tokens: Vec<TokenTree> = fields.into_iter().collect();
    let field = tokens.windows(3).find(|field| ends_with(&field[..2], &["id", ":"]))?;
    string_in(&field[2])
}

#[test]
fn an_edit_rule_is_a_use() {
    let mut source = Source::default();
    let code = r#"struct EditRule { id: &'static str } static A: EditRule = EditRule { id: "edit-a" };"#;
    source.scan("x.rs", code.parse().unwrap(), false);
    assert_eq!(Vec::from_iter(source.uses.iter().map(|found| &found.id)), ["edit-a"]);
}

#[test]
fn a_use_is_found_inside_another_and_not_in_a_comment() {
    let mut source = Source::default();
    let code = r#"Error::of(code, msg!("outer", line, why = report::msg!("inner", n = f(a, b)),)) // msg!("no")"#;
    source.scan("x.rs", code.parse().unwrap(), false);
    let found: Vec<_> =
        source.uses.iter().map(|it| format!("{} {:?} {}", it.id, it.arguments, it.needs_hint)).collect();
    assert_eq!(found, [r#"outer {"line", "why"} true"#, r#"inner {"n"} false"#]);
}
