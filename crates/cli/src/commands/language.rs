//! `--lang`

use std::ffi::OsString;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use testpilot_report::Language;

pub fn parser() -> impl TypedValueParser<Value = Language> {
    let values = Language::ALL.map(|language| match language {
        Language::SimplifiedChinese => PossibleValue::new(language.tag()).aliases(["zh", "zh_CN"]),
        Language::English => PossibleValue::new(language.tag()),
    });
    PossibleValuesParser::new(values).map(|tag| Language::from_tag(&tag).unwrap_or_default())
}

/// For the errors of a command line that does not parse, since clap reads no further than the mistake.
pub fn choose_before_parsing(arguments: &[OsString]) {
    let is_named = |language: &Language| {
        let (tag, joined) = (language.tag(), format!("--lang={}", language.tag()));
        arguments.windows(2).any(|pair| pair == ["--lang", tag] || pair[1] == *joined)
    };
    Language::ALL.into_iter().find(is_named).unwrap_or_else(Language::of_system).make_current();
}
