//! Who is reading. A process has one reader, so its front end sets this once, and again if a setting changes.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

static CURRENT_LANGUAGE: AtomicUsize = AtomicUsize::new(0);
static IS_WINDOW: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh-CN")]
    SimplifiedChinese,
}

/// A message that names a flag can have other words for the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrontEnd {
    Command,
    Window,
}

impl Language {
    /// In the order of the variants.
    pub const ALL: [Self; 2] = [Self::English, Self::SimplifiedChinese];

    /// Its BCP 47 tag, which also names its folder of messages.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::SimplifiedChinese => "zh-CN",
        }
    }

    /// Reads `zh-CN`, `zh_CN.UTF-8` or `zh-Hans-SG`. None if there is no translation, as for Traditional Chinese.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let tag = tag.to_ascii_lowercase();
        let parts: Vec<&str> = tag.split(['-', '_', '.', '@']).collect();
        match parts[..] {
            ["en", ..] => Some(Self::English),
            ["zh", "hant" | "tw" | "hk" | "mo", ..] => None,
            ["zh", ..] => Some(Self::SimplifiedChinese),
            _ => None,
        }
    }

    /// The system's language, or English where there is no translation.
    pub fn of_system() -> Self {
        sys_locale::get_locale().and_then(|tag| Self::from_tag(&tag)).unwrap_or_default()
    }

    /// English, until [`Self::make_current`] is called.
    pub fn current() -> Self {
        Self::ALL[CURRENT_LANGUAGE.load(Ordering::Relaxed)]
    }

    pub fn make_current(self) {
        CURRENT_LANGUAGE.store(self as usize, Ordering::Relaxed);
    }
}

impl FrontEnd {
    pub fn current() -> Self {
        if IS_WINDOW.load(Ordering::Relaxed) { Self::Window } else { Self::Command }
    }

    pub fn make_current(self) {
        IS_WINDOW.store(self == Self::Window, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_is_read_as_each_system_spells_it() {
        for tag in ["zh", "zh-CN", "zh_CN.UTF-8", "zh-Hans-HK", "ZH-sg"] {
            assert_eq!(Language::from_tag(tag), Some(Language::SimplifiedChinese), "{tag}");
        }
        assert_eq!(Language::from_tag("en_GB"), Some(Language::English));
        for tag in ["zh-TW", "zh-Hant-CN", "fr", "C", ""] {
            assert_eq!(Language::from_tag(tag), None, "{tag}");
        }
    }
}
