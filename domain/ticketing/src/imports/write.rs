//! Making a sheet's new bookings, all in one transaction.

use std::collections::HashMap;

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry},
    boxed, creation,
    creation::Created,
    idempotency_key::IdempotencyKey,
    ids::{CustomerId, PaymentId, PerformanceId},
    msg,
    outbox::Job,
    sheets,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{NewBooking, Plan, Refused, Sheet, faulty, plan::Draft};
use crate::{
    box_office::{Contact, DeskSale},
    ledger::Tender,
    orders::{AgreedPrice, Booking, Choices, Placed, SeatChoice, confirm, order::Guest, policy::Policy, taking},
    pricing::Method,
    programme::{Performance, performance},
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// Customers whose date is still to come get their tickets now, and the reminder later.
    pub sends_mail: bool,
    /// Otherwise one refused line stops them all.
    pub skips_refused: bool,
    /// The edition of the plan that staff were shown.
    pub seen: Option<&'a str>,
}

#[boxed]
pub async fn import<'a>(
    db: &'a PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    sheet: Sheet,
    options: Options<'a>,
) -> Result<Created<Plan>> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("import", &sheet, options.sends_mail)).await?;
    let draft = Draft::of(&mut tx, sheet).await?;
    let dates = draft.dates();
    // Seats are taken in the sheet's order, which could deadlock with a buyer's. It also keeps a twin of this out.
    performance::lock_all_exclusive(&mut tx, &dates).await?;
    let mut plan = draft.plan(&mut tx, actor).await?;
    if let Some(Refused { line, cause }) = plan.refused.first().filter(|_| !options.skips_refused) {
        let first = sheets::on_line(*line, cause.clone());
        return Err(faulty(msg!("booking-import-stopped", count = plan.refused.len(), first)));
    }
    if plan.new.is_empty() {
        return Ok(claim.with(plan));
    }
    if options.seen.is_some_and(|seen| seen != plan.edition()) {
        return Err(Error::Stale(msg!("booking-import-changed-meanwhile")));
    }

    // These orders and payments are not new, so no webhook hears of them.
    sqlx::query!("set local zaseki.is_quiet = on").execute(&mut *tx).await?;
    let dates = performance::load_many(&mut *tx, &dates).await?;
    let (mut records, mut letters) = (HashMap::new(), Vec::new());
    for new in &mut plan.new {
        let performance = dates.iter().find(|date| date.id == new.date).ok_or_else(PerformanceId::not_found)?;
        // A name alone may be two people's.
        let person = Some(new.likeness.clone()).filter(|details| details.len() > 1);
        let record = person.as_ref().and_then(|person| records.get(person)).copied();
        let booking = sell(&mut tx, actor, performance, new, record).await.map_err(|error| match error {
            Error::Refused(..) | Error::SeatsTaken { .. } | Error::Invalid { .. } => {
                faulty(sheets::on_line(new.lines[0], error.message()))
            }
            error => error,
        })?;
        remember(&mut tx, &booking, new, options.sends_mail).await?;
        records.extend(person.zip(booking.record));
        if options.sends_mail && booking.email.is_some() && !performance.has_started() {
            letters.push(Job::BookingConfirmed { booking: booking.id });
        }
        new.id = Some(booking.id);
    }
    Job::enqueue_in_bulk(&mut tx, letters).await?;
    Entry::new(Action::ImportedBookings, Uuid::nil(), msg!("count-bookings", count = plan.new.len()))
        .record(&mut tx, actor)
        .await?;
    tx.commit().await?;
    Ok(claim.with(plan))
}

async fn sell(
    tx: &mut PgConnection,
    actor: Actor,
    performance: &Performance,
    new: &NewBooking,
    record: Option<CustomerId>,
) -> Result<Booking> {
    let placed = order(actor, new, record)?;
    let booking = confirm::one_of_many(tx, performance, &placed).await?;
    if new.paid.minor > 0 {
        let (id, money) = (PaymentId(Uuid::now_v7()), (Tender::Elsewhere, new.paid.minor));
        taking::record_payment(tx, Some(actor), &booking, id, money, None).await?;
    }
    Ok(booking)
}

fn order(actor: Actor, new: &NewBooking, record: Option<CustomerId>) -> Result<Placed> {
    let types = new.tickets.iter().filter_map(|ticket| Some((ticket.seat, ticket.kind.clone()?)));
    let mut choices = Choices::new(types, "", Method::Door);
    choices.agreed_prices =
        new.tickets.iter().map(|ticket| (ticket.seat, AgreedPrice { price: ticket.price, discount: 0 })).collect();
    let sale = DeskSale {
        key: IdempotencyKey::generate(),
        performance: new.date,
        seats: SeatChoice::for_staff(new.tickets.iter().map(|ticket| ticket.seat))?,
        choices,
        total: Some(new.total.minor),
        contact: Contact::default(),
        even_if_blocked: true,
        seen: None,
    };
    let guest = Some(Guest { record, ..new.guest.clone() });
    let mut placed = Placed { policy: Policy::Settlement, guest, is_quiet: true, ..sale.placed_by(actor)? };
    placed.order.channel = new.channel;
    Ok(placed)
}

async fn remember(tx: &mut PgConnection, booking: &Booking, new: &NewBooking, is_mailed: bool) -> Result<()> {
    sqlx::query!(
        "insert into imported_booking (booking_id, performance_id, old_reference, contents, likeness, is_mailed)
         values ($1, $2, $3, $4, $5, $6)",
        booking.id.0,
        new.date.0,
        new.old_reference,
        new.contents,
        &new.likeness,
        is_mailed,
    )
    .execute(tx)
    .await?;
    Ok(())
}
