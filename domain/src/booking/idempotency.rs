//! Keys settle resends: one key and one request make one booking, however often they arrive.

use serde::Serialize;
use sqlx::PgConnection;

use crate::{
    Error, Result,
    actor::Actor,
    idempotency_key::IdempotencyKey,
    ids::{AccountId, BookingId},
};

pub(crate) enum Claim {
    First(Claimed),
    Repeat(BookingId),
}

/// A key that is locked and unused. It is stored with its booking, so a failure stores none.
pub(crate) struct Claimed {
    pub caller: AccountId,
    pub key: IdempotencyKey,
    pub fingerprint: Vec<u8>,
}

impl IdempotencyKey {
    /// A twin that arrives meanwhile waits for the lock, and then sees whether this one committed.
    pub(crate) async fn claim(&self, tx: &mut PgConnection, caller: Actor, request: &impl Serialize) -> Result<Claim> {
        let fingerprint = Self::fingerprint(request)?;
        sqlx::query!("select from pg_advisory_xact_lock(key_lock($1, $2))", caller.id.0, self.as_str())
            .execute(&mut *tx)
            .await?;
        let earlier = sqlx::query!(
            "select fingerprint, booking_id from idempotency_key where account_id = $1 and key = $2",
            caller.id.0,
            self.as_str(),
        );
        match earlier.fetch_optional(tx).await? {
            None => Ok(Claim::First(Claimed { caller: caller.id, key: self.clone(), fingerprint })),
            Some(earlier) if earlier.fingerprint == fingerprint => Ok(Claim::Repeat(earlier.booking_id)),
            Some(_) => Err(Error::KeyReused),
        }
    }
}
