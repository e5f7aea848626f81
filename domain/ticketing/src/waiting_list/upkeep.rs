//! What time alone, or a change of the sale, does to a list.

use base::{
    Result,
    flags::{Flag, Flags},
    ids::{AccountId, PerformanceId},
    outbox::Job,
};
use sqlx::{Acquire, PgConnection, PgPool};
use uuid::Uuid;

use super::{OFFER_TIME, offer};
use crate::{
    orders::quota,
    programme::{Performance, Sale, performance},
    stock,
};

/// Keeps open the offers that cannot be taken up yet, offers the seats whose hold has run out, and dismisses the
/// parties of a sale that has ended. The worker calls this every moment. Returns the performances in
/// which seats changed.
pub async fn pass_on(db: &PgPool) -> Result<Vec<PerformanceId>> {
    keep_offers_open(db).await?;

    let mut changed = Vec::new();
    for id in sqlx::query_file_scalar!("src/waiting_list/due.sql").fetch_all(db).await? {
        let mut tx = db.begin().await?;
        let performance = performance::lock_shared(&mut tx, id).await?;
        if follow_sale(&mut tx, &performance).await? {
            changed.push(id);
        }
        tx.commit().await?;
    }
    Ok(changed)
}

/// An offer's time does not run until its mail has gone, nor while its party needs a card and may not use one.
async fn keep_offers_open(db: &PgPool) -> Result<()> {
    let running = sqlx::query!(
        r#"select party.id, customer_id,
                  (select done_at is null and dead_at is null from job where key = 'seats-offered.' || party.id) is true
                      as "is_untold!",
                  'card' = any(payment_methods) and 'door' <> all(payment_methods) as "needs_a_card!"
           from performance join waiting_party as party on performance_id = performance.id
           where starts_at > now()
             and offered_until < least(now() + $1::interval - interval '1 minute', coalesce(sale_closes_at, starts_at))
             and exists (select from stock where performance_id = performance.id and held_by = customer_id)"#,
        OFFER_TIME as _,
    );
    let (running, flags) = (running.fetch_all(db).await?, Flags::default());
    if running.iter().any(|offer| offer.needs_a_card) {
        flags.refresh(db).await?;
    }
    for offer in running {
        if offer.is_untold || offer.needs_a_card && !flags.is_on(Flag::CardPayments, || offer.customer_id.to_string()) {
            restart_offer(&mut *db.acquire().await?, offer.id).await?;
        }
    }
    Ok(())
}

/// Brings the list of a locked performance into line with its sale. Returns whether any seat changed.
pub async fn follow_sale(tx: &mut PgConnection, performance: &Performance) -> Result<bool> {
    if !matches!(performance.sale(), Sale::Closed | Sale::Postponed | Sale::Cancelled) {
        // A sale that opens again gives them their places back.
        readmit(tx, performance.id).await?;
        return offer(tx, performance).await;
    }
    let dismissed = sqlx::query_scalar!(
        "update waiting_party set dismissed_at = now()
         where dismissed_at is null and id in (
             select id from party
             where performance_id = $1 and (state = 'waiting' or state <> 'booked' and offered_until > now()))
         returning id",
        performance.id.0,
    );
    let jobs = dismissed
        .fetch_all(&mut *tx)
        .await?
        .into_iter()
        .map(|party| Job::WaitingEnded { party, change: Uuid::now_v7() });
    Job::enqueue_in_bulk(tx, jobs.collect::<Vec<_>>()).await?;
    Ok(false)
}

/// Parties that were told that the sale had stopped are waiting again.
pub(crate) async fn readmit(tx: &mut PgConnection, performance: PerformanceId) -> Result<()> {
    sqlx::query!(
        "update waiting_party set dismissed_at = null where performance_id = $1 and dismissed_at is not null",
        performance.0
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Before a locked performance's holds are ended, so that a party whose offer goes with them waits again. An id has
/// one offer and one letter about it, so each gets another. Its start stays, which is the party's place in the order.
pub(crate) async fn withdraw_offers(tx: &mut PgConnection, performance: PerformanceId) -> Result<()> {
    sqlx::query!(
        "update waiting_party
         set offered_until = null, offered_at = null, id = (left(id::text, 28) || right(gen_random_uuid()::text, 8))::uuid
         where id in (select id from party where performance_id = $1 and state = 'offered')",
        performance.0,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Gives an offer its whole time from now, if its seats are still as they were offered.
pub async fn restart_offer(db: &mut PgConnection, party: Uuid) -> Result<()> {
    let mut tx = db.begin().await?;
    let found = sqlx::query!("select performance_id, customer_id from waiting_party where id = $1", party);
    let Some(found) = found.fetch_optional(&mut *tx).await? else { return Ok(()) };
    let (id, customer) = (PerformanceId(found.performance_id), AccountId(found.customer_id));
    let performance = performance::lock_shared(&mut tx, id).await?;
    let seats = quota::lock(&mut tx, id, customer).await?.marked;
    stock::lock(&mut tx, id, &seats).await?;
    sqlx::query!(
        "with offer as (
             update waiting_party set offered_until = greatest(offered_until, $4)
             where id = $1
               and offered_until = (select min(held_until) from stock where performance_id = $2 and held_by = $3)
             returning offered_until),
         spell as (
             update hold set started_at = started_at + (offered_until - expires_at), expires_at = offered_until,
                             time_left = case when time_left is not null then $5::interval end
             from offer where performance_id = $2 and customer_id = $3)
         update stock set held_until = offered_until from offer where performance_id = $2 and held_by = $3",
        party,
        id.0,
        customer.0,
        (performance.as_of + OFFER_TIME).min(performance.sale_closes_at().utc()),
        OFFER_TIME as _,
    )
    .execute(&mut *tx)
    .await?;
    Ok(tx.commit().await?)
}
