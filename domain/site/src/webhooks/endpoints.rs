//! The addresses that are told, and which events each hears of.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    creation::{self, Created},
    idempotency_key::IdempotencyKey,
    ids::WebhookId,
    msg,
};
use base64::{Engine, prelude::BASE64_STANDARD};
use sqlx::{PgExecutor, PgPool};
use url::Url;

use super::Reach;

const MAX_WEBHOOKS: usize = 10;

pub const EVENTS: [&str; 11] = [
    "order.created",
    "order.confirmed",
    "order.changed",
    "order.cancelled",
    "order.expired",
    "payment.received",
    "payment.undone",
    "payment.refunded",
    "payment.refund_undone",
    "ticket.checked_in",
    "ticket.check_in_undone",
];

/// It holds a secret, so it cannot be printed.
pub struct Webhook {
    pub id: WebhookId,
    pub url: String,
    pub events: Vec<String>,
    pub secret: String,
    /// Deliveries that have not arrived, and are still to be tried.
    pub waiting: i64,
    pub given_up: i64,
}

pub async fn list(db: &PgPool, actor: Actor) -> Result<Vec<Webhook>> {
    actor.require(Role::Admin)?;
    load(db, None).await
}

pub async fn get(db: &PgPool, actor: Actor, id: WebhookId) -> Result<Webhook> {
    actor.require(Role::Admin)?;
    load(db, Some(id)).await?.pop().ok_or_else(WebhookId::not_found)
}

pub async fn add(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    reach: Reach,
    url: &str,
    events: &[String],
) -> Result<Created<Webhook>> {
    actor.require(Role::Admin)?;
    let (url, events) = (reach.checked(url)?, known(events)?);
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &(&url, &events)).await?;
    let id = WebhookId(claim.record);
    if !claim.replayed {
        // Sales only read the table, so they do not wait for this.
        sqlx::query!("lock table webhook in share row exclusive mode").execute(&mut *tx).await?;
        match load(&mut *tx, None).await? {
            all if all.iter().any(|other| other.url == url.as_str()) => Err(msg!("webhook-exists")),
            all if all.len() >= MAX_WEBHOOKS => Err(msg!("too-many-webhooks", most = MAX_WEBHOOKS)),
            _ => Ok(()),
        }
        .map_err(|fault| Error::invalid("url", fault))?;
        let secret = format!("whsec_{}", BASE64_STANDARD.encode(rand::random::<[u8; 32]>()));
        sqlx::query!(
            "insert into webhook (id, url, events, secret) values ($1, $2, $3, $4)",
            id.0,
            url.as_str(),
            &events,
            secret,
        )
        .execute(&mut *tx)
        .await?;
        entry(Action::AddedWebhook, id, url.as_str())
            .with(Field::Events, events.join(", "))
            .record(&mut tx, actor)
            .await?;
    }
    let webhook = load(&mut *tx, Some(id)).await?.pop().ok_or_else(WebhookId::not_found)?;
    tx.commit().await?;
    Ok(claim.with(webhook))
}

/// False if it had gone already. What was still to be sent to it is never sent.
pub async fn remove(db: &PgPool, actor: Actor, id: WebhookId) -> Result<bool> {
    actor.require(Role::Admin)?;
    let mut tx = db.begin().await?;
    let url = sqlx::query_scalar!("delete from webhook where id = $1 returning url", id.0);
    let Some(url) = url.fetch_optional(&mut *tx).await? else { return Ok(false) };
    entry(Action::RemovedWebhook, id, &url).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

fn known(events: &[String]) -> Result<Vec<String>> {
    if events.is_empty() || !events.iter().all(|event| EVENTS.contains(&event.as_str())) {
        return Err(Error::invalid("events", msg!("webhook-choose-events", events = EVENTS.join(", "))));
    }
    Ok(EVENTS.into_iter().map(str::to_owned).filter(|event| events.contains(event)).collect())
}

/// Operators read the audit log, and the rest of an address often holds a token.
fn entry(action: Action, id: WebhookId, url: &str) -> Entry {
    Entry::new(action, id.0, Url::parse(url).ok().map(|url| url.origin().ascii_serialization()))
}

async fn load(db: impl PgExecutor<'_>, only: Option<WebhookId>) -> Result<Vec<Webhook>> {
    let webhooks = sqlx::query_as!(
        Webhook,
        r#"select id, url, events, secret, waiting as "waiting!", given_up as "given_up!"
           from webhook, lateral (
               select count(due_at) as waiting, count(*) - count(due_at) as given_up
               from webhook_delivery where webhook_id = webhook.id and not has_arrived) as tally
           where $1::uuid is null or id = $1 order by id"#,
        only.map(|id| id.0),
    );
    Ok(webhooks.fetch_all(db).await?)
}
