//! The values that a message can hold. The audit log stores them, so their JSON is part of the data format.

use std::borrow::Cow;

use chrono::{DateTime, FixedOffset};
use serde::{Deserialize, Serialize};

use super::{Message, Translated};
use crate::{money::Money, msg};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    /// The same in every language.
    Text(String),
    Number(i64),
    List(Vec<Value>),
    Money(Money),
    Time {
        at: DateTime<FixedOffset>,
    },
    Seat {
        zone: String,
        row: String,
        number: String,
    },
    Translated(Translated),
    Message(Message),
}

impl Value {
    pub const NONE: Self = Self::Text(String::new());

    pub fn is_empty(&self) -> bool {
        *self == Self::NONE || *self == Self::List(Vec::new())
    }
}

/// What can be put into words in any language.
pub trait ToValue {
    fn to_value(&self) -> Value;
}

macro_rules! to_value {
    ($($($kind:ty),+ => |$this:ident| $value:expr;)*) => {$($(
        impl ToValue for $kind {
            fn to_value(&self) -> Value {
                let $this = self;
                $value
            }
        }
    )+)*};
}

to_value! {
    Value => |value| value.clone();
    str, String, Cow<'_, str>, char => |text| Value::Text(text.to_string());
    u8, u16, u32, u64, usize, i32 => |number| Value::Number(*number as i64);
    i64 => |number| Value::Number(*number);
    bool => |is_so| Value::Message(if *is_so { msg!("yes") } else { msg!("no") });
    Money => |money| Value::Money(*money);
    Translated => |text| Value::Translated(text.clone());
    Message => |message| Value::Message(message.clone());
}

impl<T: ToValue + ?Sized> ToValue for &T {
    fn to_value(&self) -> Value {
        (**self).to_value()
    }
}

impl<T: ToValue> ToValue for Option<T> {
    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::NONE, T::to_value)
    }
}

impl<T: ToValue> ToValue for [T] {
    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }
}

impl<T: ToValue> ToValue for Vec<T> {
    fn to_value(&self) -> Value {
        self.as_slice().to_value()
    }
}

pub const A_FEW: usize = 8;

/// The first few of a list, and how many more there are.
pub fn some_of(items: impl IntoIterator<Item = impl ToValue>) -> Value {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(A_FEW).map(|item| item.to_value()).collect();
    and_more(Value::List(shown), items.count())
}

pub fn and_more(shown: impl ToValue, more: usize) -> Value {
    if more == 0 { shown.to_value() } else { msg!("and-more", shown, more).to_value() }
}
