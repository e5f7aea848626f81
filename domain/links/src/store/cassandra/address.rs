//! `cassandra://USER:PASSWORD@HOST:PORT,HOST:PORT/KEYSPACE?region=NAME&tls=true`

use std::str::FromStr;

use percent_encoding::percent_decode_str;
use url::{Url, form_urlencoded};

const USUAL_PORT: u16 = 9042;
const LONGEST_KEYSPACE: usize = 48;

#[derive(Clone)]
pub struct Address {
    pub(super) nodes: Vec<String>,
    pub(super) keyspace: String,
    /// Cassandra calls it a data centre.
    pub(super) region: String,
    pub(super) login: Option<(String, String)>,
    pub(super) has_tls: bool,
}

/// It quotes nothing, since the address may hold a password.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}, as in cassandra://host:9042,host:9042/zaseki?region=east")]
pub struct BadAddress(&'static str);

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Self, BadAddress> {
        let rest = text.strip_prefix("cassandra://").ok_or(BadAddress("it must start with cassandra://"))?;
        let (authority, rest) = rest.split_once('/').ok_or(BadAddress("it must name a keyspace"))?;
        let (keyspace, options) = rest.split_once('?').unwrap_or((rest, ""));
        let (login, nodes) =
            authority.rsplit_once('@').map_or((None, authority), |(login, nodes)| (Some(login), nodes));

        let is_plain = keyspace.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_plain || !keyspace.starts_with(char::is_alphabetic) || keyspace.len() > LONGEST_KEYSPACE {
            return Err(BadAddress("its keyspace must be a letter, then up to 47 letters, digits or underscores"));
        }
        let (mut region, mut has_tls) = (None, false);
        for (name, value) in form_urlencoded::parse(options.as_bytes()) {
            match (&*name, &*value) {
                ("region", name) if !name.is_empty() => region = Some(name.to_owned()),
                ("tls", "true" | "false") => has_tls = value == "true",
                _ => return Err(BadAddress("its only options are region and tls=true")),
            }
        }
        Ok(Self {
            nodes: nodes.split(',').map(node).collect::<Option<_>>().ok_or(BadAddress("it must list its nodes"))?,
            keyspace: keyspace.to_ascii_lowercase(),
            region: region.ok_or(BadAddress("it must name the region that this process is in"))?,
            login: login.map(|login| credentials(login).ok_or(BadAddress("a user needs a password"))).transpose()?,
            has_tls,
        })
    }
}

fn node(text: &str) -> Option<String> {
    let url = Url::parse(&format!("cassandra://{}", text.trim())).ok()?;
    Some(format!("{}:{}", url.host_str()?, url.port().unwrap_or(USUAL_PORT)))
}

fn credentials(login: &str) -> Option<(String, String)> {
    let decoded = |text| percent_decode_str(text).decode_utf8().ok().map(String::from);
    let (user, password) = login.split_once(':')?;
    decoded(user).zip(decoded(password))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_whole() {
        let address: Address =
            "cassandra://app:p%2Fw@d@a.example,[::1]:9142/Links?region=east&tls=true".parse().unwrap();
        assert_eq!(address.nodes, ["a.example:9042", "[::1]:9142"]);
        assert_eq!(address.login, Some(("app".to_owned(), "p/w@d".to_owned())));
        assert_eq!((address.keyspace.as_str(), address.region.as_str(), address.has_tls), ("links", "east", true));
    }

    #[test]
    fn a_slip_is_refused_with_its_cause() {
        for (text, cause) in [
            ("postgres://a/links?region=east", "start with"),
            ("cassandra://a?region=east", "name a keyspace"),
            ("cassandra://a/links;drop?region=east", "its keyspace"),
            ("cassandra://a,/links?region=east", "its nodes"),
            ("cassandra://a:port/links?region=east", "its nodes"),
            ("cassandra://a/links", "the region"),
            ("cassandra://a/links?region=east&ssl=true", "only options"),
            ("cassandra://app@a/links?region=east", "a password"),
        ] {
            assert!(text.parse::<Address>().is_err_and(|error| error.0.contains(cause)), "{text}");
        }
    }
}
