//! Reading a form into a struct, and the types of its fields.

use std::{collections::BTreeSet, ops::Deref, str::FromStr, sync::Mutex};

use base::{Error, Result, hall_time::GivenTime, msg, text};
use serde::{Deserialize, Deserializer, de};
use url::form_urlencoded;

/// Serde carries only text, so this is how `Number` tells `read` what went wrong.
const NOT_A_NUMBER: &str = "not a number";

/// An empty field counts as left out, and a field that takes one value takes the first.
pub(super) fn read<T: de::DeserializeOwned>(pairs: &[(String, String)]) -> Result<T> {
    let given = pairs.iter().filter(|(_, value)| !value.is_empty());
    let encoded = form_urlencoded::Serializer::new(String::new()).extend_pairs(given).finish();
    serde_path_to_error::deserialize(serde_html_form::Deserializer::from_bytes(encoded.as_bytes())).or_else(|fault| {
        let (name, mut is_first) = (fault.path().to_string(), true);
        let mut fewer = pairs.to_vec();
        fewer.retain(|(key, _)| *key != name || std::mem::take(&mut is_first));
        if fewer.len() < pairs.len() {
            read(&fewer)
        } else if fault.inner().to_string() == NOT_A_NUMBER {
            Err(Error::invalid(interned(name), msg!("not-a-whole-number")))
        } else {
            // All else that can fail is an id, and one that is misspelt does not exist.
            Err(Error::NotFound("page"))
        }
    })
}

/// `Error` takes only a static name. These are the names of structs' fields, so they are few.
fn interned(name: String) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let name = names.get(name.as_str()).copied().unwrap_or_else(|| name.leak());
    names.insert(name);
    name
}

/// A number as a person types it, in digits of either width, with or without commas. It may be left blank.
#[derive(Default)]
pub struct Number<T>(pub Option<T>);

impl<'de, T: FromStr> Deserialize<'de> for Number<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match text::narrow(&String::deserialize(input)?).trim() {
            "" => Ok(Self(None)),
            typed => ungrouped(typed).map(|number| Self(Some(number))).ok_or_else(|| de::Error::custom(NOT_A_NUMBER)),
        }
    }
}

/// "1,5" may mean one and a half, so it is not read as fifteen.
fn ungrouped<T: FromStr>(typed: &str) -> Option<T> {
    let is_well_grouped = !typed.starts_with(',') && typed.split(',').skip(1).all(|group| group.len() == 3);
    typed.replace(',', "").parse().ok().filter(|_| is_well_grouped)
}

impl<T> Deref for Number<T> {
    type Target = Option<T>;

    fn deref(&self) -> &Option<T> {
        &self.0
    }
}

/// A date and time that may be left blank.
pub fn time(field: &'static str, typed: &str) -> Result<Option<GivenTime>> {
    (!typed.trim().is_empty()).then(|| GivenTime::parse(field, typed)).transpose()
}

/// A checkbox, or any field that matters only by being sent.
#[derive(Default, Deserialize)]
#[serde(from = "String")]
pub struct Tick(bool);

impl From<String> for Tick {
    fn from(value: String) -> Self {
        Self(!value.trim().is_empty())
    }
}

impl Deref for Tick {
    type Target = bool;

    fn deref(&self) -> &bool {
        &self.0
    }
}

/// A list's query: what its `SearchBox` and its `Pager` send.
#[derive(Default, Deserialize)]
#[serde(default, bound = "Cursor: Default + Deserialize<'de>")]
pub struct Search<Cursor> {
    pub q: String,
    pub after: Cursor,
}

/// The query of a link in a mail.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Mailed {
    pub token: String,
}
