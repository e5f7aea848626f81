//! What a postponement or a transfer would do, and to whom. Nothing here writes.

use base::{
    Result,
    actor::Actor,
    ids::{BookingId, PerformanceId},
};
use chrono::TimeDelta;
use sqlx::PgPool;
use uuid::Uuid;

use super::{Change, ChangeStatus, Destination, Grounds, plan::Plan};
use crate::{
    box_office::{audience, audience::Audience},
    orders::{Booking, record},
    programme::{Performance, Status},
};

/// The least that `pay_by_before`, in SQL, leaves a provisional group that was without a date.
const TIME_TO_CONFIRM: TimeDelta = TimeDelta::days(7);

#[derive(Debug)]
pub struct Preview {
    /// Changes when either date does.
    pub edition: String,
    /// None: it is to be announced.
    pub to: Option<Performance>,
    pub audience: Audience,
    /// The bookings that a transfer could not seat now.
    pub unseated: i64,
    /// The tickets that will admit again.
    pub checked_in: i64,
    /// A booking for each letter that will be sent, in each language, as it will stand.
    pub samples: Vec<(Booking, Change)>,
}

/// Refuses as the change itself would. None if it has been made already.
pub async fn preview(
    db: &PgPool,
    actor: Actor,
    id: PerformanceId,
    destination: Destination,
    grounds: Grounds<'_>,
) -> Result<Option<Preview>> {
    let audience = audience::count(db, actor, id).await?;
    let mut connection = db.acquire().await?;
    let Some(plan) = Plan::of(&mut connection, actor, id, destination, grounds).await? else { return Ok(None) };
    let (target, hall) = plan.target().map(|to| (to.id.0, to.hall.id.0)).unzip();
    let groups =
        sqlx::query_file!("src/rescheduling/preview.sql", id.0, target, hall).fetch_all(&mut *connection).await?;
    let mut samples = Vec::new();
    for group in &groups {
        if let Some(sample) = group.sample {
            samples.push(afterwards(&plan, record::load(&mut connection, sample).await?, group.is_unseated));
        }
    }
    let checked_in = sqlx::query_scalar!(
        r#"select count(checked_in_at) as "count!" from ticket where performance_id = $1 and cancelled_at is null"#,
        id.0,
    );
    Ok(Some(Preview {
        edition: format!("{} {}", plan.from.edition(), plan.target().map(Performance::edition).unwrap_or_default()),
        audience,
        unseated: groups.iter().filter(|group| group.is_unseated).map(|group| group.bookings).sum(),
        checked_in: checked_in.fetch_one(&mut *connection).await?,
        samples,
        to: plan.to,
    }))
}

fn afterwards(plan: &Plan, mut booking: Booking, is_unseated: bool) -> (Booking, Change) {
    let (from, to) = (&plan.from, plan.to.as_ref().filter(|_| !is_unseated));
    let status = match to {
        None if is_unseated => ChangeStatus::Unseated,
        None => ChangeStatus::ToBeAnnounced,
        Some(to) if to.id == from.id => {
            let later = to.starts_at.utc() - from.starts_at.utc();
            booking.cancel_until = to.hall.time_zone.at(booking.cancel_until.utc() + later);
            ChangeStatus::Retimed
        }
        Some(to) => {
            booking.cancel_until = to.cancel_deadline();
            ChangeStatus::Transferred
        }
    };
    if let (Some(to), Some(pay_by)) = (to, booking.pay_by) {
        let is_renewed = booking.is_provisional() && (from.status == Status::Postponed || to.id != from.id);
        let renewed = is_renewed.then(|| to.hall.time_zone.at(to.as_of + TIME_TO_CONFIRM));
        booking.pay_by = Some(renewed.map_or(pay_by, |time| time.max(pay_by)).min(to.starts_at));
    }
    booking.performance = to.cloned().unwrap_or_else(|| Performance { status: Status::Postponed, ..from.clone() });
    let change = Change {
        id: Uuid::nil(),
        status,
        reason: plan.reason.clone(),
        was: from.starts_at,
        refund_until: to.and(plan.refund_until),
        is_open: true,
        has_kept: false,
    };
    (booking, change)
}
