//! `--lang`

use std::ffi::OsString;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use testpilot_report::Language;

pub fn parser() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::ALL.map(Language::tag)).map(|tag| Language::from_tag(&tag).unwrap_or_default())
}

/// For a command line that does not parse, of which clap reads no more than up to the mistake.
pub fn named_in(arguments: &[OsString]) -> Option<Language> {
    Language::ALL.into_iter().find(|language| {
        let (tag, joined) = (language.tag(), format!("--lang={}", language.tag()));
        arguments.windows(2).any(|pair| pair == ["--lang", tag] || pair[1] == *joined)
    })
}
