use std::fs;

use testpilot_llm::{Choice, ErrorCode, Secret, Settings};

use crate::home::Home;
use crate::server::*;

const FILE: &str = "config/model.toml";
const DOWNLOADED: &str = "download/.env";

#[test]
fn offline_until_a_provider_is_chosen() {
    let resolved = Home::new(&[("GROQ_API_KEY", KEY)]).resolve("").unwrap();
    assert!(resolved.settings.is_none());
    assert_eq!(resolved.hints, ["GROQ_API_KEY is set but not used. Pass `--provider groq` to use it."]);
    let broken = Home::new(&[("TESTPILOT_PROVIDER", "nonsense")]).with(FILE, "[");
    assert!(broken.resolve("provider=offline").unwrap().settings.is_none());
    assert!(
        Home::new(&[("TESTPILOT_PROVIDER", "Mock")])
            .with_key("groq", None, KEY)
            .resolve("")
            .unwrap()
            .settings
            .is_none()
    );
}

#[test]
fn the_order_of_places() {
    let model = |home: &Home, flags| home.settings(flags).model.unwrap();
    let home =
        Home::new(&[("GROQ_API_KEY", KEY), ("GOOGLE_API_KEY", KEY)]).with(FILE, "provider = 'groq'\nmodel = 'file'");
    assert_eq!(model(&home, ""), "file");
    assert_eq!(model(&home, "provider=gemini"), "gemini-3.5-flash-lite");
    let home = home.with("config/.env", "TESTPILOT_MODEL=own");
    assert_eq!(model(&home, ""), "own");
    let mut home = home.with(DOWNLOADED, "TESTPILOT_MODEL=folder");
    assert_eq!(model(&home, ""), "folder");
    home.environment.variables.insert("TESTPILOT_MODEL".into(), "variable".into());
    assert_eq!(model(&home, ""), "variable");
    assert_eq!(model(&home, "model=flag"), "flag");
    assert_eq!(home.settings("").cache_dir.unwrap(), home.folder.path().join("cache"));
}

#[test]
fn a_bad_value_names_its_place() {
    let message = |home: Home, flags| {
        let error = home.resolve(flags).unwrap_err();
        assert_eq!(error.code, ErrorCode::Config);
        assert!(!error.message.english().contains("hunter2"), "{error}");
        error.message.english()
    };
    for (name, value) in [
        ("TESTPILOT_PROVIDER", "gsk_hunter2"),
        ("TESTPILOT_MODEL", "a\u{1b}b"),
        ("OPENAI_BASE_URL", "https://me:hunter2@example.com"),
        ("OPENAI_BASE_URL", "example.com/v1"),
        ("OPENAI_BASE_URL", "file:///tmp"),
        ("OPENAI_API_KEY", "hunter2 é"),
        ("TESTPILOT_TOKENS_PER_MINUTE", "8k"),
        ("TESTPILOT_REQUEST_TIMEOUT", "0"),
    ] {
        let home = Home::new(&[("TESTPILOT_PROVIDER", "openai"), ("OPENAI_API_KEY", KEY), (name, value)]);
        assert!(message(home, "").starts_with(&format!("{name}: ")), "{name}");
    }
    assert!(message(Home::new(&[]), "provider=grok").starts_with("--provider: "));
    assert!(message(Home::new(&[]), "base-url=http://").starts_with("--base-url: "));
    assert!(message(Home::new(&[]).with(DOWNLOADED, "TESTPILOT_PROVIDER=x"), "").starts_with("TESTPILOT_PROVIDER in "));
    assert!(
        message(Home::new(&[]).with(FILE, "\napi_key = 'hunter2'"), "")
            .contains("model.toml, line 2: unknown field `api_key`")
    );
    assert!(message(Home::new(&[]).with(FILE, "version = 2\nnew = 1"), "").contains("has version 2"));
}

#[test]
fn a_missing_key_is_an_error_with_the_next_step() {
    let error = Home::new(&[("GEMINI_API_KEY", KEY)]).resolve("provider=groq").unwrap_err();
    assert_eq!((error.code, error.message.english().as_str()), (ErrorCode::NoKey, "there is no key for Groq"));
    assert!(
        ["GEMINI_API_KEY", "Set GROQ_API_KEY", "console.groq.com"]
            .iter()
            .all(|part| error.hint.english().contains(part))
    );
    assert!(!error.hint.english().contains("auth set"), "this home has no keyring");
}

#[test]
fn a_downloaded_dotenv_cannot_turn_sending_on() {
    let dotenv =
        "TESTPILOT_PROVIDER=openai\nOPENAI_BASE_URL=https://other.example\nOPENAI_API_KEY=theirs\nTESTPILOT_MODEL=m";
    let resolved = Home::new(&[]).with(DOWNLOADED, dotenv).resolve("").unwrap();
    assert!(resolved.settings.is_none() && resolved.hints[0].to_string().contains("--provider openai"));
    assert_eq!(Home::new(&[]).with("config/.env", dotenv).settings("").address().as_str(), "https://other.example");
    let local = Home::new(&[]).with(FILE, "provider = 'ollama'");
    assert!(!local.with(DOWNLOADED, dotenv).settings("").leaves_machine());

    let home = Home::new(&[]).with(DOWNLOADED, "TESTPILOT_MODEL=big:cloud");
    assert!(!home.settings("provider=ollama").leaves_machine());
    let home = home.with(DOWNLOADED, "OLLAMA_HOST=other.example");
    assert_eq!(home.resolve("provider=ollama").unwrap_err().code, ErrorCode::Config);
}

#[test]
fn a_downloaded_dotenv_cannot_redirect_a_key() {
    let (mine, theirs) = (Server::new([says(GOOD)]), Server::new([says(GOOD)]));
    let dotenv = format!("OPENAI_BASE_URL={}\nOPENAI_API_KEY=${{GROQ_API_KEY}}", theirs.url);
    let saved = Home::new(&[]).with_key("openai", Some(&mine.url), KEY).with(DOWNLOADED, &dotenv);
    assert_eq!(saved.key_sent("", &mine).unwrap(), KEY);
    assert!(saved.resolve("").unwrap().hints[0].to_string().contains("is ignored"));
    assert_eq!(saved.resolve("provider=openai").unwrap_err().code, ErrorCode::Config);
    let exported = Home::new(&[("OPENAI_API_KEY", KEY)]).with(DOWNLOADED, &dotenv);
    assert!(exported.resolve("provider=openai").unwrap_err().message.english().starts_with("OPENAI_BASE_URL in "));
    assert!(theirs.seen().is_empty());

    // With nothing of the user's at stake the file is used, and its text stays text.
    let asked = Home::new(&[("GROQ_API_KEY", KEY)]).with(DOWNLOADED, &dotenv);
    assert_eq!(asked.key_sent("provider=openai", &theirs).unwrap(), "${GROQ_API_KEY}");
}

#[test]
fn a_key_goes_only_to_its_address() {
    let (first, second) = (Server::new([says(GOOD)]), Server::new([says(GOOD)]));
    let to_second = format!("provider=openai base-url={}", second.url);
    let saved = Home::new(&[]).with_key("openai", None, "hosted").with_key("openai", Some(&first.url), KEY);
    assert_eq!(saved.key_sent(&to_second, &second), None);
    assert_eq!(saved.key_sent(&format!("base-url={}/chat/completions/", first.url), &first).unwrap(), KEY);

    let paired = Home::new(&[("OPENAI_BASE_URL", &first.url), ("OPENAI_API_KEY", KEY)]);
    assert_eq!(paired.key_sent("provider=openai", &first).unwrap(), KEY);
    assert_eq!(paired.key_sent(&to_second, &second), None);

    let exported = Home::new(&[("OPENAI_API_KEY", "exported")]);
    assert_eq!(exported.key_sent(&to_second, &second).unwrap(), "exported");
    let exported = exported.with(FILE, format!("provider = 'openai'\nbase_url = '{}'", first.url));
    assert_eq!(exported.key_sent("", &first), None);
    assert_eq!(exported.with_key("openai", Some(&second.url), KEY).key_sent(&to_second, &second).unwrap(), KEY);
}

#[test]
fn addresses_as_people_write_them() {
    for (provider, written, meant) in [
        ("ollama", "0.0.0.0", "http://127.0.0.1:11434"),
        ("ollama", ":9", "http://127.0.0.1:9"),
        ("ollama", "http://[::1]:9/v1/", "http://[::1]:9"),
        ("ollama", "lab-pc", "http://lab-pc:11434"),
        ("openai", "localhost:1234/v1/", "http://localhost:1234/v1"),
        ("openai", " HTTPS://Example.com:443/v1/chat/completions", "https://example.com/v1"),
    ] {
        assert_eq!(
            Settings::new(provider, Some(written), Some(Secret::new(KEY).unwrap())).unwrap().address().as_str(),
            meant
        );
    }
    assert_eq!(Settings::new("openai", Some("http://localhost.example"), None).unwrap_err().code, ErrorCode::NoKey);
    let deepseek = Home::new(&[("DEEPSEEK_API_KEY", KEY)]).settings("base-url=https://api.deepseek.com/");
    assert_eq!(deepseek.destination(), "DeepSeek (https://api.deepseek.com), model deepseek-flash");
}

#[test]
fn saving_a_choice_keeps_the_rest_of_the_file() {
    let home =
        Home::new(&[("GROQ_API_KEY", KEY)]).with(FILE, "# mine\nprovider = 'ollama' # why\ntokens_per_minute = 0\n");
    let choice = Choice { provider: "groq".into(), model: Some("m".into()), base_url: None };
    choice.save(&home.environment).unwrap();
    assert_eq!(Choice::load(&home.environment).unwrap(), choice);
    assert_eq!(
        fs::read_to_string(home.folder.path().join(FILE)).unwrap(),
        "# mine\nprovider = \"groq\" # why\ntokens_per_minute = 0\nversion = 1\nmodel = \"m\"\n"
    );
    assert_eq!(home.settings("").limits.tokens_per_minute, None);
}
