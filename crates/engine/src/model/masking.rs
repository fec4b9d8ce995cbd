//! Takes names, student numbers and addresses out of prose before a model sees it. Every line keeps its number.

use std::collections::HashSet;

use lazy_regex::{regex, regex_is_match};

const MASK: &str = "[hidden]";
/// With this many words in lower case, a line is a sentence and no signature.
const WORDS_OF_A_SENTENCE: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Prose {
    Assignment,
    /// The docstring or the comments at the top of a file, where people sign with no label.
    Header,
    Docstring,
}

/// `examples` has the trimmed lines of the examples that were read, whose names and addresses are data.
pub fn masked(text: &str, prose: Prose, examples: &HashSet<&str>) -> String {
    let (mut lines, mut in_fence, mut in_session, mut under_label) = (Vec::new(), false, false, false);
    for line in text.split('\n') {
        let plain = line.trim().trim_matches(['"', '\'']).trim();
        in_fence ^= prose == Prose::Assignment && plain.starts_with("```");
        in_session = plain.starts_with(">>>") || in_session && !plain.is_empty();
        let has_author_label = regex_is_match!(r"(?i)^\W*(?:authors?|作者|学号)\W*[:：]", plain);
        if (in_fence || in_session || examples.contains(line.trim())) && !has_author_label {
            lines.push(line.to_owned());
            continue;
        }
        // The names may stand under their label.
        let is_listed = under_label && !plain.is_empty() && !is_sentence(plain) && !plain.ends_with([':', '：']);
        under_label = is_listed || plain.ends_with([':', '：']) && label_end(plain, prose) == Some(plain.len());
        let start = if is_listed { Some(0) } else { personal_from(plain, prose) };
        lines.push(match start.filter(|start| *start < plain.len()) {
            Some(start) => line.replacen(plain, &format!("{}{MASK}", &plain[..start]), 1),
            None => without_addresses(line),
        });
    }
    lines.join("\n")
}

/// Whether anything is left that could say what a program should do.
pub fn has_a_sentence(text: &str) -> bool {
    text.lines().any(|line| !line.contains(MASK) && line.chars().filter(|it| it.is_alphabetic()).count() > 5)
}

/// Where the part of a line starts that says who someone is.
fn personal_from(line: &str, prose: Prose) -> Option<usize> {
    if let Some(end) = label_end(line, prose) {
        return Some(end);
    }
    let credit = regex!(
        r"(?i:\b(?:written|created|made|coded|programmed|submitted|prepared|modified) by|copyright|©|@author)\s+"
    );
    let signature = regex!(r"^\W*[Bb]y\s+");
    let is_name_next = |found: &regex::Match| {
        let rest = &line[found.end()..];
        !is_sentence(rest) && prose == Prose::Header
            || rest.starts_with(|it: char| it.is_uppercase() || it.is_ascii_digit() || it == '(')
    };
    if let Some(found) = credit.find(line).or(signature.find(line)).filter(is_name_next) {
        return Some(found.end());
    }
    let is_signed = match prose {
        Prose::Header => regex_is_match!(
            r"\p{Lu}[\p{L}'.-]+,? \p{Lu}[\p{L}'.-]*|[0-9]{6}|@\w+\.|(?:^|[\s，,])\p{Han}{2,3}(?:$|[\s，,])",
            line
        ),
        Prose::Docstring => {
            regex_is_match!(r"^\W*\p{Lu}\p{Ll}+(?: \p{Lu}[\p{L}'.-]*){1,3}(?:\W+\w?[0-9]{6,}|\W+\S+@\S+)+\W*$", line)
                || regex_is_match!(r"^(?:\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+|[A-Za-z]?[0-9]{7,12})$", line)
                    && !regex_is_match!(r"Sample|Example|Input|Output|Return|Test|Note|Also|Arg|Param", line)
        }
        Prose::Assignment => false,
    };
    (is_signed && !is_sentence(line)).then_some(0)
}

/// After `Author:` anything is personal. After `name:`, which may be a parameter or a prompt, only what looks it.
fn label_end(line: &str, prose: Prose) -> Option<usize> {
    let certain = regex!(
        r"(?i)(?:^\W*|[,;|]\s*|\s{2})(?:authors?|programmers?|(?:lab )?partners?|(?:group|team) members?|instructors?|teachers?|professors?|lecturers?|tutors?|(?:written|created|made|coded|submitted) by|by|作者|教师|老师)\W{0,2}[:：]\s*"
    );
    let likely = regex!(
        r"(?i)(?:^\W*|[,;|]\s*|\s{2})(?:(?:student|matric\w*|roll|reg\w*|candidate|full|first|last|your|my|user|net|home)[ _-]?)?(?:names?|id|number|no\.?|student|e-?mail|address|phone|tel|contact|姓名|学号|学生|班级|邮箱|地址|电话)\W{0,2}[:：]\s*"
    );
    let looks_personal = |found: &regex::Match| {
        let value = &line[found.end()..];
        match prose {
            Prose::Header => !is_sentence(value),
            _ if found.as_str().trim_start_matches(|it: char| !it.is_alphabetic()).starts_with(char::is_lowercase) => {
                false
            }
            _ => !is_sentence(value) && regex_is_match!(r"^(?:\p{Lu}|\p{Han}|\S*[0-9]{5}|[0-9+(]\S* |\S+@)", value),
        }
    };
    let ends = certain.find(line).into_iter().chain(likely.find(line).filter(looks_personal));
    ends.map(|found| found.end()).min()
}

fn is_sentence(text: &str) -> bool {
    let words = text.split_whitespace().filter(|word| regex_is_match!(r"^\p{Ll}+[.,;:]?$", word)).count();
    words >= WORDS_OF_A_SENTENCE || regex_is_match!(r"\p{Han}{8}", text) && !regex_is_match!(r"[省市区路号]", text)
}

/// An address in quotes is a value of the task.
fn without_addresses(line: &str) -> String {
    let address = regex!(
        r#"["'`“]?(?:[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+|\b[0-9]{1,5} (?:\p{Lu}\w+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Way)\b)"#
    );
    let hide = |found: &regex::Captures| {
        if found[0].starts_with(['"', '\'', '`', '“']) { found[0].to_owned() } else { MASK.to_owned() }
    };
    address.replace_all(line, hide).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mask(text: &str, prose: Prose) -> String {
        masked(text, prose, &HashSet::new())
    }

    #[test]
    fn whoever_signs_is_hidden() {
        for line in [
            "Author: zoe quill",
            "Name: Zoe Quill",
            "Student ID: 4471902",
            "Matric no: 4471902",
            "@author Zoe Quill",
            ":author: Zoe",
            "Written by Zoe Quill for the second week of the course",
            "Write to zoe.quill@uni.example if you are stuck on this",
            "Address: 12 Quill Street, Leeds",
            "姓名：李文  学号：4471902",
            "Authors:\n  Zoe Quill\n  zoe's friend",
        ] {
            for prose in [Prose::Assignment, Prose::Header, Prose::Docstring] {
                let hidden = mask(line, prose).to_lowercase();
                assert!(!["zoe", "quill", "4471902", "李文"].iter().any(|it| hidden.contains(it)), "{hidden}");
            }
        }
        assert_eq!(mask("Zoe Quill\n4471902\nSample Input", Prose::Docstring), "[hidden]\n[hidden]\nSample Input");
        for line in ["Zoe Quill", "Lab 3 - Quill, Zoe", "s4471902", "李文 4471902", "李文", "name: zoe", "by zoe"] {
            assert!(!has_a_sentence(&mask(line, Prose::Header)) && mask(line, Prose::Header).contains(MASK), "{line}");
        }
    }

    #[test]
    fn the_task_stays() {
        for line in [
            "name: The name to greet",
            "Name: <name>",
            "Return True for 'ann@example.org', which has one @.",
            ">>> greet('Ann Lee')\nName: Ann Lee",
            "By default it returns a list that is sorted by age.",
            "The list is created by splitting the line.",
        ] {
            assert_eq!(mask(line, Prose::Docstring), line);
            assert_eq!(mask(line, Prose::Assignment), line);
        }
        let task = "Print Fizz Buzz for each number up to 1000000.\n输入一个整数，输出它的平方。";
        assert_eq!(mask(task, Prose::Header), task);
        assert_eq!(masked("Name: Ann", Prose::Assignment, &["Name: Ann"].into()), "Name: Ann");
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_line_keeps_its_number(text in "((Name: |Author：|by |>>> |```)?\\PC{0,12}\n){0,6}") {
            for prose in [Prose::Assignment, Prose::Header, Prose::Docstring] {
                assert_eq!(mask(&text, prose).matches('\n').count(), text.matches('\n').count());
            }
        }
    }
}
