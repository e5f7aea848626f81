//! Forgetting guests who never came to anything.

use base::Result;
use sqlx::PgPool;

use super::erase::erase;

const ORDERS_AT_ONCE: i64 = 500;
/// For each, the database looks through the audit log.
const GUESTS_AT_ONCE: i64 = 20;

/// One batch of each kind. False if nothing is left.
pub(super) async fn forget(db: &PgPool) -> Result<bool> {
    Ok(erase_unproved(db).await? | delete_idle(db).await?)
}

/// The name and address on an order that was neither proved nor paid for may be anybody's. A week leaves time for its
/// buyer to ask what became of it.
async fn erase_unproved(db: &PgPool) -> Result<bool> {
    let mut tx = db.begin().await?;
    let lapsed = sqlx::query_scalar!(
        "select id from booking
         where guest_id is not null and is_unproved and status in ('expired', 'cancelled')
           and created_at < now() - interval '1 week'
           and not exists (select from ledger where booking_id = booking.id and kind = 'payment')
           and id not in (table unsettled_booking)
         order by id limit $1",
        ORDERS_AT_ONCE,
    );
    let lapsed = lapsed.fetch_all(&mut *tx).await?;
    erase(&mut tx, &lapsed).await?;
    tx.commit().await?;
    Ok(!lapsed.is_empty())
}

/// A browser that comes back is given its row again.
async fn delete_idle(db: &PgPool) -> Result<bool> {
    sqlx::query!("delete from recent_guest where seen_at < now() - interval '1 day'").execute(db).await?;
    let deleted = sqlx::query!(
        "with idle as (
             select id from account
             where role = 'guest'
               and not exists (select from recent_guest where id = account.id)
               and not exists (select from booking where guest_id = account.id)
               and not exists (select from hold where customer_id = account.id and expires_at > now())
               and not exists (select from audit_entry where actor_id = account.id and action <> 'booked')
             limit $1 for update skip locked),
         holds as (delete from hold where customer_id in (table idle))
         delete from account where id in (table idle)",
        GUESTS_AT_ONCE,
    );
    Ok(deleted.execute(db).await?.rows_affected() > 0)
}
