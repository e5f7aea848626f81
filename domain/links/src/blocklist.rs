//! Reading a list of hosts as people type it, or as blocklists are published.

use std::net::IpAddr;

use base::{Error, Result, messages::Message, msg, sheets, sheets::Encoding, text};

use crate::{Target, host_key};

const MAX_HOSTS_AT_ONCE: usize = 1_000_000;
/// Punycode can be several times as long as what was typed.
const MAX_BYTES_AT_ONCE: usize = 40 * 1024 * 1024;
/// Room for the longest host in any script, with a scheme before it.
const MAX_WORD_BYTES: usize = 1_100;

/// What every hosts file says of the machine itself.
const BOILERPLATE: [&str; 4] = ["localhost", "localhost.localdomain", "local", "broadcasthost"];

/// One text, since a string for each of a million hosts would take many times their size.
#[derive(Debug, Default)]
pub struct Hosts {
    /// One a line. Some may be repeated.
    pub(super) keys: String,
    count: usize,
}

impl Hosts {
    /// Reads one host a line, or a hosts file. Comments start with `#` or `!`.
    ///
    /// A typed line may be a page's address, which stands for its host. A file's may not: a published list of
    /// harmful pages has some on hosts that everyone uses.
    pub async fn read(typed: String, file: impl AsRef<[u8]> + Send + 'static) -> Result<Self> {
        sheets::in_turn(move || {
            let mut hosts = Self::default();
            let lines = typed.lines().map(|line| host_in_address(line.trim()).unwrap_or_else(|| line.to_owned()));
            hosts.read_lines(&lines.collect::<Vec<_>>().join("\n"))?;
            hosts.read_lines(&Encoding::parse("")?.decode(file.as_ref())?)?;
            if hosts.count == 0 { Err(faulty(msg!("no-host-given"))) } else { Ok(hosts) }
        })
        .await
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.keys.lines().map(host_key::to_host)
    }

    fn read_lines(&mut self, text: &str) -> Result<()> {
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1_u64..) {
            let line = line.split(['#', '!', '＃']).next().unwrap_or_default();
            let words = line.split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | '，' | '、'));
            let words = words.filter(|word| !word.is_empty());
            // Several addresses on a line are a list of hosts, unless the first leads nowhere.
            let in_hosts_style = words.clone().next().zip(words.clone().nth(1)).is_some_and(|(first, second)| {
                !line.contains(',') && address(first).is_some() && (leads_nowhere(first) || address(second).is_none())
            });
            for word in words.skip(usize::from(in_hosts_style)) {
                if !(in_hosts_style && is_boilerplate(word)) {
                    let fault = || faulty(msg!("not-a-host", line = number.to_string(), word = format!("{word:.80}")));
                    self.push(&host(word).ok_or_else(fault)?)?;
                }
            }
        }
        Ok(())
    }

    fn push(&mut self, host: &str) -> Result<()> {
        if self.count == MAX_HOSTS_AT_ONCE || self.keys.len() > MAX_BYTES_AT_ONCE {
            return Err(faulty(msg!("too-many-hosts", most = self.count)));
        }
        self.keys.extend([if self.count == 0 { "" } else { "\n" }, &host_key::of(host)]);
        self.count += 1;
        Ok(())
    }
}

fn faulty(message: Message) -> Error {
    Error::invalid("hosts", message)
}

fn address(word: &str) -> Option<IpAddr> {
    word.split('%').next()?.parse().ok()
}

fn leads_nowhere(word: &str) -> bool {
    address(word).is_some_and(|address| address.is_unspecified() || address.is_loopback())
}

fn is_boilerplate(word: &str) -> bool {
    BOILERPLATE.iter().any(|name| word.eq_ignore_ascii_case(name))
        || (word.starts_with("ip6-") && !word.contains('.'))
        || leads_nowhere(word)
}

/// None unless `text` is one address of a page. A list of hosts is not, and nor is a network such as 192.0.2.0/24.
pub(super) fn host_in_address(text: &str) -> Option<String> {
    let first = text.split([',', '，', '、']).next()?;
    let is_a_list = text.contains(char::is_whitespace) || text.contains(",http") || host(first).is_some();
    if is_a_list || text.split('/').next().and_then(address).is_some() {
        return None;
    }
    host(url::Url::parse(&Target::with_scheme(text)).ok()?.host_str()?)
}

/// A name without a dot is refused: it is a heading or a stray word far more often than a whole top-level domain.
pub(super) fn host(word: &str) -> Option<String> {
    let word = text::narrow(Some(word).filter(|word| word.len() <= MAX_WORD_BYTES)?);
    let name =
        word.split_once("://").map_or(word.as_str(), |(_, rest)| rest).trim_end_matches('/').trim_start_matches("*.");
    let host = url::Host::parse(name.trim_matches('.')).ok()?.to_string();
    let is_plain = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_[]:".contains(&byte));
    (is_plain && host.len() <= 253 && host.contains(['.', ':'])).then_some(host)
}
