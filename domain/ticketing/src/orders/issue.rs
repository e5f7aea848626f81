//! Writing bookings. For each: the stock change, the booking, its tickets, its ledger rows, its key,
//! its audit entry and its mail, all in the one statement of `issue.sql`.

use std::collections::HashMap;

use accounts::Email;
use base::{
    Error, Result,
    audit::Change,
    ids::{
        AccountId, BookingId, ChannelId, CustomerId, DiscountCodeId, PerformanceId, PresaleCodeId, SeatId, TicketId,
    },
    messages::Language,
    outbox::Job,
    secret,
};
use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::{PgConnection, types::Json};
use uuid::Uuid;

use super::{
    Answer, Booking, Event, Kind, Line, Placed, Quote, Status, Ticket, charges,
    unproved::{TIME_FOR_CODE, needs_code},
};
use crate::{
    ledger::{Balance, Cause, Posting, Row},
    pricing::{Method, TIME_TO_PAY, TaxRate},
    programme::Performance,
    stock,
};

/// In the order of `sales`, whose seats are locked.
pub(super) async fn write(
    tx: &mut PgConnection,
    performance: &Performance,
    sales: &[(&Placed, &Quote)],
) -> Result<Vec<Booking>> {
    let drafts: Vec<_> = sales.iter().map(|&(placed, quote)| Draft::new(performance, placed, quote)).collect();
    let lines = sales.iter().flat_map(|(_, quote)| &quote.lines);
    let mut rows = sqlx::query_file!(
        "src/orders/issue.sql",
        Json(&drafts) as _,
        performance.id.0,
        performance.cancel_deadline().utc(),
        performance.terms.tariff.refunds.fee(),
        performance.fee_tax_rate() as _,
    )
    .fetch_all(tx)
    .await
    .map_err(|cause| match cause.as_database_error().and_then(|breach| breach.constraint()) {
        // The last line of defence, reached only if stock was wrong.
        Some("one_live_ticket_per_seat") => stock::taken(&Vec::from_iter(lines.map(|line| (line.seat, &line.place)))),
        Some("a_booking_names_a_record") => CustomerId::not_found(),
        _ => cause.into(),
    })?;
    let booking = |mut draft: Draft| {
        // Its customer's account has just been closed.
        let row = rows.swap_remove(rows.iter().position(|row| row.id == draft.id).ok_or(Error::SignedOut)?);
        number(&mut draft.tickets, &row.entry_numbers.unwrap_or_default());
        let account = draft.customer_id.filter(|_| draft.guest_id.is_none());
        Ok(Booking {
            id: draft.id,
            reference: row.reference,
            status: draft.status(),
            performance: performance.clone(),
            kind: draft.sold_as,
            customer: draft.customer_id,
            guest: draft.guest_id,
            record: draft.record_id.or(account.map(|account| CustomerId(account.0))),
            sold_by: draft.customer_id.is_none().then_some(draft.seller_id),
            answers: draft.answers.cloned().unwrap_or_default(),
            name: row.name,
            reading: row.reading,
            email: row.email,
            phone: row.phone,
            note: draft.note.map(str::to_owned),
            language: draft.language.and_then(Language::find),
            is_erased: false,
            is_unproved: draft.guest_id.is_some(),
            is_won: draft.is_won,
            created_at: performance.hall.time_zone.at(row.created_at),
            cancel_until: performance.cancel_deadline(),
            refunds: performance.terms.tariff.refunds,
            method: draft.payment_method,
            pay_by: draft.pay_by.map(|time| performance.hall.time_zone.at(time)),
            fee: performance.currency.amount(draft.fee),
            fee_tax_rate: performance.fee_tax_rate(),
            balance: Balance::default().after(&draft.charges),
            version: 1,
            tickets: draft.tickets,
        })
    };
    drafts.into_iter().map(booking).collect()
}

/// More tickets for a booking that exists. Their stock and their charges are the caller's to write.
pub(super) async fn write_tickets(tx: &mut PgConnection, booking: &Booking, lines: Vec<Line>) -> Result<Vec<Ticket>> {
    let mut tickets: Vec<_> = lines.into_iter().map(ticket).collect();
    let issued = sqlx::query!(
        "insert into ticket (id, booking_id, performance_id, seat_id, category, ticket_type, price, discount, fee, tax_rate, secret)
         select id, $1, $2, seat_id, category, ticket_type, price, discount, fee, tax_rate, secret
         from jsonb_populate_recordset(null::ticket, $3) returning id, entry_number",
        booking.id.0,
        booking.performance.id.0,
        ticket_rows(&tickets, serde_json::value::Serializer).map_err(Error::internal)?,
    )
    .fetch_all(tx)
    .await?;
    number(&mut tickets, &issued.into_iter().filter_map(|row| Some((row.id, row.entry_number?))).collect());
    Ok(tickets)
}

/// The database gives entry numbers, as it writes the tickets.
fn number(tickets: &mut [Ticket], entry_numbers: &HashMap<TicketId, i32>) {
    tickets.iter_mut().for_each(|ticket| ticket.place.entry_number = entry_numbers.get(&ticket.id).copied());
}

/// A booking as `issue.sql` reads it.
#[derive(Serialize)]
struct Draft<'a> {
    id: BookingId,
    performance_id: PerformanceId,
    seller_id: AccountId,
    sold_as: Kind,
    customer_id: Option<AccountId>,
    /// The booking's own id, for a record that is to be made.
    record_id: Option<CustomerId>,
    answers: Option<&'a Vec<Answer>>,
    channel_id: Option<ChannelId>,
    name: Option<&'a str>,
    reading: Option<&'a str>,
    email: Option<&'a str>,
    phone: Option<&'a str>,
    note: Option<&'a str>,
    language: Option<&'a str>,
    payment_method: Method,
    /// None if it is confirmed at once.
    pay_by: Option<DateTime<Utc>>,
    fee: i64,
    discount_code_id: Option<DiscountCodeId>,
    discount_percent: Option<i32>,
    presale_code_id: Option<PresaleCodeId>,
    guest_id: Option<AccountId>,
    #[serde(skip)]
    is_won: bool,
    charges: Vec<Row>,
    key: &'a str,
    fingerprint: String,
    entries: Vec<EntryRow>,
    jobs: Vec<JobRow>,
    request_id: Option<&'a str>,
    #[serde(serialize_with = "ticket_rows")]
    tickets: Vec<Ticket>,
}

#[derive(Serialize)]
struct EntryRow {
    action: &'static str,
    changes: Vec<Change>,
}

#[derive(Serialize)]
struct JobRow {
    key: String,
    payload: Job,
}

impl<'a> Draft<'a> {
    fn status(&self) -> Status {
        if self.pay_by.is_some() { Status::AwaitingPayment } else { Status::Confirmed }
    }

    fn new(performance: &Performance, placed: &'a Placed, quote: &'a Quote) -> Self {
        let (id, guest) = (BookingId(Uuid::now_v7()), placed.guest.as_ref());
        let tickets: Vec<_> = quote.lines.iter().cloned().map(ticket).collect();
        let posting = Posting { booking_id: id, performance_id: performance.id, currency: performance.currency };
        let fee_tax_rate = performance.fee_tax_rate();
        let charges = tickets.iter().flat_map(|ticket| charges::of_ticket(posting, Cause::Order, ticket, fee_tax_rate));
        let charges = charges.chain(charges::of_order(posting, Cause::Order, quote.fee, fee_tax_rate)).collect();
        let payment_method = if quote.total().minor > 0 { placed.order.choices.method } else { Method::Door };
        let guest_id = placed.policy.shopper().filter(|shopper| shopper.actor.is_guest()).map(|it| it.actor.id);
        let time_allowed = match guest_id {
            Some(_) if needs_code(performance, payment_method) => Some(TIME_FOR_CODE),
            _ => payment_method.is_online().then_some(TIME_TO_PAY),
        };
        let pay_by = placed.provisional_until.or(time_allowed.map(|time| performance.as_of + time));
        let (awaits_payment, is_provisional) = (pay_by.is_some(), pay_by.is_some() && placed.kind == Kind::Group);
        let event = Event::Booked { booking: id, tickets: &tickets, awaits_payment, is_provisional };
        // What a stranger types online makes no record until it is proved or paid for.
        let is_a_new_person =
            placed.kind != Kind::Allocation && guest_id.is_none() && guest.is_some_and(|guest| !guest.is_anonymous());
        let entries =
            event.entries().into_iter().map(|entry| EntryRow { action: entry.action.name(), changes: entry.changes });
        let jobs =
            event.jobs().into_iter().filter(|_| !placed.is_quiet).map(|payload| JobRow { key: payload.key(), payload });
        Self {
            id,
            performance_id: placed.order.performance,
            seller_id: placed.seller,
            sold_as: placed.kind,
            customer_id: placed.policy.customer(),
            record_id: guest.and_then(|guest| guest.record).or(is_a_new_person.then_some(CustomerId(id.0))),
            answers: Some(&quote.answers).filter(|answers| !answers.is_empty()),
            channel_id: placed.order.channel,
            name: guest.map(|guest| guest.name.as_str()),
            reading: guest.and_then(|guest| guest.reading.as_deref()),
            email: guest.and_then(|guest| guest.email.as_ref()).map(Email::as_str),
            phone: guest.and_then(|guest| guest.phone.as_deref()),
            note: guest.and_then(|guest| guest.note.as_deref()),
            language: placed.order.language.map(Language::code),
            payment_method,
            pay_by,
            fee: quote.fee.minor,
            discount_code_id: quote.discount_code,
            discount_percent: quote.discount_percent,
            presale_code_id: quote.presale_code,
            is_won: matches!(placed.policy, super::policy::Policy::Win(_)),
            guest_id,
            charges,
            key: placed.order.key.as_str(),
            fingerprint: format!("\\x{}", hex::encode(&placed.fingerprint)),
            entries: entries.collect(),
            jobs: jobs.collect(),
            request_id: placed.request_id.as_deref(),
            tickets,
        }
    }
}

pub(super) fn ticket(
    Line { seat, place, category, mark, ticket_type, price, discount, fee, tax_rate }: Line,
) -> Ticket {
    let (id, secret) = (TicketId(Uuid::now_v7()), secret::generate());
    Ticket {
        id,
        seat_id: seat,
        place,
        category,
        mark,
        ticket_type,
        price,
        discount,
        fee,
        tax_rate,
        secret,
        handed_to: None,
        checked_in_at: None,
        cancelled_at: None,
    }
}

fn ticket_rows<S: serde::Serializer>(tickets: &[Ticket], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Row<'a> {
        id: TicketId,
        seat_id: SeatId,
        category: &'a str,
        ticket_type: Option<&'a str>,
        price: i64,
        discount: i64,
        fee: i64,
        tax_rate: TaxRate,
        secret: &'a str,
    }
    serializer.collect_seq(tickets.iter().map(|ticket| Row {
        id: ticket.id,
        seat_id: ticket.seat_id,
        category: &ticket.category,
        ticket_type: ticket.ticket_type.as_deref(),
        price: ticket.price.minor,
        discount: ticket.discount.minor,
        fee: ticket.fee.minor,
        tax_rate: ticket.tax_rate,
        secret: &ticket.secret,
    }))
}
