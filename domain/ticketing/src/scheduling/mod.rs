//! Putting performances in the calendar, and on and off sale.

mod billing;
pub mod grid;
mod prices;
pub mod removal;
pub mod run;

use base::{
    Error, Result,
    actor::Actor,
    audit::{Action, Entry, Field},
    error::Refusal,
    hall_time::{GivenTime, HallTime},
    ids::{HallId, PerformanceId, ShowId},
    messages::Value,
    money::Currency,
    msg,
};
pub use billing::with_billing;
use sqlx::{PgConnection, types::Json};

use crate::{
    halls::hall,
    programme::{Billing, Performance, Status, Terms, calendar, performance, production},
    stock::blocks,
};

#[derive(Clone, Debug, serde::Serialize)]
pub struct NewPerformance {
    pub show: ShowId,
    pub hall: HallId,
    pub starts_at: GivenTime,
    pub published: bool,
    pub terms: Terms<GivenTime>,
    /// The one that the prices were meant in, which must still be the site's.
    #[serde(skip)]
    pub currency: Option<Currency>,
}

/// Checks a start and terms against a production whose hall is locked. The categories in `unpriced` may stay so.
pub async fn checked(
    tx: &mut PgConnection,
    (show, hall): (ShowId, HallId),
    starts_at: GivenTime,
    terms: &Terms<GivenTime>,
    unpriced: &[String],
) -> Result<(HallTime, Terms<HallTime>)> {
    let mut hall = sqlx::query!(
        r#"select time_zone, production.categories, now() as "now!"
           from production join hall on hall.id = hall_id where (show_id, hall_id) = ($1, $2)"#,
        show.0,
        hall.0,
    )
    .fetch_one(tx)
    .await?;

    let starts_at = starts_at.resolve("starts_at", hall.time_zone)?;
    if starts_at.utc() <= hall.now {
        return Err(Error::invalid("starts_at", msg!("start-is-past", starts_at)));
    }
    hall.categories.retain(|category| !unpriced.contains(&category.name) || terms.prices.contains_key(&category.name));
    Ok((starts_at, terms.checked(starts_at, hall.time_zone, &hall.categories)?))
}

/// The new date gets its run's blocks, and those of `copy_of`.
pub async fn insert(
    tx: &mut PgConnection,
    actor: Actor,
    id: PerformanceId,
    new: &NewPerformance,
    copy_of: Option<PerformanceId>,
) -> Result<Performance> {
    hall::lock(tx, new.hall).await?;
    let production = production::open(tx, new.show, new.hall).await?;
    let (starts_at, terms) = checked(tx, (new.show, new.hall), new.starts_at, &new.terms, &[]).await?;

    sqlx::query!(
        "insert into performance (id, show_id, hall_id, starts_at, status, sale_opens_at, sale_closes_at,
                                  cancel_until, max_seats_per_customer, needs_confirmed_email, production_id,
                                  no_single_gaps, waiting_room, minutes, guests, allows_handing_on, currency)
         values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, (select currency from site))",
        id.0,
        new.show.0,
        new.hall.0,
        starts_at.utc(),
        if new.published { Status::Published } else { Status::Draft },
        terms.sale_opens_at.map(HallTime::utc),
        terms.sale_closes_at.map(HallTime::utc),
        terms.cancel_until.map(HallTime::utc),
        terms.max_seats_per_customer,
        terms.needs_confirmed_email,
        production.0,
        terms.no_single_gaps,
        terms.waiting_room.map(Json) as _,
        terms.minutes,
        terms.guests,
        terms.allows_handing_on,
    )
    .execute(&mut *tx)
    .await?;
    prices::write(tx, id, &terms.prices, &terms.tariff).await?;
    billing::write(tx, id, &terms.billing).await?;
    let performance = performance::load(&mut *tx, id).await?;
    let currency = performance.currency;
    if new.currency.is_some_and(|meant| meant != currency) {
        return Err(Error::Stale(msg!("currency-changed", currency = currency.code())));
    }
    require_free(tx, actor, &performance).await?;

    sqlx::query!(
        "insert into stock (performance_id, seat_id)
         select $1, id from seat where hall_id = $2 and removed_at is null order by id",
        id.0,
        new.hall.0,
    )
    .execute(&mut *tx)
    .await?;

    blocks::inherit(tx, &performance, copy_of).await?;

    let mut entry =
        Entry::new(Action::ScheduledPerformance, id.0, &performance).with(Field::Status, performance.status.label());
    for (category, &price) in &terms.prices {
        entry = entry.change_of(Field::Price, category, Value::NONE, currency.amount(price));
    }
    with_billing(entry, &Billing::default(), &terms.billing).record(tx, actor).await?;
    Ok(performance)
}

/// Staff who are limited to some shows are not told which show has the hall.
pub async fn require_free(tx: &mut PgConnection, actor: Actor, wanted: &Performance) -> Result<()> {
    match calendar::require_free(tx, wanted).await {
        Err(Error::Refused(Refusal::HallBusy, _)) if actor.shows.only().is_some() => {
            Err(Refusal::HallBusy.because(msg!("hall-is-taken", hall = wanted.hall.name, time = wanted.starts_at)))
        }
        verdict => verdict,
    }
}

/// Publishes, pauses or withdraws to draft a performance that is locked. Cancelling and postponing touch bookings,
/// so they are not done here.
pub async fn change_status(
    tx: &mut PgConnection,
    actor: Actor,
    performance: Performance,
    status: Status,
) -> Result<Performance> {
    let id = performance.id;
    performance.check_change_to(status, has_sales(tx, id).await?)?;
    if status == performance.status {
        return Ok(performance);
    }
    sqlx::query!(
        "update performance
         set status = $2, version = version + 1, paused_at = case when $3 then $4::timestamptz end,
             paused_for = paused_for + coalesce($4 - paused_at, '0')
         where id = $1",
        id.0,
        status,
        status == Status::Paused,
        performance.as_of,
    )
    .execute(&mut *tx)
    .await?;
    Entry::new(Action::ChangedPerformance, id.0, &performance)
        .change(Field::Status, performance.status.label(), status.label())
        .record(&mut *tx, actor)
        .await?;
    performance::load(tx, id).await
}

pub async fn write_terms(
    tx: &mut PgConnection,
    id: PerformanceId,
    starts_at: HallTime,
    terms: &Terms<HallTime>,
) -> Result<()> {
    sqlx::query!(
        "update performance
         set starts_at = $2, sale_opens_at = $3, sale_closes_at = $4, cancel_until = $5,
             max_seats_per_customer = $6, needs_confirmed_email = $7, no_single_gaps = $8,
             waiting_room = $9, minutes = $10, guests = $11, allows_handing_on = $12, version = version + 1
         where id = $1",
        id.0,
        starts_at.utc(),
        terms.sale_opens_at.map(HallTime::utc),
        terms.sale_closes_at.map(HallTime::utc),
        terms.cancel_until.map(HallTime::utc),
        terms.max_seats_per_customer,
        terms.needs_confirmed_email,
        terms.no_single_gaps,
        terms.waiting_room.map(Json) as _,
        terms.minutes,
        terms.guests,
        terms.allows_handing_on,
    )
    .execute(&mut *tx)
    .await?;
    billing::write(tx, id, &terms.billing).await?;
    prices::write(tx, id, &terms.prices, &terms.tariff).await
}

/// An outside seller may have sold what is allocated.
async fn has_sales(tx: &mut PgConnection, id: PerformanceId) -> Result<bool> {
    Ok(sqlx::query_scalar!(
        r#"select exists (select from stock where performance_id = $1 and state in ('booked', 'allocated'))
           as "exists!""#,
        id.0,
    )
    .fetch_one(tx)
    .await?)
}

/// Of these dates, the earliest that has ever had a booking. One that was moved away may have left a cancelled ticket.
pub(crate) async fn first_booked(db: &mut PgConnection, dates: &[PerformanceId]) -> Result<Option<Performance>> {
    let first = sqlx::query_scalar!(
        "select id from performance
         where id = any($1) and (exists (select from booking where performance_id = performance.id)
                                 or exists (select from ticket where performance_id = performance.id))
         order by starts_at limit 1",
        dates as _,
    );
    let Some(first) = first.fetch_optional(&mut *db).await? else { return Ok(None) };
    performance::load(db, first).await.map(Some)
}

impl Performance {
    /// Whether staff may give it this status. Seats that are allocated count as sales.
    pub fn check_change_to(&self, status: Status, has_sales: bool) -> Result<()> {
        if status == Status::Cancelled {
            return Err(Error::invalid("status", msg!("cancel-by-own-request")));
        }
        if status == Status::Postponed {
            return Err(Error::invalid("status", msg!("postpone-by-own-page")));
        }
        self.require_a_date()?;
        if status == Status::Draft && self.status != Status::Draft && has_sales {
            let message = msg!("no-draft-after-sales");
            return Err(Error::invalid("status", message));
        }
        Ok(())
    }

    /// Whether staff may change its time and terms.
    pub fn require_changeable(&self) -> Result<()> {
        self.require_a_date()?;
        if self.has_started() {
            return Err(Error::invalid("starts_at", msg!("has-started-already")));
        }
        Ok(())
    }

    fn require_a_date(&self) -> Result<()> {
        if self.status == Status::Postponed {
            return Err(Error::invalid("status", msg!("postponed-needs-a-date")));
        }
        self.require_not_cancelled()
    }

    pub fn require_not_cancelled(&self) -> Result<()> {
        if self.status == Status::Cancelled {
            return Err(Refusal::PerformanceCancelled.because(msg!("performance-was-cancelled", performance = self)));
        }
        Ok(())
    }
}
