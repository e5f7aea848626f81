//! Mail about a booking.

use std::collections::HashSet;

use base::{
    Result,
    ids::{BookingId, TicketId},
    messages::{Message, ToValue, Value},
    money::Money,
    msg,
};
use sqlx::PgConnection;
use ticketing::{
    orders::{Booking, Kind, MAX_SEATS_PER_BOOKING, Status, record},
    rescheduling,
};

use super::{
    Letter, code_mail,
    heading::{heading, page_of},
    letter::Stationery,
    money_mail,
    reader::Reader,
};

/// A letter about more tickets counts them, and its link leads to their codes.
const MOST_LISTED: usize = MAX_SEATS_PER_BOOKING;

pub async fn confirmed(db: &mut PgConnection, stationery: Stationery, id: BookingId) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    let performance = &booking.performance;
    let (subject, news) = match booking.status {
        _ if booking.is_provisional() => (msg!("mail-provisional-subject", performance), msg!("mail-provisional-news")),
        _ if booking.awaits_code() => return code_mail::about(db, stationery, &booking).await,
        Status::AwaitingPayment => (msg!("mail-reminder-subject", performance), msg!("mail-reminder-news")),
        _ if booking.kind == Kind::Group => {
            (msg!("mail-booked-subject", performance), msg!("mail-group-confirmed-news"))
        }
        _ if booking.kind == Kind::Invitation => {
            (msg!("mail-booked-subject", performance), msg!("mail-invitation-seated-news"))
        }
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
    let tickets: HashSet<_> = tickets.iter().collect();
    let ended = booking.tickets.iter().filter(|ticket| tickets.contains(&ticket.id));
    let ended = match tickets.len() {
        ..=MOST_LISTED => ended.map(|ticket| ticket.place.to_value()).collect(),
        count => vec![msg!("count-tickets", count).to_value()],
    };
    let letter = (stationery.letter(reader, subject))
        .say(msg!("mail-tickets-cancelled-news"))
        .facts(ended.into_iter().map(|what| (what, msg!("mail-cancelled"))))
        .say(what_is_left);
    details(db, letter, &booking).await.map(Some)
}

/// The booking as it stands now.
pub async fn details(db: &mut PgConnection, letter: Letter, booking: &Booking) -> Result<Letter> {
    let offer = rescheduling::of_booking(&mut *db, booking.id).await?.and_then(|change| change.offer(booking));
    let letter = particulars(db, letter, booking, offer.is_none()).await?;
    Ok(offer.into_iter().fold(letter, Letter::say))
}

/// Not `by_terms` while a full refund is open, which sets the booking's own deadline and fee aside.
pub async fn particulars(db: &mut PgConnection, letter: Letter, booking: &Booking, by_terms: bool) -> Result<Letter> {
    let (letter, bill) = (heading(letter, booking), bill(booking));
    let letter = if bill.is_empty() { letter } else { letter.facts(bill) };
    let letter = money_mail::paid_back(db, letter, booking).await?;
    match booking.status {
        Status::Cancelled | Status::Expired => return Ok(letter),
        Status::AwaitingPayment => return money_mail::how_to_pay(db, letter, booking).await,
        Status::Confirmed => {}
    }
    let tickets = page_of(db, booking).await?;
    let cancelling = match booking.customer {
        Some(_) if booking.is_past_cancelling() => msg!("mail-cancelling-over"),
        Some(_) => msg!("mail-cancel-until", time = booking.cancel_until),
        None => msg!("mail-cancel-at-desk"),
    };
    let letter = match booking.live_tickets().count() {
        ..=MOST_LISTED => booking.live_tickets().fold(letter.say(msg!("mail-show-at-door")), |letter, ticket| {
            match &ticket.handed_to {
                Some(name) => letter.say(msg!("mail-ticket-is-handed-on", place = ticket.place, name)),
                None => letter.ticket(&ticket.place, &ticket.secret),
            }
        }),
        _ => letter.say(msg!("mail-many-tickets")),
    };
    let letter = letter.link(msg!("mail-tickets-link"), &tickets);
    let refunds = booking.refund_terms().filter(|_| !booking.is_past_cancelling());
    let terms = [cancelling].into_iter().chain(refunds).filter(|_| by_terms);
    Ok(terms.fold(letter, Letter::say).calendar(booking))
}

fn bill(booking: &Booking) -> Vec<(Value, Money)> {
    if booking.kind == Kind::Invitation && booking.total().minor == 0 {
        return Vec::new();
    }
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
    let seats = match booking.live_tickets().count() {
        ..=MOST_LISTED => seats.collect(),
        count => {
            let prices = booking.live_tickets().map(|ticket| ticket.price.minor).sum();
            vec![(msg!("count-tickets", count).to_value(), booking.performance.currency.amount(prices))]
        }
    };
    let (paid, due, is_confirmed) = (booking.paid(), booking.due(), booking.status == Status::Confirmed);
    let is_all_for_the_door = is_confirmed && paid.minor == 0;
    let to_pay = if booking.kind == Kind::Group { msg!("mail-to-pay-by-invoice") } else { msg!("mail-to-pay") };
    let sums = [
        (!is_all_for_the_door && !booking.has_ended()).then(|| (msg!("my-booking-total"), booking.total())),
        (paid.minor > 0 && !booking.has_ended()).then(|| (msg!("mail-paid"), paid)),
        (is_all_for_the_door || is_confirmed && due.minor > 0).then_some((to_pay, due)),
    ];
    let others = booking.extras().into_iter().chain(sums.into_iter().flatten());
    seats.into_iter().chain(others.map(|(label, amount)| (label.to_value(), amount))).collect()
}
