//! Keys settle resends: one key and one request make one booking, however often they arrive.
//! A key is stored with its booking, so a failure stores none.

use base::{
    Error, Result,
    ids::{BookingId, PerformanceId},
};
use sqlx::PgConnection;

use super::Placed;

/// Locks the order's key, and returns the booking that it has made already, if any. A twin that
/// arrives meanwhile waits for the lock, and then sees whether this one committed.
pub(super) async fn lock(tx: &mut PgConnection, placed: &Placed) -> Result<Option<BookingId>> {
    let (seller, key) = (placed.seller.0, placed.order.key.as_str());
    sqlx::query!("select from pg_advisory_xact_lock(key_lock($1, $2))", seller, key).execute(&mut *tx).await?;
    let earlier = sqlx::query!(
        "select fingerprint, booking_id from idempotency_key where account_id = $1 and key = $2",
        seller,
        key
    );
    match earlier.fetch_optional(tx).await? {
        Some(earlier) if earlier.fingerprint != placed.fingerprint => Err(Error::KeyReused),
        earlier => Ok(earlier.map(|earlier| earlier.booking_id)),
    }
}

/// For each order: its key, performance and customer could all be locked at once, and its key is unused.
///
/// The snapshot is a moment older than the locks. If a twin committed in that moment, booking the
/// order breaks the key's constraint, and refusing it is preceded by a second look.
pub(super) async fn try_lock_all(
    tx: &mut PgConnection,
    performance: PerformanceId,
    orders: &[&Placed],
) -> Result<Vec<bool>> {
    let (callers, keys): (Vec<_>, Vec<_>) =
        orders.iter().map(|placed| (placed.seller, placed.order.key.as_str())).unzip();
    let is_new = sqlx::query_scalar!(
        r#"select (select booking_id from idempotency_key where account_id = caller and key = entry.key) is null
                  and pg_try_advisory_xact_lock(key_lock(caller, key))
                  and pg_try_advisory_xact_lock_shared(performance_lock($1))
                  and pg_try_advisory_xact_lock(customer_lock($1, caller)) as "is_new!"
           from unnest($2::uuid[], $3::text[]) with ordinality as entry (caller, key, place) order by place"#,
        performance.0,
        callers as _,
        keys as _,
    );
    Ok(is_new.fetch_all(tx).await?)
}
