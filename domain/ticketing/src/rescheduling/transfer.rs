//! Transferring a whole house to another date. It is recorded at once, and its bookings then move a batch at a time,
//! so that whoever takes the next batch carries on where a killed process stopped.

use base::{
    Error, Result,
    actor::{Actor, Role},
    boxed,
    creation::Created,
    hall_time::HallTime,
    ids::{AnnouncementId, PerformanceId},
    paging,
    paging::Page,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{Destination, Grounds, batch, mark_postponed::mark_postponed, plan::Plan};
use crate::{
    allocations, guest_list,
    halls::hall,
    orders::{Booking, record},
    programme::{Performance, performance},
    rights,
};

/// In tickets. The reserved seats of one address are never parted, so a batch can be larger.
const BATCH: i64 = 1_000;

/// It counts bookings.
#[derive(Clone, Debug)]
pub struct Progress {
    pub to: Performance,
    pub reason: String,
    pub refund_until: HallTime,
    pub announcement: AnnouncementId,
    pub moved: i64,
    /// They could not be seated, and staff have yet to move or refund them.
    pub unseated: i64,
    /// They have not had their turn.
    pub left: i64,
    pub is_done: bool,
}

/// Begins a transfer and moves its first batch, which is all of a small house.
#[boxed]
pub async fn start<'a>(
    db: &'a PgPool,
    actor: Actor,
    from: PerformanceId,
    to: PerformanceId,
    grounds: Grounds<'a>,
) -> Result<Created<Progress>> {
    let begun = Box::pin(begin(db, actor, from, to, grounds)).await?;
    batch::move_next(db, begun.record).await?;
    Ok(begun.with(progress(db, actor, from).await?.ok_or(Error::NotFound("page"))?))
}

/// Makes `from` postponed, and leaves its bookings to [`step`]. Asked for again once it is done, it gives those
/// that could not be seated another turn, on the grounds that it had. Once its time for refunds is over, that is a new
/// transfer, on these grounds.
pub async fn begin(
    db: &PgPool,
    actor: Actor,
    from: PerformanceId,
    to: PerformanceId,
    grounds: Grounds<'_>,
) -> Result<Created<Uuid>> {
    let seen = performance::load(db, from).await?;
    actor.require_for(Role::Operator, seen.show_id)?;
    let mut tx = db.begin().await?;
    hall::lock(&mut tx, seen.hall.id).await?;
    performance::lock_all_exclusive(&mut tx, &[from, to]).await?;
    let begun = match Plan::of(&mut tx, actor, from, Destination::Date(to), grounds).await? {
        Some(plan) => {
            let (id, _) = mark_postponed(&mut tx, actor, &plan).await?;
            let (source, target) = (performance::load(&mut *tx, from).await?, performance::load(&mut *tx, to).await?);
            allocations::transfer(&mut tx, actor, &source, &target).await?;
            guest_list::transfer(&mut tx, from, to).await?;
            Created { record: id, replayed: false }
        }
        None => {
            let latest = sqlx::query_scalar!(
                "select id from rescheduling where performance_id = $1 order by created_at desc limit 1",
                from.0,
            );
            Created { record: latest.fetch_one(&mut *tx).await?, replayed: true }
        }
    };
    queue(&mut tx, begun.record, from).await?;
    tx.commit().await?;
    Ok(begun)
}

/// Whoever booked first moves first. A booking with entry numbers keeps its own turn, since that gives it its new ones.
/// A transfer that is under way is left as it is.
async fn queue(tx: &mut PgConnection, id: Uuid, from: PerformanceId) -> Result<()> {
    sqlx::query!(
        "with address as (
             select array_agg(id order by id) as bookings, sum(tickets) as tickets
             from booking, lateral (select count(*) as tickets, count(entry_number) > 0 as is_numbered from ticket
                                    where booking_id = booking.id and cancelled_at is null) as counted
             where performance_id = $2 and status in ('awaiting_payment', 'confirmed')
               and not exists (select from rescheduled_booking where rescheduling_id = $1 and batch is not null)
             group by coalesce(case when not is_numbered then email end, id::text)),
         turn as (
             select bookings, (sum(tickets) over (order by bookings[1]) - tickets)::bigint / $3 as batch from address)
         insert into rescheduled_booking (booking_id, rescheduling_id, was, batch)
         select unnest(bookings), $1, (select starts_at from performance where id = $2), batch from turn
         on conflict (booking_id) do update set batch = excluded.batch",
        id,
        from.0,
        BATCH,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// One batch of a transfer that is under way, for the worker. Returns the dates whose seats may have changed.
pub async fn step(db: &PgPool) -> Result<Vec<PerformanceId>> {
    // At random, so that one which fails does not hold up the others.
    let under_way = sqlx::query_scalar!(
        "select rescheduling_id from rescheduled_booking where batch is not null
         group by rescheduling_id order by random() limit 1"
    );
    match under_way.fetch_optional(db).await? {
        Some(id) => batch::move_next(db, id).await,
        None => Ok(Vec::new()),
    }
}

/// None unless the latest change of this date was a transfer.
pub async fn progress(db: &PgPool, actor: Actor, from: PerformanceId) -> Result<Option<Progress>> {
    rights::for_performance(db, actor, Role::Operator, from).await?;
    let latest = sqlx::query!(
        r#"select target_id as "to!: PerformanceId", reason, refund_until as "refund_until!", moved,
                  announcement_id as "announcement: AnnouncementId",
                  (select count(*) from rescheduled_booking where rescheduling_id = latest.id and batch is not null) as "left!",
                  (select count(*) from booking
                   where performance_id = $1 and status in ('awaiting_payment', 'confirmed')
                     and (select batch from rescheduled_booking where booking_id = booking.id) is null) as "unseated!"
           from (select * from rescheduling where performance_id = $1 order by created_at desc limit 1) as latest
           where target_id is not null"#,
        from.0,
    );
    let Some(row) = latest.fetch_optional(db).await? else { return Ok(None) };
    let to = performance::load(db, row.to).await?;
    Ok(Some(Progress {
        reason: row.reason,
        refund_until: to.hall.time_zone.at(row.refund_until),
        announcement: row.announcement,
        moved: row.moved,
        unseated: row.unseated,
        left: row.left,
        is_done: row.left == 0,
        to,
    }))
}

/// Those that are still on a transferred date after their turn, the earliest first. The cursor is a count of rows to skip.
pub async fn unseated(db: &PgPool, actor: Actor, from: PerformanceId, skip: u32) -> Result<Page<Booking, u32>> {
    rights::for_performance(db, actor, Role::Operator, from).await?;
    let mut connection = db.acquire().await?;
    let ids = sqlx::query_scalar!(
        "select id from booking
         where performance_id = $1 and status in ('awaiting_payment', 'confirmed')
           and (select batch from rescheduled_booking where booking_id = booking.id) is null
         order by id offset $2 limit $3",
        from.0,
        i64::from(skip),
        paging::FETCH,
    )
    .fetch_all(&mut *connection)
    .await?;
    Ok(Page::after(skip, record::load_many(&mut connection, &ids).await?))
}
