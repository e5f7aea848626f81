//! The steps that holding and booking share: may this customer have these seats?

use sqlx::PgConnection;

use super::{Shopper, Wanted, admission, best, gaps};
use crate::{
    Result,
    ids::SeatId,
    inventory::{
        Performance,
        stock::{self, LockedSeat},
    },
};

/// What becomes of the seats that the customer is holding already.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum EarlierHold {
    Stays,
    IsReplaced,
}

/// The performance is locked. This locks the customer, and then the seats, which it returns.
pub(super) async fn take(
    tx: &mut PgConnection,
    performance: &Performance,
    shopper: Shopper,
    wanted: &Wanted,
    earlier: EarlierHold,
) -> Result<Vec<LockedSeat>> {
    let customer = shopper.actor.id;
    let standing = admission::standing(tx, performance.id, customer).await?;
    standing.admit(performance)?;
    let (kept, given_up): (&[SeatId], &[SeatId]) = match earlier {
        EarlierHold::Stays => (&standing.held, &[]),
        EarlierHold::IsReplaced => (&[], &standing.marked),
    };

    match (wanted, earlier) {
        (Wanted::These(seats), EarlierHold::Stays) => standing.require_turn_to_book(performance, shopper, seats)?,
        _ => shopper.require_turn(performance)?,
    }

    let seats = match wanted {
        Wanted::These(seats) => {
            standing.check_limit(performance, seats.iter().chain(kept))?;
            let mut locked = stock::lock(tx, performance.id, &[given_up, seats].concat()).await?;
            locked.retain(|seat| seats.contains(&seat.id));
            stock::require(&locked, |seat| seat.status.is_open_to(Some(customer)))?;
            // The hold was allowed as a whole, but a part of it may strand the rest.
            if !standing.is_holding_exactly(seats) {
                gaps::check(tx, performance, customer, seats).await?;
            }
            locked
        }
        Wanted::Best(party) => {
            standing.check_count(performance, party.size)?;
            let locked = best::lock(tx, performance, customer, party, given_up).await?;
            standing.check_limit(performance, locked.iter().map(|seat| &seat.id).chain(kept))?;
            locked
        }
    };
    Ok(seats)
}
