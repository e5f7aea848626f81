//! Marking many of a performance's bookings as paid, all or none.

use std::collections::BTreeMap;

use base::{
    Error, Result,
    actor::{Actor, Role},
    ids::{BookingId, PaymentId, PerformanceId},
    money::Money,
    msg, secret,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use crate::{
    ledger,
    ledger::{Cause, Tender, refund},
    orders::{Booking, Event, record, taking::require_by_hand},
    programme::performance,
    rights,
};

/// How many bookings are in memory at a time.
const AT_ONCE: usize = 2_000;

/// The confirmed bookings that have something due, by the reading of their names, each with its amount. It leaves out
/// an outside seller's account and money that a bank withholds, neither of which is ever paid with the evening's others.
#[derive(Debug)]
pub struct Unpaid(pub Vec<(BookingId, i64)>);

#[derive(Debug)]
pub enum Chosen<'a> {
    /// Each with the amount that was shown.
    These(BTreeMap<BookingId, i64>),
    /// By the edition of the list that was shown.
    All(&'a str),
}

#[derive(Debug, PartialEq)]
pub struct Marked {
    pub bookings: usize,
    pub total: Money,
}

impl Unpaid {
    pub async fn of(db: &PgPool, actor: Actor, id: PerformanceId) -> Result<Self> {
        rights::for_performance(db, actor, Role::Operator, id).await?;
        Self::read(&mut *db.acquire().await?, id).await
    }

    async fn read(db: &mut PgConnection, id: PerformanceId) -> Result<Self> {
        let rows = sqlx::query!(
            r#"select booking.id, charged - paid as "due!" from booking cross join balance(booking.id)
               where performance_id = $1 and status = 'confirmed' and charged > paid and sold_as <> 'allocation'
                 and coalesce(split_from, booking.id) not in (
                     select coalesce(paid_for.split_from, paid_for.id)
                     from dispute join payment on payment.id = payment_id join booking as paid_for on paid_for.id = payment.booking_id
                     where dispute.status in ('open', 'lost'))
               order by coalesce(reading, name) collate "ja-x-icu", booking.id"#,
            id.0,
        );
        Ok(Self(rows.fetch_all(db).await?.into_iter().map(|row| (row.id, row.due)).collect()))
    }

    pub fn total(&self) -> i64 {
        self.0.iter().map(|(_, due)| due).sum()
    }

    /// Stands for every booking and amount, which for a full hall would not fit in a form.
    pub fn edition(&self) -> String {
        secret::digest(&format!("{:?}", BTreeMap::from_iter(self.0.iter().copied())))
    }

    /// Up to `count` of them, after the first `skip`.
    pub async fn bookings(&self, db: &PgPool, skip: usize, count: usize) -> Result<Vec<Booking>> {
        let ids: Vec<_> = self.0.iter().skip(skip).take(count).map(|&(id, _)| id).collect();
        record::load_many(&mut *db.acquire().await?, &ids).await
    }
}

pub async fn mark(db: &PgPool, actor: Actor, id: PerformanceId, chosen: Chosen<'_>, tender: Tender) -> Result<Marked> {
    rights::for_performance(db, actor, Role::Operator, id).await?;
    require_by_hand(tender)?;
    let mut tx = db.begin().await?;
    let currency = performance::lock_shared(&mut tx, id).await?.currency;
    let changed = || Error::Stale(msg!("unpaid-list-changed"));
    let shown = match chosen {
        Chosen::These(shown) => shown,
        Chosen::All(seen) => {
            let unpaid = Unpaid::read(&mut tx, id).await?;
            (unpaid.edition() == seen).then(|| BTreeMap::from_iter(unpaid.0)).ok_or_else(changed)?
        }
    };
    if shown.is_empty() {
        return Err(Error::invalid("booking", msg!("unpaid-none-ticked")));
    }

    // In order of id, like everything else that locks several bookings.
    let locked = sqlx::query_scalar!(
        "select id from booking where id = any($1) and performance_id = $2 and status = 'confirmed'
         order by id for no key update",
        Vec::from_iter(shown.keys().copied()) as _,
        id.0,
    )
    .fetch_all(&mut *tx)
    .await?;
    if locked.len() != shown.len() {
        return Err(changed());
    }
    let is_as_shown = |booking: &Booking| {
        let due = booking.balance.due();
        due > 0 && shown.get(&booking.id) == Some(&due)
    };
    for some in locked.chunks(AT_ONCE) {
        let bookings = record::load_many(&mut tx, some).await?;
        if !bookings.iter().all(is_as_shown) {
            return Err(changed());
        }
        pay_in_full(&mut tx, actor, &bookings, tender).await?;
    }
    tx.commit().await?;
    Ok(Marked { bookings: shown.len(), total: currency.amount(shown.values().sum()) })
}

/// The bookings are locked and confirmed.
async fn pay_in_full(tx: &mut PgConnection, actor: Actor, bookings: &[Booking], tender: Tender) -> Result<()> {
    let (mut payments, mut rows, mut balances) = (Vec::new(), Vec::new(), Vec::new());
    for booking in bookings {
        let (payment, amount) = (PaymentId(Uuid::now_v7()), booking.balance.due());
        let row = booking.posting().payment(Cause::Order, amount, tender, payment);
        payments.push((payment, booking.id, amount));
        balances.push((booking.posting(), booking.balance.after([&row])));
        rows.push(row);
        Event::Paid { booking, tender, amount }.emit(tx, actor).await?;
    }
    let (ids, bookings, amounts): (Vec<_>, Vec<_>, Vec<_>) = payments.into_iter().collect();
    sqlx::query!(
        "insert into payment (id, booking_id, amount, tender)
         select *, $4 from unnest($1::uuid[], $2::uuid[], $3::bigint[])",
        ids as _,
        bookings as _,
        &amounts,
        tender,
    )
    .execute(&mut *tx)
    .await?;
    ledger::append(tx, Some(actor), &rows).await?;
    refund::settle(tx, Some(actor), Cause::Order, &balances).await.map(drop)
}
