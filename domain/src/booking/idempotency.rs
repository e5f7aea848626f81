//! Keys settle resends: one key and one request make one booking, however often they arrive.

use serde::Serialize;
use sqlx::PgConnection;
use uuid::Uuid;

use crate::{Error, Result, actor::Actor, ids::BookingId, secret};

#[derive(Clone, Debug, PartialEq)]
pub struct IdempotencyKey(String);

pub(crate) enum Claim {
    /// Make the booking, under this id.
    First(BookingId),
    Repeat(BookingId),
}

impl IdempotencyKey {
    pub fn parse(given: &str) -> Result<Self> {
        if given.is_empty() || given.len() > 255 || given.contains(char::is_control) {
            return Err(Error::invalid(
                "key",
                "An idempotency key is 1 to 255 printable characters.",
            ));
        }
        Ok(Self(given.to_owned()))
    }

    pub fn generate() -> Self {
        Self(Uuid::new_v4().to_string())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The claim is part of the transaction, so a failure stores no key. A twin that arrives
    /// meanwhile waits at the insert, and then sees whether this one committed.
    pub(crate) async fn claim(
        &self,
        tx: &mut PgConnection,
        caller: Actor,
        request: &impl Serialize,
    ) -> Result<Claim> {
        let fingerprint = secret::hash(&serde_json::to_string(request).map_err(Error::internal)?);
        let claimed = sqlx::query_scalar!(
            "insert into idempotency_key (account_id, key, fingerprint, booking_id)
             values ($1, $2, $3, $4) on conflict do nothing returning booking_id",
            caller.id.0,
            self.0,
            fingerprint,
            Uuid::now_v7(),
        )
        .fetch_optional(&mut *tx)
        .await?;
        if let Some(id) = claimed {
            return Ok(Claim::First(id));
        }
        let earlier = sqlx::query!(
            "select fingerprint, booking_id from idempotency_key where account_id = $1 and key = $2",
            caller.id.0,
            self.0,
        )
        .fetch_one(tx)
        .await?;
        if earlier.fingerprint == fingerprint {
            Ok(Claim::Repeat(earlier.booking_id))
        } else {
            Err(Error::KeyReused)
        }
    }
}
