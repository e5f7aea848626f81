//! Putting performances in the calendar, and on and off sale.

pub mod run;

use base::{
    Error, Result,
    actor::Actor,
    audit,
    error::{OnConstraint, Refusal},
    hall_time::{GivenTime, HallTime},
    ids::{HallId, PerformanceId, ShowId},
    money::Currency,
};
use sqlx::{PgConnection, types::Json};

use crate::{
    halls::hall,
    programme::{Performance, Status, Terms, calendar, performance},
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

/// Checks a start and terms against the hall, whose plan and calendar then stay still until the
/// transaction ends. The categories in `unpriced` may stay so.
pub async fn checked(
    tx: &mut PgConnection,
    hall: HallId,
    starts_at: GivenTime,
    terms: &Terms<GivenTime>,
    unpriced: &[String],
) -> Result<(HallTime, Terms<HallTime>)> {
    hall::lock(tx, hall).await?;
    let mut hall = sqlx::query!(r#"select time_zone, categories, now() as "now!" from hall where id = $1"#, hall.0)
        .fetch_optional(&mut *tx)
        .await?
        .ok_or_else(|| Error::invalid("hall_id", "There is no such hall."))?;

    let starts_at = starts_at.resolve("starts_at", hall.time_zone)?;
    if starts_at.utc() <= hall.now {
        return Err(Error::invalid("starts_at", format!("{starts_at} is in the past.")));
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
    let (starts_at, terms) = checked(tx, new.hall, new.starts_at, &new.terms, &[]).await?;

    sqlx::query!(
        "insert into performance (id, show_id, hall_id, starts_at, status, sale_opens_at, sale_closes_at,
                                  cancel_until, max_seats_per_customer, needs_confirmed_email, prices,
                                  no_single_gaps, waiting_room, minutes, currency)
         values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, (select currency from site))",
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
        Json(&terms.prices) as _,
        terms.no_single_gaps,
        terms.waiting_room.map(Json) as _,
        terms.minutes,
    )
    .execute(&mut *tx)
    .await
    .on_constraint("performance_show_id_fkey", || Error::invalid("show_id", "There is no such show."))?;
    let performance = performance::load(&mut *tx, id).await?;
    let currency = performance.currency;
    if new.currency.is_some_and(|meant| meant != currency) {
        return Err(Error::Stale(format!("The site’s currency is now {}. Give the prices in that.", currency.code())));
    }
    calendar::require_free(tx, &performance).await?;

    sqlx::query!(
        "insert into stock (performance_id, seat_id)
         select $1, id from seat where hall_id = $2 and removed_at is null order by id",
        id.0,
        new.hall.0,
    )
    .execute(&mut *tx)
    .await?;

    blocks::inherit(tx, &performance, copy_of).await?;

    let entry =
        audit::Entry::new("Scheduled a performance", id.0, &performance).with("Status", performance.status.name());
    let prices = terms.prices.iter().map(|(name, &price)| (format!("Price of {name}"), currency.amount(price)));
    prices.fold(entry, |entry, (field, price)| entry.with(&field, price)).record(tx, actor).await?;
    Ok(performance)
}

/// Publishes, pauses or withdraws to draft a performance that is locked. Cancelling touches bookings, so
/// it is not done here.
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
    audit::Entry::new("Changed a performance", id.0, &performance)
        .change("Status", performance.status.name(), status.name())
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
             max_seats_per_customer = $6, needs_confirmed_email = $7, prices = prices || $8,
             no_single_gaps = $9, waiting_room = $10, minutes = $11, version = version + 1
         where id = $1",
        id.0,
        starts_at.utc(),
        terms.sale_opens_at.map(HallTime::utc),
        terms.sale_closes_at.map(HallTime::utc),
        terms.cancel_until.map(HallTime::utc),
        terms.max_seats_per_customer,
        terms.needs_confirmed_email,
        Json(&terms.prices) as _,
        terms.no_single_gaps,
        terms.waiting_room.map(Json) as _,
        terms.minutes,
    )
    .execute(tx)
    .await?;
    Ok(())
}

async fn has_sales(tx: &mut PgConnection, id: PerformanceId) -> Result<bool> {
    Ok(sqlx::query_scalar!(
        r#"select exists (select from stock where performance_id = $1 and state = 'booked') as "exists!""#,
        id.0,
    )
    .fetch_one(tx)
    .await?)
}

impl Performance {
    /// Whether staff may give it this status.
    pub fn check_change_to(&self, status: Status, has_sales: bool) -> Result<()> {
        if status == Status::Cancelled {
            return Err(Error::invalid("status", "A performance is cancelled by its own request."));
        }
        self.require_not_cancelled()?;
        if status == Status::Draft && self.status != Status::Draft && has_sales {
            let message = "Seats are already booked, so it cannot go back to draft. Pause the sale instead.";
            return Err(Error::invalid("status", message));
        }
        Ok(())
    }

    pub fn require_not_cancelled(&self) -> Result<()> {
        if self.status == Status::Cancelled {
            return Err(Refusal::PerformanceCancelled.because(format!("{self} has been cancelled.")));
        }
        Ok(())
    }
}
