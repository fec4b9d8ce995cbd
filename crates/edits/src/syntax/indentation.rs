//! Indentation that Python refuses.

use lazy_regex::regex;
use testpilot_report::msg;

use super::change::Change;
use super::masked::masked;

pub fn indentation(lines: &[&str], at: usize, error: &str) -> Vec<Change> {
    let margin = |at: usize| &lines[at][..lines[at].len() - lines[at].trim_start_matches([' ', '\t']).len()];
    let is_code = |at: &usize| !masked(lines[*at]).trim().is_empty();
    let above = (0..at).rev().find(is_code);
    let later = || (at..lines.len()).filter(is_code);
    let shift = |rows: &[usize], to: &str| {
        rows.iter().map(|row| (*row, format!("{to}{}", &lines[*row][margin(at).len()..]))).collect()
    };
    let step = (0..lines.len()).filter(is_code).map(margin).find(|it| !it.is_empty()).unwrap_or("    ");
    let own_block: Vec<_> = [at]
        .into_iter()
        .chain(later().skip(1).take_while(|row| margin(*row).starts_with(margin(at)) && margin(*row) != margin(at)))
        .collect();
    let same_depth: Vec<_> = later().take_while(|row| margin(*row).starts_with(margin(at))).collect();
    let line = at + 1;
    let mut found = Vec::new();
    if error.contains("indent") && error != "expected an indented block" {
        for width in [4, 8, 2] {
            let tabbed = (0..lines.len()).filter(|row| is_code(row) && margin(*row).contains('\t'));
            let spaced = |row: usize| {
                margin(row)
                    .chars()
                    .fold(0, |column, it| if it == '\t' { column / width * width + width } else { column + 1 })
            };
            let mut lines: Vec<_> =
                tabbed.map(|row| (row, " ".repeat(spaced(row)) + lines[row].trim_start())).collect();
            lines.sort_by_key(|(row, _)| row.abs_diff(at));
            let mixes = !lines.is_empty() && lines.len() < (0..=at).filter(is_code).count() + same_depth.len();
            if mixes {
                let line = lines[0].0 + 1;
                found.push(Change { message: msg!("syntax-tabs-and-spaces", line), lines, is_clear: true });
            }
        }
    }
    match above {
        Some(above) if error.starts_with("expected an indented block") && is_code(&at) => {
            let (message, deeper) = (msg!("syntax-missing-indentation", line), format!("{}{step}", margin(above)));
            let paragraph: Vec<_> = same_depth
                .iter()
                .copied()
                .take_while(|row| {
                    let has_returned =
                        |it: usize| margin(it) == margin(at) && regex!(r"^\s*return\b").is_match(lines[it]);
                    (at..*row).all(|it| !lines[it].trim().is_empty() && !has_returned(it))
                        && !regex!(r"^\s*(else|elif|except|finally|def)\b").is_match(lines[*row])
                })
                .collect();
            let is_function = lines[above].trim_start().starts_with("def ");
            let next_is_inside =
                later().nth(1).is_some_and(|row| margin(row) == deeper) && !masked(lines[at]).ends_with(':');
            let rows = if next_is_inside {
                vec![at]
            } else if is_function && !paragraph.is_empty() {
                paragraph.clone()
            } else {
                own_block.clone()
            };
            let ends_in_return = rows.last().is_some_and(|row| lines[*row].trim_start().starts_with("return"));
            found.push(Change {
                message,
                is_clear: next_is_inside || ends_in_return || paragraph.len() <= own_block.len(),
                lines: shift(&rows, &deeper),
            });
        }
        Some(above) if error == "unexpected indent" && is_code(&at) => {
            let message = msg!("syntax-unexpected-indentation", line);
            found.extend([&same_depth, &vec![at]].map(|rows| Change {
                message: message.clone(),
                lines: shift(rows, margin(above)),
                is_clear: true,
            }));
        }
        Some(_) if error.starts_with("unindent does not match") && is_code(&at) => {
            let message = msg!("syntax-unmatched-indentation", line);
            let mut levels: Vec<&str> = Vec::new();
            for level in (0..at).rev().filter(is_code).map(margin) {
                if levels.last().is_none_or(|inner| level.len() < inner.len()) {
                    levels.push(level);
                }
            }
            levels.sort_by_key(|level| level.len().abs_diff(margin(at).len()));
            let is_clear = levels
                .get(1)
                .is_none_or(|next| next.len().abs_diff(margin(at).len()) > levels[0].len().abs_diff(margin(at).len()));
            let run: Vec<_> = later().take_while(|row| margin(*row) == margin(at)).collect();
            found.extend(levels.iter().take(2).map(|level| Change {
                message: message.clone(),
                lines: shift(&run, level),
                is_clear,
            }));
        }
        Some(_) if error == "'return' outside function" && margin(at).is_empty() => {
            found.push(Change {
                message: msg!("syntax-return-outside-function", line),
                lines: shift(&[at], step),
                is_clear: true,
            });
        }
        None if error == "unexpected indent" && is_code(&at) => {
            found.extend([&vec![at], &same_depth].map(|rows| Change {
                message: msg!("syntax-first-line-indented", line),
                lines: shift(rows, ""),
                is_clear: true,
            }));
        }
        _ => {}
    }
    found
}
