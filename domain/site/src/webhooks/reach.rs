//! Where a webhook may lead. A server can reach machines that the internet cannot, and must not be made to call them.

use std::{
    net::{IpAddr, SocketAddr},
    sync::LazyLock,
};

use base::{Error, Result, msg};
use ipnet::IpNet;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

const MAX_URL_BYTES: usize = 2_000;

/// Every other IPv4 address is public, and so is the rest of 2000::/3.
static NOT_PUBLIC: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    let networks = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 \
                    192.168.0.0/16 198.18.0.0/15 224.0.0.0/3 ::/3 2001::/23 2002::/16 4000::/2 8000::/1";
    networks.split_whitespace().flat_map(str::parse).collect()
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    /// Only public addresses, and only over https.
    Public,
    Anywhere,
}

impl Reach {
    /// This judges the address as it is written. What a name stands for can change, so [`PublicOnly`] judges that.
    pub(super) fn checked(self, given: &str) -> Result<Url> {
        let url = Url::parse(given.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let fault = match url {
            None => msg!("webhook-not-a-url"),
            Some(url) if url.as_str().len() > MAX_URL_BYTES => msg!("target-too-long", most = MAX_URL_BYTES),
            Some(url) if !url.username().is_empty() || url.password().is_some() => msg!("target-has-password"),
            Some(url) if self == Self::Public && !url.host().is_some_and(looks_public) => msg!("webhook-is-private"),
            Some(url) if self == Self::Public && url.scheme() == "http" => msg!("webhook-needs-https"),
            Some(url) => return Ok(url),
        };
        Err(Error::invalid("url", fault))
    }
}

fn looks_public(host: Host<&str>) -> bool {
    match host {
        Host::Ipv4(address) => is_public(address.into()),
        Host::Ipv6(address) => is_public(address.into()),
        Host::Domain(name) => (name.trim_end_matches('.').rsplit_once('.'))
            .is_some_and(|(_, ending)| !matches!(ending, "localhost" | "local" | "internal")),
    }
}

fn is_public(address: IpAddr) -> bool {
    !NOT_PUBLIC.iter().any(|network| network.contains(&address))
}

/// Looks a name up for the connection that is about to be made, so that it cannot answer one way now and another then.
pub(super) struct PublicOnly;

#[derive(Debug, thiserror::Error)]
#[error("the name stands for a private address")]
pub(super) struct IsPrivate;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found: Vec<SocketAddr> = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            match found.iter().all(|address| is_public(address.ip())) {
                true => Ok(Box::new(found.into_iter()) as Addrs),
                false => Err(IsPrivate.into()),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_private_host_is_refused_however_it_is_spelt() {
        let private = "localhost LOCALHOST. crm.localhost intranet printer.local 127.1 2130706433 0x7f.0.0.1 0.0.0.0 \
                       10.1.2.3 100.64.0.1 169.254.1.1 172.31.0.1 192.168.0.1 255.255.255.255 [::1] [::] [fd00::1] \
                       [fe80::1] [::ffff:10.0.0.1] [64:ff9b::a00:1] [2002:a00:1::] [ff02::1]";
        for host in private.split_whitespace() {
            let url = format!("https://{host}/hook");
            assert_eq!(Reach::Public.checked(&url).unwrap_err().message().id(), "webhook-is-private", "{host}");
            assert!(Reach::Anywhere.checked(&url).is_ok(), "{host}");
        }
        for host in ["crm.example", "203.0.113.9:8443", "[2001:db8::1]"] {
            assert!(Reach::Public.checked(&format!("https://{host}/")).is_ok(), "{host}");
            assert!(Reach::Public.checked(&format!("http://{host}/")).is_err(), "{host}");
        }
    }

    #[tokio::test]
    async fn a_name_that_stands_for_a_private_address_is_not_resolved() {
        let outcome = PublicOnly.resolve("localhost".parse().unwrap()).await;
        assert!(outcome.is_err_and(|cause| cause.is::<IsPrivate>()));
    }
}
