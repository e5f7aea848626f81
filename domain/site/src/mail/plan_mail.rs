//! The mail that tells a customer how a change of the hall's plan touches their seats.

use base::{
    Result,
    ids::{AccountId, BookingId, PerformanceId, SeatId},
    msg,
};
use sqlx::PgConnection;
use ticketing::{
    halls::{Mark, Place},
    orders::record,
    programme::performance,
};

use super::{Letter, booking_mail::details, letter::Stationery, performance_mail::of_one_address, reader::Reader};

/// Nothing, if the change has been undone meanwhile.
pub async fn changed(
    db: &mut PgConnection,
    stationery: Stationery,
    bookings: &[BookingId],
    marks_were: &[(SeatId, Option<String>)],
    holder: Option<AccountId>,
    removed: &[(PerformanceId, SeatId)],
) -> Result<Option<Letter>> {
    let describe = |mark: Option<Mark>| mark.map_or(msg!("mail-ordinary-seat"), Mark::label);
    let (mut news, mut bookings) = (Vec::new(), of_one_address(record::load_many(db, bookings).await?));
    bookings.retain(|booking| {
        let before = news.len();
        news.extend(booking.live_tickets().filter_map(|ticket| {
            let (_, was) = marks_were.iter().find(|(seat, _)| *seat == ticket.seat_id)?;
            let was = Mark::ALL.into_iter().find(|mark| Some(mark.code()) == was.as_deref());
            let change = msg!("mail-seat-change", from = describe(was), to = describe(ticket.mark));
            let seat = msg!("mail-seat-of", performance = booking.performance, place = ticket.place);
            (was != ticket.mark).then_some((seat, change))
        }));
        news.len() > before
    });
    for &(id, seat) in removed {
        let row =
            sqlx::query!("select zone, row_label, number from seat where id = $1", seat.0).fetch_one(&mut *db).await?;
        let place = Place::new(row.zone, row.row_label, row.number);
        let performance = match performance::load(&mut *db, id).await {
            // Staff have removed the date since.
            Err(base::Error::NotFound(_)) => continue,
            found => found?,
        };
        news.push((msg!("mail-seat-of", performance, place), msg!("mail-seat-removed")));
    }

    let reader = match holder.filter(|_| bookings.is_empty()) {
        Some(holder) => Reader::of_account(&accounts::load(&mut *db, holder).await?),
        None => Reader::of_bookings(db, &bookings).await?,
    };
    let Some(reader) = reader else { return Ok(None) };
    let mut letter = (stationery.letter(reader, msg!("mail-plan-subject"))).say(msg!("mail-plan-news")).facts(news);
    for booking in &bookings {
        letter = details(db, letter, booking).await?;
    }
    Ok(Some(letter))
}
