//! Reading a list of hosts as people type it, or as blocklists are published.

use std::{collections::BTreeSet, net::IpAddr};

use crate::{Error, Result, sheets::Encoding, text};

const MAX_HOSTS_AT_ONCE: usize = 1_000_000;

/// What every hosts file says of the machine itself.
const BOILERPLATE: [&str; 4] = ["localhost", "localhost.localdomain", "local", "broadcasthost"];

/// Reads one host a line, or a hosts file. Comments start with `#` or `!`.
pub fn read(typed: &[u8], file: &[u8]) -> Result<BTreeSet<String>> {
    let mut hosts = BTreeSet::new();
    read_into(&mut hosts, typed)?;
    read_into(&mut hosts, file)?;
    if hosts.is_empty() { Err(Error::invalid("hosts", "There is no host here.")) } else { Ok(hosts) }
}

fn read_into(hosts: &mut BTreeSet<String>, file: &[u8]) -> Result<()> {
    for (line, number) in Encoding::parse("")?.decode(file)?.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        let line = text::narrow(line.split(['#', '!']).next().unwrap_or_default());
        let words: Vec<_> = line
            .split(|letter: char| letter.is_whitespace() || letter == ',')
            .filter(|word| !word.is_empty())
            .collect();
        // Several addresses on a line are a list of hosts, unless the first leads nowhere.
        let in_hosts_style = words.len() > 1
            && !line.contains(',')
            && address(words[0]).is_some()
            && (leads_nowhere(words[0]) || address(words[1]).is_none());
        for word in &words[usize::from(in_hosts_style)..] {
            if in_hosts_style && is_boilerplate(word) {
                continue;
            }
            let fault = || {
                Error::invalid("hosts", format!("Line {number}: “{word:.80}” is not a host name, such as example.com."))
            };
            hosts.insert(host(word).ok_or_else(fault)?);
        }
        if hosts.len() > MAX_HOSTS_AT_ONCE {
            return Err(Error::invalid(
                "hosts",
                format!("Add at most {} at once.", text::count(MAX_HOSTS_AT_ONCE, "host")),
            ));
        }
    }
    Ok(())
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

/// A name without a dot is refused: it is a heading or a stray word far more often than a whole top-level domain.
fn host(word: &str) -> Option<String> {
    let name = word.split_once("://").map_or(word, |(_, rest)| rest).trim_end_matches('/').trim_start_matches("*.");
    let host = url::Host::parse(name.trim_matches('.')).ok()?.to_string();
    let is_plain = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_[]:".contains(&byte));
    (is_plain && host.len() <= 253 && host.contains(['.', ':'])).then_some(host)
}
