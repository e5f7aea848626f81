//! The log of what has been sent to an address, and what has not.

use base::{
    Result,
    actor::{Actor, Role},
    ids::{BookingId, WebhookId},
    paging::{FETCH, Page},
};
use chrono::{DateTime, Utc};
use sqlx::PgPool;
use uuid::Uuid;

pub struct Delivery {
    pub id: i64,
    /// The header `webhook-id`.
    pub message_id: Uuid,
    pub event: String,
    pub booking_id: BookingId,
    pub reference: String,
    pub happened_at: DateTime<Utc>,
    /// None once it has arrived, or has been given up.
    pub due_at: Option<DateTime<Utc>>,
    pub attempts: i32,
    pub last_status: Option<i32>,
    /// Why the last attempt had no answer: `private`, `timeout` or `connection`.
    pub last_failure: Option<String>,
    pub has_arrived: bool,
}

/// The newest first.
pub async fn list(db: &PgPool, actor: Actor, webhook: WebhookId, after: Option<i64>) -> Result<Page<Delivery, i64>> {
    actor.require(Role::Admin)?;
    let deliveries = sqlx::query_as!(
        Delivery,
        r#"select delivery.id, message_id, event, booking.id as booking_id, reference, happened_at, due_at, attempts,
                  last_status, last_failure, has_arrived
           from webhook_delivery as delivery join booking on booking.id = booking_id
           where webhook_id = $1 and delivery.id < $2 order by delivery.id desc limit $3"#,
        webhook.0,
        after.unwrap_or(i64::MAX),
        FETCH,
    );
    Ok(Page::cut(deliveries.fetch_all(db).await?, |delivery| delivery.id))
}

/// Makes all that have not arrived due now, those that were given up too. Returns how many.
pub async fn retry(db: &PgPool, actor: Actor, webhook: WebhookId) -> Result<u64> {
    actor.require(Role::Admin)?;
    let retried =
        sqlx::query!("update webhook_delivery set due_at = now() where webhook_id = $1 and not has_arrived", webhook.0);
    Ok(retried.execute(db).await?.rows_affected())
}
