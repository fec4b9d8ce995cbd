//! Indentation that Python refuses.

use super::{Attempt, masked};
use lazy_regex::regex;

pub fn indentation(lines: &[&str], at: usize, message: &str) -> Vec<Attempt> {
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
    let mut found = Vec::new();
    if message.contains("indent") && message != "expected an indented block" {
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
            found.extend(mixes.then_some(Attempt {
                says: "Line {line} is indented with tabs where other lines use spaces. Python cannot mix the two.",
                lines,
                is_clear: true,
            }));
        }
    }
    match above {
        Some(above) if message.starts_with("expected an indented block") && is_code(&at) => {
            let (says, deeper) = (
                "Line {line} belongs to the block that the line above it starts, so it has to be indented.",
                format!("{}{step}", margin(above)),
            );
            let paragraph: Vec<_> = same_depth
                .iter()
                .copied()
                .take_while(|row| {
                    (at..*row).all(|it| !lines[it].trim().is_empty())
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
            found.push(Attempt {
                says,
                is_clear: next_is_inside || ends_in_return || paragraph.len() <= own_block.len(),
                lines: shift(&rows, &deeper),
            });
        }
        Some(above) if message == "unexpected indent" && is_code(&at) => {
            let says = "Line {line} is indented further than the line above it, which starts no block.";
            found.extend([&same_depth, &vec![at]].map(|rows| Attempt {
                says,
                lines: shift(rows, margin(above)),
                is_clear: true,
            }));
        }
        Some(_) if message.starts_with("unindent does not match") && is_code(&at) => {
            let says = "The indentation of line {line} does not line up with any line above it.";
            let mut levels: Vec<&str> = Vec::new();
            (0..at).rev().filter(is_code).map(margin).for_each(|it| {
                if levels.last().is_none_or(|inner| it.len() < inner.len()) {
                    levels.push(it)
                }
            });
            levels.sort_by_key(|level| level.len().abs_diff(margin(at).len()));
            let is_clear = levels
                .get(1)
                .is_none_or(|next| next.len().abs_diff(margin(at).len()) > levels[0].len().abs_diff(margin(at).len()));
            let run: Vec<_> = later().take_while(|row| margin(*row) == margin(at)).collect();
            found.extend(levels.iter().take(2).map(|level| Attempt { says, lines: shift(&run, level), is_clear }));
        }
        Some(_) if message == "'return' outside function" && margin(at).is_empty() => {
            found.push(Attempt {
                says: "The `return` on line {line} is not indented, so it is outside its function.",
                lines: shift(&[at], step),
                is_clear: true,
            });
        }
        None if message == "unexpected indent" && is_code(&at) => {
            found.extend([&vec![at], &same_depth].map(|rows| Attempt {
                says: "Line {line} is the first line of code, so it cannot be indented.",
                lines: shift(rows, ""),
                is_clear: true,
            }));
        }
        _ => {}
    }
    found
}
