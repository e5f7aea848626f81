//! Creating something once, however often the request arrives. Bookings and links keep their own keys.

use serde::Serialize;
use sqlx::PgConnection;
use uuid::Uuid;

use crate::{Error, Result, idempotency_key::IdempotencyKey};

#[derive(Debug)]
pub struct Created<T> {
    pub record: T,
    /// The key had made this record before.
    pub replayed: bool,
}

impl<T> Created<T> {
    pub fn with<U>(&self, record: U) -> Created<U> {
        Created { record, replayed: self.replayed }
    }
}

/// The id to give the new record, or the one that this key gave it before. The key is kept only if
/// `tx` commits, and a twin that arrives meanwhile waits to see whether it does.
pub async fn claim(
    tx: &mut PgConnection,
    caller: Uuid,
    key: Option<&IdempotencyKey>,
    request: &impl Serialize,
) -> Result<Created<Uuid>> {
    let fresh = Uuid::now_v7();
    let Some(key) = key else { return Ok(Created { record: fresh, replayed: false }) };
    let fingerprint = IdempotencyKey::fingerprint(request)?;
    let stored = sqlx::query!(
        "insert into creation_key (caller_id, key, fingerprint, record_id) values ($1, $2, $3, $4)
         on conflict (caller_id, key) do update set key = $2 returning fingerprint, record_id",
        caller,
        key.as_str(),
        fingerprint,
        fresh,
    )
    .fetch_one(tx)
    .await?;
    if stored.fingerprint != fingerprint {
        return Err(Error::KeyReused);
    }
    Ok(Created { record: stored.record_id, replayed: stored.record_id != fresh })
}
