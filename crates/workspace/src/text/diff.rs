//! The kinds of line in a unified diff.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Header,
    Hunk,
    Context,
    Removed,
    Added,
}

pub fn lines(diff: &str) -> Vec<(Kind, &str)> {
    let mut in_hunks = false;
    let classify = |line| {
        let kind = match str::as_bytes(line) {
            [b'@', ..] => Kind::Hunk,
            [b'-', b'-', b'-', ..] | [b'+', b'+', b'+', ..] if !in_hunks => Kind::Header,
            [b'-', ..] => Kind::Removed,
            [b'+', ..] => Kind::Added,
            _ => Kind::Context,
        };
        in_hunks |= kind == Kind::Hunk;
        (kind, line)
    };
    diff.lines().map(classify).collect()
}
