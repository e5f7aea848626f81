//! What a delivery says. The booking is read when it is sent, so the queue holds nothing about a person.

use base::{Result, ids::WebhookId};
use serde_json::json;
use sqlx::PgPool;
use uuid::Uuid;

pub(super) struct Message {
    pub delivery: i64,
    pub id: Uuid,
    /// Before this one.
    pub attempts: i32,
    pub body: String,
}

pub(super) async fn due(db: &PgPool, webhook: WebhookId, most: i64) -> Result<Vec<Message>> {
    let rows = sqlx::query!(
        r#"select delivery.id, message_id, attempts, event, happened_at,
                  details || jsonb_build_object('booking', (
                      select jsonb_build_object(
                          'id', booking.id, 'reference', reference, 'status', booking.status,
                          'performance_id', performance_id, 'name', name, 'email', email, 'currency', currency,
                          'total', charged, 'paid', paid, 'due', charged - paid,
                          'ticket_count', (select count(*) from ticket where booking_id = booking.id and cancelled_at is null))
                      from booking cross join balance(booking.id) join performance on performance.id = performance_id
                      where booking.id = delivery.booking_id)) as "data!"
           from (select * from webhook_delivery where webhook_id = $1 and due_at <= now() order by due_at, id limit $2)
               as delivery"#,
        webhook.0,
        most,
    );
    let messages = rows.fetch_all(db).await?.into_iter().map(|row| Message {
        delivery: row.id,
        id: row.message_id,
        attempts: row.attempts,
        body: json!({ "type": row.event, "timestamp": row.happened_at, "data": row.data }).to_string(),
    });
    Ok(messages.collect())
}
