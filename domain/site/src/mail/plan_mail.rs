//! The mail that tells a customer how a change of the hall's plan touches their seats.

use base::{
    Result,
    ids::{AccountId, BookingId, PerformanceId, SeatId},
};
use sqlx::PgConnection;
use ticketing::{
    halls::{Mark, Place},
    orders::record,
    programme::performance,
};

use super::{Letter, booking_mail::details, letter::Stationery, performance_mail::of_one_address};

/// Nothing, if the change has been undone meanwhile.
pub async fn changed(
    db: &mut PgConnection,
    stationery: Stationery,
    bookings: &[BookingId],
    marks_were: &[(SeatId, Option<String>)],
    holder: Option<AccountId>,
    removed: &[(PerformanceId, SeatId)],
) -> Result<Option<Letter>> {
    let describe = |mark: Option<Mark>| mark.map_or("Ordinary seat", Mark::label);
    let (mut news, mut bookings) = (Vec::new(), of_one_address(record::load_many(db, bookings).await?));
    bookings.retain(|booking| {
        let before = news.len();
        news.extend(booking.live_tickets().filter_map(|ticket| {
            let (_, was) = marks_were.iter().find(|(seat, _)| *seat == ticket.seat_id)?;
            let was = Mark::ALL.into_iter().find(|mark| Some(mark.code()) == was.as_deref());
            let change = format!("{} → {}", describe(was), describe(ticket.mark));
            (was != ticket.mark).then(|| (format!("{}: {}", booking.performance, ticket.place), change))
        }));
        news.len() > before
    });
    for &(id, seat) in removed {
        let row =
            sqlx::query!("select zone, row_label, number from seat where id = $1", seat.0).fetch_one(&mut *db).await?;
        let place = Place { zone: row.zone, row: row.row_label, number: row.number };
        let performance = performance::load(&mut *db, id).await?;
        news.push((format!("{performance}: {place}"), "Removed from the hall, so it is no longer held for you".into()));
    }

    let (email, name) = match (bookings.first(), holder) {
        (Some(booking), _) => (booking.email.clone(), booking.name.clone()),
        (None, Some(holder)) => accounts::load(&mut *db, holder).await.map(|account| (account.email, account.name))?,
        (None, None) => return Ok(None),
    };
    let Some(email) = email else { return Ok(None) };
    let mut letter = (stationery.letter(email, &name, "A change to your seats"))
        .say("The hall’s plan has changed, and that touches seats of yours. If they no longer suit you, please get in touch with the box office.")
        .facts(news);
    for booking in &bookings {
        letter = details(db, letter, booking).await?;
    }
    Ok(Some(letter))
}
