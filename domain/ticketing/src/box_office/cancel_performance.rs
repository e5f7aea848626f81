//! Cancelling a performance, with every booking for it.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit,
    audit::{Action, Field},
    ids::{AnnouncementId, BookingId, PerformanceId},
    msg, text,
};
use sqlx::{PgConnection, PgPool};

use crate::{
    announcements, ledger,
    ledger::{Cause, refund},
    orders::{Booking, Event, record},
    programme::{Status, performance},
    rights, waiting_list,
};

/// How many customers' bookings are in memory at a time.
const AT_ONCE: usize = 2_000;

/// Whom a cancellation has reached.
#[derive(Debug)]
pub struct Reached {
    pub announcement: AnnouncementId,
    pub bookings: usize,
    pub mailed: usize,
    /// Bookings whose customers staff must tell themselves.
    pub without_address: usize,
}

/// Mails each customer once, however many bookings they have. None if it was cancelled already.
pub async fn cancel_performance(db: &PgPool, actor: Actor, id: PerformanceId, reason: &str) -> Result<Option<Reached>> {
    rights::for_performance(db, actor, Role::Operator, id).await?;
    let reason = text::paragraphs("reason", reason, 1000)?;
    let mut tx = db.begin().await?;
    // Everyone who changes a ticket or stock shares this lock, so neither needs one of its own.
    let performance = performance::lock_exclusive(&mut tx, id).await?;
    if performance.status == Status::Cancelled {
        return Ok(None);
    }
    if performance.is_over() {
        return Err(Error::invalid("performance", msg!("over-so-not-cancelled", performance)));
    }

    let customers = lock_by_customer(&mut tx, id).await?;
    let announcement = announcements::open(&mut tx, actor, announcements::Kind::Cancelled, &[id], &reason).await?;
    let (bookings, mut without_address) = (customers.iter().map(Vec::len).sum::<usize>(), 0);
    for some in customers.chunks(AT_ONCE) {
        let bookings = record::load_many(&mut tx, &some.concat()).await?;
        without_address += bookings.iter().filter(|booking| booking.email.is_none()).count();
        Event::CancelledWithPerformance { bookings: &bookings }.emit(&mut tx, actor).await?;
        refund_all(&mut tx, actor, &bookings).await?;
    }
    audit::Entry::new(Action::CancelledPerformance, id.0, &performance)
        .change(Field::Status, performance.status.label(), Status::Cancelled.label())
        .change(Field::Bookings, bookings, 0)
        .with(Field::Reason, &reason)
        .record(&mut tx, actor)
        .await?;

    sqlx::query!(
            "with voided as (update ticket set cancelled_at = now() where performance_id = $1 and cancelled_at is null),
                  ended as (update booking set status = 'cancelled', pay_by = null, is_withdrawn = status = 'awaiting_payment'
                            where performance_id = $1 and status in ('awaiting_payment', 'confirmed')),
                  freed as (update stock set state = case when state = 'booked' then 'free' else state end,
                                             held_by = null, held_until = null
                            where performance_id = $1 and (state = 'booked' or held_by is not null))
             update performance set status = 'cancelled', cancellation_reason = $2, version = version + 1 where id = $1",
            id.0,
            reason,
        )
        .execute(&mut *tx)
        .await?;
    if performance.status == Status::Postponed {
        // They were told to wait for a new date, and must hear that there will be none.
        waiting_list::readmit(&mut tx, id).await?;
    }
    let performance = performance::load(&mut *tx, id).await?;
    waiting_list::follow_sale(&mut tx, &performance).await?;
    tx.commit().await?;
    Ok(Some(Reached { announcement, bookings, mailed: customers.len() - without_address, without_address }))
}

/// In full, whatever their terms say. The seats go to nobody, so a payment page that is still open can close later.
async fn refund_all(tx: &mut PgConnection, actor: Actor, bookings: &[Booking]) -> Result<()> {
    let (mut rows, mut balances) = (Vec::new(), Vec::new());
    for booking in bookings {
        let own = booking.rows_to_end(&Vec::from_iter(booking.live_tickets()), Cause::PerformanceCancelled, false);
        balances.push((booking.posting(), booking.balance.after(&own)));
        rows.extend(own);
    }
    ledger::append(tx, Some(actor), &rows).await?;
    refund::settle(tx, Some(actor), Cause::PerformanceCancelled, &balances).await.map(drop)
}

/// The live bookings of each address, and by itself each that has none. They are locked in order of id, as
/// erasing locks them, which does not wait for the performance.
async fn lock_by_customer(tx: &mut PgConnection, id: PerformanceId) -> Result<Vec<Vec<BookingId>>> {
    let customers = sqlx::query_scalar!(
        r#"select array_agg(id order by id) as "bookings!: Vec<BookingId>"
           from (select id, email from booking where performance_id = $1 and status in ('awaiting_payment', 'confirmed')
                 order by id for no key update) as live
           group by coalesce(email, id::text)"#,
        id.0,
    );
    Ok(customers.fetch_all(tx).await?)
}
