//! The first-term classics: beliefs about Python that are not true.
//!
//! Each is an edit rule with one right fix and a lesson. Where the code alone shows the mistake, the edit is `CERTAIN`.

pub mod classes;
pub mod collections;
pub mod conditions;
pub mod leftovers;
pub mod scopes;
pub mod spelling;
#[cfg(test)]
mod tests;

use lazy_regex::regex;

use crate::edit::Edit;
use crate::table::{DEBUG_PRINT, NEVER_CALLED, SHARED_BY_OBJECTS, SHARED_DEFAULT, TRUTH_AS_TEXT};

impl Edit {
    /// Whether the assignment or the documentation asks for what looks like a mistake.
    pub fn undoes_what_is_asked(&self, prose: &str) -> bool {
        let shares = regex!(
            r"(?i)\bshare[ds]?\b|\bcach|\bmemo[is]|\bremember|(?:earlier|previous|between|across) calls|共享|缓存"
        );
        let signs = [
            (
                &TRUTH_AS_TEXT,
                regex!(r#"(?i)["'“](?:true|false)["'”]|returns? (?:an? |the )?(?:string|text)|返回字符串"#),
            ),
            (&NEVER_CALLED, regex!(r"(?i)(?:not|n't|never) call|不要调用")),
            (&SHARED_DEFAULT, shares),
            (&SHARED_BY_OBJECTS, shares),
            (&DEBUG_PRINT, regex!(r"(?i)debug|调试")),
        ];
        signs.iter().any(|(rule, sign)| self.rule == *rule && sign.is_match(prose))
    }
}
