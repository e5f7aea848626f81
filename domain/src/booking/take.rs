//! The steps that holding and booking share: may this customer have these seats?

use sqlx::PgConnection;

use super::{
    Shopper, Wanted,
    admission::{self, EarlierHold},
    best, gaps,
};
use crate::{
    Result,
    inventory::{
        Performance,
        stock::{self, LockedSeat},
    },
};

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
    standing.admit(performance, shopper, wanted, earlier)?;
    let given_up = if earlier == EarlierHold::IsReplaced { &standing.marked[..] } else { &[] };

    match wanted {
        Wanted::These(seats) => {
            let mut locked = stock::lock(tx, performance.id, &[given_up, seats].concat()).await?;
            locked.retain(|seat| seats.contains(&seat.id));
            stock::require_open_to(&locked, customer)?;
            locked.iter().try_for_each(|seat| seat.price(performance).map(drop))?;
            if standing.must_mind_gaps(performance, seats) {
                gaps::check(tx, performance, customer, seats).await?;
            }
            Ok(locked)
        }
        Wanted::Best(party) => {
            let locked = best::lock(tx, performance, customer, party, given_up).await?;
            // Only now is it known which of them the customer is holding already.
            standing.check_limit(performance, &Vec::from_iter(locked.iter().map(|seat| seat.id)), earlier)?;
            Ok(locked)
        }
    }
}
