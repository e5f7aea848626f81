//! Seating all who have accepted from one block, and unseating one of them.

use accounts::Email;
use base::{
    Error, Result,
    actor::{Actor, Role},
    ids::{CustomerId, InvitationId, PerformanceId, SeatId},
    messages::Language,
    msg, text,
};
use sqlx::{PgConnection, PgPool};

use super::{Guest, State, reply};
use crate::{
    box_office::{Contact, DeskSale, exchange},
    halls::{Found, Mark, Party, Vacancy},
    orders::{AgreedPrice, Choices, IdempotencyKey, Kind, SeatChoice, cancel, confirm, record},
    rights, stock,
    stock::{LockedSeat, SeatStatus},
    waiting_list,
};

#[derive(Debug, Default, PartialEq)]
pub struct Seated {
    pub count: usize,
    /// The names of those whose seats are not all side by side.
    pub apart: Vec<String>,
    /// The names of those who did not fit. They wait for another block.
    pub left: Vec<String>,
    /// The names of those who accepted another date. They wait for a new reply.
    pub outdated: Vec<String>,
    /// How many went into a customer's record that was there already.
    pub linked: usize,
}

/// Those higher on the list come first for a place, and larger parties first for seats side by side. Wheelchair
/// places are left for staff to give by hand.
pub async fn seat(db: &PgPool, actor: Actor, id: PerformanceId, block: &str) -> Result<Seated> {
    let mut tx = db.begin().await?;
    let (performance, listed) = super::lock(&mut tx, actor, Role::Operator, id).await?;
    let block = text::one_line(block);
    let seats = lock_block(&mut tx, id, &block).await?;

    let (mut seated, mut room, mut fitting) = (Seated::default(), seats.len(), Vec::new());
    for guest in &listed {
        let State::Accepted(size) = guest.state() else { continue };
        if guest.knows_an_old_start(&performance) {
            seated.outdated.push(guest.name.clone());
        } else if let Some(rest) = room.checked_sub(size as usize) {
            room = rest;
            fitting.push((guest, Party { size: size as usize, category: None, wheelchair: false }));
        } else {
            seated.left.push(guest.name.clone());
        }
    }
    if fitting.is_empty() && !seated.left.is_empty() {
        return Err(Error::invalid("block", msg!("guests-none-fit", block, count = seats.len())));
    }
    fitting.sort_by_key(|(_, party)| std::cmp::Reverse(party.size));

    let layout = performance.layout_within(&mut tx).await?;
    let mut vacancy = Vacancy::new(&layout.plan, layout.seating(), vec![false; layout.ids().len()]);
    seats.iter().filter_map(|seat| layout.position(seat.id)).for_each(|position| vacancy.free[position] = true);
    for (guest, party) in fitting {
        let positions = match vacancy.find(&party) {
            Found::Together(run) => run,
            Found::Split(positions) => {
                seated.apart.push(guest.name.clone());
                positions
            }
            Found::TooFew => {
                seated.left.push(guest.name.clone());
                continue;
            }
        };
        positions.iter().for_each(|&position| vacancy.free[position] = false);
        let record = if actor.is(Role::Seller) { only_record(&mut tx, guest).await? } else { None };
        book(&mut tx, actor, guest, record, layout.ids_at(&positions)).await?;
        seated.linked += usize::from(record.is_some());
        seated.count += 1;
    }
    tx.commit().await?;
    Ok(seated)
}

async fn lock_block(tx: &mut PgConnection, performance: PerformanceId, name: &str) -> Result<Vec<LockedSeat>> {
    let ids = sqlx::query_scalar!(
        "select seat_id from stock
         where performance_id = $1 and state = 'blocked' and $2 = any(block_name || covered_blocks)",
        performance.0,
        name,
    );
    let ids = ids.fetch_all(&mut *tx).await?;
    let mut seats = stock::lock(tx, performance, &ids).await?;
    seats.retain(|locked| {
        let is_still_in = locked.status == SeatStatus::Blocked && locked.blocks.iter().any(|block| block == name);
        is_still_in && locked.seat.mark != Some(Mark::Wheelchair)
    });
    Ok(seats)
}

/// The guest's lock is what makes a resend harmless, so each order has a key of its own.
async fn book(
    tx: &mut PgConnection,
    actor: Actor,
    guest: &Guest,
    record: Option<CustomerId>,
    seats: Vec<SeatId>,
) -> Result<()> {
    let mut choices = Choices::default();
    choices.agreed_prices.extend(seats.iter().map(|&seat| (seat, AgreedPrice::default())));
    let sale = DeskSale {
        key: IdempotencyKey::generate(),
        performance: guest.performance,
        seats: SeatChoice::for_staff(seats)?,
        choices,
        total: None,
        contact: Contact {
            name: &guest.name,
            email: guest.email.as_ref().map_or("", Email::as_str),
            note: guest.note.as_deref().unwrap_or_default(),
            language: guest.language.map_or("", Language::code),
            record,
            ..Contact::default()
        },
        even_if_blocked: true,
        seen: None,
    };
    let mut placed = sale.placed_by(actor)?;
    placed.kind = Kind::Invitation;
    let booking = confirm::within(tx, &placed).await?.booking;
    sqlx::query!("update invitation set booking_id = $2 where id = $1", guest.id.0, booking.id.0).execute(tx).await?;
    Ok(())
}

/// If just one person has this address and this name. Anyone can open an account under both, so one counts only once
/// its address is confirmed.
async fn only_record(tx: &mut PgConnection, guest: &Guest) -> Result<Option<CustomerId>> {
    let records = sqlx::query_scalar!(
        r#"select distinct person_id as "id!: CustomerId" from customer
           where likeness @> array[$1::text] and email = $1 and search_key(name) = search_key($2)
             and not exists (select from account where account.id = customer.id and confirmed_at is null)
           limit 2"#,
        guest.email.as_ref().map(Email::as_str),
        guest.name,
    );
    let records = records.fetch_all(tx).await?;
    Ok(records.first().copied().filter(|_| records.len() == 1))
}

/// Cancels their tickets, whose seats go back to their block. If they are still coming, they wait to be seated again.
/// False if they were not seated.
pub async fn unseat(db: &PgPool, actor: Actor, date: PerformanceId, id: InvitationId, is_coming: bool) -> Result<bool> {
    rights::for_performance(db, actor, Role::Seller, date).await?;
    let mut tx = db.begin().await?;
    // The booking may be on another date, and a transfer locks the two in order of id.
    let booked_for = sqlx::query_scalar!(
        "select booking.performance_id from invitation join booking on booking.id = booking_id
         where invitation.id = $1 and invitation.performance_id = $2",
        id.0,
        date.0,
    );
    let booked_for = booked_for.fetch_optional(&mut *tx).await?.unwrap_or(date);
    exchange::lock_dates(&mut tx, date, booked_for).await?;
    let (_, listed) = super::lock(&mut tx, actor, Role::Seller, date).await?;
    let guest = listed.iter().find(|guest| guest.id == id).ok_or_else(InvitationId::not_found)?;
    let Some(booking) = guest.booking.filter(|_| guest.is_seated()) else { return Ok(false) };
    let booking = record::lock_within(&mut tx, booked_for, booking).await?;
    // It may have been moved to another show's date.
    actor.require_for(Role::Seller, booking.performance.show_id)?;
    let tickets: Vec<_> = booking.live_tickets().collect();
    cancel::void(&mut tx, actor, &booking, &tickets, false).await?;
    reply::store(&mut tx, id, if is_coming { tickets.len() as i32 } else { 0 }).await?;
    waiting_list::offer(&mut tx, &booking.performance).await?;
    tx.commit().await?;
    Ok(true)
}
