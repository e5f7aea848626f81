//! A link's name: generated, or an alias that someone chose.

use std::{borrow::Cow, fmt};

use base::{Error, Result, messages::Message, msg};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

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

/// It displays as it was spelt, and is stored and found by its folded form. Other shorteners tell codes apart by case,
/// so an import can bring a twin: a link whose folded form is taken, and which only its exact spelling finds.
#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    spelling: String,
    key: String,
}

impl Code {
    /// For a new link.
    pub fn alias(typed: &str) -> Result<Self> {
        let code = Self::imported(typed)?;
        if code.key.len() <= 2 && code.key.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return Err(faulty(msg!("alias-too-short")));
        }
        Ok(code)
    }

    /// For a link that had this name in another shortener.
    pub(super) fn imported(typed: &str) -> Result<Self> {
        let code = Self::possible(typed)?;
        let unseen = code.key.chars().find(|&letter| is_invisible(letter));
        match unseen.or(code.key.chars().next().filter(|&letter| is_combining_mark(letter))) {
            Some(letter) => Err(faulty(msg!("alias-invisible", letter = format!("U+{:04X}", u32::from(letter))))),
            None => Ok(code),
        }
    }

    /// Any name that a link may have, whenever and however it was made.
    fn possible(typed: &str) -> Result<Self> {
        // ASCII is its own normal form, and every redirect comes through here.
        let typed = typed.trim();
        let normal = if typed.is_ascii() { Cow::from(typed) } else { typed.nfkc().take(2 * MAX_LENGTH).collect() };
        let code = Self::spelt(normal.trim().to_owned());
        Err(faulty(if let Some(letter) = code.key.chars().find(|&letter| !is_allowed(letter)) {
            msg!("alias-bad-letter", letter = letter.escape_debug().to_string())
        } else if !(1..=MAX_LENGTH).contains(&code.spelling.chars().count()) {
            msg!("alias-length", most = MAX_LENGTH)
        } else if RESERVED.contains(&code.key.as_str()) {
            msg!("alias-reserved", alias = code.key)
        } else if code.key.starts_with('_') {
            msg!("alias-underscore")
        } else {
            return Ok(code);
        }))
    }

    /// The code that a decoded path names, and the rest of the path. A sentence or an app may have stuck something
    /// to a link's end, such as ")" or "」です". But "robots.txt" and "tour/dates" are other addresses.
    pub fn in_path(path: &str) -> Option<(Self, &str)> {
        let can_hold = |letter| is_allowed(letter) || matches!(letter, '－' | '＿');
        let path = path.trim_start();
        let (name, rest) = path.split_at(path.find(|letter| !can_hold(letter)).unwrap_or(path.len()));
        let is_a_file = rest.strip_prefix('.').is_some_and(|ending| {
            (2..=4).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_lowercase())
        });
        let is_deeper = rest.strip_prefix('/').is_some_and(|deeper| deeper.starts_with(can_hold));
        if is_a_file || is_deeper { None } else { Some((Self::possible(name).ok()?, rest)) }
    }

    /// What stands before the first letter that cannot be seen, if there is one.
    pub fn visible_part(&self) -> Option<Self> {
        Self::possible(self.spelling.split_once(is_invisible)?.0).ok()
    }

    /// For a spelling that has been checked or generated.
    pub(super) fn spelt(spelling: String) -> Self {
        Self { key: spelling.to_lowercase(), spelling }
    }

    pub(super) fn stored(key: String, spelling: String) -> Self {
        Self { spelling, key }
    }

    /// As a twin with this spelling is stored. No folded form has a colon.
    pub(super) fn as_twin(&self) -> Self {
        Self { key: format!("{}:{}", self.spelling.to_lowercase(), self.spelling), spelling: self.spelling.clone() }
    }

    pub(super) fn is_twin(&self) -> bool {
        self.key.contains(':')
    }

    pub(super) fn spelling(&self) -> &str {
        &self.spelling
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

fn is_allowed(letter: char) -> bool {
    letter.is_alphanumeric() || is_combining_mark(letter) || matches!(letter, '-' | '_')
}

/// The letters and marks that Unicode calls default-ignorable: fillers and variation selectors.
fn is_invisible(letter: char) -> bool {
    matches!(
        u32::from(letter),
        0x34f | 0x115f | 0x1160 | 0x17b4 | 0x17b5 | 0x180b..=0x180f | 0x3164 | 0xfe00..=0xfe0f | 0xffa0 | 0xe0100..=0xe01ef
    )
}

fn faulty(message: Message) -> Error {
    Error::invalid("alias", message)
}

/// What could not be a code names no link.
impl std::str::FromStr for Code {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::possible(text).map_err(|_| Self::not_found())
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
