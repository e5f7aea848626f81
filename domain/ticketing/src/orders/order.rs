//! What a buyer asks for, and what they get back.

use std::sync::Arc;

use accounts::Email;
use base::{
    Result,
    actor::Role,
    ids::{AccountId, ChannelId, CustomerId, PerformanceId},
    messages::Language,
    outbox,
};
use chrono::{DateTime, Utc};

use super::{Agreement, Booking, Choices, IdempotencyKey, Kind, Shopper, Wanted, decide::Request, policy::Policy};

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
    pub(crate) kind: Kind,
    /// A group's booking or a lottery's win lapses then, unless it has been paid or confirmed.
    pub(crate) provisional_until: Option<DateTime<Utc>>,
    /// No mail tells the buyer of it.
    pub(crate) is_quiet: bool,
    /// What makes a resend the same request.
    pub(crate) fingerprint: Vec<u8>,
    /// Noted here, because a batch runs outside the request's task.
    pub request_id: Option<Arc<str>>,
}

/// Someone who buys without an account: at the desk, or online as a guest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guest {
    /// The one that staff found for them. Without it they get a new one, unless they gave no detail at all.
    pub record: Option<CustomerId>,
    /// Empty for a walk-up.
    pub name: String,
    pub reading: Option<String>,
    pub email: Option<Email>,
    pub phone: Option<String>,
    pub note: Option<String>,
}

impl Guest {
    pub fn is_anonymous(&self) -> bool {
        self.name.is_empty() && self.reading.is_none() && self.email.is_none() && self.phone.is_none()
    }

    /// Anyone can sign up under another's name and address, and later confirm one of their own. So nothing that the
    /// desk does goes into such an account's record.
    pub async fn names_an_unconfirmed_account(&self, db: &mut sqlx::PgConnection) -> Result<bool> {
        let Some(record) = self.record else { return Ok(false) };
        let is_unconfirmed = sqlx::query_scalar!(
            r#"select exists (select from customer join account on account.id in (customer.id, person_id)
                              where customer.id = $1 and confirmed_at is null) as "is_unconfirmed!""#,
            record.0,
        );
        Ok(is_unconfirmed.fetch_one(db).await?)
    }
}

#[derive(Debug)]
pub struct Receipt {
    pub booking: Booking,
    /// The order had been placed before, and this is the booking that it made then.
    pub replayed: bool,
}

impl Placed {
    pub fn by_customer(shopper: Shopper, order: Order) -> Result<Self> {
        shopper.actor.require(Role::Customer)?;
        let fingerprint = order.choices.fingerprint_with((order.performance, &order.seats))?;
        Ok(Self::online(shopper, order, None, fingerprint))
    }

    pub(crate) fn by_guest(shopper: Shopper, order: Order, guest: Guest) -> Result<Self> {
        let email = guest.email.as_ref().map(Email::as_str);
        let fingerprint = order.choices.fingerprint_with((order.performance, &order.seats, &guest.name, email))?;
        Ok(Self::online(shopper, order, Some(guest), fingerprint))
    }

    fn online(shopper: Shopper, order: Order, guest: Option<Guest>, fingerprint: Vec<u8>) -> Self {
        Self {
            seller: shopper.actor.id,
            policy: Policy::Booking(shopper),
            guest,
            kind: Kind::Sale,
            provisional_until: None,
            is_quiet: false,
            fingerprint,
            request_id: outbox::request_id(),
            order,
        }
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
