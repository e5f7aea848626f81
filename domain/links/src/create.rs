//! Making a link. The store claims its code: a generated one that is taken is drawn again,
//! and an alias is refused.

use base::{
    Error, Result,
    error::Refusal,
    flags::Flag,
    idempotency_key::IdempotencyKey,
    limits::{Caller, Limiter, Rate},
    msg, secret,
};
use chrono::{DateTime, Utc};
use serde::Serialize;

use crate::{
    Code, Link, Links, MOST_TRIES, Target,
    events::Kind,
    gate, link,
    store::{Claim, Creation, Request},
};

pub(super) const SHORTENING: Rate = Rate { name: "shorten", burst: 30.0, per_second: 1.0 };

#[derive(Clone, Debug, Default, Serialize)]
pub struct NewLink<'a> {
    pub url: &'a str,
    /// Empty for a generated code.
    pub alias: &'a str,
    pub title: &'a str,
    /// Separated by commas.
    pub tags: &'a str,
    pub expires_at: Option<DateTime<Utc>>,
    /// 301 and not 302.
    pub permanent: bool,
    pub forward_query: bool,
    /// Empty for none. It stays out of the key's fingerprint, which is a fast hash.
    #[serde(skip)]
    pub password: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_visits: Option<i64>,
}

#[derive(Debug)]
pub struct Shortened {
    pub link: Link,
    /// The key had made this link before.
    pub replayed: bool,
}

impl Links {
    pub async fn shorten(
        &self,
        limiter: &Limiter,
        caller: Caller,
        key: Option<&IdempotencyKey>,
        new: &NewLink<'_>,
    ) -> Result<Shortened> {
        limiter.take(SHORTENING, &caller.key()).await?;
        self.require_maker(caller.actor).await?;
        let request = key.map(|key| request(&caller.key(), key, new)).transpose()?;
        if let Some(request) = &request
            && let Some(link) = self.stores.current().await?.made_by(request).await?
        {
            return self.replay(link, new).await;
        }

        self.flags.require(Flag::MakingLinks, || caller.key())?;
        let link = self.draft(caller, new).await?;
        self.require_fit(&link.target, || caller.key()).await?;
        match self.claim(Claim { link, is_alias: !new.alias.trim().is_empty(), is_screened: true, request }).await? {
            Shortened { link, replayed: true } => self.replay(link, new).await,
            made => {
                self.tell(made.link.code.key(), || Kind::creation_of(&made.link));
                Ok(made)
            }
        }
    }

    /// A link to one of the site's own pages, managed by staff. It keeps `path`'s query if they point it at another.
    /// However often it is asked for, a path gets one link.
    pub async fn shorten_our_page(&self, path: &str, title: &str, alias: &str) -> Result<Link> {
        let ours = &self.generator.addresses;
        let target = Target::parse(ours.site.join(path).map_err(Error::internal)?.as_str(), ours)?;
        let site_query = target.url().query().map(String::from);
        let link = Link { title: link::title(title)?, site_query, ..Link::new(self.code_for(alias)?, target, None) };
        let request = Some(request("the site", &IdempotencyKey::parse(path)?, &alias)?);
        Ok(self.claim(Claim { link, is_alias: !alias.trim().is_empty(), is_screened: false, request }).await?.link)
    }

    async fn draft(&self, caller: Caller, new: &NewLink<'_>) -> Result<Link> {
        let (target, code) = (Target::parse(new.url, &self.generator.addresses)?, self.code_for(new.alias)?);
        Ok(Link {
            title: link::title(new.title)?,
            tags: link::tags(new.tags)?,
            expires_at: link::future_expiry(new.expires_at)?,
            permanent: new.permanent,
            forward_query: new.forward_query,
            max_visits: gate::cap(new.max_visits)?,
            password_hash: gate::hash(new.password).await?,
            ..Link::new(code, target, caller.actor.map(|actor| actor.id))
        })
    }

    fn code_for(&self, alias: &str) -> Result<Code> {
        if alias.trim().is_empty() { Ok(self.generator.code()) } else { Code::alias(alias) }
    }

    async fn claim(&self, mut claim: Claim) -> Result<Shortened> {
        for _ in 0..MOST_TRIES {
            match self.stores.ask(|store| store.create(&claim)).await? {
                Creation::Made(link) => {
                    self.resolver.write_through(&link).await;
                    return Ok(Shortened { link, replayed: false });
                }
                Creation::MadeBefore(link) => return Ok(Shortened { link, replayed: true }),
                Creation::Taken if claim.is_alias => {
                    return Err(Refusal::AliasTaken.because(msg!("alias-taken", alias = claim.link.code.spelling())));
                }
                Creation::Taken => claim.link.code = self.generator.code(),
            }
        }
        Err(Error::internal("every code that was drawn is taken"))
    }

    async fn replay(&self, mut link: Link, new: &NewLink<'_>) -> Result<Shortened> {
        let has_its_password = match link.password_hash.clone() {
            Some(hash) => gate::is_password(new.password, hash).await?,
            None => new.password.trim().is_empty(),
        };
        // Once it is edited, nothing tells what it was made with.
        if !has_its_password && link.version == 1 {
            return Err(Error::KeyReused);
        }
        self.count_clicks(std::slice::from_mut(&mut link)).await?;
        Ok(Shortened { link, replayed: true })
    }
}

fn request(caller: &str, key: &IdempotencyKey, asked: &impl Serialize) -> Result<Request> {
    Ok(Request {
        caller: secret::hash(caller),
        key: key.as_str().into(),
        fingerprint: IdempotencyKey::fingerprint(asked)?,
    })
}
