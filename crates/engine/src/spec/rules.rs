//! Names that the assignment forbids: "you may not use sorted".

use std::collections::BTreeSet;

use crate::python;

/// Every word of each forbidding phrase. Ordinary words among them do no harm, since a repair never brings one in.
pub fn forbidden_names(prose: &str) -> BTreeSet<String> {
    let before = crate::pattern!(
        r"(?i)(?:(?:not|n't|never|cannot)\b[\w ]{0,20}?\b(?:use|using|call|import)|\b(?:without|avoid|forbidden:|banned:)|不(?:能|可以|可|得|要|允许|准)(?:使用|用|调用)|禁止(?:使用|调用)?)((?:[^.\n。]|\.\w|\n[ \t]*[a-z`*-]){1,160})"
    );
    let after = crate::pattern!(
        r"(?i)((?:[^.\n。]|\.\w){1,100})\b(?:is|are) (?:not (?:allowed|permitted)|forbidden|banned|prohibited|off.limits)|((?:[^.\n。]|\.\w){1,100})\b(?:may|must|should|can) ?not be used"
    );
    let phrases = before.captures_iter(prose).chain(after.captures_iter(prose));
    let phrases: Vec<_> = phrases
        .filter_map(|found| found.get(1).or(found.get(2)))
        .map(|it| it.as_str().replace(|letter: char| !letter.is_ascii(), " "))
        .collect();
    let joining = ["and", "or", "not", "in", "is", "if", "else", "return", "None", "True", "False"];
    phrases
        .iter()
        .flat_map(|phrase| python::words(phrase))
        .filter(|word| word.len() > 1 && !joining.contains(word))
        .map(str::to_owned)
        .collect()
}
