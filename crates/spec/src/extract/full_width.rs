//! A call that was typed on a Chinese keyboard: `grade（89，“A”） 返回 ［1，2］`.
//!
//! Only a copy of its line is changed, since the same signs in a program's output are meant as they stand.

use super::Extraction;
use super::call_text::end_of_call;
use super::results::{link, stated};
use crate::case::literal_call;
use crate::cues;
use crate::example::{Call, Confidence, Form, Stated};
use crate::literal::in_python_spelling;

const MAX_BYTES: usize = 2_000;

/// Reads the call whose name is at `start`, and says where it ends. None if it has only Python's own signs.
pub fn read_call(it: &mut Extraction, at: usize, start: usize) -> Option<usize> {
    let document = it.document;
    let typed = cues::head(&document.text[start..document.lines[at].span.end], MAX_BYTES);
    if typed.is_ascii() {
        return None;
    }
    let plain = with_half_width_signs(typed);
    let typed_offset =
        |offset: usize| typed.chars().take(plain[..offset].chars().count()).map(char::len_utf8).sum::<usize>();

    let call_end = end_of_call(&plain, plain.find('(')?)?;
    let code = in_python_spelling(&plain[..call_end]);
    if typed.starts_with(&plain[..call_end]) || literal_call(&code)?.1.is_empty() {
        return None;
    }
    let (link, length, _) = link(&plain[call_end..], false)?;
    let result_start = call_end + length;
    let Some(result) = stated(link, &plain[result_start..]).filter(|result| !result.is_bare) else {
        let end = start + typed_offset(call_end);
        it.add_unread_call(start..end);
        return Some(end);
    };
    let written = typed_offset(result_start)..typed_offset(result_start + result.written.len());
    let end = start + written.end;
    let result = Stated { written: typed[written].to_owned(), ..result };
    it.add(start..end, Confidence::Inferred, Form::Call(Call::alone(code, result)));
    Some(end)
}

/// Letter for letter. What stands between quotes stays as it is.
fn with_half_width_signs(text: &str) -> String {
    let mut open_quote = None;
    let mut plain = String::new();
    for letter in text.chars() {
        let sign = match letter {
            '“' | '”' => '"',
            '‘' | '’' => '\'',
            '（' => '(',
            '）' => ')',
            '［' | '【' => '[',
            '］' | '】' => ']',
            '｛' => '{',
            '｝' => '}',
            '，' => ',',
            '：' => ':',
            '＝' => '=',
            '－' => '-',
            other => other,
        };
        match open_quote {
            Some(quote) if sign != quote => {
                plain.push(letter);
                continue;
            }
            Some(_) => open_quote = None,
            None if matches!(sign, '"' | '\'') => open_quote = Some(sign),
            None => {}
        }
        plain.push(sign);
    }
    plain
}
