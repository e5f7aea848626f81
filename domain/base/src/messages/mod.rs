//! What the product says to people, kept as data until it is shown.
//!
//! An operation returns a [`Message`]: a name and its values. Whoever shows it knows the reader, and has their
//! [`Language`] word it from that language's file in `locales/`.

mod language;
#[cfg(test)]
mod tests;
mod translated;
mod value;

use std::{borrow::Cow, collections::BTreeMap};

pub use language::Language;
use serde::{Deserialize, Serialize};
pub use translated::Translated;
pub use value::{A_FEW, ToValue, Value, and_more, some_of};

/// `msg!("seats-left", count = 3, place)`. A test holds every use against the files in `locales/`.
#[macro_export]
macro_rules! msg {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::messages::Message::new($id)$(.with(stringify!($name), &$crate::msg!(@value $name $($value)?)))*
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    #[serde(rename = "message")]
    id: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    values: BTreeMap<Cow<'static, str>, Value>,
}

impl Message {
    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self { id: id.into(), values: BTreeMap::new() }
    }

    pub fn with(mut self, name: &'static str, value: &(impl ToValue + ?Sized)) -> Self {
        self.values.insert(name.into(), value.to_value());
        self
    }

    pub fn id(&self) -> &str {
        &self.id
    }
}
