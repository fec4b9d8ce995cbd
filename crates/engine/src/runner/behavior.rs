//! What the program did with one input, in a form that two variants can be compared by.

use testpilot_python::Value;
use testpilot_report::{Message, msg};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Behavior {
    /// The value as Python shows it, or the output.
    Gives(String),
    /// The exception's name.
    Raises(String),
    HitLimit,
}

impl Behavior {
    /// Unlike `==`, this compares values and not how they are written.
    pub fn same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Gives(one), Self::Gives(other)) => Value::same_text(one, other),
            _ => self == other,
        }
    }

    pub fn message(&self) -> Message {
        match self {
            Self::Gives(value) => Message::verbatim(value),
            Self::Raises(exception) => Message::verbatim(format!("raises {exception}")),
            Self::HitLimit => msg!("behavior-does-not-finish"),
        }
    }
}
