//! Talks to model providers. Every call blocks, and may come from any thread. Nothing here prints.
//!
//! ```no_run
//! use testpilot_llm::{Budget, Client, Environment, Flags, Keys, Request, Watch, resolve};
//!
//! # fn main() -> testpilot_llm::Result<()> {
//! let resolved = resolve(&Flags::default(), &Environment::from_process(), &Keys::system())?;
//! // Show `resolved.hints`. No settings means offline.
//! let Some(settings) = resolved.settings else { return Ok(()) };
//! let client = Client::new(settings)?; // One for a batch; threads share it.
//! let budget = Budget::new(Some(20_000)); // One for a run.
//!
//! let schema = serde_json::json!({
//!     "type": "object", "properties": { "purpose": { "type": "string" } },
//!     "required": ["purpose"], "additionalProperties": false,
//! });
//! let request = Request { system: "…", user: "…", schema: Some(&schema), max_output_tokens: 800, salt: "" };
//! let watch = Watch { cancelled: &|| false, on_wait: &|wait| eprintln!("{}", wait.message()) };
//! let reply = client.complete(&request, &budget, &watch)?;
//! println!("{} for {} tokens", reply.value["purpose"], budget.usage().tokens());
//! # Ok(()) }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | find what the user configured | [`resolve`]; it opens no network connection |
//! | say what goes where, or do a dry run | [`Settings::destination`], [`Settings::leaves_machine`], [`estimate_tokens`] |
//! | ask a model | [`Client::complete`] |
//! | fill a settings page | [`presets`], [`Choice::load`], [`Choice::save`], [`Client::models`] |
//! | prove a key, or find a running Ollama | [`Settings::new`], then [`Client::test_connection`] |
//! | set, show and remove keys | [`save_key`], [`key_status`], [`remove_key`], over one shared [`Keys`] |
//!
//! [`ErrorCode::Cancelled`] and [`ErrorCode::Budget`] are stops that the user asked for, and [`ErrorCode::TooLarge`]
//! may succeed with a smaller request. Every other error has already had the retries that could help.

mod address;
mod budget;
mod cache;
mod client;
mod config;
mod error;
mod files;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod http;
mod keys;
mod pace;
mod presets;
mod protocol;
mod recover;
mod request;
mod secret;
mod settings;
mod watch;
mod wire;

pub use address::Address;
pub use budget::{Budget, Usage, estimate_tokens};
pub use client::Client;
pub use config::{Choice, Environment, Flags, KeyStatus, Resolved, key_status, remove_key, resolve, save_key};
pub use error::{Error, ErrorCode, Result};
pub use keys::{Keys, Storage};
pub use presets::{Preset, Price, presets};
pub use recover::recover_json;
pub use request::{Connection, Model, Reply, Request};
pub use secret::Secret;
pub use settings::{Limits, Settings};
pub use watch::{Wait, WaitReason, Watch};
