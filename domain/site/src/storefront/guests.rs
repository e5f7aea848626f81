//! What is asked without an account. Anyone can become a new guest, so their limits go by network.

use base::{Error, Result, actor::Actor, ids::BookingId, limits::Rate};
use ticketing::{
    guests,
    guests::{Keys, Network, code},
};

use super::{Storefront, guessing::ADDRESS, signing_in::neighbourhood};

/// Each is a session in kv.
const ARRIVING: Rate = Rate { name: "guests", burst: 120.0, per_second: 0.5 };
pub(super) const HOLDING: Rate = Rate { name: "guest-holds", burst: 120.0, per_second: 1.0 };
/// Orders and resent codes, each of which can be a mail to anyone.
pub(super) const MAILING: Rate = Rate { name: "guest-orders", burst: 60.0, per_second: 0.1 };

impl Storefront {
    /// For a browser that has none.
    pub async fn new_guest(&self) -> Result<Keys> {
        self.guest_network(ARRIVING).await?;
        Ok(Keys::generate())
    }

    /// To `corrected`, if that is given. False if the booking awaits no code.
    pub async fn send_code_again(&self, owner: Actor, id: BookingId, corrected: Option<&str>) -> Result<bool> {
        self.guest_network(MAILING).await?;
        Box::pin(code::send_again(&self.db, owner, id, corrected)).await
    }

    /// Signing in stands, whatever becomes of this.
    pub async fn hand_over_holds(&self, guest: Actor, account: Actor) {
        match guests::hand_over_holds(&self.db, guest, account).await {
            Ok(dates) => dates.into_iter().for_each(|id| self.changes.seats_changed(id)),
            Err(error) => tracing::warn!(?error, "a guest's seats did not pass to their account"),
        }
    }

    /// Where this request comes from, once that has had its token for `rate`.
    pub(super) async fn guest_network(&self, rate: Rate) -> Result<Network> {
        let name = ADDRESS.try_with(|&address| neighbourhood(address)).map_err(Error::internal)?;
        self.limiter.take(rate, &name).await?;
        Ok(Network { name, scale: self.limiter.scale() })
    }
}
