//! How text looks, reduced to what a [`Style`](crate::document::Style) records.

use lazy_regex::regex;

/// A block in this many colours is highlighted code, and its colours mark no typing.
pub const HIGHLIGHTING_COLOURS: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Appearance {
    pub emphasis: bool,
    pub code: bool,
}

/// Whether a colour stands out. Body text comes in many near-greys.
pub fn is_vivid([red, green, blue]: [u8; 3]) -> bool {
    red.max(green).max(blue) - red.min(green).min(blue) > 60
}

/// Reads `f00` or `ff0000`.
pub fn hex_colour(digits: &str) -> Option<[u8; 3]> {
    let value = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        3 => Some([8, 4, 0].map(|shift| (value >> shift & 15) as u8 * 17)),
        6 => Some([16, 8, 0].map(|shift| (value >> shift) as u8)),
        _ => None,
    }
}

pub fn is_monospace(font: &str) -> bool {
    let names = regex!(
        r"(?i-u)mono|courier|consol|menlo|monaco|typewriter|code(?:pro|\b|-)|fixed|cousine|cmtt|cmsltt|sftt|txtt|nimbusmon"
    );
    let font = font.to_ascii_lowercase();
    names.is_match(&font) && !font.contains("monotype") && !font.contains("unicode")
}
