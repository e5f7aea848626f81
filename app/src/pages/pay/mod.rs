//! Going to the provider's payment page, and coming back from it.

mod offer;

use base::Error;
pub use offer::PaymentOffer;
use serde::Deserialize;
use ticketing::{orders, orders::Status, payments::checkout, pricing::Method};

use crate::request::{Fields, Flash, Reply, Visit, paths, say, see, t};

/// It starts nothing, so a link or a reload cannot.
pub async fn go(paths::Pay(id): paths::Pay, visit: Visit) -> Reply {
    let booking = orders::get(visit.db(), visit.owner_of(id).await?, id).await?;
    let live = checkout::live(visit.db(), id).await?.filter(|checkout| checkout.amount == booking.due());
    see(live.and_then(|checkout| checkout.url).unwrap_or_else(|| paths::Booking(id).into()))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PayForm {
    method: String,
}

/// Starts paying, resumes, or changes the way.
pub async fn start(paths::Pay(id): paths::Pay, visit: Visit, fields: Fields) -> Reply {
    let (customer, PayForm { method }) = (visit.owner_of(id).await?, fields.read()?);
    let method = Method::parse("method", &method)?;
    let before = orders::get(visit.db(), customer, id).await?;
    let flash = match visit.storefront().pay(customer, id, method).await {
        Ok(booking) if before.awaits_winner() && booking.due().minor <= 0 => Flash::good(t!("win-accepted")),
        Ok(booking) if booking.awaits_code() => return see(paths::BookingCode(id)),
        Ok(booking) if booking.due().minor <= 0 => Flash::info(t!("pay-nothing-is-due")),
        Ok(_) if method.is_online() => return see(paths::Pay(id)),
        Ok(_) if before.status == Status::AwaitingPayment => Flash::good(t!("pay-changed-to-the-door")),
        Ok(_) => Flash::info(t!("checkout-pay-at-the-door")),
        Err(Error::Unavailable(_) | Error::Down(_) | Error::Overloaded) if method.is_online() => {
            Flash::bad(t!("pay-page-did-not-open"))
        }
        Err(error @ (Error::SignedOut | Error::NotFound(_) | Error::Internal(_))) => return Err(error.into()),
        Err(error) => Flash::bad(say(error.message())),
    };
    flash.see(paths::Booking(id))
}

pub async fn come_back(paths::PayReturn(id): paths::PayReturn, visit: Visit) -> Reply {
    let booking = visit.storefront().look_at_payment(visit.owner_of(id).await?, id).await?;
    let has_voucher = checkout::live(visit.db(), id).await?.is_some_and(|it| it.status == checkout::Status::Voucher);
    // The booking's page says why it has ended, and what to do with a voucher.
    if booking.has_ended() || has_voucher || booking.total().minor == 0 {
        return see(paths::Booking(id));
    }
    let flash =
        if booking.due().minor > 0 { Flash::info(t!("pay-not-seen-yet")) } else { Flash::good(t!("pay-received")) };
    flash.see(paths::Booking(id))
}
