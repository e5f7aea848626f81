//! A link's name: generated, or an alias that someone chose.

use std::{borrow::Cow, fmt};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{Error, Result};

const MAX_LENGTH: usize = 64;

/// Short links live at the root, so every page, now and later, goes under one of these.
const RESERVED: [&str; 25] = [
    "account",
    "admin",
    "api",
    "assets",
    "auth",
    "bookings",
    "checkout",
    "door",
    "embed",
    "healthz",
    "help",
    "lang",
    "links",
    "lottery",
    "metrics",
    "org",
    "pages",
    "pay",
    "performances",
    "pkg",
    "readyz",
    "shorten",
    "shows",
    "tickets",
    "waiting",
];

/// It displays as it was spelt, and is stored and found by its folded form.
#[derive(Clone, Debug)]
pub struct Code {
    spelling: String,
    key: String,
}

impl Code {
    pub fn alias(typed: &str) -> Result<Self> {
        // ASCII is its own normal form, and every redirect comes through here.
        let normal = if typed.is_ascii() { Cow::from(typed) } else { typed.nfkc().collect() };
        let code = Self::spelt(normal.trim().to_owned());
        let is_allowed =
            |letter: &char| letter.is_alphanumeric() || is_combining_mark(*letter) || matches!(letter, '-' | '_');
        let fault = if let Some(letter) = code.key.chars().find(|letter| !is_allowed(letter)) {
            format!("An alias can have letters, digits, “-” and “_”, but not “{}”.", letter.escape_debug())
        } else if !(1..=MAX_LENGTH).contains(&code.spelling.chars().count()) {
            format!("An alias has 1 to {MAX_LENGTH} characters.")
        } else if RESERVED.contains(&code.key.as_str()) {
            format!("“{}” is reserved for this site’s own pages.", code.key)
        } else if code.key.starts_with('_') {
            "Aliases that start with “_” are reserved.".to_owned()
        } else if code.key.len() <= 2 && code.key.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            "Aliases of one or two letters are reserved.".to_owned()
        } else {
            return Ok(code);
        };
        Err(Error::invalid("alias", fault))
    }

    /// For a spelling that has been checked or generated.
    pub(super) fn spelt(spelling: String) -> Self {
        Self { key: spelling.to_lowercase(), spelling }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    /// As it stands in a URL's path.
    pub fn escaped(&self) -> String {
        url::form_urlencoded::byte_serialize(self.spelling.as_bytes()).collect()
    }

    pub fn not_found() -> Error {
        Error::NotFound("link")
    }
}

/// What could not be a code names no link.
impl std::str::FromStr for Code {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::alias(text).map_err(|_| Self::not_found())
    }
}

impl<'de> serde::Deserialize<'de> for Code {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spelling.fmt(formatter)
    }
}
