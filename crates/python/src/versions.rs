//! What Python 3.14 accepts and an older Python refuses.

use std::collections::HashMap;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Operator, Stmt};
use ruff_python_parser::UnsupportedSyntaxErrorKind as Syntax;
use ruff_text_size::{Ranged, TextSize};

use crate::index::{Index, generators, imported_names};
use crate::module::name_of;
use crate::standard::{is_builtin, is_given_by_a_judge};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NewFeature {
    /// An annotation has a name that nothing defines.
    UndefinedAnnotation(String),
    /// An annotation has a name that is defined only after it.
    EarlyAnnotation(String),
    /// An annotation joins a quoted type to another with `|`.
    QuotedUnion,
    ExceptWithoutBrackets,
    TemplateString,
    TypeParameterDefault,
    TypeParameters,
    TypeStatement,
    /// The f-string's own quote, a backslash, a comment or a line break between its braces.
    FStringField,
}

impl NewFeature {
    /// The N of the first Python 3.N that accepts it.
    pub fn since(&self) -> u8 {
        match self {
            Self::TypeParameters | Self::TypeStatement | Self::FStringField => 12,
            Self::TypeParameterDefault => 13,
            _ => 14,
        }
    }
}

impl Index<'_> {
    /// Each use of something that came after Python 3.11, with its line, in the order of the text.
    pub fn new_features(&self) -> Vec<(u32, NewFeature)> {
        let mut found = Vec::new();
        for error in self.module.parsed.unsupported_syntax_errors() {
            let feature = match error.kind {
                Syntax::UnparenthesizedExceptionTypes => NewFeature::ExceptWithoutBrackets,
                Syntax::TemplateStrings => NewFeature::TemplateString,
                Syntax::TypeParamDefault => NewFeature::TypeParameterDefault,
                Syntax::TypeParameterList => NewFeature::TypeParameters,
                Syntax::TypeAliasStatement => NewFeature::TypeStatement,
                Syntax::Pep701FString(_) => NewFeature::FStringField,
                _ => continue,
            };
            found.push((self.module.line_of(error.start()), feature));
        }
        if !self.postpones_annotations() {
            found.extend(self.annotations_that_fail_at_once());
        }
        found.sort();
        found.dedup();
        found
    }

    fn postpones_annotations(&self) -> bool {
        let mut imports = self.module.body().iter().filter_map(Stmt::as_import_from_stmt);
        imports.any(|import| {
            import.module.as_ref().is_some_and(|module| module == "__future__")
                && import.names.iter().any(|alias| &alias.name == "annotations")
        })
    }

    /// Before 3.14, an annotation is evaluated when its statement runs.
    fn annotations_that_fail_at_once(&self) -> Vec<(u32, NewFeature)> {
        let (bindings, mut found) = (self.first_bindings(), Vec::new());
        for (at, statement) in self.statements.iter().enumerate() {
            let mut parts = AnnotationParts::default();
            match statement.node {
                _ if self.is_only_for_type_checkers(at) => {}
                Stmt::FunctionDef(def) => {
                    let of_parameters = def.parameters.iter().filter_map(|it| it.annotation());
                    for annotation in of_parameters.chain(def.returns.as_deref()) {
                        parts.visit_expr(annotation);
                    }
                }
                Stmt::AnnAssign(it) if self.scopes[statement.scope].function.is_none() => {
                    parts.visit_expr(&it.annotation)
                }
                _ => {}
            }
            for (start, name) in parts.names {
                if let Some(feature) = self.missing_name(at, name, &bindings) {
                    found.push((self.module.line_of(start), feature));
                }
            }
            for start in parts.quoted_unions {
                found.push((self.module.line_of(start), NewFeature::QuotedUnion));
            }
        }
        found
    }

    /// Why `name` does not exist yet when the statement runs, if it does not.
    fn missing_name(&self, statement: usize, name: &str, bindings: &Bindings) -> Option<NewFeature> {
        let is_supplied = self.is_for_a_judge() && is_given_by_a_judge(name);
        if is_builtin(name) || is_supplied || self.has_type_parameter(statement, name) {
            return None;
        }
        let (scope, start) = (self.statements[statement].scope, self.statements[statement].node.start());
        let mut is_defined_later = false;
        for owner in self.visible_scopes(scope) {
            match bindings.get(&(owner, name)) {
                Some(Binding::At(end)) if *end > start && !self.runs_later(scope, owner) => is_defined_later = true,
                Some(Binding::Never) => {}
                Some(Binding::At(_)) => return None,
                // Bound in a way that has no one place, such as `global`.
                None if self.scopes[owner].bound.contains(name) => return None,
                None => {}
            }
        }
        if is_defined_later {
            Some(NewFeature::EarlyAnnotation(name.to_owned()))
        } else if self.has_star_import || self.is_for_a_judge() {
            None
        } else {
            Some(NewFeature::UndefinedAnnotation(name.to_owned()))
        }
    }

    /// Whether a function lies between `scope` and the scope around it, `owner`.
    fn runs_later(&self, scope: usize, owner: usize) -> bool {
        let outwards = std::iter::successors(Some(scope), |inner| self.scopes[*inner].parent);
        outwards.take_while(|at| *at != owner).any(|at| self.scopes[at].function.is_some())
    }

    fn has_type_parameter(&self, statement: usize, name: &str) -> bool {
        self.ancestors(statement).any(|at| {
            let parameters = match self.statements[at].node {
                Stmt::FunctionDef(def) => def.type_params.as_deref(),
                Stmt::ClassDef(class) => class.type_params.as_deref(),
                _ => None,
            };
            parameters.is_some_and(|all| all.iter().any(|it| it.name() == name))
        })
    }

    fn is_only_for_type_checkers(&self, statement: usize) -> bool {
        let start = self.statements[statement].node.start();
        let mut conditions = self.ancestors(statement).skip(1).filter_map(|at| self.statements[at].node.as_if_stmt());
        conditions.any(|it| {
            matches!(self.module.slice(&*it.test), "TYPE_CHECKING" | "typing.TYPE_CHECKING")
                && it.body.last().is_some_and(|last| start < last.end())
        })
    }

    fn first_bindings(&self) -> Bindings<'_> {
        let mut bindings = Bindings::new();
        for (at, statement) in self.statements.iter().enumerate() {
            let (mut names, mut end) = (imported_names(statement.node), statement.node.start());
            match statement.node {
                // A class gets its name only once its body has run.
                Stmt::ClassDef(class) => (names, end) = (vec![class.name.as_str()], class.end()),
                Stmt::FunctionDef(def) => (names, end) = (vec![def.name.as_str()], def.end()),
                _ => {}
            }
            let targets = self.expressions_of(statement).iter().filter_map(|expression| expression.node.as_name_expr());
            names.extend(targets.filter(|it| it.ctx.is_store()).map(|it| it.id.as_str()));
            let only_declares = statement.node.as_ann_assign_stmt().is_some_and(|it| it.value.is_none());
            let never_binds = only_declares || self.is_only_for_type_checkers(at);
            for name in names.into_iter().filter(|name| !self.scopes[statement.scope].parameters.contains(name)) {
                let first = bindings.entry((statement.scope, name)).or_insert(Binding::Never);
                if matches!(first, Binding::Never) && !never_binds {
                    *first = Binding::At(end);
                }
            }
        }
        bindings
    }
}

/// By scope and name.
type Bindings<'a> = HashMap<(usize, &'a str), Binding>;

enum Binding {
    At(TextSize),
    Never,
}

#[derive(Default)]
struct AnnotationParts<'a> {
    names: Vec<(TextSize, &'a str)>,
    quoted_unions: Vec<TextSize>,
}

impl<'a> Visitor<'a> for AnnotationParts<'a> {
    fn visit_expr(&mut self, expr: &'a Expr) {
        // `List[int] | "Node"` works, since the types of `typing` take a string.
        let is_plain = |it: &Expr| it.is_none_literal_expr() || name_of(it).is_some_and(is_builtin);
        match expr {
            Expr::Name(name) => self.names.push((name.start(), name.id.as_str())),
            Expr::BinOp(union) if union.op == Operator::BitOr => {
                let sides = [&*union.left, &*union.right];
                if sides.iter().any(|it| it.is_string_literal_expr())
                    && sides.iter().all(|it| it.is_string_literal_expr() || is_plain(it))
                {
                    self.quoted_unions.push(union.start());
                }
            }
            _ => {}
        }
        // These have variables of their own.
        if !expr.is_lambda_expr() && generators(expr).is_empty() {
            visitor::walk_expr(self, expr);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::NewFeature::*;
    use super::*;
    use crate::module::Module;

    fn features(text: &str) -> Vec<(u32, NewFeature)> {
        Index::new(&Module::new(text)).new_features()
    }

    #[test]
    fn each_feature_is_found_on_its_line() {
        let (undefined, early) = (|it: &str| UndefinedAnnotation(it.into()), |it: &str| EarlyAnnotation(it.into()));
        for (text, line, feature) in [
            ("def f(\n    xs: List[int],\n): pass", 2, undefined("List")),
            ("def f() -> np.ndarray: pass", 1, undefined("np")),
            ("scores: Dict = {}", 1, undefined("Dict")),
            ("def f():\n    def g(x: Set): pass", 2, undefined("Set")),
            ("from typing import *\nif TYPE_CHECKING:\n    pass\nclass A:\n    next: A", 5, early("A")),
            ("import typing\nif typing.TYPE_CHECKING:\n    from a import B\ndef f(b: B): pass", 4, undefined("B")),
            ("class A:\n    def f(self, other: A): pass", 2, early("A")),
            ("def f(card: Card): pass\nclass Card: pass", 1, early("Card")),
            ("def f(xs: List): pass\nfrom typing import List", 1, early("List")),
            ("class A:\n    def f(self) -> 'A' | None: pass", 2, QuotedUnion),
            ("try: pass\nexcept KeyError, OSError: pass", 2, ExceptWithoutBrackets),
            ("x = t'{1}'", 1, TemplateString),
            ("x = f'{d['a']}'", 1, FStringField),
            ("def f[T](x: T) -> T: pass", 1, TypeParameters),
            ("type Pair = tuple\ndef f(x: Pair): pass", 1, TypeStatement),
        ] {
            assert_eq!(features(text), [(line, feature)], "{text}");
        }
    }

    #[test]
    fn what_older_pythons_accept_is_not_reported() {
        for text in [
            "from __future__ import annotations\nclass A:\n    def f(self, other: A) -> List: pass",
            "class A:\n    def f(self, other: 'A', rest: list['A']) -> int | None: pass",
            "def f(self):\n    xs: List[int] = []\n    self.ys: Dict = {}",
            "from typing import *\ndef f(xs: List[int]): pass",
            "class Solution:\n    def f(self, xs: List[int], root: Optional[TreeNode]) -> Node: pass",
            "def f():\n    def g(card: Card): pass\nclass Card: pass",
            "class A:\n    class B: pass\n    def f(self, b: B): pass",
            "from datetime import date\nclass A:\n    date: date",
            "try:\n    from a import B\nexcept ImportError:\n    B = None\ndef f(b: B): pass",
            "match 1:\n    case 1: print(f\"{d['a']}\")",
        ] {
            assert_eq!(features(text), [], "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_class_in_an_annotation_is_early_unless_it_comes_first(order in Just(vec![0, 1, 2, 3]).prop_shuffle()) {
            let parts = ["class A: pass", "def f(a: A): pass", "x = 1", "def g(a: 'A'): pass"];
            let text = order.iter().map(|at| parts[*at]).collect::<Vec<_>>().join("\n");
            let line = |part| order.iter().position(|at| *at == part).unwrap() as u32 + 1;
            let expected = if line(0) < line(1) { vec![] } else { vec![(line(1), EarlyAnnotation("A".into()))] };
            prop_assert_eq!(features(&text), expected);
        }
    }
}
