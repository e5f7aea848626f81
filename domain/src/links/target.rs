//! Where a link leads. The server never fetches it.

use percent_encoding::percent_decode_str;
use url::{Position, Url};

use super::{Addresses, Code};
use crate::{Error, Result, text};

pub const MAX_TARGET_BYTES: usize = 8_000;

/// An http or https URL, as the URL standard writes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Target(Url);

impl Target {
    pub fn parse(given: &str, ours: &Addresses) -> Result<Self> {
        let url = match Url::parse(given.trim()) {
            Ok(url) => url,
            Err(url::ParseError::RelativeUrlWithoutBase) => {
                return Err(faulty("Give the whole address, starting with https://."));
            }
            Err(cause) => return Err(faulty(format!("This is not a web address: {cause}."))),
        };
        let fault = if !matches!(url.scheme(), "http" | "https") {
            format!("Only http and https addresses can be shortened, not “{:.20}:”.", url.scheme())
        } else if !url.username().is_empty() || url.password().is_some() {
            "An address with a user name or a password in it cannot be shortened.".to_owned()
        } else if url.as_str().len() > MAX_TARGET_BYTES {
            format!("An address can be at most {} bytes long.", text::grouped(MAX_TARGET_BYTES))
        } else if ours.is_ours(&url) && is_a_code(url.path()) {
            "This is already one of our short links.".to_owned()
        } else {
            return Ok(Self(url));
        };
        Err(faulty(fault))
    }

    /// People leave the scheme out. In "example.com:8080", what follows the colon is a port.
    pub fn with_scheme(typed: &str) -> String {
        let typed = typed.trim();
        let has_scheme = Url::parse(typed).is_ok_and(|url| {
            let port = url.path().split('/').next().unwrap_or_default();
            !url.cannot_be_a_base() || port.parse::<u16>().is_err()
        });
        if has_scheme || typed.is_empty() { typed.to_owned() } else { format!("https://{typed}") }
    }

    /// For a target that was checked when it was stored.
    pub fn stored(text: &str) -> Result<Self> {
        Url::parse(text).map(Self).map_err(Error::internal)
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    pub fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default()
    }

    pub(super) fn url(&self) -> &Url {
        &self.0
    }

    /// With its host and its letters as people write them. Anything that could disguise the address,
    /// such as a slash or a change of direction, stays escaped.
    pub fn readable(&self) -> String {
        let rest = &self.0[Position::AfterHost..];
        let mut readable =
            format!("{}://{}", self.0.scheme(), idna::domain_to_unicode(self.host()).0);
        let mut at = 0;
        while at < rest.len() {
            let letter = [6, 9, 12].into_iter().find_map(|length| {
                let mut letters = percent_decode_str(rest.get(at..at + length)?)
                    .decode_utf8()
                    .ok()?
                    .chars()
                    .collect::<Vec<_>>();
                letters
                    .pop()
                    .filter(|letter| letters.is_empty() && letter.is_alphanumeric())
                    .map(|letter| (letter, length))
            });
            let (letter, length) = letter.unwrap_or((char::from(rest.as_bytes()[at]), 1));
            readable.push(letter);
            at += length;
        }
        readable
    }
}

fn is_a_code(path: &str) -> bool {
    let name = percent_decode_str(path.trim_matches('/')).decode_utf8_lossy();
    Code::alias(name.trim_end_matches('+')).is_ok()
}

fn faulty(message: impl Into<String>) -> Error {
    Error::invalid("url", message)
}
