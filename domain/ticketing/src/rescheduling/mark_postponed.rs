//! What a postponement and a transfer both do to the evening that is given up. It is locked for itself alone, and so
//! is its hall.

use base::{
    Result,
    actor::Actor,
    audit::{Action, Entry, Field},
    hall_time::HallTime,
    ids::AnnouncementId,
    messages::ToValue,
};
use sqlx::PgConnection;
use uuid::Uuid;

use super::plan::Plan;
use crate::{
    announcements::{self, Kind},
    box_office::{catch_up_with_plan, pause},
    programme::{Performance, Status, performance},
    waiting_list,
};

/// Returns the rescheduling and its announcement. No booking has moved yet, and no mail is queued.
pub(super) async fn mark_postponed(tx: &mut PgConnection, actor: Actor, plan: &Plan) -> Result<(Uuid, AnnouncementId)> {
    let Plan { from, reason, refund_until, .. } = plan;
    let retimed = plan.to.as_ref().filter(|to| to.id == from.id);
    catch_up_with_plan(tx, from).await?;
    let checked_in = renew_bookings(tx, from, retimed.map(|to| to.starts_at)).await?;
    let new = match retimed {
        Some(to) => set_time(tx, to).await?,
        None => suspend(tx, from).await?,
    };

    let (kind, action) = match plan.target() {
        Some(_) => (Kind::Transferred, Action::TransferredPerformance),
        None => (Kind::Postponed, Action::PostponedPerformance),
    };
    Entry::new(action, from.id.0, from)
        .change(Field::Status, from.status.label(), new.status.label())
        .change(Field::Start, from.starts_at, new.starts_at)
        .with(Field::To, plan.target().map(ToValue::to_value))
        .with(Field::RefundsUntil, refund_until)
        .change(Field::CheckIns, checked_in, 0)
        .with(Field::Reason, reason)
        .record(tx, actor)
        .await?;
    let announcement = announcements::open(tx, actor, kind, &[from.id], reason).await?;
    Ok((record(tx, actor, plan, announcement).await?, announcement))
}

/// Their tickets admit again, and their deadlines follow `starts_at`. Returns how many had been checked in.
async fn renew_bookings(tx: &mut PgConnection, from: &Performance, starts_at: Option<HallTime>) -> Result<u64> {
    // In order of id, as erasing locks them, which does not wait for the performance.
    sqlx::query!("select from booking where performance_id = $1 order by id for no key update", from.id.0)
        .execute(&mut *tx)
        .await?;
    sqlx::query!(
        "update booking
         set pay_by = pay_by_before(booking, $2), cancel_until = cancel_until + make_interval(secs => $3)
         where performance_id = $1 and ($2::timestamptz is not null or pay_by is not null)",
        from.id.0,
        starts_at.map(HallTime::utc),
        starts_at.map_or(0.0, |starts_at| (starts_at.utc() - from.starts_at.utc()).as_seconds_f64()),
    )
    .execute(&mut *tx)
    .await?;
    let undone = sqlx::query!(
        "update ticket set checked_in_at = null
         where performance_id = $1 and cancelled_at is null and checked_in_at is not null",
        from.id.0,
    );
    Ok(undone.execute(tx).await?.rows_affected())
}

/// Holds and the waiting list carry on.
async fn set_time(tx: &mut PgConnection, to: &Performance) -> Result<Performance> {
    sqlx::query!(
        "update performance
         set starts_at = $2, sale_closes_at = $3, cancel_until = $4, status = $5, erased_at = null, version = version + 1
         where id = $1",
        to.id.0,
        to.starts_at.utc(),
        to.terms.sale_closes_at.map(HallTime::utc),
        to.terms.cancel_until.map(HallTime::utc),
        to.status,
    )
    .execute(&mut *tx)
    .await?;
    let new = performance::load(&mut *tx, to.id).await?;
    if new.status == Status::Paused {
        pause::follow_close(tx, &new).await?;
    }
    waiting_list::follow_sale(tx, &new).await?;
    Ok(new)
}

/// Holds end, and waiting parties are told. `paused_at` stays, to say how the sale goes on once it has a date.
async fn suspend(tx: &mut PgConnection, from: &Performance) -> Result<Performance> {
    let new = Performance { status: Status::Postponed, ..from.clone() };
    waiting_list::withdraw_offers(tx, from.id).await?;
    waiting_list::follow_sale(tx, &new).await?;
    sqlx::query!(
        "with freed as (update stock set held_by = null, held_until = null where performance_id = $1 and held_by is not null),
              ended as (delete from hold where performance_id = $1)
         update performance set status = 'postponed', version = version + 1 where id = $1",
        from.id.0,
    )
    .execute(tx)
    .await?;
    Ok(new)
}

/// It replaces each live booking's earlier change, and so ends a transfer that is under way. The letter about that
/// one may still be waiting, and then is not sent.
async fn record(tx: &mut PgConnection, actor: Actor, plan: &Plan, announcement: AnnouncementId) -> Result<Uuid> {
    let id = Uuid::now_v7();
    // `untold` is an object because its keys are searched by halves. `in` would scan a large list for each booking.
    sqlx::query!(
        "with made as (
             insert into rescheduling (id, performance_id, target_id, reason, refund_until, announcement_id, made_by)
             values ($1, $2, $3, $4, $5, $6, $7)),
         untold as (
             select jsonb_object_agg(listed, true) from job, jsonb_array_elements_text(payload -> 'bookings') as listed
             where done_at is null and dead_at is null and attempts = 0 and starts_with(key, 'rescheduled.'))
         insert into rescheduled_booking as earlier (booking_id, rescheduling_id, was)
         select id, $1, $8 from booking where performance_id = $2 and status in ('awaiting_payment', 'confirmed')
         on conflict (booking_id) do update
         set rescheduling_id = $1, batch = null, is_unseated = false, has_kept = false, own_refund_until = null,
             was = case when (table untold) ? earlier.booking_id::text then earlier.was else excluded.was end",
        id,
        plan.from.id.0,
        plan.target().map(|to| to.id.0),
        plan.reason,
        plan.refund_until.map(HallTime::utc),
        announcement.0,
        actor.id.0,
        plan.from.starts_at.utc(),
    )
    .execute(tx)
    .await?;
    Ok(id)
}
