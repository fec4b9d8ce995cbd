//! What the operators, keywords and built-ins do that an edit takes out or brings in.

use lazy_regex::regex;
use testpilot_report::Message;

use crate::edit::Edit;
use crate::table::{
    AND_OR, ARGUMENTS, ARITHMETIC, ASSIGNMENT_OPERATOR, EXTRA_CALL, JUMP, KEYWORD, LOOP_SOURCE, MISSING_CALL,
    MISSING_LIMIT, WRONG_FUNCTION, WRONG_START_VALUE, WRONG_TYPE,
};

/// The terms that each sentence is about.
const MEANINGS: &[(&str, &str)] = &[
    ("=", "meaning-store"),
    ("+= -= *=", "meaning-update"),
    ("/ // %", "meaning-division"),
    ("**", "meaning-power"),
    ("and or", "meaning-and-or"),
    ("break continue pass return", "meaning-jumps"),
    ("while", "meaning-while"),
    ("elif else", "meaning-elif"),
    ("append extend", "meaning-append"),
    ("remove pop", "meaning-remove"),
    ("min max", "meaning-extremes"),
    ("default", "meaning-default"),
    ("any all", "meaning-any-all"),
    ("int float", "meaning-numbers"),
    ("round", "meaning-round"),
    ("str", "meaning-str"),
    ("abs", "meaning-abs"),
    ("len sum", "meaning-len"),
    ("list tuple", "meaning-list"),
    ("set", "meaning-set"),
    ("sort sorted reverse reversed", "meaning-sorted"),
    ("key", "meaning-key"),
    ("lower upper", "meaning-case"),
    ("strip lstrip rstrip", "meaning-strip"),
    ("split join", "meaning-split"),
    ("index find", "meaning-find"),
    ("keys values items", "meaning-items"),
    ("range enumerate", "meaning-positions"),
    ("get", "meaning-get"),
    ("end sep", "meaning-print"),
    ("floor ceil", "meaning-floor"),
    ("isalpha isdigit isalnum", "meaning-kinds-of-letter"),
];

impl Edit {
    /// Its rule's own lesson, or else what the terms mean that it changes.
    pub fn lesson(&self) -> Option<Message> {
        if *self.rule == WRONG_TYPE && self.new.starts_with(['[', '(']) {
            return Some(Message::new("meaning-joining"));
        }
        if *self.rule == WRONG_START_VALUE && self.old.parse::<f64>().is_err() {
            return None;
        }
        let swaps_a_term =
            [&ARITHMETIC, &AND_OR, &ASSIGNMENT_OPERATOR, &JUMP, &KEYWORD, &WRONG_FUNCTION].contains(&self.rule);
        let changes_a_call =
            [&ARGUMENTS, &EXTRA_CALL, &LOOP_SOURCE, &MISSING_CALL, &MISSING_LIMIT, &WRONG_TYPE].contains(&self.rule);
        let terms = |code: &'_ str| -> Vec<String> {
            if swaps_a_term {
                return vec![code.trim().to_owned()];
            }
            let named = regex!(r"(\w+)[(=]").captures_iter(code).filter(|_| changes_a_call);
            named.map(|found| found[1].to_owned()).collect()
        };
        let (old, new) = (terms(&self.old), terms(&self.new));
        let changed = old.iter().chain(&new).filter(|term| old.contains(term) != new.contains(term));
        let mut ids: Vec<_> = changed
            .filter_map(|term| MEANINGS.iter().find(|(terms, _)| terms.split(' ').any(|it| it == term)))
            .map(|(_, id)| *id)
            .collect();
        ids.dedup();
        self.explain(self.line).lesson().or(ids.into_iter().take(2).map(Message::new).reduce(Message::followed_by))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edit::EditRule;
    use crate::table::VARIABLE;

    fn lesson(rule: &'static EditRule, old: &str, new: &str) -> Option<String> {
        let edit =
            Edit { rule, cost: 0, is_certain: false, splices: Vec::new(), line: 1, old: old.into(), new: new.into() };
        edit.lesson().map(|it| it.code().to_owned())
    }

    #[test]
    fn only_a_term_that_changes_is_explained() {
        assert_eq!(lesson(&WRONG_FUNCTION, "append", "extend").as_deref(), Some("meaning-append"));
        assert_eq!(lesson(&ARGUMENTS, "max(xs)", "max(xs, default=0)").as_deref(), Some("meaning-default"));
        assert_eq!(lesson(&VARIABLE, "sum", "items"), None);
    }
}
