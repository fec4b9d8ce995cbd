use std::fs;

use testpilot_llm::{Choice, Secret, Storage, key_status, remove_key, save_key};

use crate::home::Home;
use crate::server::*;

#[test]
fn a_pasted_key_is_tidied_and_never_printed() {
    let key = Secret::new(&format!("\u{feff} \"Bearer {KEY}\"\r\n")).unwrap();
    assert_eq!(key, Secret::new(KEY).unwrap());
    assert_eq!(format!("{key:?}"), "Secret(…)");
    assert!(["", "two words", "clé", &"k".repeat(1281)].iter().all(|bad| Secret::new(bad).is_err()));
}

#[test]
fn saving_selects_the_provider_and_removing_goes_offline() {
    let home = Home::new(&[("OPENAI_API_KEY", KEY)]).with("config/model.toml", "provider = 'ollama'\nmodel = 'small'");
    let storage = save_key(&home.environment, &home.keys, "groq", None, Secret::new(KEY).unwrap()).unwrap();
    assert!(matches!(storage, Storage::Memory { .. }));
    assert_eq!(home.settings("").destination(), "Groq (https://api.groq.com/openai/v1), model openai/gpt-oss-120b");
    let files: Vec<_> =
        fs::read_dir(home.folder.path().join("config")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() == 1 && !fs::read_to_string(&files[0]).unwrap().contains(KEY));

    let status = key_status(&home.environment, &home.keys).unwrap();
    let found: Vec<_> =
        status.iter().filter_map(|key| Some((key.source.as_deref()?, key.saved, key.selected))).collect();
    assert_eq!(found, [("memory, until TestPilot closes", true, true), ("OPENAI_API_KEY", false, false)]);

    assert_eq!([(); 2].map(|()| remove_key(&home.environment, &home.keys, "groq", None).unwrap()), [true, false]);
    assert_eq!(Choice::load(&home.environment).unwrap().provider, "offline");
}

#[cfg(target_os = "linux")]
mod secret_service {
    use std::env;
    use std::process::Command;

    use testpilot_llm::Keys;

    use super::*;

    const SESSION: &str = r#"
        set -e
        printf password | gnome-keyring-daemon --unlock --components=secrets >/dev/null 2>&1
        for step in set read remove gone; do STEP=$step "$@"; done
    "#;

    /// Runs `step` below in new processes, which see none of the user's folders and none of their buses.
    fn run_steps(launcher: &[&str]) -> String {
        let home = tempfile::tempdir().unwrap();
        let output = Command::new(launcher[0])
            .args(&launcher[1..])
            .arg(env::current_exe().unwrap())
            .args(["--exact", "keys::secret_service::step", "--ignored", "--nocapture"])
            .env_clear()
            .env("PATH", env::var_os("PATH").unwrap())
            .envs(["HOME", "XDG_RUNTIME_DIR"].map(|name| (name, home.path())))
            .output()
            .unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success(), "{text}");
        text
    }

    #[test]
    fn a_key_reaches_a_second_process_and_is_removed() {
        let installed = |program| Command::new(program).arg("--version").output().is_ok();
        if !installed("dbus-run-session") || !installed("gnome-keyring-daemon") {
            let message = "the keyring test needs the packages dbus and gnome-keyring";
            assert!(env::var("CI").as_deref() != Ok("true"), "{message}");
            // Written past the harness, which hides `eprintln!` in a test that passes.
            return std::io::Write::write_all(&mut std::io::stderr(), format!("skipped: {message}\n").as_bytes())
                .unwrap();
        }
        let text = run_steps(&["dbus-run-session", "--", "sh", "-c", SESSION, "sh"]);
        assert!(["set", "read", "remove", "gone"].iter().all(|step| text.contains(&format!("did {step}"))), "{text}");
    }

    #[test]
    fn with_no_service_the_key_stays_in_memory() {
        assert!(run_steps(&["env", "STEP=none"]).contains("did none"));
    }

    #[test]
    #[ignore = "the tests above run it in processes of their own"]
    fn step() {
        let Ok(step) = env::var("STEP") else { return };
        let home = Home { keys: Keys::system(), ..Home::new(&[]) };
        let save = || save_key(&home.environment, &home.keys, "groq", None, Secret::new(KEY).unwrap()).unwrap();
        let source = || key_status(&home.environment, &home.keys).unwrap().remove(0).source;
        match step.as_str() {
            "set" => assert_eq!((home.keys.keyring_problem(), save()), (None, Storage::Keyring)),
            "read" => {
                assert_eq!(source().as_deref(), Some("the keyring"));
                assert_eq!(
                    keyring::Entry::new("TestPilot", "https://api.groq.com/openai/v1").unwrap().get_password().unwrap(),
                    KEY
                );
                assert!(home.resolve("provider=groq").is_ok() && home.resolve("provider=openai").is_err());
            }
            "remove" => assert!(remove_key(&home.environment, &home.keys, "groq", None).unwrap()),
            "gone" => {
                assert_eq!(source(), None);
                assert!(home.resolve("provider=groq").unwrap_err().hint.english().contains("auth set groq"));
            }
            _ => {
                assert_eq!(save(), Storage::Memory { reason: home.keys.keyring_problem().unwrap() });
                assert!(home.resolve("").unwrap().settings.is_some());
            }
        }
        println!("did {step}");
    }
}
