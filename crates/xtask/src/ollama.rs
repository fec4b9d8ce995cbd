//! Takes a real Ollama, with a small model, through the loop. However weak the model is, no run may end untruthfully.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::shell::{self, Run};

const MODEL: &str = "HuggingFaceTB/SmolLM2-360M-Instruct";
const MODEL_FILES: [&str; 5] =
    ["config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "model.safetensors"];
const MODELFILE: &str = r#"FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
"#;
const HEADING: &str = "def double(n):\n    \"\"\"Return the number n multiplied by two.\"\"\"\n";
const RIGHT: &str = "    return n * 2\n";
const WRONG: &str = "    return n + 2\n";

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        // Asked to end, it also ends the process that holds the model.
        if !Command::new("kill").arg(self.0.id().to_string()).works() {
            let _ = self.0.kill();
        }
        let _ = self.0.wait();
    }
}

pub fn run(options: &[String]) -> Result<()> {
    ensure!(options.is_empty(), "`cargo xtask ollama` takes no options");
    let folder = shell::target().join("ollama");
    let (program, weights) = (install(&folder)?, download(&folder)?);
    shell::cargo().args(["build", "-p", "testpilot"]).run()?;

    let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?.to_string();
    let ollama = |action: &str| {
        let mut command = Command::new(&program);
        command.arg(action).current_dir(&weights).env("OLLAMA_HOST", &address).env("OLLAMA_NO_CLOUD", "1");
        command.env("HOME", &folder).env("OLLAMA_MODELS", folder.join("models"));
        command
    };
    let log = folder.join("server.log");
    let _server = Server(ollama("serve").stdout(Stdio::null()).stderr(fs::File::create(&log)?).spawn()?);
    let is_up = |_| {
        std::thread::sleep(Duration::from_millis(200));
        TcpStream::connect(&address).is_ok()
    };
    ensure!((0..150).any(is_up), "Ollama did not start; see {}", log.display());
    if !ollama("show").arg("small").works() {
        ollama("create").arg("small").run()?;
    }
    [("right.py", RIGHT), ("wrong.py", WRONG)].into_iter().try_for_each(|(name, body)| try_one(&address, name, body))
}

fn install(folder: &Path) -> Result<PathBuf> {
    let program = folder.join("env/bin/ollama");
    if !program.exists() {
        let mut create = shell::command("micromamba");
        create.args(["create", "-y", "-q", "-c", "conda-forge", "ollama=0.24.0=cpu*", "-p"]).arg(folder.join("env"));
        create.run().context("this task needs micromamba, on Linux or macOS")?;
    }
    Ok(program)
}

fn download(folder: &Path) -> Result<PathBuf> {
    let weights = folder.join("weights");
    fs::create_dir_all(&weights)?;
    for name in MODEL_FILES.iter().filter(|name| !weights.join(name).exists()) {
        let (partial, url) = (weights.join("partial"), format!("https://huggingface.co/{MODEL}/resolve/main/{name}"));
        shell::command("curl").args(["-fsSL", &url, "-o"]).arg(&partial).run()?;
        fs::rename(partial, weights.join(name))?;
    }
    fs::write(weights.join("Modelfile"), MODELFILE)?;
    Ok(weights)
}

fn try_one(address: &str, name: &str, body: &str) -> Result<()> {
    let home = tempfile::tempdir()?;
    fs::write(home.path().join(name), format!("{HEADING}{body}"))?;
    let mut command = Command::new(shell::target().join("debug/testpilot"));
    command.args(["run", name, "--json", "--provider", "ollama", "--model", "small"]).current_dir(&home);
    let output = command.env("OLLAMA_HOST", address).env("TESTPILOT_HOME", home.path()).output()?;
    let reports: Value = serde_json::from_slice(&output.stdout).context("the command printed no report")?;
    let report = &reports[0];
    println!("{name}: {}: {}\n  {}", report["status"], report["headline"], report["model"]);
    ensure!(report["model"]["requests"].as_u64() > Some(0), "the model never answered about {name}");

    let is_blamed = report["diagnoses"].as_array().into_iter().flatten().any(|it| it["verdict"] == "code");
    let added = report["changes"][0]["added"][0].as_str().unwrap_or_default().replace(' ', "");
    let doubles = ["returnn*2", "return2*n", "returnn+n"].contains(&added.as_str());
    match report["status"].as_str() {
        _ if body == RIGHT && is_blamed => bail!("right code was blamed:\n{report:#}"),
        Some("passed") if body == WRONG => bail!("wrong code passed:\n{report:#}"),
        Some("fixed") if !doubles => bail!("the fix is not one that is known to be right:\n{report:#}"),
        _ => Ok(()),
    }
}
