//! Whether a request gets its seats. Every rule of a sale is here, and nothing here reads or writes.

use base::{Result, error::Refusal, ids::SeatId, messages::some_of, msg};

use super::{Agreement, Quote, Wanted, gaps, policy::Policy, quota::CustomerQuota};
use crate::{
    programme::Performance,
    stock,
    stock::{LockedSeat, SeatStatus, THE_LIST},
};

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub policy: &'a Policy,
    pub wanted: &'a Wanted,
    pub agreed: &'a Agreement,
}

/// `seats` are the locked ones that the request names, or that were found for it. A buyer without an
/// account has no `quota`. `house` is needed only where [`minds_gaps`].
pub(crate) fn decide(
    performance: &Performance,
    request: Request,
    quota: Option<&CustomerQuota>,
    seats: &[LockedSeat],
    house: Option<&gaps::House>,
) -> Result<Quote> {
    let ids: Vec<_> = seats.iter().map(|seat| seat.id).collect();
    require_entitled(performance, request.policy, quota, Asked::These(&ids))?;
    require_available(request.policy, seats)?;

    let mut in_reading_order: Vec<_> = seats.iter().collect();
    in_reading_order.sort_by_key(|locked| locked.ordinal);
    let quote = Quote::of(performance, in_reading_order.into_iter().map(|locked| (locked.id, &locked.seat)))?;

    if let Some(house) = house.filter(|_| minds_gaps(performance, request, quota)) {
        house.require_no_gap(&ids)?;
    }
    request.agreed.require_kept(performance, &quote.agreement(performance))?;
    Ok(quote)
}

/// The part of [`decide`] that needs no seat, so that a hopeless request locks none.
pub(crate) fn screen(performance: &Performance, request: Request, quota: Option<&CustomerQuota>) -> Result<()> {
    let asked = match request.wanted {
        Wanted::These(seats) => Asked::These(seats),
        Wanted::Best(party) => Asked::Any(party.size),
    };
    require_entitled(performance, request.policy, quota, asked)
}

/// A hold was allowed as a whole, but a part of it may strand the rest. The seat finder minds gaps by itself.
pub(super) fn minds_gaps(performance: &Performance, request: Request, quota: Option<&CustomerQuota>) -> bool {
    let Wanted::These(seats) = request.wanted else { return false };
    let is_the_hold = quota.is_some_and(|quota| quota.held.len() == seats.len() && quota.holds(seats));
    performance.terms.no_single_gaps && request.policy.shopper().is_some() && !is_the_hold
}

enum Asked<'a> {
    These(&'a [SeatId]),
    /// So many, which at best are among those that the customer holds.
    Any(usize),
}

fn require_entitled(
    performance: &Performance,
    policy: &Policy,
    quota: Option<&CustomerQuota>,
    asked: Asked,
) -> Result<()> {
    policy.require_open(performance)?;
    let Some(quota) = quota else { return Ok(()) };
    let (count, not_held) = match asked {
        Asked::These(seats) => (seats.len(), seats.iter().filter(|seat| !quota.held.contains(seat)).count()),
        Asked::Any(count) => (count, count.saturating_sub(quota.held.len())),
    };
    if let Some(shopper) = policy.shopper() {
        quota.require_address_for(performance)?;
        // A hold outlasts the turn in which it was made, and so does a part of it.
        if not_held > 0 {
            shopper.require_turn(performance)?;
        }
    }
    quota.require_room_for(performance, if policy.replaces_the_hold() { count } else { quota.held.len() + not_held })
}

fn require_available(policy: &Policy, seats: &[LockedSeat]) -> Result<()> {
    let Policy::Desk { even_if_blocked, .. } = policy else {
        let taker = policy.customer().unwrap_or(THE_LIST);
        return stock::require(seats, |seat| seat.status.is_open_to(Some(taker)));
    };
    stock::require(seats, |seat| matches!(seat.status, SeatStatus::Free | SeatStatus::Blocked))?;
    let blocked = (seats.iter())
        .filter_map(|locked| Some(msg!("seat-in-block", place = locked.seat.place, block = locked.blocks.first()?)));
    match some_of(blocked) {
        blocked if blocked.is_empty() || *even_if_blocked => Ok(()),
        blocked => Err(Refusal::SeatBlocked.because(msg!("desk-seats-blocked", blocked))),
    }
}

#[cfg(test)]
mod tests;
