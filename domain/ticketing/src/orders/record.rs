//! A booking as it stands, with its tickets.

use std::collections::{HashMap, HashSet};

use accounts::Email;
use base::{
    Error, Result, boxed,
    hall_time::HallTime,
    ids::{AccountId, BookingId, CustomerId, PerformanceId, SeatId, TicketId},
    messages::{Language, Message, ToValue, Value},
    money::Money,
    msg, secret,
};
use sqlx::PgConnection;

use super::Answer;
use crate::{
    halls::{Mark, Place},
    ledger::Balance,
    pricing::{Method, RefundTerms, TaxRate},
    programme::{self, Performance, performance},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "booking_status", rename_all = "snake_case")]
pub enum Status {
    /// Its seats are taken, and its tickets do not admit yet.
    AwaitingPayment,
    Confirmed,
    /// None of its tickets is live.
    Cancelled,
    /// The same, because it was not paid in time.
    Expired,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::AwaitingPayment => "awaiting_payment",
            Self::Cancelled => "cancelled",
            Self::Expired => "expired",
        }
    }

    pub fn label(self) -> Message {
        msg!("booking-status", status = self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, strum::IntoStaticStr, sqlx::Type)]
#[sqlx(type_name = "booking_kind", rename_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Sale,
    Group,
    /// From a guest list.
    Invitation,
    /// What an outside seller has sold.
    Allocation,
}

impl Kind {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        msg!("booking-kind", kind = self.name())
    }
}

#[derive(Clone, Debug)]
pub struct Booking {
    pub id: BookingId,
    pub reference: String,
    pub status: Status,
    pub performance: Performance,
    pub kind: Kind,
    pub customer: Option<AccountId>,
    /// Who made it without an account. They are its `customer` too, until an account takes it over.
    pub guest: Option<AccountId>,
    /// It may since have been merged into another.
    pub record: Option<CustomerId>,
    /// None if it was booked online.
    pub sold_by: Option<AccountId>,
    pub answers: Vec<Answer>,
    /// Empty for a walk-up.
    pub name: String,
    /// How the name is read, which lists are sorted by.
    pub reading: Option<String>,
    pub email: Option<Email>,
    pub phone: Option<String>,
    /// For staff only.
    pub note: Option<String>,
    /// None if the buyer stated none.
    pub language: Option<Language>,
    /// The person has been taken out of it.
    pub is_erased: bool,
    /// A guest's, whose address nobody has shown to be theirs.
    pub is_unproved: bool,
    /// In a lottery.
    pub is_won: bool,
    pub created_at: HallTime,
    /// As it was sold. Later terms do not change it.
    pub cancel_until: HallTime,
    pub refunds: RefundTerms,
    /// How the buyer chose to pay.
    pub method: Method,
    /// While it awaits payment.
    pub pay_by: Option<HallTime>,
    /// For the order as a whole.
    pub fee: Money,
    pub fee_tax_rate: TaxRate,
    pub balance: Balance,
    /// Rises with each change of the customer's details.
    pub version: i32,
    /// In reading order, the cancelled ones too.
    pub tickets: Vec<Ticket>,
}

#[derive(Clone, Debug)]
pub struct Ticket {
    pub id: TicketId,
    pub seat_id: SeatId,
    pub place: Place,
    pub category: String,
    pub mark: Option<Mark>,
    /// None: standard.
    pub ticket_type: Option<String>,
    pub price: Money,
    pub discount: Money,
    pub fee: Money,
    pub tax_rate: TaxRate,
    /// Empty once it has been handed on, so that whatever shows the booking cannot show the friend's code.
    pub secret: String,
    /// The friend's name.
    pub handed_to: Option<String>,
    pub checked_in_at: Option<HallTime>,
    pub cancelled_at: Option<HallTime>,
}

impl Ticket {
    /// What it adds to its booking's total.
    pub fn charge(&self) -> Money {
        self.price.currency.amount(self.price.minor - self.discount.minor + self.fee.minor)
    }

    pub fn type_name(&self) -> Value {
        self.ticket_type.as_ref().map_or(msg!("standard-ticket").to_value(), String::to_value)
    }
}

impl Booking {
    pub fn live_tickets(&self) -> impl Iterator<Item = &Ticket> {
        self.tickets.iter().filter(|ticket| ticket.cancelled_at.is_none())
    }

    pub fn ticket(&self, id: TicketId) -> Result<&Ticket> {
        self.tickets.iter().find(|ticket| ticket.id == id).ok_or_else(TicketId::not_found)
    }

    /// It has no seat: it was cancelled, or it expired.
    pub fn has_ended(&self) -> bool {
        matches!(self.status, Status::Cancelled | Status::Expired)
    }

    pub fn shown_name(&self) -> Value {
        match self.name.as_str() {
            _ if self.is_erased => msg!("booking-name-erased").to_value(),
            "" => msg!("booking-name-walk-up").to_value(),
            name => name.to_value(),
        }
    }

    /// Who comes with `ticket`: the buyer, or the friend whom it was handed on to.
    pub fn holder_of(&self, ticket: &Ticket) -> Value {
        match &ticket.handed_to {
            Some(name) => msg!("ticket-holder-from", name, buyer = self.shown_name()).to_value(),
            None => self.shown_name(),
        }
    }

    /// A lottery's win, until it is paid or accepted.
    pub fn awaits_winner(&self) -> bool {
        self.is_won && self.status == Status::AwaitingPayment
    }

    /// What a winner is asked to do.
    pub fn winners_task(&self) -> Option<Message> {
        let (until, due) = (self.pay_by.filter(|_| self.is_won)?, self.due());
        Some(if due.minor > 0 { msg!("win-pay-by", due, until) } else { msg!("win-accept-by", until) })
    }

    /// A group's, until it is paid or confirmed.
    pub fn is_provisional(&self) -> bool {
        self.kind == Kind::Group && self.status == Status::AwaitingPayment
    }

    /// Its `pay_by`, unless that is suspended: a group cannot be asked to confirm a performance that has no date.
    pub fn lapses_at(&self) -> Option<HallTime> {
        self.pay_by.filter(|_| !self.is_provisional() || self.performance.status != programme::Status::Postponed)
    }

    /// For staff, if it is provisional.
    pub fn lapsing(&self) -> Option<Message> {
        self.is_provisional().then(|| match self.lapses_at() {
            Some(time) => msg!("group-lapses", time),
            None => msg!("group-awaits-date"),
        })
    }

    pub fn shown_status(&self) -> Message {
        if self.awaits_winner() {
            return msg!("lottery-standing", standing = "won");
        }
        match self.status {
            _ if self.is_provisional() => msg!("booking-provisional"),
            _ if self.awaits_code() => msg!("booking-awaits-code"),
            status => status.label(),
        }
    }

    pub fn is_past_cancelling(&self) -> bool {
        self.performance.as_of >= self.cancel_until.utc()
    }

    /// All that it is charged now: live tickets, fees, and less any reduction.
    pub fn total(&self) -> Money {
        self.performance.currency.amount(self.balance.charged)
    }

    /// Less refunds.
    pub fn paid(&self) -> Money {
        self.performance.currency.amount(self.balance.paid)
    }

    /// Negative if the house owes the customer.
    pub fn due(&self) -> Money {
        self.performance.currency.amount(self.balance.due())
    }

    pub fn price_of<'a>(&self, tickets: impl Iterator<Item = &'a Ticket>) -> Money {
        self.performance.currency.amount(tickets.map(|ticket| ticket.charge().minor).sum())
    }

    pub fn live_of(&self, ids: &[TicketId]) -> Vec<&Ticket> {
        let ids: HashSet<_> = ids.iter().collect();
        self.live_tickets().filter(|ticket| ids.contains(&ticket.id)).collect()
    }

    /// Changes when one of `tickets` is moved, repriced or checked in. A form that acts on them carries it.
    pub fn edition_of(&self, tickets: &[&Ticket]) -> String {
        let facts = tickets.iter().map(|ticket| {
            format!(" {} {} {} {}", ticket.id, ticket.seat_id, ticket.price.minor, ticket.checked_in_at.is_some())
        });
        secret::digest(&format!("{}{}", self.performance.id, String::from_iter(facts)))
    }

    pub(crate) fn require_as_seen(&self, tickets: &[&Ticket], seen: Option<&str>) -> Result<()> {
        if seen.is_some_and(|seen| seen != self.edition_of(tickets)) {
            return Err(Error::Stale(msg!("desk-tickets-changed")));
        }
        Ok(())
    }
}

/// Locks the booking's performance, shared, and then the booking.
pub(crate) async fn lock(tx: &mut PgConnection, id: BookingId) -> Result<Booking> {
    let performance = lock_date(tx, id).await?;
    lock_within(tx, performance, id).await
}

/// The same, but it leaves out the other tickets, of which there may be a hall's worth.
pub(crate) async fn lock_with_only(tx: &mut PgConnection, id: BookingId, ticket: TicketId) -> Result<Booking> {
    let performance = lock_date(tx, id).await?;
    lock_row(tx, performance, id).await?;
    load_with_only(tx, id, ticket).await
}

pub(crate) async fn load_with_only(tx: &mut PgConnection, id: BookingId, ticket: TicketId) -> Result<Booking> {
    read(tx, &[id], Some(ticket)).await?.pop().ok_or_else(TicketId::not_found)
}

async fn lock_date(tx: &mut PgConnection, id: BookingId) -> Result<PerformanceId> {
    let performance = sqlx::query_scalar!("select performance_id from booking where id = $1", id.0)
        .fetch_optional(&mut *tx)
        .await?
        .ok_or_else(BookingId::not_found)?;
    performance::lock_shared(tx, performance).await?;
    Ok(performance)
}

/// Locks a booking whose performance is locked already.
pub(crate) async fn lock_within(tx: &mut PgConnection, performance: PerformanceId, id: BookingId) -> Result<Booking> {
    lock_row(tx, performance, id).await?;
    load(tx, id).await
}

async fn lock_row(tx: &mut PgConnection, performance: PerformanceId, id: BookingId) -> Result<()> {
    sqlx::query!("select id from booking where id = $1 and performance_id = $2 for no key update", id.0, performance.0)
        .fetch_optional(&mut *tx)
        .await?
        .ok_or_else(|| Error::Unavailable("the booking moved to another date while it was being locked".into()))?;
    Ok(())
}

pub async fn load(tx: &mut PgConnection, id: BookingId) -> Result<Booking> {
    load_many(tx, &[id]).await?.pop().ok_or_else(BookingId::not_found)
}

/// In the order of `ids`.
#[boxed]
pub async fn load_many(tx: &mut PgConnection, ids: &[BookingId]) -> Result<Vec<Booking>> {
    read(tx, ids, None).await
}

async fn read(tx: &mut PgConnection, ids: &[BookingId], only: Option<TicketId>) -> Result<Vec<Booking>> {
    let rows = sqlx::query!(
        r#"select booking.id, reference, status, booking.performance_id, customer_id, name, reading, email, phone, note,
                language, erased_at, guest_id, is_unproved, created_at, cancel_until, version, cancel_fee, payment_method, pay_by,
                sold_as, record_id, sold_by, answers, booking.fee as order_fee, fee_tax_rate, charged as "charged!", paid as "paid!",
                ticket.id as ticket_id, seat_id, zone, row_label, number, ticket.category, mark,
                ticket_type, price, discount, ticket.fee, tax_rate, secret, handed_to, entry_number, checked_in_at, cancelled_at,
                (select true from lottery_entry where booking_id = booking.id) as is_won
         from booking cross join balance(booking.id) join ticket on booking_id = booking.id join seat on seat.id = seat_id
         where booking.id = any($1) and ($2::uuid is null or ticket.id = $2) order by ordinal, ticket.id"#,
        ids as _,
        only.map(|ticket| ticket.0),
    )
    .fetch_all(&mut *tx)
    .await?;
    let performances =
        performance::load_many(tx, &rows.iter().map(|row| row.performance_id).collect::<Vec<_>>()).await?;
    let performances: HashMap<_, _> = performances.iter().map(|performance| (performance.id, performance)).collect();

    let mut bookings = HashMap::new();
    for row in rows {
        let performance = *performances.get(&row.performance_id).ok_or_else(PerformanceId::not_found)?;
        let local = |instant| performance.hall.time_zone.at(instant);
        let amount = |minor| performance.currency.amount(minor);
        let account = row.customer_id.filter(|_| row.customer_id != row.guest_id);
        let booking = bookings.entry(row.id).or_insert_with(|| Booking {
            id: row.id,
            reference: row.reference,
            status: row.status,
            performance: performance.clone(),
            kind: row.sold_as,
            customer: row.customer_id,
            guest: row.guest_id,
            record: row.record_id.or(account.map(|account| CustomerId(account.0))),
            sold_by: row.sold_by,
            answers: row.answers.unwrap_or_default().0,
            name: row.name,
            reading: row.reading,
            email: row.email,
            phone: row.phone,
            note: row.note,
            language: row.language,
            is_erased: row.erased_at.is_some(),
            is_unproved: row.is_unproved,
            is_won: row.is_won.is_some(),
            created_at: local(row.created_at),
            cancel_until: row.cancel_until.map_or(performance.cancel_deadline(), local),
            refunds: RefundTerms::keeping(row.cancel_fee),
            method: row.payment_method,
            pay_by: row.pay_by.map(local),
            fee: amount(row.order_fee),
            fee_tax_rate: row.fee_tax_rate,
            balance: Balance { charged: row.charged, paid: row.paid },
            version: row.version,
            tickets: Vec::new(),
        });
        booking.tickets.push(Ticket {
            id: row.ticket_id,
            seat_id: row.seat_id,
            place: Place::new(row.zone, row.row_label, row.number).entering(row.entry_number),
            category: row.category,
            mark: row.mark,
            ticket_type: row.ticket_type,
            price: amount(row.price),
            discount: amount(row.discount),
            fee: amount(row.fee),
            tax_rate: row.tax_rate,
            secret: if row.handed_to.is_some() { String::new() } else { row.secret },
            handed_to: row.handed_to,
            checked_in_at: row.checked_in_at.map(local),
            cancelled_at: row.cancelled_at.map(local),
        });
    }
    Ok(ids.iter().filter_map(|id| bookings.remove(id)).collect())
}
