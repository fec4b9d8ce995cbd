//! Bytes to text, however an editor or a shell saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use testpilot_report::Language;

pub struct Decoded {
    /// With `\n` line endings and no byte order mark.
    pub text: String,
    pub encoding: &'static Encoding,
}

/// A byte order mark decides, then valid UTF-8, and otherwise the detector, whose answer is believed.
pub fn decode(bytes: &[u8]) -> Decoded {
    // A few words in GBK are valid in other encodings too, so the detector is told where the user is.
    let is_chinese = [Language::current(), Language::of_system()].contains(&Language::SimplifiedChinese);
    decode_in(if is_chinese { Some(b"cn") } else { None }, bytes)
}

fn decode_in(region: Option<&[u8]>, bytes: &[u8]) -> Decoded {
    let mut without_mark = UTF_8;
    if std::str::from_utf8(bytes).is_err() {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        without_mark = detector.guess(region, Utf8Detection::Deny);
    }
    let (text, encoding, _) = without_mark.decode(bytes);
    Decoded { text: with_unix_newlines(&text), encoding }
}

pub fn with_unix_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn reads_files_as_people_save_them() {
        let chinese = "# 计算长方形的面积\nprint('你好')\n";
        let western = "# Übung für später\nx = 'café'\n";
        let russian = "# Площадь прямоугольника\nprint('Привет')\n";
        let marked = format!("\u{feff}{chinese}");
        for (bytes, text) in [
            (marked.clone().into_bytes(), chinese),
            (marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), chinese),
            (marked.encode_utf16().flat_map(u16::to_be_bytes).collect(), chinese),
            (GBK.encode(chinese).0.to_vec(), chinese),
            (WINDOWS_1252.encode(&western.replace('\n', "\r\n")).0.to_vec(), western),
            (WINDOWS_1251.encode(&russian.replace('\n', "\r")).0.to_vec(), russian),
        ] {
            assert_eq!(decode_in(None, &bytes).text, text);
        }
    }

    #[test]
    fn in_china_a_few_words_are_taken_for_gbk() {
        for word in ["你好", "及格", "是", "成绩"] {
            let text = format!("print('{word}')\n");
            assert_eq!(decode_in(Some(b"cn"), &GBK.encode(&text).0).text, text);
        }
    }
}
