//! A user's folders, variables and keys, all temporary.

use std::fs;

use tempfile::TempDir;
use testpilot_llm::{Client, Environment, Flags, Keys, Resolved, Result, Secret, Settings, resolve, save_key};

use crate::server::{Server, ask};

pub struct Home {
    pub folder: TempDir,
    pub environment: Environment,
    pub keys: Keys,
}

impl Home {
    pub fn new(variables: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = [("TESTPILOT_HOME", folder.path().to_str().unwrap())];
        let variables = variables.iter().chain(&home).map(|(name, value)| (name.to_string(), value.to_string()));
        let environment = Environment::new(variables.collect(), Some(folder.path().join("download")));
        Self { folder, environment, keys: Keys::in_memory() }
    }

    pub fn with(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn with_key(self, provider: &str, base_url: Option<&str>, key: &str) -> Self {
        save_key(&self.environment, &self.keys, provider, base_url, Secret::new(key).unwrap()).unwrap();
        self
    }

    /// Takes flags as `provider=groq model=m base-url=…`.
    pub fn resolve(&self, flags: &str) -> Result<Resolved> {
        let flag = |name| flags.split(' ').find_map(|flag| flag.strip_prefix(name)).map(str::to_owned);
        let flags = Flags { provider: flag("provider="), model: flag("model="), base_url: flag("base-url=") };
        resolve(&flags, &self.environment, &self.keys)
    }

    pub fn settings(&self, flags: &str) -> Settings {
        self.resolve(flags).unwrap().settings.unwrap()
    }

    /// The key that reaches `server`, which must be where these flags lead.
    pub fn key_sent(&self, flags: &str, server: &Server) -> Option<String> {
        let mut settings = self.settings(flags);
        assert_eq!(settings.address().as_str(), server.url);
        (settings.cache_dir, settings.model) = (None, Some("small".to_owned()));
        ask(&Client::new(settings).unwrap()).unwrap();
        server.seen().last().unwrap().headers.get("authorization").map(|header| header.replace("Bearer ", ""))
    }
}
