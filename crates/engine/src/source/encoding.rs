//! Works out how a file was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    charset: &'static encoding_rs::Encoding,
    mark_bytes: usize,
}

/// A line's content, and its ending.
type Line<'a> = (&'a [u8], &'a [u8]);

impl Encoding {
    pub const UTF_8: Self = Self { charset: &encoding_rs::UTF_8_INIT, mark_bytes: 0 };

    pub fn of(bytes: &[u8]) -> Self {
        if let Some((charset, mark_bytes)) = encoding_rs::Encoding::for_bom(bytes) {
            return Self { charset, mark_bytes };
        }
        // Editors change a file's encoding and leave its coding line, so valid UTF-8 is believed over that line.
        let charset = unmarked_utf16(bytes)
            .or_else(|| std::str::from_utf8(bytes).is_ok().then_some(UTF_8))
            .or_else(|| declared(bytes))
            .unwrap_or_else(|| guessed(bytes));
        Self { charset, mark_bytes: 0 }
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        self.charset.decode_without_bom_handling(&bytes[self.mark_bytes..]).0.into_owned()
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        if self.charset == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.charset == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            let (bytes, _, lossy) = self.charset.encode(text);
            if lossy { text.chars().flat_map(|letter| self.encode_or_escape(letter)).collect() } else { bytes.into() }
        }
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
        let endings = ["\r\n", "\n", "\r"].map(|ending| self.encode(ending));
        let mut lines = Vec::new();
        while !rest.is_empty() {
            let ending_at =
                |at: usize| endings.iter().find(|end| rest[at..].starts_with(end)).map(|end| (at, end.len()));
            let (at, length) = (0..rest.len()).step_by(endings[1].len()).find_map(ending_at).unwrap_or((rest.len(), 0));
            lines.push((&rest[..at], &rest[at..at + length]));
            rest = &rest[at + length..];
        }
        (mark, lines)
    }
}

fn unmarked_utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let zeros = |parity: usize| bytes.iter().skip(parity).step_by(2).filter(|byte| **byte == 0).count();
    let mostly = |parity: usize| zeros(parity) * 4 > bytes.len() && zeros(1 - parity) * 20 < bytes.len();
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|(parity, _)| mostly(*parity)).map(|(_, charset)| charset)
}

fn declared(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(400)]);
    let line = crate::pattern!(r"\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)").captures(&start)?;
    let name = line[1].to_lowercase().replace('_', "-").replace("latin-", "latin");
    let name = match name.as_str() {
        "cp936" => "gbk",
        "cp932" => "shift_jis",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "mac-roman" => "macintosh",
        other => other,
    };
    let charset = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes())?;
    (charset.is_ascii_compatible() && charset != UTF_8).then_some(charset)
}

/// A program holds too little prose for a detector to be sure, so the two common cases are recognised first.
fn guessed(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let runs: Vec<usize> = bytes.split(u8::is_ascii).map(<[u8]>::len).filter(|length| *length > 0).collect();
    if runs.iter().filter(|length| **length == 1).count() * 2 > runs.len() && runs.iter().all(|length| *length < 4) {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(None, Utf8Detection::Deny);
    let common_hanzi =
        runs.iter().all(|length| length % 2 == 0) && bytes.iter().all(|byte| !(0x80..0xa1).contains(byte));
    if common_hanzi && (runs.iter().sum::<usize>() < 24 || guess.is_single_byte()) { GBK } else { guess }
}
