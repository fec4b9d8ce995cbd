use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use testpilot_report::{Argument, FrontEnd, Language, Message, msg, with_message_ids};

fn stored(message: &Message) -> Value {
    with_message_ids(|| json!(message))
}

fn read(json: Value) -> Message {
    serde_json::from_str(&json.to_string()).unwrap()
}

fn chinese(message: &Message) -> String {
    message.text(Language::SimplifiedChinese, FrontEnd::Command)
}

#[test]
fn json_for_a_reader_is_the_words_and_comes_back_verbatim() {
    let json = json!(msg!("error-not-found", path = "a.py"));
    assert_eq!(json, "a.py does not exist");
    assert_eq!(read(json), Message::verbatim("a.py does not exist"));
}

#[test]
fn stored_json_keeps_the_id_and_comes_back_in_any_language() {
    let message = msg!("error-not-found", path = "a.py");
    let json = stored(&message);
    assert_eq!(json, json!({"id": "error-not-found", "args": {"path": "a.py"}, "english": "a.py does not exist"}));
    assert_eq!(chinese(&read(json)), "a.py 不存在");
    assert!(json!(message).is_string(), "the stored form outlasted its call");
}

#[test]
fn an_unknown_stored_id_falls_back_to_its_english() {
    let unknown = json!({"id": "from-another-version", "args": {"line": 3}, "english": "Line 3 is odd."});
    assert_eq!(chinese(&read(unknown.clone())), "Line 3 is odd.");
    let outer = read(json!({"id": "error-sandbox", "args": {"cause": unknown}, "english": "unused"}));
    assert_eq!(chinese(&outer), "沙箱出错：Line 3 is odd.");
}

#[test]
fn the_window_has_its_own_words_where_an_entry_gives_them() {
    let in_window = |message: Message| message.text(Language::English, FrontEnd::Window);
    let timeout = msg!("error-timeout");
    assert_eq!(timeout.hint().english(), "allow more time with --timeout");
    assert_eq!(in_window(timeout.hint()), "allow more time in Settings");
    assert_eq!(in_window(Message::verbatim("So").followed_by(timeout.hint())), "So allow more time in Settings");
    assert_eq!(in_window(timeout.clone()), timeout.english());
}

#[test]
fn text_with_braces_or_control_characters_stays_text() {
    for path in ["{ $path }", "{'a': 1}", "{ error-timeout }", "}{", "a\0\u{1b}[1m\r\n\t.b", "\u{2068}", "007", "1.50"]
    {
        let message = msg!("error-not-found", path);
        assert_eq!(message.english(), format!("{path} does not exist"));
        assert_eq!(read(stored(&message)), message);
    }
}

#[test]
fn a_number_is_not_reformatted() {
    for number in [0, -7, 1234, 1_234_567_890_123_i64] {
        let message = msg!("error-not-found", path = number);
        assert_eq!(message.english(), format!("{number} does not exist"));
        assert_eq!(chinese(&message), format!("{number} 不存在"));
    }
}

#[test]
fn a_list_is_joined_with_the_comma_of_the_language() {
    let message = msg!("error-not-found", path = Argument::list(["a", "b"]));
    assert_eq!(message.english(), "a, b does not exist");
    assert_eq!(chinese(&message), "a、b 不存在");
}

#[test]
fn a_sentence_before_or_after_leaves_the_code() {
    let message = msg!("error-timeout").preceded_by(msg!("error-interrupted")).followed_by(Message::verbatim("x"));
    assert_eq!(message.code(), "error-timeout");
}

fn any_argument() -> impl Strategy<Value = Argument> {
    let leaf = prop_oneof![any::<i64>().prop_map(Argument::Number), "(?s).{0,12}".prop_map(Argument::Text)];
    leaf.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Argument::List),
            (inner.clone(), inner.clone()).prop_map(|(path, cause)| msg!("error-unreadable", path, cause).into()),
            inner.prop_map(|path| msg!("error-not-found", path).hint().into()),
            ".{0,12}".prop_map(|text| Message::verbatim(text).into()),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_stored_message_comes_back_the_same(cause in any_argument()) {
        let message = msg!("error-sandbox", cause);
        prop_assert_eq!(read(stored(&message)), message);
    }
}
