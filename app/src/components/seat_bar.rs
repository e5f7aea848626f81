//! The bar under a map, filled in for the seats that the page comes with.

use base::ids::SeatId;
use leptos::prelude::*;
use ticketing::{halls::Layout, programme::Performance};

use crate::islands::{Chosen, ChosenSeats, Pricing};

pub struct SeatBar {
    seats: Vec<Chosen>,
    pricing: Option<Pricing>,
}

impl SeatBar {
    /// With a performance that has prices, the bar shows a total.
    pub fn new(layout: &Layout, chosen: &[SeatId], performance: Option<&Performance>) -> Self {
        let seats = || chosen.iter().filter_map(|&id| Some((id, layout.seat(id)?)));
        let pricing = performance.filter(|performance| !performance.is_free).map(|performance| {
            let total = seats().filter_map(|(_, seat)| Some(performance.price(&seat.category)?.minor)).sum();
            let currency = performance.currency;
            Pricing {
                symbol: currency.symbol(),
                decimals: currency.decimals(),
                total: currency.amount(total).to_string(),
            }
        });
        let seats = seats().map(|(id, seat)| Chosen { id: id.to_string(), label: seat.place.short() });
        Self { seats: seats.collect(), pricing }
    }

    pub fn view(self, buttons: impl IntoView + 'static) -> impl IntoView {
        view! {
            <ChosenSeats seats=self.seats pricing=self.pricing>
                {buttons}
            </ChosenSeats>
        }
    }
}
