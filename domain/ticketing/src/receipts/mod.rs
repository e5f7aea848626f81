//! Receipts, and statements of refunds. With the seller's invoice number they are Japan's qualified invoice and
//! qualified return invoice.
//!
//! A receipt is for all the money that has come in. No refund is taken off it, since each has a statement of its own:
//! the receipt less the statements is what the house has kept, for each rate of tax too.

mod document;
mod issue;
mod replay;

use base::{
    Result,
    actor::{Actor, Role},
    hall_time::HallTime,
    ids::{BookingId, RefundId},
};
pub use document::{Contents, Document, Handover, Issuer, Line, Taxed};
pub use issue::{MAX_COPIES, Request, issue};
pub use replay::Refunded;
use sqlx::{PgConnection, PgPool, types::Json};

use crate::{
    ledger::refund::Status,
    orders::{Booking, record},
};

#[derive(Clone, Debug)]
pub struct Issued {
    pub number: String,
    /// None for a receipt.
    pub refund: Option<RefundId>,
    /// None once the booking is erased.
    pub name: Option<String>,
    pub at: HallTime,
    pub document: Document,
}

/// What can be issued for a booking as it stands, and what has been.
#[derive(Clone, Debug)]
pub struct Papers {
    pub booking: Booking,
    pub received: Contents,
    /// The oldest first, as are those issued.
    pub refunds: Vec<Refunded>,
    pub issued: Vec<Issued>,
}

/// For the booking's owner, and for those who sell its show.
pub async fn papers(db: &PgPool, actor: Actor, id: BookingId) -> Result<Papers> {
    let mut db = db.acquire().await?;
    let booking = record::load(&mut db, id).await?;
    Papers::of(&mut db, actor, booking).await
}

impl Papers {
    async fn of(db: &mut PgConnection, actor: Actor, booking: Booking) -> Result<Self> {
        if booking.customer != Some(actor.id) && !actor.is_for(Role::Seller, booking.performance.show_id) {
            return Err(BookingId::not_found());
        }
        let (received, refunds) = replay::of(db, &booking).await?;
        let issued = sqlx::query!(
            r#"select number, refund_id, name, issued_at, document as "document: Json<Document>"
               from receipt where booking_id = $1 order by number"#,
            booking.id.0,
        );
        let issued = issued.fetch_all(db).await?.into_iter().map(|row| Issued {
            number: document::number(&booking.reference, row.number),
            refund: row.refund_id.map(RefundId),
            name: row.name,
            at: booking.performance.hall.time_zone.at(row.issued_at),
            document: row.document.0,
        });
        let issued = issued.collect();
        Ok(Self { booking, received, refunds, issued })
    }

    pub fn refund(&self, id: RefundId) -> Result<&Refunded> {
        self.refunds.iter().find(|refund| refund.id == id).ok_or_else(RefundId::not_found)
    }

    /// What the receipt, or a refund's statement, would say now. None if nothing is paid, or the refund has failed.
    pub fn contents(&self, refund: Option<RefundId>) -> Result<Option<&Contents>> {
        Ok(match refund.map(|id| self.refund(id)).transpose()? {
            Some(refund) => (refund.status != Status::Failed).then_some(&refund.contents),
            None => (self.received.total.minor > 0).then_some(&self.received),
        })
    }

    /// Of the receipt, or of a refund's statement.
    pub fn copies(&self, refund: Option<RefundId>) -> Vec<&Issued> {
        self.issued.iter().filter(|issued| issued.refund == refund).collect()
    }
}
