//! Tells code from strings and comments, in a line that cannot be parsed.

/// The line with each string's content and the comment blanked, so that patterns see only code.
pub fn masked(line: &str) -> String {
    let (mut quote, mut escaped, mut code) = (None, false, String::new());
    for letter in line.chars() {
        match quote {
            None if letter == '#' => break,
            None if letter == '"' || letter == '\'' => quote = Some(letter),
            Some(open) if letter == open && !escaped => quote = None,
            Some(_) => {
                escaped = letter == '\\' && !escaped;
                code.extend(std::iter::repeat_n('_', letter.len_utf8()));
                continue;
            }
            None => {}
        }
        code.push(letter);
    }
    code.trim_end().to_owned()
}
