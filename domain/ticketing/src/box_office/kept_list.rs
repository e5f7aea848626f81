//! What a door keeps, so that it can go on without a network. It has hashes in the place of codes, so whoever finds
//! the phone cannot make a ticket from it.

use std::collections::HashMap;

use base::{
    Result,
    actor::{Actor, Role},
    error::Refusal,
    hall_time::HallTime,
    ids::{PerformanceId, TicketId},
    msg,
};
use chrono::{NaiveTime, TimeDelta};
use sqlx::PgPool;

use crate::{
    orders::{Booking, record},
    programme::{Performance, performance},
    rights,
};

/// A door that was opened for a date far ahead does not keep its list until then.
const KEPT_AT_MOST: TimeDelta = TimeDelta::hours(48);

pub struct KeptList {
    pub performance: Performance,
    /// The cancelled ones too, so that the door can say why it refuses them.
    pub bookings: Vec<Booking>,
    pub codes: HashMap<TicketId, Codes>,
}

pub struct Codes {
    pub hash: String,
    /// Those that a change of hands has made void.
    pub void_hashes: Vec<String>,
}

impl KeptList {
    pub async fn of(db: &PgPool, actor: Actor, id: PerformanceId) -> Result<Self> {
        rights::for_performance(db, actor, Role::Door, id).await?;
        let performance = performance::get(db, Some(actor), id).await?;
        if performance.is_over() || !performance.status.is_going_ahead() {
            return Err(Refusal::NotToday.because(msg!("kept-list-is-closed")));
        }
        let rows = sqlx::query!(
            r#"select ticket.id, booking_id, code_hash(secret) as "hash!",
                      array(select hash from handover, unnest(array[buyers_hash, friends_hash]) as hash
                            where ticket_id = ticket.id and hash is not null) as "void_hashes!"
               from booking join ticket on booking_id = booking.id
               where booking.performance_id = $1 and status <> 'expired' order by booking.id"#,
            id.0,
        );
        let rows = rows.fetch_all(db).await?;
        let mut ids = Vec::from_iter(rows.iter().map(|row| row.booking_id));
        ids.dedup();
        let mut bookings = record::load_many(&mut *db.acquire().await?, &ids).await?;
        bookings.retain(|booking| booking.performance.id == id);
        let codes = rows.into_iter().map(|row| (row.id, Codes { hash: row.hash, void_hashes: row.void_hashes }));
        Ok(Self { performance, bookings, codes: codes.collect() })
    }

    pub fn as_of(&self) -> HallTime {
        self.performance.hall.time_zone.at(self.performance.as_of)
    }

    /// The start of its day. Before it, a door warns that the performance is not today.
    pub fn admits_from(&self) -> HallTime {
        let start = self.performance.starts_at;
        self.performance.hall.time_zone.at(start.utc() - (start.local().time() - NaiveTime::MIN))
    }

    pub fn keep_until(&self) -> HallTime {
        let over = self.performance.ends_at().utc() + performance::OVER_AFTER;
        self.performance.hall.time_zone.at(over.min(self.performance.as_of + KEPT_AT_MOST))
    }
}
