//! Expected output that stands for many outputs: it leaves lines out with `...`, or its lines may come in any order.

use lazy_regex::regex;

pub fn matches_loosely(expected: &str, actual: &str, any_order: bool) -> bool {
    let filled = |text: &'_ str| -> Vec<String> {
        text.lines().map(|line| line.trim().to_owned()).filter(|line| !line.is_empty()).collect()
    };
    let (mut wanted, mut lines) = (filled(expected), filled(actual));
    let is_gap = |line: &String| regex!(r"^(?:\.{3,}|…+|⋮|\(\.\.\.\)|\[\.\.\.\])$").is_match(line);
    if let [head, tail] = wanted.split(is_gap).collect::<Vec<_>>()[..] {
        // With no last lines shown, nothing says where the output should stop.
        let shows_both_ends = !head.is_empty() && !tail.is_empty();
        return shows_both_ends && lines.len() >= wanted.len() && lines.starts_with(head) && lines.ends_with(tail);
    }
    wanted.sort();
    lines.sort();
    any_order && wanted == lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_stands_for_some_lines_and_order_is_free_only_if_allowed() {
        for (expected, actual, any_order, matches) in [
            ("1\n...\n4", "1\n2\n3\n4", false, true),
            ("1\n...\n4", "1\n2\n3", false, false),
            ("1\n...\n4", "1\n4", false, false),
            ("1\n...", "1\n2\n3", false, false),
            ("a\nb", "b\na", true, true),
            ("a\nb", "b\na", false, false),
            ("a\nb", "b\na\na", true, false),
        ] {
            assert_eq!(matches_loosely(expected, actual, any_order), matches, "{expected:?} and {actual:?}");
        }
    }
}
