//! What a caller asks of a client, and what it gets back.

use serde::Serialize;
use serde_json::Value;

use crate::budget::Usage;

#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    pub system: &'a str,
    pub user: &'a str,
    /// An object at the root, every property required, `additionalProperties: false` throughout, and no recursion,
    /// `oneOf` or bounds. The model writes properties in the order of `required`. Carry numbers that must stay
    /// exact as strings. `None` asks for plain text.
    pub schema: Option<&'a Value>,
    /// Reasoning counts too. It is lowered to fit a limit, and doubled once after a reply that was cut off.
    pub max_output_tokens: u32,
    /// Requests that differ only in this are sampled and cached apart. It is not sent.
    pub salt: &'a str,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Reply {
    /// With a schema, an object that has the root's required properties; nothing deeper is checked.
    /// Without one, a string.
    pub value: Value,
    pub model: String,
    /// Of this call alone, retries included.
    pub usage: Usage,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Model {
    pub id: String,
    /// Ollama runs it on its own servers, so prompts leave this computer.
    pub cloud: bool,
}

/// A connection that works.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Connection {
    /// The model that will answer.
    pub model: String,
    /// Empty if the server lists none.
    pub models: Vec<Model>,
}
