//! Changing a hall's plan, also after sales have begun. Performances that are over stay as they were.

use sqlx::{PgConnection, PgPool};

use crate::{
    Result,
    actor::{Actor, Role},
    audit,
    error::Refusal,
    ids::{HallId, SeatId},
    inventory::{Layout, Place, PlanEdit, performance, revise::revise},
    text,
};

pub async fn replan(db: &PgPool, actor: Actor, hall: HallId, edit: PlanEdit) -> Result<()> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let name = sqlx::query_scalar!("select name from hall where id = $1 for no key update", hall.0)
        .fetch_optional(&mut *tx)
        .await?
        .ok_or_else(HallId::not_found)?;
    let old = Layout::read(&mut tx, hall).await?;
    let new = edit.apply(&old)?;
    if new == old.plan {
        return Ok(());
    }
    let difference = old.difference_to(&new);

    let coming = sqlx::query_scalar!(
        "select id from performance where hall_id = $1 and starts_at > now() - $2::interval order by id",
        hall.0,
        performance::OVER_AFTER as _
    )
    .fetch_all(&mut *tx)
    .await?;
    let mut performances = Vec::new();
    for id in coming {
        performances.push(performance::lock_exclusive(&mut tx, id).await?);
    }
    refuse_if_sold(&mut tx, &difference.removed).await?;
    revise(&mut tx, &old, &new, &difference.removed, &performances).await?;

    let mut entry = audit::Entry::new("Changed a plan", hall.0, name)
        .change("Seats", text::grouped(old.ids().len()), text::grouped(new.seats().len()))
        .change("Removed", text::some_of(difference.removed.iter().filter_map(|&id| Some(&old.seat(id)?.place))), "");
    for ((from, to), places) in &difference.reclassed {
        entry = entry.change(&text::some_of(places), from, to);
    }
    entry.record(&mut tx, actor).await?;
    Ok(tx.commit().await?)
}

/// Refuses as `replan` would, so that a preview can say so beforehand.
pub async fn in_the_way(db: &PgPool, actor: Actor, removed: &[SeatId]) -> Result<()> {
    actor.require(Role::Operator)?;
    refuse_if_sold(&mut *db.acquire().await?, removed).await
}

async fn refuse_if_sold(tx: &mut PgConnection, removed: &[SeatId]) -> Result<()> {
    let sold = sqlx::query!(
        "select reference, booking.name, zone, row_label, number, starts_at, time_zone
         from seat join hall on hall.id = seat.hall_id
         join performance on performance.hall_id = hall.id and starts_at > now() - $2::interval
         join ticket on ticket.performance_id = performance.id and seat_id = seat.id and cancelled_at is null
         join booking on booking.id = booking_id
         where seat.id = any($1) order by starts_at, ordinal",
        removed as _,
        performance::OVER_AFTER as _,
    )
    .fetch_all(tx)
    .await?;
    if sold.is_empty() {
        return Ok(());
    }
    let bookings = text::some_of(sold.into_iter().map(|row| {
        let place = Place { zone: row.zone, row: row.row_label, number: row.number };
        format!("{} ({}) has {place} on {}", row.reference, row.name, row.time_zone.at(row.starts_at))
    }));
    Err(Refusal::SeatsSold
        .because(format!("Sold seats cannot be removed. Move or cancel these bookings first: {bookings}.")))
}
