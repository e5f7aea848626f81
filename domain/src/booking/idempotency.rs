//! Keys settle resends: one key and one request make one booking, however often they arrive.

use serde::Serialize;
use sqlx::PgConnection;
use uuid::Uuid;

use crate::{Error, Result, actor::Actor, idempotency_key::IdempotencyKey, ids::BookingId};

pub(crate) enum Claim {
    /// Make the booking, under this id.
    First(BookingId),
    Repeat(BookingId),
}

impl IdempotencyKey {
    /// The claim is part of the transaction, so a failure stores no key. A twin that arrives
    /// meanwhile waits for the key's lock, and then sees whether this one committed.
    pub(crate) async fn claim(&self, tx: &mut PgConnection, caller: Actor, request: &impl Serialize) -> Result<Claim> {
        let fingerprint = Self::fingerprint(request)?;
        let claimed = sqlx::query_scalar!(
            "insert into idempotency_key (account_id, key, fingerprint, booking_id)
             select $1, $2, $3, $4 from lock_key($1, $2) on conflict do nothing returning booking_id",
            caller.id.0,
            self.as_str(),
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
            self.as_str(),
        )
        .fetch_one(tx)
        .await?;
        if earlier.fingerprint == fingerprint { Ok(Claim::Repeat(earlier.booking_id)) } else { Err(Error::KeyReused) }
    }
}
