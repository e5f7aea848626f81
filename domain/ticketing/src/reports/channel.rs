//! What a channel is called in a report, and what it has sold.

use std::{collections::HashMap, iter::Sum};

use base::{
    Result,
    actor::{Actor, Role, Shows},
    ids::{ChannelId, PerformanceId, ShowId},
    messages::{ToValue, Value},
    money::Money,
    msg,
};
use sqlx::{PgConnection, PgPool};

use crate::programme::{Performance, performance};

/// The channel that every published performance has.
pub const POSTER: &str = "poster";

pub fn channel_label(name: &str) -> Value {
    if name == POSTER { msg!("poster-channel").to_value() } else { name.to_value() }
}

#[derive(Debug, Default, PartialEq)]
pub struct ChannelResults {
    /// Those that are confirmed.
    pub bookings: i64,
    pub seats: i64,
    /// Bookings that await payment. They are in no other figure.
    pub awaiting: i64,
    /// What the bookings are charged, in each currency.
    pub takings: Vec<Money>,
}

impl ChannelResults {
    /// For each date of `shows` on which one of `channels` has anything to show.
    pub async fn by_date(
        db: &mut PgConnection,
        shows: Shows,
        channels: &[ChannelId],
    ) -> Result<HashMap<ChannelId, Vec<(PerformanceId, Self)>>> {
        let rows = sqlx::query!(
            r#"select channel_id as "channel!: ChannelId", performance.id, currency,
                      count(*) filter (where booking.status = 'confirmed') as "bookings!",
                      coalesce(sum(seats) filter (where booking.status = 'confirmed'), 0)::bigint as "seats!",
                      count(*) filter (where booking.status = 'awaiting_payment') as "awaiting!",
                      coalesce(sum(charged) filter (where booking.status <> 'awaiting_payment'), 0)::bigint as "charged!"
               from booking join performance on performance.id = performance_id, balance(booking.id),
                    lateral (select count(*) as seats from ticket where booking_id = booking.id and cancelled_at is null) as live
               where channel_id = any($1) and ($2::uuid[] is null or show_id = any($2)) and (seats > 0 or charged <> 0)
               group by channel_id, performance.id order by starts_at"#,
            channels as _,
            shows.only(),
        );
        let mut by_channel: HashMap<_, Vec<_>> = HashMap::new();
        for row in rows.fetch_all(db).await? {
            let takings = Vec::from_iter((row.charged != 0).then(|| row.currency.amount(row.charged)));
            let results = Self { bookings: row.bookings, seats: row.seats, awaiting: row.awaiting, takings };
            by_channel.entry(row.channel).or_default().push((row.id, results));
        }
        Ok(by_channel)
    }
}

impl<'a> Sum<&'a ChannelResults> for ChannelResults {
    fn sum<I: Iterator<Item = &'a Self>>(parts: I) -> Self {
        let mut total = Self::default();
        for part in parts {
            total.bookings += part.bookings;
            total.seats += part.seats;
            total.awaiting += part.awaiting;
            for money in &part.takings {
                match total.takings.iter_mut().find(|sum| sum.currency == money.currency) {
                    Some(sum) => sum.minor += money.minor,
                    None => total.takings.push(*money),
                }
            }
        }
        total
    }
}

/// All the dates that a show's channels stand for, in order of their start.
pub async fn dates_of_show(db: &PgPool, actor: Actor, show: ShowId) -> Result<Vec<Performance>> {
    actor.require_for(Role::Operator, show)?;
    let ids = sqlx::query_scalar!("select id from performance where show_id = $1", show.0).fetch_all(db).await?;
    performance::load_many(db, &ids).await
}
