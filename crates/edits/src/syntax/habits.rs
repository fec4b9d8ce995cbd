//! Errors that run through a whole file: braces around blocks, and a keyword as the name of a variable.

use lazy_regex::regex;
use testpilot_report::msg;

use super::change::Change;
use super::masked::masked;

pub fn habits(lines: &[&str], at: usize) -> Vec<Change> {
    braces(lines).into_iter().chain(keyword_as_name(lines, at)).collect()
}

fn braces(lines: &[&str]) -> Option<Change> {
    let opens =
        regex!(r"^(\s*)(?:\}\s*)?((?:if|elif|else|for|while|def|class|try|except)\b(?:.*[\w)\]'\x22])?)\s*:?\s*\{$");
    let (mut changed, mut margins) = (Vec::new(), Vec::new());
    for (row, line) in lines.iter().enumerate() {
        let code = masked(line);
        if code.trim_start().starts_with('}')
            && margins.last().is_some_and(|margin: &String| code.starts_with(&format!("{margin}}}")))
        {
            margins.pop();
            if code.trim() == "}" {
                changed.push((row, String::new()));
            }
        }
        if let Some(parts) = opens.captures(&code).filter(|parts| !regex!(r"\bin$").is_match(&parts[2])) {
            margins.push(parts[1].to_owned());
            changed.push((row, format!("{}{}:{}", &parts[1], &line[parts.get(2)?.range()], &line[code.len()..])));
        }
    }
    let line = changed.first()?.0 + 1;
    Some(Change { message: msg!("syntax-braces", line), lines: changed, is_clear: true })
}

fn keyword_as_name(lines: &[&str], at: usize) -> Option<Change> {
    let code = masked(lines[at]);
    let name = regex!(r"^\s*(class|from|pass|lambda|global|break|continue|try|in|is|as|yield|del) *= ")
        .captures(&code)?
        .get(1)?
        .as_str();
    let new = format!("{name}_");
    let mut changed = Vec::new();
    for (row, line) in lines.iter().enumerate().skip(at) {
        let code = masked(line);
        // As a value, it stands after a sign or before one.
        let is_value = |start: usize| {
            let (before, after) = (code[..start].trim_end(), code[start + name.len()..].trim_start());
            before.ends_with(['(', '[', ',', '=', '+', '-', '*', '/', '<', '>'])
                || after.starts_with(['=', ')', ',', '.', '<', '>', '!'])
        };
        let starts: Vec<_> = regex!(r"\w+")
            .find_iter(&code)
            .filter(|it| it.as_str() == name && is_value(it.start()))
            .map(|it| it.end())
            .collect();
        let mut renamed = line.replace(&format!("{{{name}}}"), &format!("{{{new}}}"));
        if renamed == *line {
            for end in starts.into_iter().rev() {
                renamed.insert(end, '_');
            }
        }
        if renamed != *line {
            changed.push((row, renamed));
        }
    }
    changed.first()?;
    Some(Change { message: msg!("syntax-keyword-as-name", line = at + 1, name, new), lines: changed, is_clear: true })
}
