//! One visit to the provider's payment page.
//!
//! It is `starting` from its commit until the provider's session is recorded, then `open`, for konbini then
//! `voucher`, and in the end `paid` or `closed`. A booking has at most one that is live.
//!
//! The provider does not let a voucher be withdrawn, so it stays live until it is paid or lapses, wanted or not.

use base::{
    Error, Result,
    actor::Actor,
    error::Refusal,
    hall_time::HallTime,
    ids::{BookingId, CheckoutId},
    money::{Currency, Money},
    msg,
    outbox::Job,
};
use chrono::{DateTime, TimeDelta, Utc};
use sqlx::{PgConnection, PgExecutor, PgPool};
use uuid::Uuid;

use crate::{
    guests, orders,
    orders::{Booking, Event, record},
    pricing::{Method, TIME_TO_PAY},
    programme,
};

/// The provider counts a session's shortest life from when it makes it, and this lets that be a retry.
pub const TIME_TO_START: TimeDelta = TimeDelta::minutes(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "checkout_status", rename_all = "snake_case")]
pub enum Status {
    Starting,
    Open,
    Voucher,
    Paid,
    Closed,
}

#[derive(Clone, Debug)]
pub struct Checkout {
    pub id: CheckoutId,
    pub booking: BookingId,
    pub method: Method,
    pub status: Status,
    pub amount: Money,
    pub session: Option<String>,
    pub intent: Option<String>,
    /// The payment page, and later a konbini's voucher.
    pub url: Option<String>,
    lapses_at: Option<DateTime<Utc>>,
    is_given_up: bool,
    pub created_at: DateTime<Utc>,
}

struct Row {
    id: CheckoutId,
    booking_id: BookingId,
    method: Method,
    status: Status,
    amount: i64,
    currency: Currency,
    session_id: Option<String>,
    payment_intent: Option<String>,
    url: Option<String>,
    lapses_at: Option<DateTime<Utc>>,
    is_given_up: bool,
    created_at: DateTime<Utc>,
}

impl From<Row> for Checkout {
    fn from(row: Row) -> Self {
        Self {
            id: row.id,
            booking: row.booking_id,
            method: row.method,
            status: row.status,
            amount: row.currency.amount(row.amount),
            session: row.session_id,
            intent: row.payment_intent,
            url: row.url,
            lapses_at: row.lapses_at,
            is_given_up: row.is_given_up,
            created_at: row.created_at,
        }
    }
}

impl Checkout {
    /// Whether the booking, as it now stands, should be paid through this.
    pub fn is_wanted_by(&self, booking: &Booking) -> bool {
        !self.is_given_up && !booking.has_ended() && !is_overdue(booking) && booking.due() == self.amount
    }

    pub fn page_closes_at(&self) -> DateTime<Utc> {
        self.created_at + TIME_TO_START + TIME_TO_PAY
    }

    /// None unless it is a live voucher.
    pub fn voucher_until(&self, booking: &Booking) -> Option<HallTime> {
        let lapses_at = self.lapses_at.filter(|_| self.status == Status::Voucher);
        lapses_at.map(|time| booking.performance.hall.time_zone.at(time))
    }

    /// By its own clock. A konbini's page may have issued a voucher that has not been heard of.
    pub(super) fn payable_until(&self) -> DateTime<Utc> {
        let closes_at = self.page_closes_at();
        let unheard = Method::konbini_due(closes_at).filter(|_| self.method == Method::Konbini);
        self.lapses_at.or(unheard).unwrap_or(closes_at)
    }
}

pub(super) fn is_overdue(booking: &Booking) -> bool {
    booking.lapses_at().is_some_and(|deadline| deadline.utc() <= booking.performance.as_of)
}

pub async fn live(db: impl PgExecutor<'_>, booking: BookingId) -> Result<Option<Checkout>> {
    let row = sqlx::query_as!(
        Row,
        "select id, booking_id, method, status, amount, currency, session_id, payment_intent, url, lapses_at,
                is_given_up, created_at
         from checkout where booking_id = $1 and status in ('starting', 'open', 'voucher')",
        booking.0,
    );
    Ok(row.fetch_optional(db).await?.map(Checkout::from))
}

/// The live ones whose address has been given out.
pub(super) async fn given_out(db: &PgPool) -> Result<Vec<Checkout>> {
    let rows = sqlx::query_as!(
        Row,
        "select id, booking_id, method, status, amount, currency, session_id, payment_intent, url, lapses_at,
                is_given_up, created_at
         from checkout where status in ('open', 'voucher')",
    );
    Ok(rows.fetch_all(db).await?.into_iter().map(Checkout::from).collect())
}

/// The one that has this session. If none has, the one that the session `names`, if its own was never recorded.
pub async fn of_session(db: &PgPool, session: &str, names: Option<CheckoutId>) -> Result<Option<Checkout>> {
    let row = sqlx::query_as!(
        Row,
        "select id, booking_id, method, status, amount, currency, session_id, payment_intent, url, lapses_at,
                is_given_up, created_at
         from checkout where session_id = $1 or id = $2 and session_id is null order by session_id nulls last limit 1",
        session,
        names.map(|id| id.0),
    );
    Ok(row.fetch_optional(db).await?.map(Checkout::from))
}

/// What has to be done at the provider before a customer has their way.
pub enum Next {
    Nothing,
    /// And then choose again.
    Close(Checkout),
    Use(Checkout),
}

/// A customer chooses how to pay what is due.
pub async fn choose(
    db: &PgPool,
    customer: Actor,
    id: BookingId,
    method: Method,
    has_provider: bool,
) -> Result<(Booking, Next)> {
    let mut tx = db.begin().await?;
    let booking = record::lock(&mut tx, id).await?;
    if booking.customer != Some(customer.id) {
        return Err(BookingId::not_found());
    }
    let is_offered = booking.performance.ways_to_pay(booking.due(), has_provider).contains(&method);
    // Choosing the door frees no seat, so it need not wait for what cannot be closed.
    let is_in_the_way = |old: &Checkout| method.is_online() || !(old.is_given_up || old.status == Status::Voucher);
    let next = match live(&mut *tx, id).await?.filter(is_in_the_way) {
        Some(old) if !old.is_wanted_by(&booking) && old.status != Status::Voucher => Next::Close(old),
        Some(old) if old.is_wanted_by(&booking) && old.method == method && has_provider => Next::Use(old),
        _ if booking.status == orders::Status::Cancelled => {
            return Err(Refusal::TicketCancelled.because(msg!("cancelled-so-not-payable")));
        }
        _ if booking.status == orders::Status::Expired || is_overdue(&booking) => {
            return Err(Refusal::DeadlinePassed.because(msg!("time-to-pay-has-run-out")));
        }
        _ if booking.balance.due() <= 0 && !booking.awaits_winner() => Next::Nothing,
        _ if !is_offered => return Err(Error::invalid("payment_method", msg!("that-way-to-pay-is-not-open"))),
        Some(old) => match old.voucher_until(&booking) {
            Some(until) => return Err(Refusal::PaymentPending.because(msg!("voucher-bars-paying-online", until))),
            None => Next::Close(old),
        },
        None if booking.needs_code_to_pay_by(method) => {
            switch(&mut tx, customer, &booking, method).await?;
            guests::code::send_first(&mut tx, &booking).await?;
            Next::Nothing
        }
        None => {
            switch(&mut tx, customer, &booking, method).await?;
            if method.is_online() { Next::Use(start(&mut tx, &booking, method).await?) } else { Next::Nothing }
        }
    };
    tx.commit().await?;
    Ok((booking, next))
}

/// An order that is to be paid at the door awaits nothing, but for a guest's code.
async fn switch(tx: &mut PgConnection, customer: Actor, booking: &Booking, method: Method) -> Result<()> {
    // A win has the door's method until its winner chooses, and choosing that accepts it.
    let is_an_acceptance = booking.is_won && method == Method::Door;
    if booking.status != orders::Status::AwaitingPayment || booking.method == method && !is_an_acceptance {
        return Ok(());
    }
    sqlx::query!("update booking set payment_method = $2 where id = $1", booking.id.0, method)
        .execute(&mut *tx)
        .await?;
    Event::SwitchedPayment { booking, method }.emit(tx, customer).await?;
    if method == Method::Door && !booking.is_unproved {
        orders::paid::mark_confirmed(tx, booking.id).await?;
        Event::Confirmed { booking }.emit(tx, customer).await?;
    }
    Ok(())
}

async fn start(tx: &mut PgConnection, booking: &Booking, method: Method) -> Result<Checkout> {
    let row = sqlx::query_as!(
        Row,
        "insert into checkout (id, booking_id, method, amount, currency) values ($1, $2, $3, $4, $5)
         returning id, booking_id, method, status, amount, currency, session_id, payment_intent, url, lapses_at,
                   is_given_up, created_at",
        Uuid::now_v7(),
        booking.id.0,
        method,
        booking.balance.due(),
        booking.performance.currency.code(),
    );
    Ok(row.fetch_one(tx).await?.into())
}

/// Only from now on can the buyer learn where to pay.
pub async fn opened(db: &PgPool, id: CheckoutId, session: &str, url: &str) -> Result<()> {
    sqlx::query!(
        "update checkout set status = 'open', session_id = $2, url = $3 where id = $1 and status = 'starting'",
        id.0,
        session,
        url,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Closes one that is still starting, which needs no word from the provider: if it has a session, nobody has been
/// told the address. False if it had got further.
pub async fn abandon(db: impl PgExecutor<'_>, id: CheckoutId) -> Result<bool> {
    let closed = sqlx::query!(
        "update checkout set status = 'closed', check_at = null where id = $1 and status = 'starting'",
        id.0,
    );
    Ok(closed.execute(db).await?.rows_affected() == 1)
}

/// Leaves it for the worker to close, if it is still live.
pub async fn give_up(db: &PgPool, id: CheckoutId) -> Result<()> {
    sqlx::query!(
        "update checkout set is_given_up = true, check_at = now()
         where id = $1 and status in ('starting', 'open', 'voucher')",
        id.0,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// It can no longer be paid. False if it was not live.
pub async fn closed(db: impl PgExecutor<'_>, id: CheckoutId) -> Result<bool> {
    let closed = sqlx::query!(
        "update checkout set status = 'closed', url = null, check_at = null
         where id = $1 and status in ('starting', 'open', 'voucher')",
        id.0,
    );
    Ok(closed.execute(db).await?.rows_affected() == 1)
}

pub struct Voucher<'a> {
    pub intent: &'a str,
    pub url: Option<&'a str>,
    pub ends_at: DateTime<Utc>,
}

/// The seats now wait for as long as the voucher lasts. A winner keeps the lottery's deadline if that is later.
pub async fn voucher_issued(db: &PgPool, checkout: &Checkout, voucher: Voucher<'_>) -> Result<()> {
    let mut tx = db.begin().await?;
    let booking = record::lock(&mut tx, checkout.booking).await?;
    let issued = sqlx::query!(
        "update checkout set status = 'voucher', payment_intent = $2, url = $3, lapses_at = $4
         where id = $1 and status = 'open'",
        checkout.id.0,
        voucher.intent,
        voucher.url,
        voucher.ends_at,
    );
    if issued.execute(&mut *tx).await?.rows_affected() == 1 && !booking.has_ended() && booking.due() == checkout.amount
    {
        let pay_by = match booking.performance.status {
            programme::Status::Postponed => voucher.ends_at,
            _ => voucher.ends_at.min(booking.performance.starts_at.utc()),
        };
        let pay_by = booking.pay_by.filter(|_| booking.is_won).map_or(pay_by, |promised| pay_by.max(promised.utc()));
        sqlx::query!(
            "update booking set pay_by = $2 where id = $1 and status = 'awaiting_payment'",
            booking.id.0,
            pay_by,
        )
        .execute(&mut *tx)
        .await?;
        Job::VoucherIssued { booking: booking.id, checkout: checkout.id }.enqueue(&mut tx).await?;
    }
    Ok(tx.commit().await?)
}

/// Takes some that the provider should be asked about, and sets when each is next due, whatever comes of the asking:
/// less often as it grows old, and every few seconds while a page keeps seats past their deadline.
pub async fn lease(db: &PgPool, most: i64) -> Result<Vec<Checkout>> {
    let rows = sqlx::query_as!(
        Row,
        "with overdue as (select checkout.id from checkout join booking on booking.id = booking_id
                          where booking.status = 'awaiting_payment' and pay_by <= now()
                            and checkout.status in ('starting', 'open'))
         update checkout
         set check_at = now() + case when id in (select id from overdue) then interval '10 seconds'
                                     else least(interval '30 seconds' + (now() - created_at) / 4, interval '15 minutes') end
         where id = any(array(
             select id from checkout
             where check_at <= now()
                or check_at > now() + interval '11 seconds' and id in (select id from overdue)
             order by id in (select id from overdue) desc, check_at limit $1 for no key update skip locked))
         returning id, booking_id, method, status, amount, currency, session_id, payment_intent, url, lapses_at,
                   is_given_up, created_at",
        most,
    );
    Ok(rows.fetch_all(db).await?.into_iter().map(Checkout::from).collect())
}
