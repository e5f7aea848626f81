//! A cast member's private page. Its address is all that they need.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    creation,
    creation::Created,
    idempotency_key::IdempotencyKey,
    ids::{ChannelId, ShowId},
    limits::Rate,
    messages::Translated,
    secret,
};
use links::{Addresses, Link, Links};
use sqlx::PgPool;
use ticketing::cast::{Guests, guests};

use crate::channels::{Channel, Owner};

/// A whole dressing room may share one address.
pub const RATE: Rate = Rate { name: "cast-page", burst: 120.0, per_second: 1.0 };

#[derive(Debug)]
pub struct Page {
    pub name: String,
    pub show: Translated,
    /// The one that their guests book by.
    pub link: Link,
    pub guests: Guests,
}

pub fn page_url(addresses: &Addresses, member: &Channel) -> String {
    let (site, token) = (addresses.site.origin().ascii_serialization(), member.cast_secret.as_deref());
    format!("{site}/tickets/cast?token={}", token.unwrap_or_default())
}

pub async fn open(db: &PgPool, links: &Links, token: &str) -> Result<Page> {
    let unknown = || Error::NotFound("page");
    let token = Some(token.trim()).filter(|token| secret::looks_like_one(token)).ok_or_else(unknown)?;
    let member = sqlx::query!(
        r#"select channel.id, channel.name, code, translated(title, title_translations) as "show!: Translated"
           from channel join show on show.id = show_id where cast_secret = $1 and code <> ''"#,
        token,
    );
    let member = member.fetch_optional(db).await?.ok_or_else(unknown)?;
    let mut links = links.by_code(std::slice::from_ref(&member.code)).await?;
    let link = links.remove(&member.code).ok_or_else(unknown)?;
    Ok(Page { guests: guests(db, member.id).await?, name: member.name, show: member.show, link })
}

/// The page's old address stops working. The booking link, which may be in print, stays.
pub async fn renew(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    show: ShowId,
    member: ChannelId,
) -> Result<Created<()>> {
    actor.require_for(Role::Operator, show)?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("cast page", show, member)).await?;
    if claim.replayed {
        return Ok(claim.with(()));
    }
    let title = Owner::Show(show).lock(&mut tx, actor).await?;
    let name = sqlx::query_scalar!(
        "update channel set cast_secret = $3 where id = $1 and show_id = $2 and cast_secret is not null returning name",
        member.0,
        show.0,
        secret::generate(),
    );
    let name = name.fetch_optional(&mut *tx).await?.ok_or_else(ChannelId::not_found)?;
    Entry::new(Action::RenewedCastPage, show.0, title).with(Field::Name, name).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(claim.with(()))
}
