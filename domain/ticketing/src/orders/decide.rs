//! Whether a request gets its seats. Every rule of a sale is here, and nothing here reads or writes.

use base::{Error, Result, error::Refusal, flags::Flag, ids::SeatId, messages::some_of, msg};

use super::{
    Agreement, Choices, Pass, Quote, Wanted, gaps,
    policy::Policy,
    quota::CustomerQuota,
    usage::{Demand, Usage},
};
use crate::{
    halls::Seat,
    pricing::Method,
    programme::{Performance, Sale},
    stock,
    stock::{LockedSeat, SeatStatus, THE_LIST, Taker},
};

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub policy: &'a Policy,
    pub wanted: &'a Wanted,
    pub choices: &'a Choices,
    pub agreed: &'a Agreement,
}

impl<'a> Request<'a> {
    /// For seats alone, with nothing else chosen or agreed.
    pub fn plain(policy: &'a Policy, wanted: &'a Wanted) -> Self {
        static NOTHING: (Choices, Agreement) = (Choices::NONE, Agreement::NONE);
        Self { policy, wanted, choices: &NOTHING.0, agreed: &NOTHING.1 }
    }

    pub fn demand(self) -> Demand<'a> {
        Demand {
            code: self.choices.code(),
            presale: self.choices.presale().filter(|_| self.policy.shopper().is_some()),
            types: self.choices.type_names().collect(),
            customer: self.policy.customer(),
        }
    }
}

/// `seats` are the locked ones that the request names, or that were found for it. A buyer without an
/// account has no `quota`. `house` is needed only where [`minds_gaps`].
pub(crate) fn decide(
    performance: &Performance,
    request: Request,
    quota: Option<&CustomerQuota>,
    seats: &[LockedSeat],
    usage: &Usage,
    house: Option<&gaps::House>,
) -> Result<Quote> {
    let ids: Vec<_> = seats.iter().map(|seat| seat.id).collect();
    let early = require_open(performance, request, usage)?;
    require_entitled(performance, request.policy, quota, Asked::These(&ids))?;
    let pass = early.or(usage.pass.as_ref().filter(|_| seats.iter().any(|seat| seat.is_in(usage.block()))));
    pass.map(|pass| pass.require_good(performance)).transpose()?;
    require_available(request.policy, seats, usage.block())?;

    let mut in_reading_order: Vec<_> = seats.iter().collect();
    in_reading_order.sort_by_key(|locked| locked.ordinal);
    let quote =
        price(performance, request, in_reading_order.into_iter().map(|locked| (locked.id, &locked.seat)), usage)?;

    if let Some(house) = house.filter(|_| minds_gaps(performance, request, quota)) {
        house.require_no_gap(&ids)?;
    }
    request.agreed.require_kept(performance, &quote.agreement(performance))?;
    require_way_to_pay(performance, request, &quote)?;
    let must_answer = matches!(request.policy, Policy::Booking(_));
    let answers = request.choices.replies.checked(&performance.questions, &quote.lines, must_answer)?;
    Ok(Quote { answers, presale_code: pass.map(|pass| pass.code), ..quote })
}

/// The part of [`decide`] that the review page shows.
pub(super) fn price<'a>(
    performance: &Performance,
    request: Request,
    seats: impl IntoIterator<Item = (SeatId, &'a Seat)>,
    usage: &Usage,
) -> Result<Quote> {
    let is_for_the_desk = |name: &&str| performance.terms.tariff.ticket_type(name).is_some_and(|each| each.desk_only);
    if let Some(name) =
        request.choices.type_names().find(is_for_the_desk).filter(|_| request.policy.shopper().is_some())
    {
        return Err(Error::invalid("type", msg!("ticket-type-desk-only", name)));
    }
    let quote = Quote::of(performance, seats, request.choices)?;
    Ok(match request.demand().require_left(performance, usage)? {
        Some(code) => quote.less(code),
        None => quote,
    })
}

/// The desk takes money by hand, whatever customers are offered. An order of nothing needs no way.
fn require_way_to_pay(performance: &Performance, request: Request, quote: &Quote) -> Result<()> {
    let (Policy::Booking(shopper), method, total) = (request.policy, request.choices.method, quote.total()) else {
        return Ok(());
    };
    let ways = performance.ways_to_pay(total, shopper.can_pay_online);
    if total.minor > 0 && method == Method::Card && shopper.is_refused_cards {
        return Err(Flag::CardPayments.refusal());
    }
    if total.minor == 0 || ways.contains(&method) {
        return Ok(());
    }
    let ways: Vec<_> = ways.into_iter().map(|way| way.label()).collect();
    Err(Error::invalid("payment_method", msg!("cannot-pay-that-way", method = method.label(), total, ways)))
}

/// The part of [`decide`] that needs no seat, so that a hopeless request locks none.
pub(crate) fn screen(
    performance: &Performance,
    request: Request,
    quota: Option<&CustomerQuota>,
    usage: &Usage,
) -> Result<()> {
    require_open(performance, request, usage)?;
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

/// Before the sale opens, only a presale's code lets a customer in. Returns what let them in, if it took one.
pub(super) fn require_open<'u>(
    performance: &Performance,
    request: Request,
    usage: &'u Usage,
) -> Result<Option<&'u Pass>> {
    let is_early = matches!(performance.sale(), Sale::OpensAt(_));
    let is_unknown = request.demand().presale.is_some() && !usage.has_discount();
    match &usage.pass {
        Some(pass) if is_early => pass.require_good(performance).map(|()| Some(pass)),
        None if is_unknown && is_early => Err(Error::invalid("code", msg!("presale-code-not-valid"))),
        // Said before any seat is refused, or asking for a block's seat would be a guess that costs nothing.
        None if is_unknown && performance.sale() == Sale::Open => Err(Error::invalid("code", msg!("code-not-valid"))),
        _ => request.policy.require_open(performance).map(|()| None),
    }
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
    let Some(quota) = quota else { return Ok(()) };
    let (count, not_held) = match asked {
        Asked::These(seats) => (seats.len(), seats.iter().filter(|seat| !quota.held.contains(seat)).count()),
        Asked::Any(count) => (count, count.saturating_sub(quota.held.len())),
    };
    if let Some(shopper) = policy.shopper() {
        match shopper.actor.is_guest() {
            true if !performance.takes_guests() => return Err(Error::SignedOut),
            // A guest shows their address to be theirs after ordering.
            true => {}
            false => quota.require_address_for(performance)?,
        }
        // A hold outlasts the turn in which it was made, and so does a part of it.
        if not_held > 0 {
            shopper.require_turn(performance)?;
        }
    }
    quota.require_room_for(performance, if policy.replaces_the_hold() { count } else { quota.held.len() + not_held })
}

/// `block` is the one that a presale's code opens.
fn require_available(policy: &Policy, seats: &[LockedSeat], block: Option<&str>) -> Result<()> {
    let even_if_blocked = match policy {
        Policy::Desk { even_if_blocked, .. } => *even_if_blocked,
        Policy::Settlement => true,
        Policy::Booking(_) | Policy::Holding(_) | Policy::Offer | Policy::Win(_) | Policy::LatePayment(_) => {
            let taker = Taker { customer: policy.customer().or(Some(THE_LIST)), block };
            return stock::require(seats, |seat| seat.is_open_to(taker));
        }
    };
    stock::require(seats, |seat| matches!(seat.status, SeatStatus::Free | SeatStatus::Blocked))?;
    let blocked = (seats.iter())
        .filter_map(|locked| Some(msg!("seat-in-block", place = locked.seat.place, block = locked.blocks.first()?)));
    match some_of(blocked) {
        blocked if blocked.is_empty() || even_if_blocked => Ok(()),
        blocked => Err(Refusal::SeatBlocked.because(msg!("desk-seats-blocked", blocked))),
    }
}

#[cfg(test)]
mod tests;
