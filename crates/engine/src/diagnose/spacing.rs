//! Output that has the example's words, numbers and signs, line for line, and other spaces between them.

use lazy_regex::regex;

/// Spaces count in a picture, and where the task may be about those that are typed. A table must still be lined up.
pub fn differs_only_in_spacing(expected: &str, actual: &str, stdin: &str) -> bool {
    let (wanted, got) = (filled_lines(expected), filled_lines(actual));
    let types_spaced_signs = regex!(r"  |\t| [^\w\s-]|[^\w\s] ").is_match(stdin);
    if types_spaced_signs || wanted.len() != got.len() {
        return false;
    }
    let rows = table_rows(&wanted);
    let is_alike = |at: usize| {
        let (one, other) = (wanted[at], got[at]);
        if rows.contains(&at) {
            return one.split_whitespace().eq(other.split_whitespace());
        }
        // One space before a sentence is what `print("\n", text)` leaves.
        let is_indented = |line: &str| line.starts_with(' ') && !regex!(r"^ [^ ].*\p{L}{3}.* ").is_match(line);
        let is_drawn = !one.contains(char::is_alphanumeric) || is_indented(one) || is_indented(other);
        one == other || !is_drawn && tokens(one).eq(tokens(other))
    };
    (0..wanted.len()).all(is_alike) && is_lined_up(&Vec::from_iter(rows.iter().map(|at| got[*at])))
}

fn filled_lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect()
}

/// A number keeps its sign, its point and the ending of `23rd`.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    regex!(r"(?:\B-)?[0-9]+(?:[.,:][0-9]+)*(?:(?:st|nd|rd|th)\b)?|\p{L}+|\S").find_iter(line).map(|it| it.as_str())
}

/// The lines that are padded into columns, with those that have as many fields. Rows that grow are a picture.
fn table_rows(lines: &[&str]) -> Vec<usize> {
    let is_padded = |line: &str| regex!(r"\S(?:  |\t)\s*\S").is_match(line) && line.contains(char::is_alphanumeric);
    let count = |line: &str| line.split_whitespace().count();
    let is_row = |line: &str| {
        lines.iter().any(|other| is_padded(other) && count(other) == count(line)) && !line.contains(['*', '|', '#'])
    };
    let rows: Vec<_> = (0..lines.len()).filter(|at| is_row(lines[*at])).collect();
    let is_ragged = |at: &usize| lines[*at].starts_with(' ') && count(lines[*at]) != count(lines[rows[0]]);
    if rows.len() > 1 && !rows.iter().any(is_ragged) { rows } else { Vec::new() }
}

/// Whether the last fields all start or all end in one column. A heading may be set otherwise.
fn is_lined_up(rows: &[&str]) -> bool {
    let has_heading = rows.len() > 2 && !rows[0].contains(char::is_numeric);
    let rows = &rows[usize::from(has_heading)..];
    let width = |text: &str| text.chars().count();
    let start = |row: &str| width(row.trim_end_matches(|it: char| !it.is_whitespace()));
    rows.iter().all(|row| row.contains('\t'))
        || rows.iter().all(|row| width(row) == width(rows[0]))
        || rows.iter().all(|row| start(row) == start(rows[0]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_are_free_in_sentences_and_in_tables_that_stay_lined_up() {
        for (expected, actual, stdin, is_free) in [
            ("3+1=4", "3 + 1 = 4", "31", true),
            ("It costs $5.", "It costs $ 5 .", "5", true),
            ("n  square\n1       1\n10    100", "n square\n  1   1\n 10 100", "", true),
            ("Name     Al\nLast seen  May", "Name         Al\nLast seen    May", "", true),
            ("n  square\n1       1\n10    100", "n square\n1 1\n10 100", "", false),
            ("1 2 3", "123", "3", false),
            ("the 23rd", "the 23 rd", "23", false),
            ("12:05", "12 : 05", "725", false),
            ("It is -5", "It is - 5", "5", false),
            ("Hello Al", "HelloAl", "Al", false),
            ("* *\n* *", "**\n**", "2", false),
            ("  1\n 1 2\n1 2 3", "1\n1 2\n1 2 3", "3", false),
            ("    1\n  1   1\n1   2   1", "1\n1 1\n1 2 1", "3", false),
            ("a, b", "a , b", "a , b", false),
            ("1 2", "1\n2", "2", false),
        ] {
            assert_eq!(differs_only_in_spacing(expected, actual, stdin), is_free, "{expected:?} and {actual:?}");
        }
    }
}
