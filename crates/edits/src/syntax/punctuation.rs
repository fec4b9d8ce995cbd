//! Typographic and full-width punctuation.

/// Changes only what is outside strings, and the quotes themselves.
pub fn plain_punctuation(line: &str) -> String {
    let (mut open, mut plain) = (None, String::new());
    for (at, letter) in line.char_indices() {
        let simple = match letter {
            '“' | '”' | '„' => '"',
            '‘' | '’' | '´' => '\'',
            '\u{a0}' | '\u{3000}' | '\u{2000}'..='\u{200a}' | '\u{202f}' => ' ',
            '–' | '—' | '−' => '-',
            '。' => '.',
            '、' => ',',
            '【' => '[',
            '】' => ']',
            '×' => '*',
            '÷' => '/',
            '！'..='～' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
            other => other,
        };
        let rest = &line[at + letter.len_utf8()..];
        match open {
            None if letter == '#' => return plain + &line[at..],
            None if ['\u{200b}', '\u{feff}'].contains(&letter) => {}
            None if ['≤', '≥', '≠'].contains(&letter) => plain.push_str(if letter == '≤' {
                "<="
            } else if letter == '≥' {
                ">="
            } else {
                "!="
            }),
            None => {
                open = ['"', '\''].contains(&simple).then_some((simple, simple == letter));
                plain.push(simple);
            }
            Some((quote, was_plain))
                if simple == quote
                    && !plain.ends_with('\\')
                    && (letter == quote
                        || !(was_plain && rest.contains(quote) || rest.starts_with(char::is_alphabetic))) =>
            {
                open = None;
                plain.push(quote);
            }
            Some(_) => plain.push(letter),
        }
    }
    plain
}
