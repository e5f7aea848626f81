//! Making a link. A conditional insert claims its code: a generated one that is taken is drawn
//! again, and an alias is refused.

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
use sqlx::PgConnection;

use crate::{Code, Link, Links, Mint, Target, events::Kind, gate, link, policy, screening, store};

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
        let mut tx = self.db.begin().await?;
        policy::require_maker(&mut tx, caller.actor).await?;
        let request = key.map(|key| Request { caller: secret::hash(&caller.key()), key });
        if let Some(request) = &request
            && let Some(link) = request.claim(&mut tx, new).await?
        {
            let has_its_password = match link.password_hash.clone() {
                Some(hash) => gate::is_password(new.password, hash).await?,
                None => new.password.trim().is_empty(),
            };
            // Once it is edited, nothing tells what it was made with.
            let is_the_same = has_its_password || link.version > 1;
            return if is_the_same { Ok(Shortened { link, replayed: true }) } else { Err(Error::KeyReused) };
        }

        self.flags.require(Flag::MakingLinks, || caller.key())?;
        let link = self.draft(caller, new).await?;
        self.require_fit(&mut tx, &link.target, || caller.key()).await?;
        let link = if new.alias.trim().is_empty() {
            claim_any(&mut tx, &self.mint, link).await?
        } else {
            claim_alias(&mut tx, link).await?
        };
        screening::queue(&mut tx, [&link]).await?;
        if let Some(request) = request {
            request.settle(&mut tx, &link.code).await?;
        }
        tx.commit().await?;

        self.resolver.write_through(&link).await;
        self.tell(link.code.key(), || Kind::creation_of(&link));
        Ok(Shortened { link, replayed: false })
    }

    async fn draft(&self, caller: Caller, new: &NewLink<'_>) -> Result<Link> {
        let target = Target::parse(new.url, &self.mint.addresses)?;
        let code = if new.alias.trim().is_empty() { self.mint.code() } else { Code::alias(new.alias)? };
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
}

/// A link to one of the site's own pages, managed by staff. It keeps `path`'s query if they point it at another.
pub async fn to_our_page(tx: &mut PgConnection, mint: &Mint, path: &str, title: &str, alias: &str) -> Result<Link> {
    let target = Target::parse(mint.addresses.site.join(path).map_err(Error::internal)?.as_str(), &mint.addresses)?;
    let site_query = target.url().query().map(String::from);
    let link = Link { title: link::title(title)?, site_query, ..Link::new(mint.code(), target, None) };
    match alias.trim() {
        "" => claim_any(tx, mint, link).await,
        alias => claim_alias(tx, Link { code: Code::alias(alias)?, ..link }).await,
    }
}

async fn claim_any(tx: &mut PgConnection, mint: &Mint, mut link: Link) -> Result<Link> {
    while store::insert(tx, std::slice::from_ref(&link)).await?.is_empty() {
        link.code = mint.code();
    }
    Ok(link)
}

async fn claim_alias(tx: &mut PgConnection, link: Link) -> Result<Link> {
    if store::insert(tx, std::slice::from_ref(&link)).await?.is_empty() {
        return Err(Refusal::AliasTaken.because(msg!("alias-taken", alias = link.code.spelling())));
    }
    // Someone may just have looked for it, and been cached a miss.
    store::announce(tx, &link).await?;
    Ok(link)
}

/// An idempotency key, which works as it does for a booking.
struct Request<'a> {
    caller: Vec<u8>,
    key: &'a IdempotencyKey,
}

impl Request<'_> {
    /// The link that the key made, if it has been used.
    async fn claim(&self, tx: &mut PgConnection, new: &NewLink<'_>) -> Result<Option<Link>> {
        let fingerprint = IdempotencyKey::fingerprint(new)?;
        let row = sqlx::query!(
            "insert into link_request (caller, key, fingerprint) values ($1, $2, $3)
             on conflict (caller, key) do update set key = excluded.key returning fingerprint, code",
            self.caller,
            self.key.as_str(),
            fingerprint,
        )
        .fetch_one(&mut *tx)
        .await?;
        match row.code {
            _ if row.fingerprint != fingerprint => Err(Error::KeyReused),
            Some(code) => Ok(link::load_many(tx, &[code]).await?.pop()),
            None => Ok(None),
        }
    }

    async fn settle(self, tx: &mut PgConnection, code: &Code) -> Result<()> {
        sqlx::query!(
            "update link_request set code = $3 where caller = $1 and key = $2",
            self.caller,
            self.key.as_str(),
            code.key()
        )
        .execute(tx)
        .await?;
        Ok(())
    }
}
