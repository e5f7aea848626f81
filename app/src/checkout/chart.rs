//! The customer's view of each seat. All who have no seats of their own on a map share one drawing of it.

use std::{
    collections::HashMap,
    sync::LazyLock,
    time::{Duration, Instant},
};

use base::ids::{AccountId, PerformanceId, SeatId};
use moka::future::Cache;
use site::storefront::Snapshot;
use ticketing::{programme::Sale, stock::SeatStatus};

use crate::components::seat_map::{Chart, Control, Drawing, Look};

/// The snapshot, whether the sale has opened since it was read, and the section.
type Key = (PerformanceId, Instant, bool, Option<u16>);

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
    SHARED.get_with((snapshot.performance.id, snapshot.read_at, on_sale, section.parse().ok()), draw).await
}

async fn draw(snapshot: &Snapshot, section: &str, on_sale: bool, viewer: &Viewer<'_>) -> Chart {
    let Snapshot { performance, layout, availability, .. } = snapshot;
    let prices = layout.plan.categories().iter().filter_map(|category| {
        let price = performance.price(&category.name)?;
        Some((&category.name, (price.minor, price.spoken())))
    });
    let (prices, unpriced): (HashMap<_, _>, _) = (prices.collect(), (0, "no price yet".to_owned()));

    Drawing::of(layout).await.chart(section, |position| {
        let (id, seat) = (layout.ids()[position], &layout.plan.seats()[position]);
        let ((price, spoken), status) = (prices.get(&seat.category).unwrap_or(&unpriced), availability.status(id));
        let (state, word) = match status {
            _ if viewer.offered.contains(&id) => ("offered", "free, suggested"),
            SeatStatus::Free => ("", "free"),
            SeatStatus::Held { .. } if status.is_open_to(viewer.me) => ("own", "free"),
            SeatStatus::Held { .. } => ("held", "held"),
            SeatStatus::Booked | SeatStatus::Blocked => ("taken", "taken"),
        };
        let control = match (on_sale, status.is_open_to(viewer.me)) {
            (true, true) => Control::Checkbox { id, price: *price, checked: viewer.chosen.contains(&id) },
            (true, false) => Control::Unavailable { id, price: *price },
            (false, _) => Control::Disabled,
        };
        Look { state, words: [spoken, ", ", word].concat(), control }
    })
}
