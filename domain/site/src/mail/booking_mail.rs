//! Mail about a booking.

use base::{
    Result,
    ids::{BookingId, TicketId},
    messages::{Message, ToValue, Value},
    money::Money,
    msg,
};
use sqlx::PgConnection;
use ticketing::orders::{Booking, Status, record, ticket_link};

use super::{Letter, letter::Stationery, money_mail, reader::Reader};

pub async fn confirmed(db: &mut PgConnection, stationery: Stationery, id: BookingId) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    let performance = &booking.performance;
    let (subject, news) = match booking.status {
        Status::AwaitingPayment => (msg!("mail-reminder-subject", performance), msg!("mail-reminder-news")),
        _ if booking.paid().minor > 0 => (msg!("mail-booked-subject", performance), msg!("mail-booked-and-paid-news")),
        _ => (msg!("mail-booked-subject", performance), msg!("mail-booked-news")),
    };
    about(db, stationery, &booking, subject, news).await
}

pub async fn moved(db: &mut PgConnection, stationery: Stationery, id: BookingId) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    let subject = msg!("mail-moved-subject", performance = booking.performance);
    about(db, stationery, &booking, subject, msg!("mail-moved-news")).await
}

async fn about(
    db: &mut PgConnection,
    stationery: Stationery,
    booking: &Booking,
    subject: Message,
    news: Message,
) -> Result<Option<Letter>> {
    let Some(reader) = Reader::of_bookings(db, std::slice::from_ref(booking)).await? else { return Ok(None) };
    let news = if booking.has_ended() { msg!("mail-since-cancelled") } else { news };
    details(db, stationery.letter(reader, subject).say(news), booking).await.map(Some)
}

pub async fn cancelled(
    db: &mut PgConnection,
    stationery: Stationery,
    id: BookingId,
    tickets: &[TicketId],
) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    let Some(reader) = Reader::of_bookings(db, std::slice::from_ref(&booking)).await? else { return Ok(None) };
    let performance = &booking.performance;
    let (subject, what_is_left) = match booking.live_tickets().count() {
        0 => (msg!("mail-booking-cancelled-subject", performance), msg!("mail-nothing-left")),
        count => (msg!("mail-tickets-cancelled-subject", performance), msg!("mail-seats-left", count)),
    };
    let ended = booking.tickets.iter().filter(|ticket| tickets.contains(&ticket.id));
    let letter = (stationery.letter(reader, subject))
        .say(msg!("mail-tickets-cancelled-news"))
        .facts(ended.map(|ticket| (&ticket.place, msg!("mail-cancelled"))))
        .say(what_is_left);
    details(db, letter, &booking).await.map(Some)
}

/// Which booking a letter is about.
pub fn heading(letter: Letter, booking: &Booking) -> Letter {
    let performance = &booking.performance;
    letter.facts([
        (msg!("mail-show"), performance.title.to_value()),
        (msg!("mail-when"), performance.starts_at.to_value()),
        (msg!("mail-where"), performance.hall.name.to_value()),
        (msg!("reference"), booking.reference.to_value()),
    ])
}

/// The booking as it stands now.
pub async fn details(db: &mut PgConnection, letter: Letter, booking: &Booking) -> Result<Letter> {
    let (letter, bill) = (heading(letter, booking), bill(booking));
    let letter = if bill.is_empty() { letter } else { letter.facts(bill) };
    let letter = money_mail::paid_back(db, letter, booking).await?;
    match booking.status {
        Status::Cancelled | Status::Expired => return Ok(letter),
        Status::AwaitingPayment => return Ok(money_mail::how_to_pay(letter, booking)),
        Status::Confirmed => {}
    }
    let (tickets, cancelling) = match booking.customer {
        Some(_) if booking.is_past_cancelling() => (format!("/bookings/{}", booking.id), msg!("mail-cancelling-over")),
        Some(_) => (format!("/bookings/{}", booking.id), msg!("mail-cancel-until", time = booking.cancel_until)),
        None => (format!("/tickets?token={}", ticket_link::issue(db, booking.id).await?), msg!("mail-cancel-at-desk")),
    };
    let letter = booking
        .live_tickets()
        .fold(letter.say(msg!("mail-show-at-door")), |letter, ticket| letter.ticket(&ticket.place, &ticket.secret))
        .link(msg!("mail-tickets-link"), &tickets)
        .say(cancelling);
    let refunds = booking.refund_terms().filter(|_| !booking.is_past_cancelling());
    Ok(refunds.into_iter().fold(letter, Letter::say).calendar(booking))
}

fn bill(booking: &Booking) -> Vec<(Value, Money)> {
    let seats = booking.live_tickets().map(|ticket| {
        let mut seat = ticket.place.to_value();
        if let Some(mark) = ticket.mark {
            seat = msg!("mail-marked-seat", place = seat, mark = mark.label()).to_value();
        }
        if let Some(kind) = booking.shown_type(ticket) {
            seat = msg!("mail-typed-seat", seat, kind).to_value();
        }
        (seat, ticket.price)
    });
    let (paid, due, is_confirmed) = (booking.paid(), booking.due(), booking.status == Status::Confirmed);
    let is_all_for_the_door = is_confirmed && paid.minor == 0;
    let sums = [
        (!is_all_for_the_door && !booking.has_ended()).then(|| (msg!("my-booking-total"), booking.total())),
        (paid.minor > 0 && !booking.has_ended()).then(|| (msg!("mail-paid"), paid)),
        (is_all_for_the_door || is_confirmed && due.minor > 0).then(|| (msg!("mail-to-pay"), due)),
    ];
    let others = booking.extras().into_iter().chain(sums.into_iter().flatten());
    seats.chain(others.map(|(label, amount)| (label.to_value(), amount))).collect()
}
