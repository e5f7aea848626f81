//! Mail about paying and being paid back, and what other mail says of a booking's money.

use base::{
    Result,
    ids::{BookingId, CheckoutId, PaymentId, RefundId},
    messages::Message,
    msg,
};
use chrono::{DateTime, Utc};
use sqlx::PgConnection;
use ticketing::{
    ledger::Tender,
    orders::{Booking, Kind, Status, record},
    payments::checkout,
};

use super::{
    Letter,
    heading::{heading, page_of},
    letter::Stationery,
    reader::Reader,
};

/// Nothing, if it can no longer be paid.
pub async fn voucher(
    db: &mut PgConnection,
    stationery: Stationery,
    id: BookingId,
    checkout: CheckoutId,
) -> Result<Option<Letter>> {
    let Some(voucher) = checkout::live(&mut *db, id).await?.filter(|live| live.id == checkout) else { return Ok(None) };
    let booking = record::load(db, id).await?;
    let Some(lapses_at) = voucher.voucher_until(&booking) else { return Ok(None) };
    let (performance, due) = (&booking.performance, voucher.amount);
    let news = match booking.pay_by {
        Some(pay_by) => msg!("pay-with-the-voucher", due, until = pay_by.min(lapses_at)),
        None => msg!("mail-voucher-news", due),
    };
    let subject = msg!("mail-voucher-subject", performance);
    let Some(letter) = begin(db, stationery, &booking, subject, news).await? else { return Ok(None) };
    let letter = match voucher.url {
        Some(url) => letter.link_elsewhere(msg!("pay-show-voucher"), url),
        None => letter,
    };
    to_the_booking(db, letter, &booking).await.map(Some)
}

/// Nothing, if the booking no longer awaits that deadline.
pub async fn reminder(
    db: &mut PgConnection,
    stationery: Stationery,
    id: BookingId,
    pay_by: DateTime<Utc>,
) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    let is_awaited = booking.status == Status::AwaitingPayment && booking.performance.as_of < pay_by;
    if !is_awaited || booking.lapses_at().is_none_or(|until| until.utc().timestamp() != pay_by.timestamp()) {
        return Ok(None);
    }
    let performance = &booking.performance;
    let (subject, news) = match booking.is_provisional() {
        true => (msg!("mail-provisional-reminder-subject", performance), msg!("mail-provisional-reminder-news")),
        false if booking.is_won => (msg!("mail-win-reminder-subject", performance), msg!("mail-win-reminder-news")),
        false => (msg!("mail-reminder-subject", performance), msg!("mail-reminder-news")),
    };
    let Some(letter) = begin(db, stationery, &booking, subject, news).await? else { return Ok(None) };
    how_to_pay(db, letter, &booking).await.map(Some)
}

/// Nothing, if late money has brought it back.
pub async fn expired(db: &mut PgConnection, stationery: Stationery, id: BookingId) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    let (performance, is_a_group) = (&booking.performance, booking.kind == Kind::Group);
    let (subject, news) = match is_a_group {
        true => (msg!("mail-provisional-lapsed-subject", performance), msg!("mail-provisional-lapsed-news")),
        false if booking.is_won => (msg!("mail-win-lapsed-subject", performance), msg!("win-has-lapsed")),
        false => (msg!("mail-expired-subject", performance), msg!("my-booking-has-expired")),
    };
    let letter = begin(db, stationery, &booking, subject, news).await?;
    let Some(letter) = letter.filter(|_| booking.status == Status::Expired) else { return Ok(None) };
    let (letter, map) = (paid_back(db, letter, &booking).await?, format!("/performances/{}", performance.id));
    Ok(Some(if is_a_group || booking.is_won { letter } else { letter.link(msg!("mail-book-again"), &map) }))
}

pub async fn late_money(
    db: &mut PgConnection,
    stationery: Stationery,
    id: BookingId,
    payment: PaymentId,
) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    let paid = sqlx::query_scalar!("select amount from payment where id = $1", payment.0).fetch_one(&mut *db).await?;
    let paid = booking.performance.currency.amount(paid);
    let news = if booking.has_ended() { msg!("mail-late-money-news", paid) } else { msg!("mail-surplus-news", paid) };
    about_refunds(db, stationery, &booking, news).await
}

/// Nothing, if they have all failed since: staff then pay by hand.
pub async fn refunded(
    db: &mut PgConnection,
    stationery: Stationery,
    id: BookingId,
    refunds: &[RefundId],
) -> Result<Option<Letter>> {
    let sum = sqlx::query_scalar!(
        "select sum(amount)::bigint from refund where id = any($1) and status <> 'failed'",
        refunds as _,
    );
    let Some(sum) = sum.fetch_one(&mut *db).await? else { return Ok(None) };
    let booking = record::load(db, id).await?;
    let news = msg!("mail-refund-news", amount = booking.performance.currency.amount(sum));
    about_refunds(db, stationery, &booking, news).await
}

async fn about_refunds(
    db: &mut PgConnection,
    stationery: Stationery,
    booking: &Booking,
    news: Message,
) -> Result<Option<Letter>> {
    let subject = msg!("mail-refund-subject", performance = booking.performance);
    let Some(letter) = begin(db, stationery, booking, subject, news).await? else { return Ok(None) };
    let letter = paid_back(db, letter, booking).await?;
    to_the_booking(db, letter, booking).await.map(Some)
}

async fn begin(
    db: &mut PgConnection,
    stationery: Stationery,
    booking: &Booking,
    subject: Message,
    news: Message,
) -> Result<Option<Letter>> {
    let reader = Reader::of_bookings(db, std::slice::from_ref(booking)).await?;
    Ok(reader.map(|reader| heading(stationery.letter(reader, subject).say(news), booking)))
}

/// For a booking that awaits payment.
pub async fn how_to_pay(db: &mut PgConnection, letter: Letter, booking: &Booking) -> Result<Letter> {
    if booking.is_provisional() {
        return Ok(letter.say(match booking.lapses_at() {
            Some(until) => msg!("mail-provisional-until", until),
            None => msg!("mail-provisional-awaits-date"),
        }));
    }
    if let Some(task) = booking.winners_task() {
        return to_the_booking(db, letter.say(task), booking).await;
    }
    let letter = letter.say(msg!("pay-by", due = booking.due(), until = booking.pay_by));
    to_the_booking(db, letter.say(msg!("pay-tickets-follow")), booking).await
}

/// Someone who booked at the desk has no such page.
async fn to_the_booking(db: &mut PgConnection, letter: Letter, booking: &Booking) -> Result<Letter> {
    Ok(match booking.customer {
        Some(_) => letter.link(msg!("mail-booking-link"), &page_of(db, booking).await?),
        None => letter,
    })
}

/// Each of the booking's refunds and how it comes, and what staff have yet to pay back.
pub async fn paid_back(db: &mut PgConnection, mut letter: Letter, booking: &Booking) -> Result<Letter> {
    let refunds = sqlx::query!(
        r#"select created_at, amount, tender as "tender: Tender" from refund
           where booking_id = $1 and status <> 'failed' order by created_at, id"#,
        booking.id.0,
    );
    let (refunds, performance) = (refunds.fetch_all(db).await?, &booking.performance);
    if !refunds.is_empty() {
        letter = letter.facts(refunds.iter().map(|refund| {
            let day = performance.hall.time_zone.at(refund.created_at).date();
            (msg!("mail-refund", day, tender = refund.tender.label()), performance.currency.amount(refund.amount))
        }));
    }
    let goes_by = |tender| refunds.iter().any(|refund| refund.tender == tender);
    let notes = [
        goes_by(Tender::Card).then(|| msg!("mail-refund-by-card")),
        goes_by(Tender::Konbini).then(|| msg!("money-refund-needs-an-account")),
        (booking.due().minor < 0).then(|| msg!("money-owed-by-hand", owed = booking.due().negated())),
    ];
    Ok(notes.into_iter().flatten().fold(letter, Letter::say))
}
