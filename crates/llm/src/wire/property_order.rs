//! A model fills in properties in the order that it is shown them, and `Value` sorts them by name.

use serde::{Serialize, Serializer};
use serde_json::Value;

/// JSON in which each schema's `properties` follow the order of its `required`.
pub(super) fn to_string(value: &Value) -> String {
    serde_json::to_string(&Ordered { value, first: &[] }).unwrap_or_else(|_| value.to_string())
}

struct Ordered<'a> {
    value: &'a Value,
    first: &'a [Value],
}

impl Serialize for Ordered<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.value {
            Value::Array(items) => serializer.collect_seq(items.iter().map(|value| Ordered { value, first: &[] })),
            Value::Object(fields) => {
                let required = self.value["required"].as_array().map_or(&[][..], Vec::as_slice);
                let mut fields: Vec<_> = fields.iter().collect();
                fields
                    .sort_by_key(|(name, _)| self.first.iter().position(|first| first == *name).unwrap_or(usize::MAX));
                serializer.collect_map(fields.into_iter().map(|(name, value)| {
                    (name, Ordered { value, first: if name == "properties" { required } else { &[] } })
                }))
            }
            plain => plain.serialize(serializer),
        }
    }
}
