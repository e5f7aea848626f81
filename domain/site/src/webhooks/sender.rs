//! Signing and sending deliveries. One may arrive twice, as when a worker is killed, but it keeps its id.

use std::{error::Error as _, iter::successors, sync::Arc, time::Duration};

use base::{Error, Result};
use chrono::Utc;
use futures::future::try_join_all;
use reqwest::{Client, StatusCode, header::CONTENT_TYPE};
use sqlx::PgPool;
use standardwebhooks::{HEADER_WEBHOOK_ID, HEADER_WEBHOOK_SIGNATURE, HEADER_WEBHOOK_TIMESTAMP, Webhook as Signer};

use super::{
    Reach, message,
    message::Message,
    reach::{IsPrivate, PublicOnly},
};

const AT_ONCE: i64 = 16;
const FOR_AN_ANSWER: Duration = Duration::from_secs(15);
const HOUR: i32 = 3600;
/// Seconds to wait after each failure. That is ten attempts in a little over three days.
const PAUSES: [i32; 9] = [5, 300, 1800, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR];

/// An answer's status, or the name of the reason why there was none.
type Outcome = Result<StatusCode, &'static str>;

pub struct Sender {
    db: PgPool,
    http: Client,
    reach: Reach,
}

impl Sender {
    pub fn new(db: PgPool, reach: Reach) -> Result<Self> {
        // A proxy would look names up for itself, and so pass the check.
        let http = crate::http::client().timeout(FOR_AN_ANSWER).no_proxy().user_agent("Zaseki");
        let http = if reach == Reach::Public { http.dns_resolver(Arc::new(PublicOnly)) } else { http };
        Ok(Self { db, http: http.build().map_err(Error::internal)?, reach })
    }

    /// Sends some of what is due, to the address that has gone longest without. False if nothing is due.
    pub async fn send_some(&self) -> Result<bool> {
        let webhook = sqlx::query!(
            "update webhook set busy_until = now() + interval '1 minute' where id = (
                 select id from webhook
                 where busy_until <= now()
                   and exists (select from webhook_delivery where webhook_id = webhook.id and due_at <= now())
                 order by busy_until limit 1 for update skip locked)
             returning id, url, secret"
        );
        let Some(webhook) = webhook.fetch_optional(&self.db).await? else { return Ok(false) };
        let signer = Signer::new(&webhook.secret).map_err(Error::internal)?;
        let messages = message::due(&self.db, webhook.id, AT_ONCE).await?;
        let outcomes = try_join_all(messages.iter().map(|message| self.post(&webhook.url, &signer, message))).await?;
        self.record(&messages, &outcomes).await?;
        sqlx::query!("update webhook set busy_until = now() where id = $1", webhook.id.0).execute(&self.db).await?;
        Ok(true)
    }

    async fn post(&self, url: &str, signer: &Signer, message: &Message) -> Result<Outcome> {
        // The setting may have changed since the webhook was added.
        let Ok(url) = self.reach.checked(url) else { return Ok(Err("private")) };
        let (id, now) = (message.id.to_string(), Utc::now().timestamp());
        let request = (self.http.post(url))
            .header(CONTENT_TYPE, "application/json")
            .header(HEADER_WEBHOOK_SIGNATURE, signer.sign(&id, now, message.body.as_bytes()).map_err(Error::internal)?)
            .header(HEADER_WEBHOOK_ID, id)
            .header(HEADER_WEBHOOK_TIMESTAMP, now)
            .body(message.body.clone());
        Ok(request.send().await.map(|answer| answer.status()).map_err(|cause| failure(&cause)))
    }

    async fn record(&self, messages: &[Message], outcomes: &[Outcome]) -> Result<()> {
        let (ids, statuses, failures, pauses): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = (messages.iter().zip(outcomes))
            .map(|(message, outcome)| {
                let has_arrived = outcome.is_ok_and(|status| status.is_success());
                let pause = PAUSES.get(message.attempts as usize).copied().filter(|_| !has_arrived);
                (message.delivery, outcome.ok().map(|status| i32::from(status.as_u16())), outcome.err(), pause)
            })
            .collect();
        sqlx::query!(
            "update webhook_delivery
             set attempts = attempts + 1, last_status = status, last_failure = failure,
                 has_arrived = status between 200 and 299 is true, due_at = now() + make_interval(secs => pause)
             from unnest($1::bigint[], $2::integer[], $3::text[], $4::integer[]) as attempt (delivery, status, failure, pause)
             where id = delivery",
            &ids,
            statuses as _,
            failures as _,
            pauses as _,
        )
        .execute(&self.db)
        .await?;
        Ok(())
    }
}

fn failure(error: &reqwest::Error) -> &'static str {
    match successors(error.source(), |&cause| cause.source()).any(|cause| cause.is::<IsPrivate>()) {
        true => "private",
        false if error.is_timeout() => "timeout",
        false => "connection",
    }
}
