//! Stripe's events. They come late, out of order and more than once, so each only says what to look at.

use base::{Result, boxed, msg};
use serde::Deserialize;
use serde_json::Value;
use ticketing::payments::checkout;

use super::{Payments, stripe::Session};

/// An event that Stripe has signed.
pub struct Notice(Event);

#[derive(Deserialize)]
struct Event {
    r#type: String,
    livemode: bool,
    data: Data,
}

#[derive(Deserialize)]
struct Data {
    object: Value,
}

impl Payments {
    /// None if the signature is wrong or stale, or the body is no event.
    pub fn verify(&self, signature: &str, body: &[u8]) -> Option<Notice> {
        self.stripe.has_signed(signature, body).then(|| serde_json::from_slice(body).ok().map(Notice))?
    }

    /// After an error, the event should be sent again.
    #[boxed]
    pub async fn hear(&self, Notice(event): Notice) -> Result<()> {
        let (kind, object) = (event.r#type.as_str(), &event.data.object);
        let Some(id) = object["id"].as_str() else { return Ok(()) };
        let is_of_our_mode = event.livemode == self.stripe.is_live();
        if kind.starts_with("checkout.session.") {
            self.hear_of_session(id, Session::deserialize(object).ok(), is_of_our_mode).await
        } else if !is_of_our_mode {
            Ok(())
        } else if kind.starts_with("refund.") {
            self.look_at_refund(id).await
        } else if kind.starts_with("charge.dispute.") {
            self.look_at_dispute(id).await
        } else {
            Ok(())
        }
    }

    /// Staff are told of an event that speaks of money which the session itself does not show.
    async fn hear_of_session(&self, id: &str, told: Option<Session>, is_of_our_mode: bool) -> Result<()> {
        let found = if is_of_our_mode { self.look_at_session(id).await? } else { None };
        let Some(told) = told.filter(Session::is_paid) else { return Ok(()) };
        let facts = |session: &Session| (session.livemode, session.amount(), session.client_reference_id.clone());
        let fault = match found {
            Some(found) if facts(&found) == facts(&told) => return Ok(()),
            _ if is_of_our_mode => msg!("stray-is-not-borne-out"),
            _ => msg!("stray-is-of-other-mode"),
        };
        let booking = checkout::of_session(&self.db, id, None).await?.map(|checkout| checkout.booking);
        self.raise_stray(&told, booking, fault).await
    }
}
