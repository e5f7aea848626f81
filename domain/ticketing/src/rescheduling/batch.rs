//! Moving one batch of a transfer's bookings, each whole or not at all. Their seats, ledger rows, history and mail
//! commit with the end of their turn, so nothing is moved or mailed twice.

use std::collections::{BTreeMap, HashMap, HashSet};

use base::{
    Result,
    actor::{Actor, Role},
    boxed,
    ids::{AccountId, BookingId, PerformanceId, SeatId},
    outbox::Job,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use crate::{
    box_office::exchange::{self, Seating},
    ledger,
    orders::{
        AgreedPrice, Booking, Choices, Event, Line, SeatChoice,
        decide::{Request, decide},
        policy::Policy,
        record,
        usage::Usage,
    },
    programme::Performance,
    stock,
    stock::LockedSeat,
};

/// Returns both dates, or none if no batch was left. Their locks are shared, so the public goes on buying.
#[boxed]
pub(super) async fn move_next(db: &PgPool, id: Uuid) -> Result<Vec<PerformanceId>> {
    let mut tx = db.begin().await?;
    let transfer = sqlx::query!(
        r#"select performance_id as "from: PerformanceId", target_id as "to!: PerformanceId", made_by as "by: AccountId"
           from rescheduling where id = $1 for no key update"#,
        id,
    )
    .fetch_one(&mut *tx)
    .await?;
    let (from, to) = exchange::lock_dates(&mut tx, transfer.from, transfer.to).await?;
    let due = sqlx::query!(
        "select booking.id, is_unseated from rescheduled_booking join booking on booking.id = booking_id
         where rescheduling_id = $1
           and batch = (select min(batch) from rescheduled_booking where rescheduling_id = $1 and batch is not null)
         order by booking.id for no key update of booking",
        id,
    )
    .fetch_all(&mut *tx)
    .await?;
    if due.is_empty() {
        return Ok(Vec::new());
    }
    let ids: Vec<_> = due.iter().map(|row| row.id).collect();
    let told_before: HashSet<_> = due.iter().filter(|row| row.is_unseated).map(|row| row.id).collect();
    let mut bookings = record::load_many(&mut tx, &ids).await?;
    // Its customer or the desk may have got there first.
    bookings.retain(|booking| !booking.has_ended() && booking.performance.id == from.id);

    let moved = seat(&mut tx, Actor::new(transfer.by, Role::Operator), &from, &to, &bookings).await?;
    Job::enqueue_in_bulk(&mut tx, letters(id, &bookings, &moved, &told_before)).await?;
    // Whoever was rung before they had seats must be rung again.
    sqlx::query!(
        "with counted as (update rescheduling set moved = moved + cardinality($3::uuid[]) where id = $1),
              untold as (update announcement_booking set told_by = null, told_at = null
                         where booking_id = any($3) and told_at is not null
                           and announcement_id = (select announcement_id from rescheduling where id = $1))
         update rescheduled_booking set batch = null, is_unseated = booking_id <> all($3) where booking_id = any($2)",
        id,
        ids as _,
        Vec::from_iter(moved) as _,
    )
    .execute(&mut *tx)
    .await?;
    tx.commit().await?;
    Ok(vec![from.id, to.id])
}

/// Returns those that have moved.
async fn seat(
    tx: &mut PgConnection,
    actor: Actor,
    from: &Performance,
    to: &Performance,
    bookings: &[Booking],
) -> Result<HashSet<BookingId>> {
    let mut seats = Seats::lock(tx, from, to, bookings).await?;
    let seated: Vec<_> = bookings.iter().filter_map(|booking| Some((booking, seats.decide(to, booking)?))).collect();
    let seatings = seated.iter().flat_map(|(booking, lines)| {
        booking.live_tickets().zip(lines).map(|(ticket, line)| Seating { booking: booking.id, ticket, line })
    });
    exchange::rehome(tx, from, to, &Vec::from_iter(seatings)).await?;

    let ids: Vec<_> = seated.iter().map(|(booking, _)| booking.id).collect();
    let after = record::load_many(tx, &ids).await?;
    let moves: Vec<_> = seated.iter().map(|(before, _)| *before).zip(&after).collect();
    // Every price stays, so no balance changes and there is nothing to settle.
    let rows = moves.iter().flat_map(|(before, moved)| {
        let (old, new) = exchange::charges(before, &Vec::from_iter(before.live_tickets()), moved);
        [old, new].concat()
    });
    ledger::append(tx, Some(actor), &Vec::from_iter(rows)).await?;
    Event::Transferred { moves: &moves }.emit(tx, actor).await?;
    Ok(ids.into_iter().collect())
}

/// The batch's seats on both dates, locked.
struct Seats {
    old: HashMap<SeatId, LockedSeat>,
    /// Reserved ones, by the old seat that each replaces.
    new: HashMap<SeatId, LockedSeat>,
    /// Unreserved ones that no booking has taken yet, with those in a block first.
    places: Vec<LockedSeat>,
}

impl Seats {
    async fn lock(tx: &mut PgConnection, from: &Performance, to: &Performance, bookings: &[Booking]) -> Result<Self> {
        let old: Vec<_> = bookings.iter().flat_map(Booking::live_tickets).map(|ticket| ticket.seat_id).collect();
        let pairs = sqlx::query!(
            r#"select id as "old!: SeatId", same_seat(id, $2) as "new: SeatId" from seat
               where id = any($1) and row_label <> ''"#,
            &old as _,
            to.hall.id.0,
        );
        let old_of: HashMap<_, _> =
            pairs.fetch_all(&mut *tx).await?.into_iter().filter_map(|pair| Some((pair.new?, pair.old))).collect();
        let new: Vec<_> = old_of.keys().copied().collect();
        let (old, new) = if from.id < to.id {
            (stock::lock(tx, from.id, &old).await?, stock::lock(tx, to.id, &new).await?)
        } else {
            let new = stock::lock(tx, to.id, &new).await?;
            (stock::lock(tx, from.id, &old).await?, new)
        };
        Ok(Self {
            places: lock_places(tx, to, &old).await?,
            old: old.into_iter().map(|seat| (seat.id, seat)).collect(),
            new: new.into_iter().filter_map(|seat| Some((*old_of.get(&seat.id)?, seat))).collect(),
        })
    }

    /// A line for each live ticket, in their order, unless the desk could not sell it those seats. A block gives way
    /// only to a ticket that was sold out of it. No limit on a customer or a ticket type applies.
    fn decide(&mut self, to: &Performance, booking: &Booking) -> Option<Vec<Line>> {
        let (mut seats, mut choices, mut even_if_blocked) = (Vec::new(), Choices::default(), true);
        for ticket in booking.live_tickets() {
            let old = self.old.get(&ticket.seat_id)?;
            let opens = |new: &LockedSeat| new.blocks.iter().all(|block| old.blocks.contains(block));
            let is_left = |new: &&LockedSeat| !choices.agreed_prices.contains_key(&new.id);
            let new = match ticket.place.is_unreserved() {
                true => self
                    .places
                    .iter()
                    .filter(is_left)
                    .find(|new| new.seat.place.zone == ticket.place.zone && opens(new))?,
                false => self.new.get(&ticket.seat_id)?,
            };
            even_if_blocked &= opens(new);
            choices
                .agreed_prices
                .insert(new.id, AgreedPrice { price: ticket.price.minor, discount: ticket.discount.minor });
            seats.push(new.clone());
        }
        let policy = Policy::Desk { even_if_blocked, seen: None };
        let wanted = SeatChoice::for_staff(seats.iter().map(|seat| seat.id)).ok()?.into();
        let request = Request { choices: &choices, ..Request::plain(&policy, &wanted) };
        let quote = decide(to, request, None, &seats, &Usage::default(), None).ok()?;
        self.places.retain(|place| !choices.agreed_prices.contains_key(&place.id));
        let mut lines: HashMap<_, _> = quote.lines.into_iter().map(|line| (line.seat, line)).collect();
        seats.iter().map(|seat| lines.remove(&seat.id)).collect()
    }
}

/// For each of the `old` seats that is unreserved: a public place in its area, and one in the block that it was sold from.
async fn lock_places(tx: &mut PgConnection, to: &Performance, old: &[LockedSeat]) -> Result<Vec<LockedSeat>> {
    let (mut wanted, mut places) = (BTreeMap::<_, usize>::new(), BTreeMap::new());
    for seat in old.iter().filter(|seat| seat.seat.place.is_unreserved()) {
        for block in seat.blocks.iter().map(|block| Some(block.as_str())).chain([None]) {
            *wanted.entry((seat.seat.place.zone.as_str(), block)).or_default() += 1;
        }
    }
    for ((area, block), count) in wanted {
        let free = stock::places::lock_free(tx, to.id, area, block, count).await?;
        places.extend(free.into_iter().map(|place| ((place.blocks.is_empty(), place.ordinal), place)));
    }
    Ok(places.into_values().collect())
}

/// One for each address. Whoever was told before that they had no seats hears again only when they have some.
fn letters(
    change: Uuid,
    bookings: &[Booking],
    moved: &HashSet<BookingId>,
    told_before: &HashSet<BookingId>,
) -> Vec<Job> {
    let mut by_address: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for booking in bookings {
        let is_second = told_before.contains(&booking.id);
        if let Some(email) = booking.email.as_ref().filter(|_| !is_second || moved.contains(&booking.id)) {
            by_address.entry((email.as_str(), is_second)).or_default().push(booking.id);
        }
    }
    by_address.into_iter().map(|((_, is_second), bookings)| Job::Rescheduled { bookings, change, is_second }).collect()
}
