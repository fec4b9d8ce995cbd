//! What a person reads: an id in the catalogues under `locales`, and its arguments. No code reads the words.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

const VERBATIM: &str = "verbatim";
/// The argument that holds the point of a message which joins two others.
const MAIN: &str = "main";

/// Makes a [`Message`]: `msg!("edit-boundary", line, old = text)`. A bare name is an argument of that name.
#[macro_export]
macro_rules! msg {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::Message::new($id)$(.with(stringify!($name), $crate::msg!(@value $name $($value)?)))*
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

/// `Display` and JSON give its words in the current language. [`Message::english`] is for prompts and saved code.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Message {
    /// `id`, or `id.attribute`.
    pub(crate) id: Cow<'static, str>,
    pub(crate) args: BTreeMap<Cow<'static, str>, Argument>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Argument {
    Number(i64),
    /// Code, a name or a quotation, which is the same in every language.
    Text(String),
    Message(Message),
    /// Joined with the language's comma.
    List(Vec<Argument>),
}

impl Message {
    pub fn new(id: &'static str) -> Self {
        Self { id: id.into(), args: BTreeMap::new() }
    }

    /// Text that is never translated: code, a value, or what Python, a model or the system said.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Self::new(VERBATIM).with("text", text.into())
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Argument>) -> Self {
        self.args.insert(name.into(), value.into());
        self
    }

    /// The `.hint` attribute of its entry, with the same arguments.
    pub fn hint(&self) -> Self {
        Self { id: format!("{}.hint", self.id).into(), args: self.args.clone() }
    }

    /// With another sentence before it.
    pub fn preceded_by(self, before: Self) -> Self {
        msg!("sentence-before", before, main = self)
    }

    /// With another sentence after it.
    pub fn followed_by(self, after: Self) -> Self {
        msg!("sentence-after", main = self, after)
    }

    /// The id that says what kind of message this is. A sentence put before or after it does not change that.
    pub fn code(&self) -> &str {
        match self.argument(MAIN) {
            Some(Argument::Message(main)) => main.code(),
            _ => &self.id,
        }
    }

    /// Its id, and those of all the messages inside it.
    pub fn ids(&self) -> Vec<&str> {
        let mut ids = vec![self.id.as_ref()];
        let mut arguments: Vec<&Argument> = self.args.values().collect();
        while let Some(argument) = arguments.pop() {
            match argument {
                Argument::Message(inner) => ids.extend(inner.ids()),
                Argument::List(items) => arguments.extend(items),
                Argument::Number(_) | Argument::Text(_) => {}
            }
        }
        ids
    }

    pub fn argument(&self, name: &str) -> Option<&Argument> {
        self.args.get(name)
    }

    /// The text of a [`Message::verbatim`].
    pub fn as_verbatim(&self) -> Option<&str> {
        match self.argument("text") {
            Some(Argument::Text(text)) if self.id == VERBATIM => Some(text),
            _ => None,
        }
    }

    /// Maps each of its own arguments that is code, a name or a quotation.
    pub fn with_texts_mapped(mut self, map: &dyn Fn(&str) -> String) -> Self {
        for value in self.args.values_mut() {
            if let Argument::Text(text) = value {
                *text = map(text);
            }
        }
        self
    }

    /// Maps each argument that is named `line` or ends in `_line`, here and in the messages inside.
    pub fn with_lines_mapped(mut self, map: &dyn Fn(u32) -> u32) -> Self {
        for (name, value) in &mut self.args {
            match value {
                Argument::Number(line) if name == "line" || name.ends_with("_line") => *line = map(*line as u32).into(),
                Argument::Message(inner) => *inner = inner.clone().with_lines_mapped(map),
                _ => {}
            }
        }
        self
    }
}

impl Argument {
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

macro_rules! arguments_from {
    ($($source:ty),+ => |$value:ident| $argument:expr) => {$(
        impl From<$source> for Argument {
            fn from($value: $source) -> Self {
                $argument
            }
        }
    )+};
}

arguments_from!(i64 => |number| Self::Number(number));
arguments_from!(u8, u16, u32, i32 => |number| Self::Number(number.into()));
arguments_from!(u64, usize => |number| Self::Number(number.try_into().unwrap_or(i64::MAX)));
arguments_from!(String => |text| Self::Text(text));
arguments_from!(&String, &str, Cow<'_, str> => |text| Self::Text(text.into()));
arguments_from!(&std::path::Path, &std::path::PathBuf => |path| Self::Text(path.display().to_string()));
arguments_from!(Message => |message| Self::Message(message));
arguments_from!(&Message => |message| Self::Message(message.clone()));
