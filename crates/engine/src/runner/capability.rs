//! What a program can have on the student's own computer, and not in the sandbox.

use serde::Deserialize;
use testpilot_report::{Message, msg};

/// Where a run lacked several, the first in this order is the one to report.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(from = "(HarnessId, String)")]
pub enum MissingCapability {
    WindowsDateFormats,
    WindowsTextEncoding,
    /// A file that only the tests may open.
    ExpectedResultsFile(String),
    /// An attribute of `os`, `signal` or `time`.
    OperatingSystemFeature(String),
    SixtyFourBitPython,
    DataFileEncoding,
    FileUnderWindowsPath,
    HomeFolder,
    FilePermissions,
    /// The name as a `KeyError` shows it, with its quotes.
    EnvironmentVariable(String),
    FileNotGiven(String),
    Fixture(String),
    Module(String),
    OtherPrograms,
    /// Python itself stopped, so what it lacked is not known.
    Unknown,
    RegionalSettings,
    Network,
    ParentPackage,
    WindowsPaths,
    Threads,
    TimeZones,
}

/// The harness's `capabilities.CapabilityId`.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum HarnessId {
    DataFileEncoding,
    ExpectedResultsFile,
    FilePermissions,
    FileUnderWindowsPath,
    Module,
    Network,
    OtherPrograms,
    RegionalSettings,
    Threads,
    WindowsDateFormats,
    WindowsTextEncoding,
}

impl From<(HarnessId, String)> for MissingCapability {
    fn from((id, name): (HarnessId, String)) -> Self {
        match id {
            HarnessId::DataFileEncoding => Self::DataFileEncoding,
            HarnessId::ExpectedResultsFile => Self::ExpectedResultsFile(name),
            HarnessId::FilePermissions => Self::FilePermissions,
            HarnessId::FileUnderWindowsPath => Self::FileUnderWindowsPath,
            HarnessId::Module => Self::Module(name),
            HarnessId::Network => Self::Network,
            HarnessId::OtherPrograms => Self::OtherPrograms,
            HarnessId::RegionalSettings => Self::RegionalSettings,
            HarnessId::Threads => Self::Threads,
            HarnessId::WindowsDateFormats => Self::WindowsDateFormats,
            HarnessId::WindowsTextEncoding => Self::WindowsTextEncoding,
        }
    }
}

impl MissingCapability {
    /// A noun phrase, as in "The program needs …".
    pub fn message(&self) -> Message {
        match self {
            Self::WindowsDateFormats => msg!("capability-windows-date-formats"),
            Self::WindowsTextEncoding => msg!("capability-windows-text-encoding"),
            Self::ExpectedResultsFile(name) => msg!("capability-expected-results-file", name),
            Self::OperatingSystemFeature(name) => msg!("capability-operating-system-feature", name),
            Self::SixtyFourBitPython => msg!("capability-64-bit-python"),
            Self::DataFileEncoding => msg!("capability-data-file-encoding"),
            Self::FileUnderWindowsPath => msg!("capability-file-under-windows-path"),
            Self::HomeFolder => msg!("capability-home-folder"),
            Self::FilePermissions => msg!("capability-file-permissions"),
            Self::EnvironmentVariable(name) => msg!("capability-environment-variable", name),
            Self::FileNotGiven(name) => msg!("capability-file-not-given", name),
            Self::Fixture(name) => msg!("capability-fixture", name),
            Self::Module(name) => msg!("capability-module", name),
            Self::OtherPrograms => msg!("capability-other-programs"),
            Self::Unknown => msg!("capability-unknown"),
            Self::RegionalSettings => msg!("capability-regional-settings"),
            Self::Network => msg!("capability-network"),
            Self::ParentPackage => msg!("capability-parent-package"),
            Self::WindowsPaths => msg!("capability-windows-paths"),
            Self::Threads => msg!("capability-threads"),
            Self::TimeZones => msg!("capability-time-zones"),
        }
    }
}
