use proptest::prelude::*;

use crate::home::Home;

fn model_in(dotenv: impl AsRef<[u8]>) -> Option<String> {
    Home::new(&[]).with("download/.env", dotenv).settings("provider=ollama").model
}

fn encodings(text: &str) -> [Vec<u8>; 6] {
    let marked = format!("\u{feff}{text}");
    [
        text.into(),
        marked.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ]
}

#[test]
fn odd_lines() {
    for dotenv in [
        &b"# caf\xe9\nTESTPILOT_MODEL=\xa0\x93m\x94"[..],
        "TESTPILOT_MODEL=“m”".as_bytes(),
        b"\"TESTPILOT_MODEL=m\" \r\n\x1a",
        b"$env:TESTPILOT_MODEL = \"m\"",
        b"testpilot_model: m;",
        b"TESTPILOT_MODEL=old\nnot a setting\nTESTPILOT_MODEL=m\n#TESTPILOT_MODEL=no",
        b"TESTPILOT_MODEL=m\nNOTE=\"one\nTESTPILOT_MODEL=no\ntwo\"",
        b"OTHER=\"never closed\nTESTPILOT_MODEL=\"m\"",
    ] {
        assert_eq!(model_in(dotenv).as_deref(), Some("m"), "{}", String::from_utf8_lossy(dotenv));
    }
    assert_eq!(model_in("TESTPILOT_MODEL= # none"), None);
}

#[test]
fn the_example_file_changes_nothing() {
    let resolved = Home::new(&[]).with("config/.env", include_str!("../../../../.env.example")).resolve("").unwrap();
    assert!(resolved.settings.is_none() && resolved.hints.is_empty());
}

#[test]
fn files_that_are_not_read() {
    let hints = |path, content: &str| Home::new(&[]).with(path, content).resolve("").unwrap().hints;
    assert!(hints("download/.env/pyvenv.cfg", "").is_empty());
    assert!(hints("download/.env.txt", "")[0].to_string().contains("Rename"));
    assert!(hints("download/.env", &"#".repeat(2 << 20))[0].to_string().contains("1 MiB"));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_value_survives_how_it_was_saved(
        value in "[a-z][a-zA-Z0-9:/._=$#-]{0,20}x",
        before in "(export |set |\t)?",
        equals in " ?= ?",
        quote in "[\"']?",
        after in "( |\t| # it's mine)?\n?",
        encoding in 0..6_usize,
    ) {
        let text = format!("A=1\n\n{before}TESTPILOT_MODEL{equals}{quote}{value}{quote}{after}");
        prop_assert_eq!(model_in(&encodings(&text)[encoding]), Some(value));
    }

    #[test]
    fn noise_never_turns_sending_on(noise in "(TESTPILOT_PROVIDER=|groq|export |[\"'“#=: \n\u{a0}é\0]){0,16}", bytes: Vec<u8>) {
        let home = Home::new(&[("GROQ_API_KEY", "key")]).with("download/.env", [noise.as_bytes(), &bytes].concat());
        prop_assert!(!home.resolve("").is_ok_and(|resolved| resolved.settings.is_some()));
    }
}
