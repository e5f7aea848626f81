//! Choosing how many places to take in each unreserved area. It stands in the map's form, above the seat bar.

use base::{
    Result,
    error::Refusal,
    ids::{AccountId, SeatId},
    money::Money,
    msg,
};
use leptos::prelude::*;
use serde::Deserialize;
use site::storefront::Snapshot;
use ticketing::{
    halls::{Area, Layout},
    orders::MAX_SEATS_PER_BOOKING,
    stock::SeatStatus,
};

use super::seat_map::places_left;
use crate::request::{Fields, Number, say, t};

#[derive(Default, Deserialize)]
#[serde(default)]
struct CountForm {
    places: Number<usize>,
}

pub struct AreaPicker(Vec<Row>);

struct Row {
    area: Area,
    /// The index of its category.
    colour: usize,
    /// Of one place in minor units, for the seat bar.
    price: i64,
    about: String,
    left: Option<Left>,
    chosen: usize,
    /// The places that a customer's choices name. Staff type a number instead.
    menu: Option<Vec<SeatId>>,
}

struct Left {
    /// Of its first place in the plan.
    position: usize,
    free: usize,
    /// Held by the viewer.
    own: usize,
}

impl Row {
    fn new(layout: &Layout, area: &Area, chosen: &[SeatId], about: String) -> Self {
        let colour = layout.plan.categories().iter().position(|each| each.name == area.category).unwrap_or(0);
        let chosen = chosen.iter().filter(|&&id| is_in(layout, area, id)).count();
        Self { area: area.clone(), colour, price: 0, about, left: None, chosen, menu: None }
    }

    fn on_sale(snapshot: &Snapshot, area: &Area, places: &[SeatId], me: Option<AccountId>, chosen: &[SeatId]) -> Self {
        let Snapshot { performance, layout, availability, .. } = snapshot;
        let price = performance.price(&area.category);
        let cost = |price: Money| say(performance.with_fee(price));
        let cost = price.filter(|_| !performance.is_free).map(cost).unwrap_or_default();
        let count = |status| places.iter().filter(|&&id| availability.status(id) == status).count();
        let left = Left {
            position: layout.position(places[0]).unwrap_or(0),
            free: count(SeatStatus::Free),
            own: me.map_or(0, |by| count(SeatStatus::Held { by })),
        };
        let row = Self::new(layout, area, chosen, format!("{} {cost}", area.category));
        Self { price: price.map_or(0, |price| price.minor), left: Some(left), ..row }
    }

    fn view(self) -> AnyView {
        let Self { area, colour, price, about, left, chosen, menu } = self;
        let (label, open) = (t!("area-count", area = area.name), left.as_ref().map_or(0, |left| left.free + left.own));
        let control = match menu {
            Some(places) => {
                let options = (0..=places.len()).map(|count| {
                    let value = Vec::from_iter(places[..count].iter().map(SeatId::to_string)).join(".");
                    let (selected, disabled) = (count == chosen, count > open.max(chosen));
                    view! { <option value=value selected=selected disabled=disabled>{count}</option> }
                });
                view! { <select name="places[]" aria-label=label>{options.collect_view()}</select> }.into_any()
            }
            None => {
                let name = format!("places:{}", area.name);
                let typed = with_context(|fields: &Fields| fields.all(&name).next().map(str::to_owned)).flatten();
                let value = typed.or((chosen > 0).then(|| chosen.to_string()));
                let max = area.capacity;
                view! { <input type="number" name=name value=value min="0" max=max placeholder="0" aria-label=label /> }
                    .into_any()
            }
        };
        let own = left.as_ref().map(|left| left.own);
        let left = left.map(|left| {
            let (words, live) = places_left(left.position..left.position + area.capacity, left.free);
            view! { <span>{words}</span> }.add_any_attr(live)
        });
        view! {
            <li class="area" data-price=price data-own=own>
                <i class=format!("seat c{colour}")></i>
                <p><strong>{area.name}</strong><small>{about}</small></p>
                {left}
                {control}
            </li>
        }
        .into_any()
    }
}

impl AreaPicker {
    pub fn for_customer(snapshot: &Snapshot, me: Option<AccountId>, chosen: &[SeatId]) -> Self {
        let limit = snapshot.performance.terms.max_seats_per_customer.map_or(usize::MAX, |limit| limit as usize);
        let row = |(area, places): (&Area, &[SeatId])| Row {
            menu: Some(places.iter().copied().take(limit.min(MAX_SEATS_PER_BOOKING)).collect()),
            ..Row::on_sale(snapshot, area, places, me, chosen)
        };
        Self(snapshot.layout.areas().map(row).collect())
    }

    /// `note` says more of an area's places, such as how many are blocked.
    pub fn for_desk(snapshot: &Snapshot, chosen: &[SeatId], note: impl Fn(&[SeatId]) -> String) -> Self {
        let row = |(area, places)| {
            let row = Row::on_sale(snapshot, area, places, None, chosen);
            Row { about: format!("{} {}", row.about, note(places)), ..row }
        };
        Self(snapshot.layout.areas().map(row).collect())
    }

    /// For the areas that have a place for which `is_offered` holds.
    pub fn among(layout: &Layout, chosen: &[SeatId], is_offered: impl Fn(&SeatId) -> bool) -> Self {
        let row = |(area, places): (&Area, &[SeatId])| {
            let count = places.iter().filter(|place| is_offered(place)).count();
            (count > 0).then(|| Row::new(layout, area, chosen, t!("area-out-of", count)))
        };
        Self(layout.areas().filter_map(row).collect())
    }

    /// The seats that staff ticked, and for each count that they typed, the first of what `pool` makes of that area's
    /// places. In order of id.
    pub fn read(fields: &Fields, layout: &Layout, pool: impl Fn(&[SeatId]) -> Vec<SeatId>) -> Result<Vec<SeatId>> {
        let mut seats = fields.seats();
        for (area, places) in layout.areas() {
            let Some(count) = *fields.group(&format!(":{}", area.name)).read::<CountForm>()?.places else { continue };
            let pool = pool(places);
            let too_few = || Refusal::SoldOut.because(msg!("area-choose-fewer", area = area.name, most = pool.len()));
            seats.retain(|&id| !is_in(layout, area, id));
            seats.extend(pool.get(..count).ok_or_else(too_few)?);
        }
        seats.sort();
        Ok(seats)
    }

    /// Nothing, in a hall without areas.
    pub fn view(self) -> Option<AnyView> {
        (!self.0.is_empty()).then(|| {
            view! {
                <fieldset class="areas">
                    <legend>{t!("areas-title")}</legend>
                    <ul>{self.0.into_iter().map(Row::view).collect_view()}</ul>
                    <p class="hint">{t!("areas-entry-order")}</p>
                </fieldset>
            }
            .into_any()
        })
    }
}

fn is_in(layout: &Layout, area: &Area, id: SeatId) -> bool {
    layout.seat(id).is_some_and(|seat| seat.place.zone == area.name)
}
