//! How Python reads a file's bytes, and how a changed line is written back.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use lazy_regex::regex;
use testpilot_fs::with_unix_newlines;

#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    charset: &'static encoding_rs::Encoding,
    mark_bytes: usize,
}

/// Why Python refuses a file before it has parsed a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncodingFault {
    /// The first line that shows it.
    pub line: u32,
    /// The encoding that the file seems to have.
    pub found: &'static str,
    /// The one that its coding line names.
    pub declared: Option<String>,
    /// Only comments are affected, which Python overlooks in a module that is imported.
    pub is_in_comments: bool,
}

pub struct DecodedSource {
    /// With `\n` line endings and no byte order mark.
    pub text: String,
    pub encoding: Encoding,
    pub fault: Option<EncodingFault>,
}

/// A line's content, and its ending.
type Line<'a> = (&'a [u8], &'a [u8]);

const UTF_8_MARK: &[u8] = b"\xef\xbb\xbf";

/// Reads a file as Python does (PEP 263), or as an editor would if Python cannot.
pub fn read(bytes: &[u8]) -> DecodedSource {
    let body = bytes.strip_prefix(UTF_8_MARK).unwrap_or(bytes);
    let mark_bytes = bytes.len() - body.len();
    let start = String::from_utf8_lossy(&body[..body.len().min(1_000)]);
    let declared = coding_line().captures(&start).map(|line| line[2].to_owned());
    let as_python = |charset: &'static encoding_rs::Encoding| DecodedSource {
        text: with_unix_newlines(&charset.decode_without_bom_handling(body).0),
        encoding: Encoding { charset, mark_bytes },
        fault: None,
    };
    let is_in_comments = only_comments_are_invalid(body);
    match declared.as_deref().map(charset_named) {
        None if std::str::from_utf8(body).is_ok() => return as_python(UTF_8),
        // Told that a file is UTF-8, Python does not look into its comments.
        None if mark_bytes > 0 && is_in_comments => return as_python(UTF_8),
        Some(Declared::Utf8) if is_in_comments => return as_python(UTF_8),
        Some(Declared::Ascii) if bytes.is_ascii() => return as_python(UTF_8),
        Some(Declared::Other(charset)) if mark_bytes == 0 && !charset.decode_without_bom_handling(body).1 => {
            return as_python(charset);
        }
        Some(Declared::Unknown) if mark_bytes == 0 => return as_editor(bytes),
        _ => {}
    }
    let mut decoded = as_editor(body);
    let has_mark = mark_bytes > 0 || decoded.encoding.mark_bytes > 0;
    let first_foreign = decoded.text.lines().position(|line| !line.is_ascii());
    decoded.fault = Some(EncodingFault {
        line: if has_mark { 1 } else { first_foreign.unwrap_or(0) as u32 + 1 },
        found: decoded.encoding.charset.name(),
        is_in_comments: is_in_comments && declared.is_none(),
        declared,
    });
    decoded.encoding.mark_bytes += mark_bytes;
    decoded
}

fn as_editor(bytes: &[u8]) -> DecodedSource {
    let decoded = testpilot_fs::decode(bytes);
    let mark_bytes = encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    DecodedSource { text: decoded.text, encoding: Encoding { charset: decoded.encoding, mark_bytes }, fault: None }
}

/// What comes before the encoding's name, and that name. It is on the first line, or on the second after a comment.
fn coding_line() -> &'static regex::Regex {
    regex!(r"\A((?:[ \t]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t]*#[^\r\n]*?coding[:=][ \t]*)([-_.a-zA-Z0-9]+)")
}

/// Makes a coding line, if the text has one, say UTF-8.
pub fn declaring_utf8(text: &str) -> String {
    coding_line().replace(text, "${1}utf-8").into_owned()
}

fn only_comments_are_invalid(bytes: &[u8]) -> bool {
    bytes.split(|byte| b"\r\n".contains(byte)).all(|line| {
        let code = line.split(|byte| *byte == b'#').next().unwrap_or_default();
        std::str::from_utf8(code).is_ok()
    })
}

enum Declared {
    Utf8,
    Ascii,
    Other(&'static encoding_rs::Encoding),
    /// No program can be written in it, as in UTF-16.
    Unfit,
    /// Python has more code pages than the web has, so it may well know this one.
    Unknown,
}

fn charset_named(name: &str) -> Declared {
    let name = name.to_lowercase().replace('_', "-").replace("latin-", "latin");
    let label = match name.as_str() {
        "ascii" | "us-ascii" => return Declared::Ascii,
        "cp936" => "gbk",
        "cp932" => "shift_jis",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "mac-roman" => "macintosh",
        other if other.starts_with("utf-8-") => "utf-8",
        other => other,
    };
    match encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()) {
        None => Declared::Unknown,
        Some(charset) if charset == UTF_8 => Declared::Utf8,
        Some(charset) if charset == UTF_16LE || charset == UTF_16BE => Declared::Unfit,
        Some(charset) => Declared::Other(charset),
    }
}

impl Encoding {
    pub const UTF_8: Self = Self { charset: &encoding_rs::UTF_8_INIT, mark_bytes: 0 };

    /// The same characters as UTF-8, with the same line endings and no byte order mark.
    pub fn to_utf8(self, bytes: &[u8]) -> String {
        self.charset.decode_without_bom_handling(&bytes[self.mark_bytes..]).0.into_owned()
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let (bytes, _, lossy) = self.charset.encode(text);
        if lossy { text.chars().flat_map(|letter| self.encode_or_escape(letter)).collect() } else { bytes.into() }
    }

    /// A letter from the assignment that the file's code page lacks can only be in a string, where an escape works.
    fn encode_or_escape(self, letter: char) -> Vec<u8> {
        match self.charset.encode(&letter.to_string()) {
            (bytes, _, false) => bytes.into(),
            _ => format!("\\U{:08x}", u32::from(letter)).into_bytes(),
        }
    }

    /// The byte order mark, and the lines.
    pub fn split_lines(self, bytes: &[u8]) -> (&[u8], Vec<Line<'_>>) {
        let (mark, mut rest) = bytes.split_at(self.mark_bytes);
        let mut lines = Vec::new();
        while !rest.is_empty() {
            let at = rest.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(rest.len());
            let length = if rest[at..].starts_with(b"\r\n") { 2 } else { rest.len().min(at + 1) - at };
            lines.push((&rest[..at], &rest[at..at + length]));
            rest = &rest[at + length..];
        }
        (mark, lines)
    }
}
