//! Reading values as real files write them, without keeping more of a file than a hall can use.

use std::fmt;

use base::text;
use serde::{
    Deserialize, Deserializer,
    de::{Error, SeqAccess, Visitor},
};

/// Too long for any name, so that one which is cut off here is refused later.
const MAX_LABEL: usize = 400;

/// A name, which some files write as a number.
pub fn label<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    input.deserialize_any(Label)
}

struct Label;

impl Visitor<'_> for Label {
    type Value = String;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("text or a number")
    }

    fn visit_str<E>(self, text: &str) -> Result<String, E> {
        Ok(text.trim().chars().take(MAX_LABEL).collect())
    }

    fn visit_u64<E>(self, number: u64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_i64<E>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_f64<E>(self, number: f64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_unit<E>(self) -> Result<String, E> {
        Ok(String::new())
    }
}

/// Reads `null` as if the field were absent.
pub fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(input: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(input)?.unwrap_or_default())
}

/// A list or `null`, read only until it holds too many of something.
/// Each limit is a noun, the most there may be, and how many an item holds.
pub fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D, limits: &[Limit<T>]) -> Result<Vec<T>, D::Error> {
    input.deserialize_any(List(limits))
}

pub type Limit<T> = (&'static str, usize, fn(&T) -> usize);

struct List<'a, T>(&'a [Limit<T>]);

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<'_, T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_unit<E>(self) -> Result<Vec<T>, E> {
        Ok(Vec::new())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<Vec<T>, A::Error> {
        let (mut items, mut totals) = (Vec::new(), vec![0; self.0.len()]);
        while let Some(item) = input.next_element()? {
            for ((things, most, count), total) in self.0.iter().zip(&mut totals) {
                *total += count(&item);
                if *total > *most {
                    return Err(A::Error::custom(format!("it has more than {} {things}", text::grouped(most))));
                }
            }
            items.push(item);
        }
        Ok(items)
    }
}
