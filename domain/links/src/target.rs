//! Where a link leads. The server never fetches it.

use std::collections::HashSet;

use base::{Error, Result, messages::Message, msg};
use percent_encoding::percent_decode_str;
use url::{Host, ParseError, Position, Url};

use crate::Addresses;

pub const MAX_TARGET_BYTES: usize = 8_000;
/// The most that DNS allows, with the final dot. A far longer host would not fit in its index.
const MAX_HOST_BYTES: usize = 254;

/// An http or https URL, as the URL standard writes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Target(Url);

impl Target {
    pub fn parse(given: &str, ours: &Addresses) -> Result<Self> {
        let url = Url::parse(given.trim()).map_err(|cause| faulty(unreadable(cause)))?;
        let fault = if !matches!(url.scheme(), "http" | "https") {
            msg!("target-scheme", scheme = format!("{:.20}", url.scheme()))
        } else if !url.username().is_empty() || url.password().is_some() {
            msg!("target-has-password")
        } else if url.as_str().len() > MAX_TARGET_BYTES {
            msg!("target-too-long", most = MAX_TARGET_BYTES)
        } else if url.host_str().is_some_and(|host| host.len() > MAX_HOST_BYTES) {
            msg!("target-host-too-long")
        } else if let Some(slip) = slip_in(&url) {
            slip
        } else if ours.code_in(&url).is_some() {
            msg!("target-is-short")
        } else {
            return Ok(Self(url));
        };
        Err(faulty(fault))
    }

    /// People leave the scheme out. It is added only before what looks like a host, perhaps with a
    /// port. Anything else is left for `parse` to refuse, or "n/a" would become an address.
    pub fn with_scheme(typed: &str) -> String {
        let typed = typed.trim();
        let bare = typed.strip_prefix("//").unwrap_or(typed);
        let authority = bare.split(['/', '\\', '?', '#']).next().unwrap_or_default();
        let host = authority
            .rsplit_once(':')
            .filter(|(_, port)| port.parse::<u16>().is_ok())
            .map_or(authority, |(host, _)| host);
        let is_host = match Host::parse(host) {
            Ok(Host::Domain(name)) => name == "localhost" || name.trim_matches('.').contains('.'),
            Ok(address) => address.to_string() == host,
            Err(_) => false,
        };
        if is_host { format!("https://{bare}") } else { typed.to_owned() }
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
        let mut readable = format!("{}://{}", self.0.scheme(), idna::domain_to_unicode(self.host()).0);
        let mut at = 0;
        while at < rest.len() {
            let letter = [6, 9, 12].into_iter().find_map(|length| {
                let mut letters =
                    percent_decode_str(rest.get(at..at + length)?).decode_utf8().ok()?.chars().collect::<Vec<_>>();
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

pub(super) fn location(target: &str, forwarded: Option<&str>) -> String {
    forwarded.filter(|query| !query.is_empty()).map_or_else(|| target.to_owned(), |query| with_query(target, query))
}

/// `query` goes after the target's own, and before its fragment. Where both name a parameter, its value replaces the
/// target's.
pub(super) fn with_query(target: &str, query: &str) -> String {
    let (head, fragment) = target.split_at(target.find('#').unwrap_or(target.len()));
    let (page, own) = head.split_once('?').unwrap_or((head, ""));
    let given: HashSet<_> = query.split('&').map(name_of).collect();
    let kept = own.split('&').filter(|pair| !pair.is_empty() && !given.contains(name_of(pair)));
    format!("{page}?{}{fragment}", kept.chain([query]).collect::<Vec<_>>().join("&"))
}

fn name_of(parameter: &str) -> &str {
    parameter.split_once('=').map_or(parameter, |(name, _)| name)
}

fn unreadable(cause: ParseError) -> Message {
    match cause {
        ParseError::RelativeUrlWithoutBase => msg!("target-no-scheme"),
        ParseError::EmptyHost => msg!("target-no-host"),
        ParseError::InvalidPort => msg!("target-bad-port"),
        _ => msg!("target-bad-host"),
    }
}

/// The URL standard takes hosts that no name server could have.
fn slip_in(url: &Url) -> Option<Message> {
    let host = url.domain()?;
    let host = host.strip_suffix('.').unwrap_or(host);
    let is_a_scheme = |word: &str| matches!(word, "http" | "https" | "ttp" | "ttps");
    let ends_in_a_scheme = host.ends_with("ttp") || host.ends_with("ttps");
    if is_a_scheme(host) || (ends_in_a_scheme && url.path().starts_with("//")) {
        Some(msg!("target-scheme-twice"))
    } else if let Some(sign) = host.chars().find(|&sign| !sign.is_ascii_alphanumeric() && !"-_.".contains(sign)) {
        Some(msg!("target-host-sign", sign))
    } else {
        host.split('.').any(str::is_empty).then(|| msg!("target-host-dot"))
    }
}

fn faulty(message: Message) -> Error {
    Error::invalid("url", message)
}
