//! A performance as the API takes and shows it.

use std::collections::BTreeMap;

use base::{
    actor::{Actor, is_operator_for},
    hall_time::HallTime,
};
use serde::{Deserialize, Serialize};
use sqlx::PgPool;
use ticketing::{
    presales::of_date,
    programme::{self, Room, question::Kind},
};
use utoipa::ToSchema;

use crate::api::{
    patch::present,
    presales::DateCode,
    tariff::{Shown, TicketType, body_with_tariff},
};

body_with_tariff! {
    /// A time without an offset is local to the hall.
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
        /// People may book without an account, while it has no waiting room. True unless it is given one.
        pub guests: Option<bool>,
        /// A buyer may hand a ticket on to a friend. True unless given.
        pub allows_handing_on: Option<bool>,
        /// Shared codes that book before `sale_opens_at`. At most 20.
        pub presales: Option<Vec<DateCode>>,
        /// Category name to price in minor units, for every category. Free admission unless given.
        pub prices: Option<BTreeMap<String, i64>>,
        /// How long before the start its doors open, up to 720. Not announced unless given.
        pub doors_minutes: Option<i32>,
        /// At most 8, of 30 characters. `after-talk`, `relaxed` and `private-hire` are worded in each reader's language.
        pub labels: Option<Vec<String>>,
        /// For the public. At most 500 characters.
        pub notice: Option<String>,
        /// By language, such as `en`. A reader whose language has none gets `notice`.
        pub notice_translations: Option<BTreeMap<String, String>>,
    }
}

body_with_tariff! {
    /// What is left out stays as it is, and `null` clears what can be cleared.
    /// Deadlines that are left out move with the start.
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
        pub guests: Option<bool>,
        pub allows_handing_on: Option<bool>,
        /// Replaces its shared codes. Each date counts its own uses.
        pub presales: Option<Vec<DateCode>>,
        /// Only for the categories that it names.
        pub prices: Option<BTreeMap<String, i64>>,
        #[serde(default, deserialize_with = "present")]
        #[schema(value_type = Option<i32>)]
        pub doors_minutes: Option<Option<i32>>,
        /// Replaces them all.
        pub labels: Option<Vec<String>>,
        /// Keeps those that it has.
        pub add_labels: Option<Vec<String>>,
        pub remove_labels: Option<Vec<String>>,
        /// Another notice has only the translations that are given with it.
        #[serde(default, deserialize_with = "present")]
        #[schema(value_type = Option<String>)]
        pub notice: Option<Option<String>>,
        /// Replaces them all.
        pub notice_translations: Option<BTreeMap<String, String>>,
        /// When a show's performances are changed: the ids of those that are meant.
        pub only: Option<Vec<String>>,
    }
}

#[derive(Serialize, ToSchema)]
pub struct Changed {
    /// How many performances are different now.
    pub changed: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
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
    /// `draft`, `published`, `paused`, `postponed` or `cancelled`. A postponed one's `starts_at` is the one that it had.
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
    /// It has no effect while there is a waiting room.
    pub guests: bool,
    pub allows_handing_on: bool,
    /// Its shared codes that are switched on. Only operators get this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub presales: Option<Vec<DateCode>>,
    /// While its seats go only to a lottery's winners.
    pub lottery_id: Option<String>,
    pub currency: &'static str,
    pub prices: BTreeMap<String, i64>,
    /// The categories whose seats are off sale until they have a price.
    pub unpriced: Vec<String>,
    #[serde(flatten)]
    pub tariff: Shown,
    #[serde(flatten)]
    pub billing: ShownBilling,
    /// What a booking is asked. It gives its `answers` by their ids.
    pub questions: Vec<Question>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Billing)]
pub struct ShownBilling {
    /// Before the start.
    doors_minutes: Option<i32>,
    #[schema(format = DateTime)]
    doors_open_at: Option<String>,
    labels: Vec<String>,
    notice: Option<String>,
    notice_translations: BTreeMap<String, String>,
}

#[derive(Serialize, ToSchema)]
pub struct Question {
    id: String,
    text: String,
    text_translations: BTreeMap<String, String>,
    /// `text` or `tick`.
    kind: &'static str,
    required: bool,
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

impl ShownBilling {
    pub fn of(performance: &programme::Performance) -> Self {
        let programme::Billing { doors_minutes, labels, notice } = performance.terms.billing.clone();
        let (notice, translations) = notice.map(|notice| (notice.text, notice.translations)).unzip();
        let doors_open_at = performance.doors_open_at().map(HallTime::rfc3339);
        Self { doors_minutes, doors_open_at, labels, notice, notice_translations: translations.unwrap_or_default() }
    }
}

impl From<programme::question::Question> for Question {
    fn from(question: programme::question::Question) -> Self {
        Self {
            id: question.id.to_string(),
            text: question.text.text,
            text_translations: question.text.translations,
            kind: match question.kind {
                Kind::Text => "text",
                Kind::Tick => "tick",
            },
            required: question.is_required,
        }
    }
}

impl Performance {
    pub async fn of(db: &PgPool, performance: programme::Performance, viewer: Option<Actor>) -> base::Result<Self> {
        let presales = of_date::list(db, viewer, &performance).await?;
        let tariff = Shown::of(&performance, is_operator_for(viewer, performance.show_id));
        let billing = ShownBilling::of(&performance);
        let terms = performance.terms;
        Ok(Self {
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
            lottery_id: performance.lottery.map(|id| id.to_string()),
            guests: terms.guests,
            allows_handing_on: terms.allows_handing_on,
            presales: presales.map(|all| all.into_iter().filter_map(DateCode::of).collect()),
            currency: performance.currency.code(),
            prices: terms.prices,
            unpriced: performance.unpriced,
            tariff,
            billing,
            questions: performance.questions.into_iter().map(Question::from).collect(),
        })
    }
}
