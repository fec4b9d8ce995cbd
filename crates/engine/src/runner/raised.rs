//! An exception, as the harness describes it.

use serde::Deserialize;

use super::capability::MissingCapability;

/// A file in the guest, and a line of it.
pub type Place = (String, u32);

/// Stands for an exception where Python itself stopped.
const SANDBOX_ERROR: &str = "SandboxError";
/// What CPython says of a number that is too large for a 32-bit build.
const NARROW_INTEGER_TYPES: [&str; 5] = ["ssize_t", "C long", "C int", "index-sized", "time_t"];
/// How CPython starts to say that it was built without a part of these modules.
const MISSING_SYSTEM_ATTRIBUTES: [&str; 3] = ["module 'os' ", "module 'signal' ", "module 'time' has no attribute 'tz"];

#[derive(Clone, Debug, Deserialize)]
pub struct Raised {
    pub kind: String,
    pub message: String,
    /// The name, module or file that was not found.
    pub name: Option<String>,
    /// The user's own frames, outermost first.
    pub stack: Vec<Place>,
    pub test_line: Option<u32>,
    /// What the harness refused, if the exception is its own.
    capability: Option<MissingCapability>,
}

impl Raised {
    pub(super) fn sandbox_error(message: String) -> Self {
        Self { kind: SANDBOX_ERROR.into(), message, name: None, stack: Vec::new(), test_line: None, capability: None }
    }

    pub fn is_skip(&self) -> bool {
        ["Skipped", "SkipTest", "XFailed"].contains(&self.kind.as_str())
    }

    /// The innermost line of that file on the way to the error.
    pub fn line_in(&self, path: &str) -> Option<u32> {
        self.stack.iter().rfind(|(file, _)| file == path).map(|(_, line)| *line)
    }

    /// What the sandbox lacks, if the error comes from that.
    pub fn missing_capability(&self) -> Option<MissingCapability> {
        let name = self.name.as_deref().unwrap_or_default();
        let message = &self.message;
        let passed_through_program = !self.stack.is_empty();
        let capability = match self.kind.as_str() {
            "ModuleNotFoundError" => {
                let package = name.trim_start_matches('_').split('.').next().unwrap_or(name);
                MissingCapability::Module(package.to_owned())
            }
            "ImportError" if message.contains("relative import") => MissingCapability::ParentPackage,
            "FileNotFoundError" if passed_through_program => MissingCapability::FileNotGiven(name.to_owned()),
            "UnicodeDecodeError" if passed_through_program => MissingCapability::DataFileEncoding,
            "OverflowError" if NARROW_INTEGER_TYPES.iter().any(|it| message.contains(it)) => {
                MissingCapability::SixtyFourBitPython
            }
            "AttributeError" if MISSING_SYSTEM_ATTRIBUTES.iter().any(|it| message.starts_with(it)) => {
                MissingCapability::OperatingSystemFeature(name.to_owned())
            }
            "RuntimeError" if message.contains("thread") => MissingCapability::Threads,
            "RuntimeError" if message.contains("home directory") => MissingCapability::HomeFolder,
            "FixtureLookupError" => MissingCapability::Fixture(message.split('\'').nth(1)?.to_owned()),
            "URLError" => MissingCapability::Network,
            "ZoneInfoNotFoundError" => MissingCapability::TimeZones,
            SANDBOX_ERROR => MissingCapability::Unknown,
            _ => return self.capability.clone(),
        };
        Some(capability)
    }
}
