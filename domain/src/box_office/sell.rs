//! A sale by phone or at the window. The sale window and the customers' limit do not bind the desk.

use sqlx::PgPool;

use super::Contact;
use crate::{
    Result,
    actor::{Actor, Role},
    booking::{Agreement, IdempotencyKey, Receipt, SeatChoice, idempotency::Claim, issue, record},
    error::Refusal,
    ids::PerformanceId,
    inventory::{
        Performance, SeatStatus, Status, performance,
        stock::{self, LockedSeat},
    },
    text,
};

#[derive(Clone, Debug)]
pub struct DeskSale<'a> {
    pub key: IdempotencyKey,
    pub performance: PerformanceId,
    pub seats: SeatChoice,
    pub contact: Contact<'a>,
    /// Without this, a blocked seat is refused with a warning.
    pub even_if_blocked: bool,
    /// The edition of the performance whose time and prices the seller read out.
    pub seen: Option<&'a str>,
}

pub async fn sell(db: &PgPool, actor: Actor, sale: &DeskSale<'_>) -> Result<Receipt> {
    actor.require(Role::Operator)?;
    let buyer = issue::Buyer::Guest(sale.contact.parse()?);

    let mut tx = db.begin().await?;
    let claim = match sale.key.claim(&mut tx, actor, &(sale.performance, &sale.seats, sale.contact)).await? {
        Claim::First(claim) => claim,
        Claim::Repeat(id) => {
            return Ok(Receipt { booking: record::load(&mut tx, id).await?, replayed: true });
        }
    };
    let performance = performance::lock_shared(&mut tx, sale.performance).await?;
    require_open_to_the_desk(&performance)?;
    require_as_seen(&performance, sale.seen)?;
    let seats = stock::lock(&mut tx, performance.id, &sale.seats).await?;
    require_sellable(&seats, sale.even_if_blocked)?;

    let draft = issue::Draft::new(claim, &performance, buyer, &seats, &Agreement::default())?;
    let booking = issue::issue(&mut tx, &performance, draft, &seats).await?;
    tx.commit().await?;
    Ok(Receipt { booking, replayed: false })
}

pub(super) fn require_open_to_the_desk(performance: &Performance) -> Result<()> {
    let obstacle = match performance.status {
        Status::Draft => "is a draft. Publish it first, with a later opening if the public must wait",
        Status::Cancelled => "has been cancelled",
        _ if performance.is_over() => "is over",
        _ => return Ok(()),
    };
    Err(Refusal::NotOnSale.because(format!("{performance} {obstacle}.")))
}

pub(super) fn require_as_seen(performance: &Performance, seen: Option<&str>) -> Result<()> {
    if seen.is_some_and(|seen| seen != performance.edition()) {
        let message = "The performance has been changed since this page was drawn. Check its time and the total, and then try again.";
        return Err(Refusal::TermsChanged.because(message));
    }
    Ok(())
}

pub(super) fn require_sellable(seats: &[LockedSeat], even_if_blocked: bool) -> Result<()> {
    stock::require(seats, |seat| matches!(seat.status, SeatStatus::Free | SeatStatus::Blocked))?;
    let blocked = seats.iter().filter_map(|seat| Some(format!("{} (“{}”)", seat.place, seat.blocks.first()?)));
    match text::some_of(blocked) {
        blocked if blocked.is_empty() || even_if_blocked => Ok(()),
        blocked => Err(Refusal::SeatBlocked.because(format!("Blocked: {blocked}."))),
    }
}
