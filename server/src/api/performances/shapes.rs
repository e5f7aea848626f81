//! A performance as the API takes and shows it.

use std::collections::BTreeMap;

use base::{
    actor::{Actor, is_operator},
    hall_time::HallTime,
};
use serde::{Deserialize, Serialize};
use ticketing::{programme, programme::Room};
use utoipa::ToSchema;

use crate::api::{
    patch::present,
    tariff::{Shown, TicketType},
};

/// A time without an offset is local to the hall.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPerformance {
    pub show_id: String,
    pub hall_id: String,
    #[schema(example = "2027-04-01T19:00")]
    pub starts_at: String,
    /// Its length, for which it has the hall to itself. 120 unless given.
    pub minutes: Option<i32>,
    /// `draft` unless given.
    pub status: Option<NewStatus>,
    /// As soon as it is published, unless given.
    pub sale_opens_at: Option<String>,
    /// When it starts, unless given.
    pub sale_closes_at: Option<String>,
    /// Until it starts, unless given.
    pub cancel_until: Option<String>,
    pub max_seats_per_customer: Option<i32>,
    pub needs_confirmed_email: Option<bool>,
    /// Refuses a hand-picked choice that leaves a single seat on its own, when another choice exists.
    pub no_single_gaps: Option<bool>,
    pub waiting_room: Option<WaitingRoom>,
    /// Category name to price in minor units, for every category. Free admission unless given.
    pub prices: Option<BTreeMap<String, i64>>,
    /// The standard prices that differ on the day of the performance.
    pub on_the_day: Option<BTreeMap<String, i64>>,
    /// Besides the standard one. At most 20.
    pub ticket_types: Option<Vec<TicketType>>,
    /// For each ticket that has a price.
    pub ticket_fee: Option<i64>,
    pub order_fee: Option<i64>,
    /// In percent. Prices include it. 10 for yen and 0 otherwise, unless given.
    pub tax_rate: Option<f64>,
    /// That of the tickets, unless given.
    pub fee_tax_rate: Option<f64>,
    /// Any of `door`, `card` and `konbini`. `door` unless given.
    pub payment_methods: Option<Vec<String>>,
    /// What the house keeps of each paid ticket that a customer cancels.
    pub cancel_fee: Option<i64>,
    /// If false, a customer who cancels gets nothing back.
    pub refundable: Option<bool>,
}

/// What is left out stays as it is, and `null` clears what can be cleared. Deadlines that are left out move with the start.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PerformanceChanges {
    pub starts_at: Option<String>,
    pub minutes: Option<i32>,
    /// `draft`, `published` or `paused`.
    pub status: Option<String>,
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    pub sale_opens_at: Option<Option<String>>,
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    pub sale_closes_at: Option<Option<String>>,
    /// For bookings that are made from now on.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    pub cancel_until: Option<Option<String>>,
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<i32>)]
    pub max_seats_per_customer: Option<Option<i32>>,
    pub needs_confirmed_email: Option<bool>,
    pub no_single_gaps: Option<bool>,
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<WaitingRoom>)]
    pub waiting_room: Option<Option<WaitingRoom>>,
    /// Only for the categories that it names.
    pub prices: Option<BTreeMap<String, i64>>,
    /// The standard prices that differ on the day of the performance.
    pub on_the_day: Option<BTreeMap<String, i64>>,
    /// Replaces them all.
    pub ticket_types: Option<Vec<TicketType>>,
    /// For each ticket that has a price.
    pub ticket_fee: Option<i64>,
    pub order_fee: Option<i64>,
    /// In percent. Prices include it.
    pub tax_rate: Option<f64>,
    /// That of the tickets, unless given.
    pub fee_tax_rate: Option<f64>,
    /// Any of `door`, `card` and `konbini`.
    pub payment_methods: Option<Vec<String>>,
    /// What the house keeps of each paid ticket that a customer cancels.
    pub cancel_fee: Option<i64>,
    /// If false, a customer who cancels gets nothing back.
    pub refundable: Option<bool>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WaitingRoom {
    /// How many may shop at once.
    pub shoppers: u32,
    /// For how long each. 10 unless given.
    pub minutes: Option<u32>,
}

#[derive(PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum NewStatus {
    Draft,
    Published,
}

#[derive(Serialize, ToSchema)]
pub struct Performance {
    pub id: String,
    pub show_id: String,
    pub hall_id: String,
    #[schema(format = DateTime)]
    pub starts_at: String,
    pub minutes: i32,
    /// `draft`, `published`, `paused` or `cancelled`.
    pub status: &'static str,
    #[schema(format = DateTime)]
    pub sale_opens_at: Option<String>,
    #[schema(format = DateTime)]
    pub sale_closes_at: Option<String>,
    #[schema(format = DateTime)]
    pub cancel_until: Option<String>,
    pub max_seats_per_customer: Option<i32>,
    pub needs_confirmed_email: bool,
    pub no_single_gaps: bool,
    pub waiting_room: Option<WaitingRoom>,
    pub currency: &'static str,
    pub prices: BTreeMap<String, i64>,
    /// The categories whose seats are off sale until they have a price.
    pub unpriced: Vec<String>,
    #[serde(flatten)]
    pub tariff: Shown,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Cancellation {
    /// Quoted in the mail to each customer.
    pub reason: Option<String>,
}

impl From<WaitingRoom> for Room {
    fn from(room: WaitingRoom) -> Self {
        Self { shoppers: room.shoppers, minutes: room.minutes.unwrap_or(Self::USUAL_MINUTES) }
    }
}

impl Performance {
    pub fn of(performance: programme::Performance, viewer: Option<Actor>) -> Self {
        let tariff = Shown::of(&performance, is_operator(viewer));
        let terms = performance.terms;
        Self {
            id: performance.id.to_string(),
            show_id: performance.show_id.to_string(),
            hall_id: performance.hall.id.to_string(),
            starts_at: performance.starts_at.rfc3339(),
            minutes: terms.minutes,
            status: performance.status.name(),
            sale_opens_at: terms.sale_opens_at.map(HallTime::rfc3339),
            sale_closes_at: terms.sale_closes_at.map(HallTime::rfc3339),
            cancel_until: terms.cancel_until.map(HallTime::rfc3339),
            max_seats_per_customer: terms.max_seats_per_customer,
            needs_confirmed_email: terms.needs_confirmed_email,
            no_single_gaps: terms.no_single_gaps,
            waiting_room: terms
                .waiting_room
                .map(|room| WaitingRoom { shoppers: room.shoppers, minutes: Some(room.minutes) }),
            currency: performance.currency.code(),
            prices: terms.prices,
            unpriced: performance.unpriced,
            tariff,
        }
    }
}
