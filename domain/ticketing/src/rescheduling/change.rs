//! How a booking stands since its date was postponed or transferred.

use base::{Result, hall_time::HallTime, ids::BookingId, messages::Message, msg};
use sqlx::PgExecutor;
use uuid::Uuid;

use crate::{orders::Booking, programme::Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeStatus {
    /// Its performance has a new time.
    Retimed,
    ToBeAnnounced,
    /// A transfer has yet to reach it.
    Moving,
    Transferred,
    /// Its seats were not to be had on the other date.
    Unseated,
}

#[derive(Clone, Debug)]
pub struct Change {
    /// Of the rescheduling.
    pub id: Uuid,
    pub status: ChangeStatus,
    pub reason: String,
    pub was: HallTime,
    /// None while it has no date, and the refund stays open.
    pub refund_until: Option<HallTime>,
    /// It can be given up for a full refund now.
    pub is_open: bool,
    /// Its customer has said so. That costs them nothing: the refund stays open all the same.
    pub has_kept: bool,
}

impl Change {
    /// What has happened to the date, and why.
    pub fn news(&self, booking: &Booking) -> Message {
        msg!("change-news", title = booking.performance.title, was = self.was, reason = self.reason)
    }

    /// What that means for the booking.
    pub fn outcome(&self, booking: &Booking) -> Message {
        let (reference, performance) = (&booking.reference, &booking.performance);
        match self.status {
            ChangeStatus::Retimed | ChangeStatus::Transferred => {
                msg!("change-new-date", reference, time = performance.starts_at, hall = performance.hall.name)
            }
            ChangeStatus::ToBeAnnounced if booking.lapses_at().is_some() => msg!("change-to-be-announced-unconfirmed"),
            ChangeStatus::Unseated if booking.lapses_at().is_some() => msg!("change-unseated-unconfirmed", reference),
            ChangeStatus::ToBeAnnounced => msg!("change-to-be-announced", reference),
            ChangeStatus::Moving => msg!("change-moving", reference),
            ChangeStatus::Unseated => msg!("change-unseated", reference),
        }
    }

    /// What its customer can do, if anything.
    pub fn offer(&self, booking: &Booking) -> Option<Message> {
        let otherwise = booking.lapses_at().map_or(msg!("change-else-kept"), |time| msg!("change-else-lapses", time));
        self.is_open.then(|| match self.refund_until {
            Some(until) if booking.balance.paid <= 0 => msg!("change-cancel-until", until, otherwise),
            None if booking.balance.paid <= 0 => msg!("change-cancel-is-open", otherwise),
            Some(until) => msg!("change-refund-until", until, otherwise),
            None => msg!("change-refund-is-open", otherwise),
        })
    }
}

/// The latest. None if its date has never changed so, or if it has ended. The caller checks the right.
pub async fn of_booking(db: impl PgExecutor<'_>, id: BookingId) -> Result<Option<Change>> {
    let row = sqlx::query!(
        r#"select rescheduling.id, reason, was, greatest(refund_until, own_refund_until) as refund_until, has_kept, present.status,
                  old_hall.time_zone as old_zone, hall.time_zone,
                  target_id is not null as "is_transfer!", batch is not null and not is_unseated as "is_due!",
                  exists (select from refundable_booking where id = $1) as "is_open!"
           from rescheduled_booking
                join rescheduling on rescheduling.id = rescheduling_id
                join performance as old on old.id = rescheduling.performance_id
                join hall as old_hall on old_hall.id = old.hall_id
                join booking on booking.id = booking_id
                join performance as present on present.id = booking.performance_id
                join hall on hall.id = present.hall_id
           where booking_id = $1 and booking.status in ('awaiting_payment', 'confirmed')"#,
        id.0,
    );
    Ok(row.fetch_optional(db).await?.map(|row| {
        let has_date = row.status != Status::Postponed;
        Change {
            id: row.id,
            status: match (has_date, row.is_transfer) {
                (true, false) => ChangeStatus::Retimed,
                (true, true) => ChangeStatus::Transferred,
                (false, false) => ChangeStatus::ToBeAnnounced,
                (false, true) if row.is_due => ChangeStatus::Moving,
                (false, true) => ChangeStatus::Unseated,
            },
            reason: row.reason,
            was: row.old_zone.at(row.was),
            refund_until: row.refund_until.filter(|_| has_date).map(|until| row.time_zone.at(until)),
            is_open: row.is_open,
            has_kept: row.has_kept,
        }
    }))
}
