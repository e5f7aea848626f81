//! Writing to ticket holders.

use std::collections::BTreeMap;

use app::request::{AppState, Json};
use axum::{extract::State, response::Response};
use base::{Error, Result, messages::Translated, msg};
use serde::{Deserialize, Serialize};
use ticketing::announcements::{
    Audience, message,
    message::{Draft, Sent},
};
use utoipa::ToSchema;

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewMessage {
    /// From 1 to 400, of any shows, played or not.
    performance_ids: Vec<String>,
    /// Up to 150 characters.
    subject: String,
    /// Plain text, up to 2,000 characters.
    text: String,
    /// By language, such as `en`. A reader whose language has none gets `subject`.
    subject_translations: Option<BTreeMap<String, String>>,
    text_translations: Option<BTreeMap<String, String>>,
}

#[derive(Serialize, ToSchema)]
pub struct SentMessage {
    id: String,
    /// The live bookings of those performances.
    bookings: i64,
    /// Their different addresses, each of which gets one mail.
    mailed: i64,
    /// The bookings without an address, which are on the list to ring.
    without_address: i64,
}

/// Write to the ticket holders of some performances
///
/// The same words to the same performances within an hour are answered as a replay, and mail nobody. For operators.
#[utoipa::path(
    post, path = "/api/v1/messages", operation_id = "send_message", params(Key),
    responses((status = 201, description = "Queued", body = SentMessage)),
)]
pub async fn send(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Key(key): Key,
    Json(new): Json<NewMessage>,
) -> Answer<Response> {
    let dates = new.performance_ids.iter().map(|id| id.parse()).collect::<Result<_>>();
    let dates = dates.map_err(|_| Error::invalid("performance_ids", msg!("not-found", kind = "performance")))?;
    let subject = Translated { text: new.subject, translations: new.subject_translations.unwrap_or_default() };
    let text = Translated { text: new.text, translations: new.text_translations.unwrap_or_default() };
    let sent = message::send(&app.db, actor, key.as_ref(), &Draft::parse(dates, &subject, &text)?).await?;
    let Sent { id, audience: Audience { bookings, addresses, without_address } } = sent.record;
    Ok(created(sent.replayed, SentMessage { id: id.to_string(), bookings, mailed: addresses, without_address }))
}
