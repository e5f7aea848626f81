//! What a seller may give back without an operator.

use base::{
    Result,
    actor::{Actor, Role},
    error::Refusal,
    messages::Message,
    msg,
};
use sqlx::PgExecutor;

use crate::orders::{Booking, Ticket};

/// Why the actor may not cancel these live tickets in this way. A seller gives back only what the customer could have
/// taken themselves.
pub async fn obstacle_to_cancelling(
    db: impl PgExecutor<'_>,
    actor: Actor,
    booking: &Booking,
    tickets: &[&Ticket],
    by_terms: bool,
) -> Result<Option<Message>> {
    let refund = |by_terms| booking.cancelling(tickets, by_terms).refund.minor;
    let Leeway { has_discretion, is_bound } = Leeway::of(db, actor, booking).await?;
    if has_discretion || refund(by_terms) <= booking.balance.surplus() {
        return Ok(None);
    }
    let is_their_right = refund(by_terms) <= refund(is_bound)
        && tickets.iter().all(|ticket| booking.check_customer_may_cancel(ticket, is_bound).is_ok());
    Ok((!is_their_right).then(|| msg!("refund-needs-an-operator")))
}

pub(crate) async fn require_may_cancel(
    db: impl PgExecutor<'_>,
    actor: Actor,
    booking: &Booking,
    tickets: &[&Ticket],
    by_terms: bool,
) -> Result<()> {
    let obstacle = obstacle_to_cancelling(db, actor, booking, tickets, by_terms).await?;
    obstacle.map_or(Ok(()), |why| Err(Refusal::OverRefund.because(why)))
}

/// A seller cannot take a booking's total below what has been paid.
pub(crate) async fn require_may_reduce(
    db: impl PgExecutor<'_>,
    actor: Actor,
    booking: &Booking,
    by: i64,
) -> Result<()> {
    let gives_back = by > booking.balance.due().max(0) && booking.balance.paid > 0;
    if gives_back && !Leeway::of(db, actor, booking).await?.has_discretion {
        return Err(Refusal::OverRefund.because(msg!("reduction-needs-an-operator")));
    }
    Ok(())
}

struct Leeway {
    /// An operator has it, and a seller over their own sales on the day that they made them.
    has_discretion: bool,
    /// By its terms. It is not while a change of date keeps its refund open.
    is_bound: bool,
}

impl Leeway {
    async fn of(db: impl PgExecutor<'_>, actor: Actor, booking: &Booking) -> Result<Self> {
        let sale = sqlx::query!(
            r#"select created_at, not exists (select from refundable_booking where id = $1) as "is_bound!"
               from booking where id = (select coalesce(split_from, id) from booking where id = $1)"#,
            booking.id.0,
        );
        let (sale, performance) = (sale.fetch_one(db).await?, &booking.performance);
        let day = |instant| performance.hall.time_zone.at(instant).local().date();
        let is_own_of_today = booking.sold_by == Some(actor.id) && day(sale.created_at) == day(performance.as_of);
        let has_discretion = is_own_of_today || actor.is_for(Role::Operator, performance.show_id);
        Ok(Self { has_discretion, is_bound: sale.is_bound })
    }
}
