//! Changing a hall's plan, also after sales have begun. Performances that are over stay as they were.

use std::collections::BTreeMap;

use accounts::Email;
use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    boxed,
    error::Refusal,
    hall_time::HallTime,
    ids::{AccountId, BookingId, HallId, PerformanceId, SeatId},
    messages::{Value, some_of},
    msg,
    outbox::Job,
    secret,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{renumber, revise};
use crate::{
    halls::{Difference, Layout, LayoutKey, Mark, Place, PlanEdit, hall},
    programme::performance,
    waiting_list,
};

/// What an edit would do.
#[derive(Debug)]
pub struct Consequences {
    pub difference: Difference,
    /// The soonest first.
    pub touched: Vec<Touched>,
    /// Says to `replan` that staff have seen exactly these.
    pub approval: String,
}

impl Consequences {
    /// Approves any edit that touches nobody, for as long as the plan is at this revision.
    pub fn approval_if_harmless(revision: i32) -> String {
        approval(revision, &[])
    }
}

fn approval(revision: i32, touched: &[Touched]) -> String {
    let seen: Vec<_> =
        touched.iter().map(|each| (each.performance, each.seat, &each.booking, each.holder, each.becomes)).collect();
    secret::digest(&format!("{revision} {seen:?}"))
}

/// A customer's seat that changes under them: a sold one gets another mark, or a held one is removed.
#[derive(Debug)]
pub struct Touched {
    pub name: String,
    pub email: Option<Email>,
    /// With its reference. None for a hold.
    pub booking: Option<(BookingId, String)>,
    pub starts_at: HallTime,
    pub place: Place,
    pub was: Option<Mark>,
    pub becomes: Option<Mark>,
    performance: PerformanceId,
    seat: SeatId,
    holder: Option<AccountId>,
}

/// Refuses as `replan` would, so that a preview can say so beforehand.
pub async fn consequences(db: &PgPool, actor: Actor, hall: HallId, edit: PlanEdit) -> Result<Consequences> {
    actor.require(Role::Operator)?;
    let old = Layout::of(db, &hall::get(db, actor, hall).await?).await?;
    let renumbered = edit.renumbered(&old);
    let mut connection = db.acquire().await?;
    renumber::require_none_since(&mut connection, hall, edit.drawn_from()).await?;
    let coming = coming(&mut connection, hall).await?;
    let new = revise::keep_places(&mut connection, &old, edit.apply(&old)?, &coming).await?;
    assess(&mut connection, &old, old.difference_to(&new, renumbered), &coming).await
}

/// Those that no edit can remove or renumber, since they are sold or with an outside seller on a coming date.
pub async fn sold_seats(db: &PgPool, actor: Actor, hall: HallId) -> Result<Vec<SeatId>> {
    actor.require(Role::Operator)?;
    let mut connection = db.acquire().await?;
    let coming = coming(&mut connection, hall).await?;
    let sold = sqlx::query_scalar!(
        "select distinct seat_id from stock where performance_id = any($1) and state in ('booked', 'allocated')",
        &coming as _
    );
    Ok(sold.fetch_all(&mut *connection).await?)
}

/// An edit that touches a customer needs the `approval` of its consequences, and mails each of them once.
/// With an approval, any edit is refused if the plan has changed since.
/// Returns how many are mailed, or None if the plan was like this already.
#[boxed]
pub async fn replan(
    db: &PgPool,
    actor: Actor,
    hall: HallId,
    edit: PlanEdit,
    approval: Option<&str>,
) -> Result<Option<usize>> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    hall::lock(&mut tx, hall).await?;
    let hall = hall::get(&mut *tx, actor, hall).await?;
    let old = Layout::within(&mut tx, LayoutKey::of(&hall)).await?;
    let (renumbered, drawn_from) = (edit.renumbered(&old), edit.drawn_from());
    let coming = coming(&mut tx, hall.id).await?;
    let new = revise::keep_places(&mut tx, &old, edit.apply(&old)?, &coming).await?;
    if new == old.plan {
        return Ok(None);
    }
    renumber::require_none_since(&mut tx, hall.id, drawn_from).await?;
    let difference = old.difference_to(&new, renumbered);
    let handover = revise::write(&mut tx, &old, &new, &difference, &coming).await?;

    // Buyers wait only from here, and what is left is as small as the change.
    performance::lock_all_exclusive(&mut tx, &coming).await?;
    let Consequences { difference, touched, approval: needed } = assess(&mut tx, &old, difference, &coming).await?;
    if approval.is_none() && !touched.is_empty() {
        return Err(Refusal::TouchesBookings.because(msg!("plan-touches-bookings")));
    }
    if approval.is_some_and(|approval| approval != needed) {
        return Err(Error::Stale(msg!("plan-changed-meanwhile")));
    }
    if let Some(handover) = handover {
        handover.carry_blocks(&mut tx, &coming).await?;
        sqlx::query!("update hall set renumbered_in = revision where id = $1", hall.id.0).execute(&mut *tx).await?;
    }
    revise::remove(&mut tx, &difference.removed, &coming).await?;
    let mailed = tell(&mut tx, touched).await?;
    if difference.added > 0 || !difference.reclassed.is_empty() {
        waiting_list::offer_all(&mut tx, &coming).await?;
    }

    let (place, renumbered) = (|&id: &SeatId| Some(&old.seat(id)?.place), &difference.renumbered);
    let removed = difference.removed.iter().filter(|id| !renumbered.contains_key(id)).filter_map(place);
    let mut entry = Entry::new(Action::ChangedPlan, hall.id.0, hall.name)
        .change(Field::Seats, old.ids().len(), new.seats().len())
        .change(Field::Seats, some_of(renumbered.keys().filter_map(place)), some_of(renumbered.values()))
        .change(Field::Removed, Place::some(removed), Value::NONE);
    for alike in &difference.reclassed {
        entry = entry.change_of(Field::Other, Place::some(&alike.places), &alike.from, &alike.to);
    }
    entry.record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(Some(mailed))
}

async fn coming(tx: &mut PgConnection, hall: HallId) -> Result<Vec<PerformanceId>> {
    let ids = sqlx::query_scalar!(
        "select id from performance where hall_id = $1 and (is_coming(performance) or ends_at(performance) > now() - $2::interval)",
        hall.0,
        performance::OVER_AFTER as _
    );
    Ok(ids.fetch_all(tx).await?)
}

async fn assess(
    tx: &mut PgConnection,
    old: &Layout,
    difference: Difference,
    coming: &[PerformanceId],
) -> Result<Consequences> {
    renumber::require_none_taken(tx, old, &difference.renumbered, coming).await?;
    require_none_allocated(tx, old, &difference.removed, coming).await?;
    let marks: BTreeMap<_, _> = difference.remarked.iter().copied().collect();
    let rows = sqlx::query_file!(
        "src/box_office/touched.sql",
        coming as _,
        &difference.removed as _,
        marks.keys().copied().collect::<Vec<_>>() as _,
    );
    let touched = rows.fetch_all(tx).await?.into_iter().filter_map(|row| {
        let seat = old.seat(row.seat_id)?;
        Some(Touched {
            name: row.name,
            email: row.email,
            booking: row.booking_id.zip(row.reference),
            starts_at: row.time_zone.at(row.starts_at),
            place: seat.place.clone(),
            was: seat.mark,
            becomes: marks.get(&row.seat_id).copied().flatten(),
            performance: row.performance_id,
            seat: row.seat_id,
            holder: row.holder,
        })
    });
    let touched: Vec<_> = touched.collect();

    let in_the_way = touched.iter().filter(|each| !marks.contains_key(&each.seat)).filter_map(|each| {
        Some(msg!(
            "sold-seat-in-the-way",
            reference = each.booking.as_ref()?.1,
            name = each.name,
            place = each.place,
            time = each.starts_at
        ))
    });
    let in_the_way = some_of(in_the_way);
    if !in_the_way.is_empty() {
        let message = msg!("sold-seats-stay", in_the_way);
        return Err(Refusal::SeatsSold.because(message));
    }
    Ok(Consequences { approval: approval(old.key.revision, &touched), difference, touched })
}

/// An outside seller may have sold them.
async fn require_none_allocated(
    tx: &mut PgConnection,
    old: &Layout,
    removed: &[SeatId],
    coming: &[PerformanceId],
) -> Result<()> {
    let allocated = sqlx::query_scalar!(
        "select distinct seat_id from stock
         where performance_id = any($1) and seat_id = any($2) and state = 'allocated' order by seat_id",
        coming as _,
        removed as _,
    );
    let places = some_of(allocated.fetch_all(tx).await?.into_iter().filter_map(|id| Some(&old.seat(id)?.place)));
    if places.is_empty() { Ok(()) } else { Err(Refusal::SeatsSold.because(msg!("allocated-seats-stay", places))) }
}

/// They did not agree to these seats, so they can cancel right up to the start.
async fn tell(tx: &mut PgConnection, touched: Vec<Touched>) -> Result<usize> {
    let bookings = |touched: &[Touched]| {
        let mut ids: Vec<_> = touched.iter().filter_map(|each| Some(each.booking.as_ref()?.0)).collect();
        ids.sort();
        ids.dedup();
        ids
    };
    sqlx::query!(
        "update booking set cancel_until = starts_at from performance
         where booking.id = any($1) and performance.id = performance_id",
        bookings(&touched) as _,
    )
    .execute(&mut *tx)
    .await?;

    let mut by_address: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for each in touched {
        if let Some(email) = &each.email {
            by_address.entry(email.to_string()).or_default().push(each);
        }
    }
    let jobs = by_address.values().map(|touched| {
        let (held, sold): (Vec<_>, Vec<_>) = touched.iter().partition(|each| each.holder.is_some());
        Job::SeatsChanged {
            bookings: bookings(touched),
            marks_were: sold.iter().map(|each| (each.seat, each.was.map(|mark| mark.code().to_owned()))).collect(),
            holder: held.first().and_then(|each| each.holder),
            removed: held.iter().map(|each| (each.performance, each.seat)).collect(),
            change: Uuid::now_v7(),
        }
    });
    Job::enqueue_in_bulk(tx, jobs.collect::<Vec<_>>()).await?;
    Ok(by_address.len())
}
