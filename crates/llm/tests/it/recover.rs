use proptest::prelude::*;
use serde_json::{Value, json};
use testpilot_llm::recover_json;

use crate::server::schema;

#[test]
fn examples() {
    for (text, cases) in [
        (r#"Draft: {"cases":[9]} Final: {"cases":[1]}"#, Some(json!([1]))),
        (r#"{"cases":[1]} as in {"type":"object"} or {"a": None}"#, Some(json!([1]))),
        (r#"maybe {"cases":[9</think>{"cases":[1]}"#, Some(json!([1]))),
        ("{\"cases\": [\"a\nb, ]\", ],\n}", Some(json!(["a\nb, ]"]))),
        (r#"{"cases":["</think>"]}"#, Some(json!(["</think>"]))),
        (r#"<think>{"cases":[9]}"#, None),
        (r#"{"cases":[9]}</think>I give up"#, None),
        (r#"{"cases":[9]} Sorry: {"cases":[1, "#, None),
        (r#"{"cases":[9]} Sorry: {"cases":[None]}"#, None),
        (r#"{"cases":[1 2]}"#, None),
        (r#"{"cases":"none"}"#, None),
        (r#"{"other":{"cases":[9]}}"#, None),
    ] {
        assert_eq!(recover_json(text, &schema()), cases.map(|cases| json!({ "cases": cases })), "{text}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    assert_eq!(recover_json(&format!("{}1{}", "{\"cases\":".repeat(50_000), "}".repeat(50_000)), &schema()), None);
}

const TRICKY: &str = r#"(\{|\}|\[|\]|"|\\|,|:| |\n|```|<think>|</think>|"cases"|é|中|a|1){0,12}"#;

fn answers() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![Just(Value::Null), any::<i64>().prop_map(Value::from), TRICKY.prop_map(Value::from)];
    let nested = leaf.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            inner.prop_map(|value| json!({ "cases": [value] })),
        ]
    });
    nested.prop_map(|value| json!({ "cases": [value] }))
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn an_answer_survives_its_wrapping(
        answer in answers(),
        pretty: bool,
        reasoning in prop::sample::select(&["", "<think>{\"cases\":[9]}</think>", "{\"cases\":[9]}\n</think>", "[THINK]{\"[/THINK]"][..]),
        fence in prop::sample::select(&["", "\n```\n", "\n```json\r\n"][..]),
        prose in r"([a-z中 .<\[\]'\n]|\{x\}|\{1: |\}){0,20}",
    ) {
        let body = if pretty { format!("{answer:#}") } else { answer.to_string() };
        let text = format!("{reasoning}{prose}{fence}{body}{fence}{prose}");
        prop_assert_eq!(recover_json(&text, &schema()), Some(answer));
    }

    #[test]
    fn a_cut_off_answer_gives_nothing(answer in answers(), cut: prop::sample::Index) {
        let text = answer.to_string();
        let kept: String = text.chars().take(cut.index(text.chars().count())).collect();
        prop_assert_eq!(recover_json(&format!("```json\n{kept}\n```"), &schema()), None);
    }

    #[test]
    fn noise_gives_nothing_or_the_right_shape(pieces in prop::collection::vec(TRICKY, 0..8)) {
        prop_assert!(recover_json(&pieces.concat(), &schema()).is_none_or(|value| value["cases"].is_array()));
    }
}
