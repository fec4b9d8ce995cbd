//! A [`Message`] in JSON: its words for a reader, or its id and arguments for storage. Either can be read back.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::message::{Argument, Message};

thread_local! {
    /// serde hands a value no settings, so this is how one call to it chooses the form.
    static KEEPS_IDS: Cell<bool> = const { Cell::new(false) };
}

/// Whatever `serialize` writes keeps each message's id and arguments, to be put into words when it is read back.
pub fn with_message_ids<T>(serialize: impl FnOnce() -> T) -> T {
    let before = KEEPS_IDS.replace(true);
    let result = serialize();
    KEEPS_IDS.set(before);
    result
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Json {
    Words(String),
    Stored {
        id: String,
        args: BTreeMap<String, Argument>,
        /// For a later version that no longer has this id.
        english: String,
    },
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !KEEPS_IDS.get() {
            return serializer.collect_str(self);
        }
        let args = self.args.iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
        Json::Stored { id: self.id.to_string(), args, english: self.english() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Json::deserialize(deserializer)? {
            Json::Words(text) => Ok(Self::verbatim(text)),
            Json::Stored { id, args, english } => {
                let args = args.into_iter().map(|(name, value)| (name.into(), value)).collect();
                let message = Self { id: id.into(), args };
                Ok(if message.is_known() { message } else { Self::verbatim(english) })
            }
        }
    }
}

impl JsonSchema for Message {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        String::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}

// For a flattened `message` field, which gains `code` beside it. A doc comment would reach the schema.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Coded {
    /// The words, in the language that was chosen.
    message: Message,
    /// Names the kind of message, in every language alike, such as `edit-boundary`.
    #[serde(default)]
    code: String,
}

impl Coded {
    pub fn serialize<S: Serializer>(message: &Message, serializer: S) -> Result<S::Ok, S::Error> {
        Serialize::serialize(&Self { code: message.code().to_owned(), message: message.clone() }, serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Message, D::Error> {
        <Self as Deserialize>::deserialize(deserializer).map(|coded| coded.message)
    }
}
