//! The terms on which a performance is sold.

use base::{
    Error, Result,
    hall_time::{GivenTime, HallTime, TimeZone},
    messages::Message,
    msg,
};
use chrono::TimeDelta;
use serde::{Deserialize, Serialize};

use super::Billing;
use crate::{
    halls::Category,
    pricing,
    pricing::{Prices, Tariff},
};

/// In minutes, for a performance that is given none.
pub const USUAL_LENGTH: i32 = 120;

/// A waiting room: how many may shop at once, and for how long each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    pub shoppers: u32,
    pub minutes: u32,
}

impl Room {
    pub const USUAL_MINUTES: u32 = 10;
}

/// `Time` is a [`GivenTime`] on the way in and a [`HallTime`] once checked.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Terms<Time> {
    /// The performance's length, for which it has its hall to itself.
    pub minutes: i32,
    /// None: as soon as the performance is published.
    pub sale_opens_at: Option<Time>,
    /// None: when the performance starts.
    pub sale_closes_at: Option<Time>,
    /// None: until the performance starts.
    pub cancel_until: Option<Time>,
    pub max_seats_per_customer: Option<i32>,
    pub needs_confirmed_email: bool,
    /// Refuses a hand-picked choice that strands a single seat, when another choice exists.
    pub no_single_gaps: bool,
    pub waiting_room: Option<Room>,
    /// People may book without an account, unless there is a waiting room.
    pub guests: bool,
    /// A buyer may hand a ticket on to a friend.
    pub allows_handing_on: bool,
    /// Of a standard ticket: one for every category, or none if it is free.
    pub prices: Prices,
    pub tariff: Tariff,
    pub billing: Billing,
}

impl<Time> Default for Terms<Time> {
    fn default() -> Self {
        Self {
            minutes: USUAL_LENGTH,
            sale_opens_at: None,
            sale_closes_at: None,
            cancel_until: None,
            max_seats_per_customer: None,
            needs_confirmed_email: false,
            no_single_gaps: false,
            waiting_room: None,
            guests: true,
            allows_handing_on: true,
            prices: Prices::new(),
            tariff: Tariff::default(),
            billing: Billing::default(),
        }
    }
}

impl Terms<HallTime> {
    /// The same terms for a performance that starts `later`. Its deadlines move with it.
    pub fn shifted(&self, later: TimeDelta) -> Terms<GivenTime> {
        let shifted = |time: Option<HallTime>| time.map(|time| (time.utc() + later).into());
        Terms {
            minutes: self.minutes,
            sale_opens_at: self.sale_opens_at.map(|time| time.utc().into()),
            sale_closes_at: shifted(self.sale_closes_at),
            cancel_until: shifted(self.cancel_until),
            max_seats_per_customer: self.max_seats_per_customer,
            needs_confirmed_email: self.needs_confirmed_email,
            no_single_gaps: self.no_single_gaps,
            waiting_room: self.waiting_room,
            guests: self.guests,
            allows_handing_on: self.allows_handing_on,
            prices: self.prices.clone(),
            tariff: self.tariff.clone(),
            billing: self.billing.clone(),
        }
    }
}

impl Terms<GivenTime> {
    /// Each of `categories` needs a price, unless none has one.
    pub(crate) fn checked(
        &self,
        starts_at: HallTime,
        zone: TimeZone,
        categories: &[Category],
    ) -> Result<Terms<HallTime>> {
        let resolve = |field, time: Option<GivenTime>| time.map(|time| time.resolve(field, zone)).transpose();
        let terms = Terms {
            minutes: self.minutes,
            sale_opens_at: resolve("sale_opens_at", self.sale_opens_at)?,
            sale_closes_at: resolve("sale_closes_at", self.sale_closes_at)?,
            cancel_until: resolve("cancel_until", self.cancel_until)?,
            max_seats_per_customer: self.max_seats_per_customer,
            needs_confirmed_email: self.needs_confirmed_email,
            no_single_gaps: self.no_single_gaps,
            waiting_room: self.waiting_room,
            guests: self.guests,
            allows_handing_on: self.allows_handing_on,
            prices: self.prices.clone(),
            tariff: self.tariff.checked(&self.prices, categories)?,
            billing: self.billing.checked()?,
        };
        let closes_at = terms.sale_closes_at.unwrap_or(starts_at);
        let (field, message) = if !(1..=24 * 60).contains(&terms.minutes) {
            ("minutes", msg!("bad-length"))
        } else if closes_at > starts_at {
            ("sale_closes_at", msg!("sale-closes-too-late", starts_at))
        } else if terms.sale_opens_at >= Some(closes_at) {
            ("sale_opens_at", msg!("sale-opens-too-late", closes_at))
        } else if terms.cancel_until > Some(starts_at) {
            ("cancel_until", msg!("cancelling-ends-too-late", starts_at))
        } else if terms.max_seats_per_customer.is_some_and(|limit| limit < 1) {
            ("max_seats_per_customer", msg!("bad-limit"))
        } else if terms.waiting_room.is_some_and(|room| !(1..=100_000).contains(&room.shoppers)) {
            ("shoppers", msg!("bad-room-size"))
        } else if terms.waiting_room.is_some_and(|room| !(1..=120).contains(&room.minutes)) {
            ("waiting_room.minutes", msg!("bad-turn-length"))
        } else if let Some(message) = fault_in(&terms.prices, categories) {
            ("prices", message)
        } else {
            return Ok(terms);
        };
        Err(Error::invalid(field, message))
    }
}

fn fault_in(prices: &Prices, categories: &[Category]) -> Option<Message> {
    if let Some(fault) = pricing::fault_in(prices, categories) {
        return Some(fault);
    }
    let mut names = categories.iter().map(|category| &category.name);
    let unpriced = names.find(|name| !prices.is_empty() && !prices.contains_key(*name))?;
    Some(msg!("category-unpriced", unpriced))
}
