//! What a buyer asks for, and what they get back.

use std::sync::Arc;

use accounts::Email;
use base::{
    Result,
    ids::{AccountId, ChannelId, PerformanceId},
    messages::Language,
    outbox,
};

use super::{Agreement, Booking, Choices, IdempotencyKey, Shopper, Wanted, decide::Request, policy::Policy};

#[derive(Clone, Debug)]
pub struct Order {
    pub key: IdempotencyKey,
    pub performance: PerformanceId,
    pub seats: Wanted,
    pub choices: Choices,
    /// What brought the customer, such as a flyer.
    pub channel: Option<ChannelId>,
    pub agreed: Agreement,
    /// For the booking's mail, if the buyer stated one. A resend in another is the same request.
    pub language: Option<Language>,
}

/// An order, with who placed it and for whom.
#[derive(Clone, Debug)]
pub struct Placed {
    pub order: Order,
    /// The owner of the key.
    pub(crate) seller: AccountId,
    pub(crate) policy: Policy,
    /// None: the seller is buying, under their account's name.
    pub(crate) guest: Option<Guest>,
    /// What makes a resend the same request.
    pub(crate) fingerprint: Vec<u8>,
    /// Noted here, because a batch runs outside the request's task.
    pub request_id: Option<Arc<str>>,
}

/// Someone who buys at the desk.
#[derive(Clone, Debug)]
pub(crate) struct Guest {
    pub name: String,
    pub reading: Option<String>,
    pub email: Option<Email>,
    pub phone: Option<String>,
    pub note: Option<String>,
}

#[derive(Debug)]
pub struct Receipt {
    pub booking: Booking,
    /// The order had been placed before, and this is the booking that it made then.
    pub replayed: bool,
}

impl Placed {
    pub fn by_customer(shopper: Shopper, order: Order) -> Result<Self> {
        Ok(Self {
            seller: shopper.actor.id,
            policy: Policy::Booking(shopper),
            guest: None,
            fingerprint: order.choices.fingerprint_with((order.performance, &order.seats))?,
            request_id: outbox::request_id(),
            order,
        })
    }

    pub(super) fn request(&self) -> Request<'_> {
        Request {
            policy: &self.policy,
            wanted: &self.order.seats,
            choices: &self.order.choices,
            agreed: &self.order.agreed,
        }
    }
}
