//! Erasing one person: a record, those that staff merged with it short of any other account's, and all their bookings.

use accounts::Email;
use base::{
    Result,
    actor::Actor,
    ids::{BookingId, CustomerId},
};
use sqlx::{PgConnection, PgExecutor};
use ticketing::{
    customers,
    customers::{consent, consent::Source, merges},
    guest_list::{self, Whose},
    handing_on,
};

use super::erase::erase;

/// What their bookings still need them for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ties {
    pub bookings: i64,
    /// Those with tickets for a performance that has yet to be played.
    pub coming: i64,
    /// Online, or a group's invoice.
    pub is_paying: bool,
    /// Also while a refund is on its way, since it may yet fail.
    pub is_owed: bool,
    /// Something is still to be paid at the door, or staff have a concern about money open.
    pub is_unsettled: bool,
}

pub(super) async fn ties(db: impl PgExecutor<'_>, id: CustomerId) -> Result<Ties> {
    Ok(sqlx::query_as!(
        Ties,
        r#"select count(*) as "bookings!",
                  count(*) filter (where is_coming(performance) and exists (
                      select from ticket where booking_id = booking.id and cancelled_at is null)) as "coming!",
                  count(*) filter (where booking.status = 'awaiting_payment' or sold_as = 'group' and charged > paid or exists (
                      select from checkout where booking_id = booking.id and checkout.status in ('starting', 'open', 'voucher')
                  )) > 0 as "is_paying!",
                  count(*) filter (where paid > charged or exists (
                      select from refund where booking_id = booking.id and refund.status not in ('succeeded', 'failed')
                  )) > 0 as "is_owed!",
                  count(*) filter (where charged > paid or booking.id in (table unsettled_booking)) > 0 as "is_unsettled!"
           from booking cross join balance(booking.id) join performance on performance.id = performance_id
           where booking.id = any(array(
               select booking_id from customer_booking where record_id = any((select branch_of($1, false))::uuid[])))"#,
        id.0,
    )
    .fetch_one(db)
    .await?)
}

/// Takes them off every guest list, and locks the bookings that they have so far, as those are locked in that order.
/// An account's address is not theirs until it is confirmed.
pub(super) async fn begin_erasing(tx: &mut PgConnection, id: CustomerId) -> Result<()> {
    let addresses = sqlx::query_scalar!(
        r#"select email as "email!: Email" from customer
           where id = any((select branch_of($1, false))::uuid[]) and email is not null
             and (select confirmed_at is null from account where account.id = customer.id) is not true"#,
        id.0,
    );
    for address in addresses.fetch_all(&mut *tx).await? {
        guest_list::erase(tx, Whose::Address(&address)).await?;
        handing_on::erase::of_friend(tx, &address).await?;
    }
    lock_bookings(tx, id).await.map(drop)
}

/// Waits for a sale at the desk that has picked one of them, and keeps out any other.
pub(super) async fn lock_records(tx: &mut PgConnection, id: CustomerId) -> Result<Vec<CustomerId>> {
    let records = sqlx::query_scalar!(
        "select id from customer where id = any((select branch_of($1, false))::uuid[]) order by id for update",
        id.0,
    );
    Ok(records.fetch_all(tx).await?)
}

/// Another account that staff merged with theirs stands by itself again. News to their addresses ends, whichever record
/// asked for it. `by` is the member of staff whom they asked. Returns the bookings.
pub(super) async fn finish_erasing(
    tx: &mut PgConnection,
    id: CustomerId,
    records: &[CustomerId],
    by: Option<Actor>,
) -> Result<Vec<BookingId>> {
    let bookings = lock_bookings(tx, id).await?;
    erase(tx, &bookings).await?;
    let accounts =
        sqlx::query_scalar!("select id from customer where merged_via = any($1) and has_account", records as _);
    for account in accounts.fetch_all(&mut *tx).await? {
        merges::set_apart(tx, account).await?;
    }
    merges::set_apart(tx, id).await?;
    consent::record(&mut *tx, id, false, if by.is_some() { Source::Desk } else { Source::Account }, by).await?;
    customers::delete(tx, records).await?;
    Ok(bookings)
}

/// Waits for a cancellation, a payment or a refund that is under way.
async fn lock_bookings(tx: &mut PgConnection, id: CustomerId) -> Result<Vec<BookingId>> {
    let bookings = sqlx::query_scalar!(
        "select id from booking
         where id = any(array(
             select booking_id from customer_booking where record_id = any((select branch_of($1, false))::uuid[])))
         order by id for no key update",
        id.0,
    );
    Ok(bookings.fetch_all(tx).await?)
}
