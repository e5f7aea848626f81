//! All that a cast member is shown of their guests. It has no way to reach them, and nothing that admits.

use base::{
    Result,
    ids::ChannelId,
    messages::{ToValue, Value},
    money::Money,
    msg,
};
use sqlx::PgPool;

use crate::programme::{Performance, performance};

/// Bookings in one list.
pub const MOST_GUESTS: usize = 2_000;

#[derive(Debug)]
pub struct Guest {
    pub name: Value,
    pub tickets: i64,
    /// Nothing, once it has been paid.
    pub due: Money,
    /// Otherwise it lapses unless it is paid or confirmed in time.
    pub is_confirmed: bool,
}

#[derive(Debug)]
pub struct Guests {
    /// The dates that are still to be played come first.
    pub by_date: Vec<(Performance, Vec<Guest>)>,
    /// There are more than [`MOST_GUESTS`].
    pub is_cut: bool,
}

/// The caller has checked who is asking. What the link's visitors booked for other shows is not the member's to see.
pub async fn guests(db: &PgPool, member: ChannelId) -> Result<Guests> {
    let mut rows = sqlx::query!(
        r#"select performance.id as date, booking.name, booking.erased_at is not null as "is_erased!",
                  booking.status = 'confirmed' as "is_confirmed!", (charged - paid)::bigint as "due!",
                  (select count(*) from ticket where booking_id = booking.id and cancelled_at is null) as "tickets!"
           from channel join booking on channel_id = channel.id
                join performance on (performance.id, performance.show_id) = (booking.performance_id, channel.show_id),
                balance(booking.id)
           where channel.id = $1 and booking.status in ('confirmed', 'awaiting_payment')
           order by starts_at < now() - interval '12 hours' and not is_coming(performance), starts_at, performance.id,
                    coalesce(reading, booking.name) collate "ja-x-icu", booking.id
           limit $2"#,
        member.0,
        MOST_GUESTS as i64 + 1,
    )
    .fetch_all(db)
    .await?;
    let is_cut = rows.len() > MOST_GUESTS;
    rows.truncate(MOST_GUESTS);
    let dates = performance::load_many(db, &Vec::from_iter(rows.iter().map(|row| row.date))).await?;
    let by_date = rows.chunk_by(|a, b| a.date == b.date).filter_map(|rows| {
        let performance = dates.iter().find(|date| date.id == rows[0].date)?;
        let guests = rows.iter().map(|row| Guest {
            name: match row.name.as_str() {
                _ if row.is_erased => msg!("booking-name-erased").to_value(),
                "" => msg!("booking-name-walk-up").to_value(),
                name => name.to_value(),
            },
            tickets: row.tickets,
            due: performance.currency.amount(row.due).at_least_zero(),
            is_confirmed: row.is_confirmed,
        });
        Some((performance.clone(), guests.collect()))
    });
    Ok(Guests { by_date: by_date.collect(), is_cut })
}
