//! A performance's map as staff see it: blocked seats can be chosen, and a sold or allocated seat opens its record.

use std::{
    cell::RefCell,
    collections::{BTreeMap, HashMap, HashSet},
};

use axum_extra::routing::TypedPath;
use base::{
    actor::Role,
    error::Refusal,
    ids::{PerformanceId, SeatId},
    money::Money,
};
use leptos::prelude::*;
use site::storefront::Snapshot;
use ticketing::{
    allocations,
    allocations::Outside,
    box_office,
    programme::{Performance, Status, performance},
    stock::{Availability, SeatStatus, blocks},
};

use crate::{
    components::{
        AreaPicker, Checkbox, LiveSeats, SeatBar,
        seat_map::{Chart, Control, Drawing, Legend, Look, SeatMap},
    },
    request::{Fields, Flash, Reply, Visit, paths, say, see, t},
};

/// What staff are told of a seat.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum SeatNote<'a> {
    /// Its ticket is one of those that are moving.
    Own,
    Free,
    Blocked(&'a [String]),
    OffSale,
    Held,
    /// To this seller.
    Allocated(&'a str),
    Sold,
}

impl SeatNote<'_> {
    fn words(self, price: Option<Money>) -> String {
        let first = price.map_or_else(|| t!("staff-map-no-price"), |price| say(price.spoken()));
        let then = match self {
            Self::Own => t!("staff-map-own"),
            Self::Free => t!("seat-is-free"),
            Self::Blocked(names) => t!("seat-is-blocked-for", names = names.join(", ")),
            Self::OffSale => t!("staff-map-off-sale"),
            Self::Held => t!("seat-is-held"),
            // The live map takes the last comma for the start of a seat's state.
            Self::Allocated(seller) => t!("seat-is-allocated-to", seller = seller.replace([',', '、'], "")),
            Self::Sold => t!("seat-is-sold"),
        };
        t!("seat-words", first, then)
    }
}

pub struct StaffMap {
    chart: Chart,
    legend: Legend,
    areas: AreaPicker,
    pub bar: SeatBar,
    /// The performance and its stage, unless it is a draft, which has no feed.
    live: Option<(PerformanceId, String)>,
    /// The name of each block, and its seats.
    pub blocks: Vec<(String, Vec<SeatId>)>,
}

impl StaffMap {
    /// `leaving` are sold seats that can be chosen all the same, because their tickets are moving.
    pub async fn load(
        visit: &Visit,
        performance: &Performance,
        fields: &Fields,
        leaving: &[SeatId],
    ) -> base::Result<Self> {
        let names = blocks::names(visit.db(), visit.actor()?, performance.id).await?;
        let outside = allocations::outside(visit.db(), visit.actor()?, performance.id).await?;
        let sellers = outside.iter().flat_map(|each| each.seats.iter().map(|&seat| (seat, each.seller.as_str())));
        let (sellers, leaving) = (HashMap::<_, _>::from_iter(sellers), leaving.iter().collect::<HashSet<_>>());
        let snapshot = visit.storefront().snapshots.view(visit.viewer(), performance.id, &[]).await?;
        let live = (performance.status != Status::Draft).then(|| (performance.id, snapshot.stage()));
        let Snapshot { layout, availability, .. } = snapshot.clone();
        let can_choose = |id: &SeatId| {
            leaving.contains(id) || matches!(availability.status(*id), SeatStatus::Free | SeatStatus::Blocked)
        };
        let mut chosen = AreaPicker::read(fields, &layout, <[_]>::to_vec).unwrap_or_else(|_| fields.seats());
        chosen.retain(|id| layout.is_place(*id) || can_choose(id));
        let areas = AreaPicker::for_desk(&snapshot, &chosen, |places| {
            let count = places.iter().filter(|place| names.contains_key(place)).count();
            if count == 0 { String::new() } else { t!("area-blocked", count) }
        });

        // A hall has thousands of seats, and only a few different things to say of them.
        let worded = RefCell::new(HashMap::new());
        let chart = Drawing::of(&layout).await.chart(fields.section(), |position| {
            let (id, category) = (layout.ids()[position], &layout.plan.seats()[position].category);
            let amount = performance.price(category);
            let price = amount.map_or(0, |amount| amount.minor);
            let checkbox = Control::Checkbox { id, price, checked: chosen.binary_search(&id).is_ok() };
            let link = || Control::Link { href: paths::SoldSeat(performance.id, id).into(), price };
            let (state, note, control) = match availability.status(id) {
                _ if leaving.contains(&id) => ("offered own", SeatNote::Own, checkbox),
                SeatStatus::Free => ("", SeatNote::Free, checkbox),
                SeatStatus::Blocked => {
                    ("blocked", names.get(&id).map_or(SeatNote::OffSale, |names| SeatNote::Blocked(names)), checkbox)
                }
                SeatStatus::Held { .. } => ("held", SeatNote::Held, Control::Unavailable { id, price }),
                SeatStatus::Allocated => {
                    let note = sellers.get(&id).copied().map_or(SeatNote::OffSale, SeatNote::Allocated);
                    ("allocated", note, link())
                }
                SeatStatus::Booked => ("sold", SeatNote::Sold, link()),
            };
            let words = worded.borrow_mut().entry((category, note)).or_insert_with(|| note.words(amount)).clone();
            Look { state, words, control }
        });
        let mut states = vec![
            ("chosen", t!("legend-chosen")),
            ("held", t!("legend-held")),
            ("blocked", t!("legend-blocked")),
            ("sold", t!("legend-sold")),
        ];
        states.extend((!outside.is_empty()).then(|| ("allocated", t!("tally-allocated"))));

        let mut blocks = BTreeMap::<_, Vec<_>>::new();
        for (seat, names) in names {
            names.into_iter().for_each(|name| blocks.entry(name).or_default().push(seat));
        }
        Ok(Self {
            chart,
            areas,
            live,
            legend: Legend::new(&layout.plan, Some(performance), &states),
            bar: SeatBar::new(&layout, &chosen, Some(performance)),
            blocks: blocks.into_iter().collect(),
        })
    }

    /// The map, and beside it the chosen seats above `panel`. It stands in a form of class `workbench`.
    pub fn view(self, page: impl Into<String>, panel: impl IntoView + 'static) -> AnyView {
        let live = self
            .live
            .map(|(id, stage)| view! { <LiveSeats page=paths::SeatMap(id).into() stage sold=Some(sold_seats(id)) /> });
        view! {
            <button hidden></button>
            <div>{self.legend.view()}<SeatMap chart=self.chart page sweep=true />{self.areas.view()}{live}</div>
            <div class="card form stays">{self.bar.view(())}{panel}</div>
        }
        .into_any()
    }
}

/// Which places a count stands for. Sales fill an area from its start, so the others take from its end.
#[derive(Clone, Copy)]
pub enum Take<'a> {
    /// An order finds free ones for itself.
    ForSale,
    Free,
    /// Those that the moving tickets have, then free ones, and then blocked ones.
    Moving(&'a [SeatId]),
    FromBlock(&'a str),
}

/// The seats and places that were chosen on the map.
pub async fn chosen(visit: &Visit, id: PerformanceId, fields: &Fields, take: Take<'_>) -> base::Result<Vec<SeatId>> {
    if !fields.pairs().any(|(name, _)| name.starts_with("places:")) {
        return Ok(fields.seats());
    }
    let names = blocks::names(visit.db(), visit.actor()?, id).await?;
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    let (layout, now) = (performance.layout(visit.db()).await?, Availability::of(visit.db(), &performance).await?);
    AreaPicker::read(fields, &layout, |places| {
        let last = |suits: &dyn Fn(&SeatId) -> bool| Vec::from_iter(places.iter().rev().copied().filter(suits));
        let free = || last(&|&place| now.status(place) == SeatStatus::Free);
        match take {
            Take::ForSale => places.to_vec(),
            Take::Free => free(),
            Take::Moving(own) => {
                [last(&|place| own.contains(place)), free(), last(&|place| names.contains_key(place))].concat()
            }
            Take::FromBlock(name) => {
                last(&|place| names.get(place).is_some_and(|blocks| blocks.iter().any(|block| block == name.trim())))
            }
        }
    })
}

/// With a seat's id added, the way to its booking.
fn sold_seats(performance: PerformanceId) -> String {
    paths::SoldSeat::PATH.replace("{id}", &performance.to_string()).replace("{seat}", "")
}

/// Offered only once the warning about a blocked seat has been shown.
pub fn override_block(fields: &Fields, is_ticked: bool) -> Option<AnyView> {
    let warned = fields.has_problem(Refusal::SeatBlocked.code()) || is_ticked;
    warned.then(|| view! { <Checkbox name="even_if_blocked" label=t!("staff-map-use-blocked") /> }.into_any())
}

pub async fn open_booking(paths::SoldSeat(id, seat): paths::SoldSeat, visit: Visit) -> Reply {
    let actor = visit.actor()?;
    if let Some(booking) = box_office::booking_in_seat(visit.db(), actor, id, seat).await? {
        return see(paths::DeskBooking(booking));
    }
    let performance = performance::get(visit.db(), Some(actor), id).await?;
    let outside = allocations::outside(visit.db(), actor, id).await?;
    if let Some(Outside { id: allocation, seller, .. }) = outside.into_iter().find(|each| each.seats.contains(&seat)) {
        if actor.is_for(Role::Operator, performance.show_id) {
            return see(paths::Allocation(allocation));
        }
        return Flash::info(t!("staff-map-allocated", seller)).see(paths::Sell(id));
    }
    let layout = performance.layout(visit.db()).await?;
    layout.seat(seat).ok_or(base::Error::NotFound("page"))?;
    Flash::info(t!("staff-map-not-sold")).see(paths::Sell(id))
}
