//! Taking the person out of a booking. Its tickets, seats, prices and ledger rows stay, so every total does.

use base::{
    Result,
    audit::Field,
    database,
    ids::{BookingId, CustomerId},
};
use sqlx::{PgConnection, PgPool};
use ticketing::{
    customers,
    customers::merges,
    guest_list::{self, Whose},
    handing_on,
};

const BATCH: i64 = 500;

pub(super) async fn delete_old_records(db: &PgPool) -> Result<bool> {
    let people = sqlx::query_scalar!(r#"select id as "id!: CustomerId" from expired_person limit $1"#, BATCH);
    let people = people.fetch_all(&mut *database::begin_search(db).await?).await?;
    if people.is_empty() {
        return Ok(false);
    }
    let mut tx = db.begin().await?;
    merges::lock(&mut tx).await?;
    sqlx::query!("select from customer where person_id = any($1) order by id for update", &people as _)
        .execute(&mut *tx)
        .await?;
    // One of them may have booked meanwhile.
    let records = sqlx::query_scalar!(
        "select id from customer where person_id = any(array(select id from expired_person where id = any($1)))",
        &people as _,
    );
    let records = records.fetch_all(&mut *tx).await?;
    customers::delete(&mut tx, &records).await?;
    tx.commit().await?;
    Ok(true)
}

/// Of one performance. A postponed one keeps its bookings for as long as any of them is live. If it is cancelled in the
/// end, the time runs from then.
pub(super) async fn erase_old_bookings(db: &PgPool) -> Result<bool> {
    let mut tx = db.begin().await?;
    let performance = sqlx::query_scalar!(
        "select id from performance
         where erased_at is null and starts_at < now() - make_interval(days => (select keep_days from site))
           and not (is_coming(performance) and exists (
               select from booking where performance_id = performance.id and status in ('awaiting_payment', 'confirmed')))
           and not exists (select from announcement
                           where kind = 'cancelled' and performance.id = any(dates)
                             and created_at >= now() - make_interval(days => (select keep_days from site)))
           and (select bool_and(id in (table unsettled_booking)) is not true from booking
                where performance_id = performance.id and erased_at is null)
         order by starts_at limit 1 for no key update skip locked"
    );
    let Some(performance) = performance.fetch_optional(&mut *tx).await? else { return Ok(false) };

    let bookings = sqlx::query_scalar!(
        "select id from booking where performance_id = $1 and erased_at is null and id not in (table unsettled_booking)
         order by id limit $2",
        performance.0,
        BATCH,
    )
    .fetch_all(&mut *tx)
    .await?;
    if bookings.is_empty() {
        sqlx::query!(
            "with holds as (delete from hold where performance_id = $1),
                  parties as (delete from waiting_party where performance_id = $1),
                  marks as (update stock set held_by = null, held_until = null
                            where performance_id = $1 and held_by is not null)
             update performance set erased_at = now() where id = $1",
            performance.0,
        )
        .execute(&mut *tx)
        .await?;
        guest_list::erase(&mut tx, Whose::Date(performance)).await?;
    }
    erase(&mut tx, &bookings).await?;
    tx.commit().await?;
    Ok(true)
}

/// Also from their history, which quotes what staff typed and says who booked, and from a mail
/// server's refusal, which may quote the address.
pub(super) async fn erase(tx: &mut PgConnection, bookings: &[BookingId]) -> Result<()> {
    guest_list::erase(tx, Whose::Bookings(bookings)).await?;
    // A statement of its own, so that the next one sees the history of any change that this waited for.
    sqlx::query!("select from booking where id = any($1) order by id for no key update", bookings as _)
        .execute(&mut *tx)
        .await?;
    handing_on::erase::of_bookings(tx, bookings).await?;
    sqlx::query!(
        "with links as (delete from ticket_link where booking_id = any($1)),
              proofs as (delete from address_proof where booking_id = any($1)),
              receipts as (update receipt set name = null where booking_id = any($1)),
              papers as (update group_paper set name = null where booking_id = any($1)),
              imports as (update imported_booking set contents = null, likeness = '{}' where booking_id = any($1)),
              refunds as (update refund set reason = '' where booking_id = any($1) and reason <> ''),
              checkouts as (update checkout set url = null where booking_id = any($1) and url is not null),
              bounces as (
                  update job set last_error = 'Erased'
                  where last_error is not null
                    and coalesce(payload -> 'bookings', payload -> 'booking') ?| $1::uuid[]::text[]),
              history as (
                  update audit_entry
                  set actor_id = nullif(nullif(actor_id, customer_id), guest_id),
                      changes = (select coalesce(jsonb_agg(change), '[]') from jsonb_array_elements(changes) as change
                                 where change ->> 'field' = any($2))
                  from booking where booking.id = any($1) and subject_id = booking.id)
         update booking
         set customer_id = null, name = 'Erased', reading = null, email = null, phone = null, language = null,
             note = null, answers = null, guest_id = null, record_id = null, search_text = '', erased_at = now()
         where id = any($1)",
        bookings as _,
        &Field::IMPERSONAL.map(Field::name) as &[&str],
    )
    .execute(tx)
    .await?;
    Ok(())
}
