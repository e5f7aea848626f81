//! Screening targets against Google's Web Risk, without telling it any address.
//!
//! The worker keeps a copy of the lists, which hold only the first bytes of each hash. For the rare target that
//! matches one, Web Risk is sent those bytes, and answers with the whole hashes that begin so.

mod api;
mod lists;
mod rounds;

use std::collections::BTreeSet;

pub use api::Api;
use base::{Error, Result, msg, secret};
pub use lists::forget;
pub use rounds::{delay_seconds, queue};
use sqlx::PgPool;
use url::Url;

use crate::Target;

/// The lists' prefixes are at least this long.
const SHORTEST_PREFIX: usize = 4;

pub struct WebRisk {
    api: Api,
    /// Its own pages are not screened, or one false alarm would stop the link of every performance.
    site: Url,
}

/// A whole hash of one of a target's forms, and the listed prefix that it begins with.
struct Suspicion<'a> {
    target: &'a Target,
    hash: Vec<u8>,
    prefix: Vec<u8>,
}

impl WebRisk {
    pub fn new(api: Api, site: Url) -> Self {
        Self { api, site }
    }

    /// If Web Risk does not answer, the link is made, and the worker screens it later.
    pub(super) async fn refuse_if_listed(&self, db: &PgPool, target: &Target) -> Result<()> {
        let suspicions = self.suspect(db, &[target], 0).await?;
        match self.confirm(suspicions).await {
            Ok(listed) if listed.is_empty() => Ok(()),
            Ok(_) => Err(Error::invalid("url", msg!("link-target-is-listed"))),
            Err(error) => {
                tracing::warn!(?error, "a link will be screened later");
                Ok(())
            }
        }
    }

    /// Against the prefixes that came after `generation`.
    async fn suspect<'a>(&self, db: &PgPool, targets: &[&'a Target], generation: i64) -> Result<Vec<Suspicion<'a>>> {
        let foreign = targets.iter().filter(|target| target.url().origin() != self.site.origin());
        let forms = foreign.flat_map(|&target| hashes(target.url()).into_iter().map(move |hash| (target, hash)));
        let forms = Vec::from_iter(forms);
        let heads = Vec::from_iter(forms.iter().map(|(_, hash)| hash[..SHORTEST_PREFIX].to_vec()));
        let prefixes = sqlx::query_scalar!(
            "select distinct prefix from threat_prefix where substring(prefix for 4) = any($1) and generation > $2",
            &heads,
            generation,
        );
        let prefixes = prefixes.fetch_all(db).await?;
        let suspicions = forms.into_iter().filter_map(|(target, hash)| {
            let prefix = prefixes.iter().find(|prefix| hash.starts_with(prefix))?.clone();
            Some(Suspicion { target, hash, prefix })
        });
        Ok(suspicions.collect())
    }

    /// The targets that are really listed.
    async fn confirm(&self, suspicions: Vec<Suspicion<'_>>) -> Result<Vec<String>> {
        let mut listed = Vec::new();
        for Suspicion { target, hash, prefix } in suspicions {
            if self.api.hashes_starting(&prefix).await?.contains(&hash) {
                listed.push(target.as_str().to_owned());
            }
        }
        Ok(listed)
    }
}

/// Of each form in which an address can be listed: with its host or a domain above, and its path or a folder above.
///
/// The library would list them too, but it makes every pair of a domain and a folder before it picks these 30, which
/// for a long address takes seconds.
fn hashes(url: &Url) -> BTreeSet<Vec<u8>> {
    let canonical = webrisk_hash::canonicalize(url.as_str()).unwrap_or_default();
    let rest = canonical.split_once("://").map_or("", |(_, rest)| rest);
    let (host, whole) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let path = whole.split_once('?').map_or(whole, |(path, _)| path);

    let domains = host.rmatch_indices('.').skip(1).take(4).filter(|_| url.domain().is_some());
    let hosts = domains.map(|(dot, _)| &host[dot + 1..]).chain([host]);
    let paths = path.match_indices('/').take(4).map(|(slash, _)| &path[..=slash]).chain([path, whole]);
    hosts.flat_map(|host| paths.clone().map(move |path| secret::hash(&format!("{host}{path}")))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_covered(address: &str, entry: &str) -> bool {
        hashes(&Url::parse(address).unwrap()).contains(&secret::hash(entry))
    }

    /// The examples of Web Risk's "URLs and hashing" that are addresses by the URL standard too.
    #[test]
    fn an_address_is_hashed_in_its_canonical_form() {
        for (address, canonical) in [
            ("http://host.com/%25%32%35", "host.com/%25"),
            ("http://host.com/%2525252525252525", "host.com/%25"),
            ("http://host.com/asdf%25%32%35asd", "host.com/asdf%25asd"),
            ("http://host.com/%%%25%32%35asd%%", "host.com/%25%25%25asd%25%25"),
            ("http://%31%36%38%2e%31%38%38%2e%39%39%2e%32%36/%2E%73%65%63%75%72%65/", "168.188.99.26/.secure/"),
            ("http://3279880203/blah", "195.127.0.11/blah"),
            ("http://www.google.com/blah/..", "www.google.com/"),
            ("http://www.evil.com/blah#frag", "www.evil.com/blah"),
            ("http://www.GOOgle.com/", "www.google.com/"),
            ("http://www.google.com.../", "www.google.com/"),
            ("http://www.google.com/foo\tbar\rbaz\n2", "www.google.com/foobarbaz2"),
            ("http://www.google.com/q?", "www.google.com/q?"),
            ("http://www.google.com/q?r?s", "www.google.com/q?r?s"),
            ("http://evil.com/foo#bar#baz", "evil.com/foo"),
            ("http://www.gotaport.com:1234/", "www.gotaport.com/"),
            ("http://host.com/ab%23cd", "host.com/ab%23cd"),
            ("http://host.com//twoslashes?more//slashes", "host.com/twoslashes?more//slashes"),
        ] {
            assert!(is_covered(address, canonical), "{address}");
        }
    }

    #[test]
    fn an_entry_covers_the_subdomains_and_pages_under_it() {
        let address = "http://a.b.c/1/2.html?param=1";
        for host in ["a.b.c", "b.c"] {
            for path in ["/1/2.html?param=1", "/1/2.html", "/1/", "/"] {
                assert!(is_covered(address, &format!("{host}{path}")));
            }
        }
        assert_eq!(hashes(&Url::parse(address).unwrap()).len(), 8);
        assert!(is_covered("http://a.b.c/1/2/3/4/5/6/7.html?via=mail", "a.b.c/1/2/3/4/5/6/7.html"));
        let longest = format!("http://{}example/{}?q", "a.".repeat(120), "b/".repeat(3_500));
        assert_eq!(hashes(&Url::parse(&longest).unwrap()).len(), 30);
        assert!(!is_covered("http://1.2.3.4/1/", "2.3.4/"));
    }
}
