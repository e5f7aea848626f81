//! The customer's view of each seat. All who have no seats of their own on a map share one drawing of it.

use std::{
    collections::HashMap,
    sync::LazyLock,
    time::{Duration, Instant},
};

use base::{
    ids::{AccountId, PerformanceId, SeatId},
    messages::{Language, Message},
    msg,
};
use moka::future::Cache;
use site::storefront::Snapshot;
use ticketing::{programme::Sale, stock::SeatStatus};

use crate::{
    components::seat_map::{Chart, Control, Drawing, Look},
    request::{language, t},
};

/// The snapshot, whether the sale has opened since it was read, the section and the reader's language.
type Key = (PerformanceId, Instant, bool, Option<u16>, Language);

static SHARED: LazyLock<Cache<Key, Chart>> =
    LazyLock::new(|| Cache::builder().max_capacity(50).time_to_live(Duration::from_secs(1)).build());

pub struct Viewer<'a> {
    pub me: Option<AccountId>,
    pub chosen: &'a [SeatId],
    /// In place of seats that were lost.
    pub offered: &'a [SeatId],
}

pub async fn chart(snapshot: &Snapshot, section: &str, viewer: Viewer<'_>) -> Chart {
    let on_sale = snapshot.performance.sale() == Sale::Open;
    let draw = draw(snapshot, section, on_sale, &viewer);
    if snapshot.is_personal || !viewer.chosen.is_empty() || !viewer.offered.is_empty() {
        return draw.await;
    }
    let key = (snapshot.performance.id, snapshot.read_at, on_sale, section.parse().ok(), language::current());
    SHARED.get_with(key, draw).await
}

/// A category's price, and what a screen reader says of its seats. A hall has too many to word each.
struct Offer {
    price: i64,
    free: String,
    suggested: String,
    held: String,
    taken: String,
}

impl Offer {
    fn new(price: i64, spoken: Message) -> Self {
        let words = |state: Message| t!("seat-words", first = spoken, then = state);
        Self {
            price,
            free: words(msg!("seat-is-free")),
            suggested: words(msg!("seat-is-suggested")),
            held: words(msg!("seat-is-held")),
            taken: words(msg!("seat-is-taken")),
        }
    }
}

async fn draw(snapshot: &Snapshot, section: &str, on_sale: bool, viewer: &Viewer<'_>) -> Chart {
    let Snapshot { performance, layout, availability, .. } = snapshot;
    let offers = layout.plan.categories().iter().filter_map(|category| {
        let price = performance.price(&category.name)?;
        Some((&category.name, Offer::new(price.minor, performance.with_fee(price).spoken())))
    });
    let (offers, unpriced): (HashMap<_, _>, _) = (offers.collect(), Offer::new(0, msg!("seat-has-no-price")));

    let chart = Drawing::of(layout).await.chart(section, |position| {
        let (id, seat) = (layout.ids()[position], &layout.plan.seats()[position]);
        let (offer, status) = (offers.get(&seat.category).unwrap_or(&unpriced), availability.status(id));
        let (state, words) = match status {
            _ if viewer.offered.contains(&id) => ("offered", &offer.suggested),
            SeatStatus::Free => ("", &offer.free),
            SeatStatus::Held { .. } if status.is_open_to(viewer.me) => ("own", &offer.free),
            SeatStatus::Held { .. } => ("held", &offer.held),
            SeatStatus::Booked | SeatStatus::Blocked | SeatStatus::Allocated => ("taken", &offer.taken),
        };
        let control = match (on_sale, status.is_open_to(viewer.me)) {
            (true, true) => Control::Checkbox { id, price: offer.price, checked: viewer.chosen.contains(&id) },
            (true, false) => Control::Unavailable { id, price: offer.price },
            (false, _) => Control::Disabled,
        };
        Look { state, words: words.clone(), control }
    });
    if on_sale { chart } else { chart.only_to_look_at() }
}
