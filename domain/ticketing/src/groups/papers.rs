//! A group's quotes (見積書) and invoices (請求書). Each stays as it was issued, and replaces the one before it.

use std::collections::BTreeMap;

use base::{
    Error, Result,
    actor::Actor,
    audit::{Action, Entry, Field},
    hall_time,
    hall_time::HallTime,
    ids::BookingId,
    messages::{ToValue, Value},
    money::Money,
    msg, seller, text,
};
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, PgPool, types::Json};

use super::Group;
use crate::{
    ledger::Cause,
    receipts::{Issuer, Line, Taxed},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, sqlx::Type)]
#[sqlx(type_name = "paper_kind", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Quote,
    Invoice,
}

impl Kind {
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn number(self, reference: &str, ordinal: i32) -> String {
        format!("{}-{reference}-{ordinal}", if self == Self::Quote { "Q" } else { "INV" })
    }
}

/// It is stored as issued, so this JSON is part of the data format. It names no customer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub issuer: Issuer,
    pub bank_account: Option<String>,
    pub charges: Charges,
    pub paid: Money,
    /// The last day on which a quote holds, or by which an invoice is to be paid.
    pub until: NaiveDate,
}

/// The lines and the rates each add up to the total.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charges {
    pub performance: Value,
    pub lines: Vec<Line>,
    pub rates: Vec<Taxed>,
    pub total: Money,
}

#[derive(Clone, Debug)]
pub struct Paper {
    pub number: String,
    /// None once the booking is erased.
    pub name: Option<String>,
    pub at: HallTime,
    pub document: Document,
}

/// Of one kind.
#[derive(Clone, Debug)]
pub struct Papers {
    pub group: Group,
    /// As they stand now.
    pub charges: Charges,
    /// The oldest first.
    pub issued: Vec<Paper>,
}

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub booking: BookingId,
    pub kind: Kind,
    pub name: &'a str,
    pub until: NaiveDate,
    /// How many of its kind there were when it was asked for.
    pub issued_seen: usize,
    pub total_seen: i64,
}

pub async fn of(db: &PgPool, actor: Actor, id: BookingId, kind: Kind) -> Result<Papers> {
    let group = super::get(db, actor, id).await?;
    Papers::of(&mut *db.acquire().await?, group, kind).await
}

/// False if the latest one says just the same.
pub async fn issue(db: &PgPool, actor: Actor, request: Request<'_>) -> Result<bool> {
    let mut tx = db.begin().await?;
    let group = super::lock(&mut tx, actor, request.booking).await?;
    group.require_live()?;
    let Papers { group: Group { booking, .. }, charges, issued } = Papers::of(&mut tx, group, request.kind).await?;
    let (name, total) = (text::line("name", request.name, 200)?, charges.total);
    let document = Document {
        issuer: Issuer::current(&mut tx).await?,
        bank_account: seller::load(&mut *tx).await?.and_then(|seller| seller.bank_account),
        charges,
        paid: booking.paid(),
        until: request.until,
    };
    let today = booking.performance.hall.time_zone.at(booking.performance.as_of).local().date();
    if issued.last().is_some_and(|last| last.document == document && last.name.as_ref() == Some(&name)) {
        return Ok(false);
    } else if booking.is_erased {
        // Nothing would erase the name again.
        return Err(Error::invalid("name", msg!("receipt-booking-erased")));
    } else if request.issued_seen != issued.len() {
        return Err(Error::Stale(msg!("receipt-issued-meanwhile")));
    } else if request.total_seen != total.minor {
        return Err(Error::Stale(msg!("receipt-total-changed", total)));
    } else if request.until < today {
        return Err(Error::invalid("until", msg!("group-deadline-is-past", time = hall_time::date(request.until))));
    }

    let ordinal = issued.len() as i32 + 1;
    sqlx::query!(
        "insert into group_paper (booking_id, kind, number, name, document) values ($1, $2, $3, $4, $5)",
        booking.id.0,
        request.kind as _,
        ordinal,
        name,
        Json(&document) as _,
    )
    .execute(&mut *tx)
    .await?;
    let action = if request.kind == Kind::Quote { Action::IssuedQuote } else { Action::IssuedInvoice };
    let entry = Entry::new(action, booking.id.0, &booking.reference);
    let number = request.kind.number(&booking.reference, ordinal);
    entry.change_of(Field::Total, number, Value::NONE, total).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

impl Papers {
    async fn of(db: &mut PgConnection, group: Group, kind: Kind) -> Result<Self> {
        let (charges, booking) = (Charges::of(db, &group).await?, &group.booking);
        let rows = sqlx::query!(
            r#"select number, name, issued_at, document as "document: Json<Document>"
               from group_paper where booking_id = $1 and kind = $2 order by number"#,
            booking.id.0,
            kind as _,
        );
        let issued = rows.fetch_all(db).await?.into_iter().map(|row| Paper {
            number: kind.number(&booking.reference, row.number),
            name: row.name,
            at: booking.performance.hall.time_zone.at(row.issued_at),
            document: row.document.0,
        });
        let issued = issued.collect();
        Ok(Self { group, charges, issued })
    }
}

impl Charges {
    async fn of(db: &mut PgConnection, Group { booking, .. }: &Group) -> Result<Self> {
        let charged = sqlx::query!(
            r#"select tax_rate as "rate!", sum(amount)::bigint as "total!" from ledger
               where booking_id = $1 and tax_rate is not null group by tax_rate"#,
            booking.id.0,
        );
        let charged: BTreeMap<_, _> =
            charged.fetch_all(db).await?.into_iter().map(|row| (row.rate, row.total)).collect();
        let currency = booking.performance.currency;
        let mut lines = Line::by_price(booking.live_tickets().map(|ticket| (ticket.charge(), ticket.tax_rate)));
        let mut rates = Vec::new();
        for (&rate, &total) in charged.iter().rev() {
            let listed: i64 = lines.iter().filter(|line| line.rate == Some(rate)).map(|line| line.amount.minor).sum();
            let what = if total < listed { Cause::Goodwill.label() } else { Cause::CancelFee.label() };
            lines.extend((total != listed).then(|| Line {
                what,
                rate: Some(rate),
                amount: currency.amount(total - listed),
            }));
            rates.extend((total != 0).then(|| Taxed::of(rate, currency.amount(total))));
        }
        let total = currency.amount(charged.values().sum());
        Ok(Self { performance: booking.performance.to_value(), lines, rates, total })
    }
}
