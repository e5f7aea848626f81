//! The bar under a map, filled in for the seats that the page comes with.

use base::ids::SeatId;
use leptos::prelude::*;
use ticketing::{halls::Layout, ledger::Tender, programme::Performance};

use super::seat_map::names;
use crate::{
    islands::{BLANK, BarWords, Chosen, ChosenSeats, Pricing},
    request::{say, t},
};

pub struct SeatBar {
    seats: Vec<Chosen>,
    places: usize,
    has_map: bool,
    pricing: Option<Pricing>,
}

impl SeatBar {
    /// Those that change hands at the window.
    pub const TENDERS: [Tender; 2] = [Tender::Cash, Tender::Terminal];

    /// With a performance that has prices, the bar shows a total.
    pub fn new(layout: &Layout, chosen: &[SeatId], performance: Option<&Performance>) -> Self {
        let seats = || chosen.iter().filter_map(|&id| Some((id, layout.seat(id)?)));
        let pricing = performance.filter(|performance| !performance.is_free).map(|performance| {
            let total = performance.total_with_fees(seats().filter_map(|(_, seat)| performance.price(&seat.category)));
            let currency = performance.currency;
            Pricing {
                amount: t!("money", currency = currency.code(), symbol = currency.symbol(), figure = BLANK),
                decimals: currency.decimals(),
                ticket_fee: performance.terms.tariff.ticket_fee.unsigned_abs(),
                order_fee: performance.terms.tariff.order_fee.unsigned_abs(),
                total: (total.minor.unsigned_abs(), say(total)),
                tenders: Vec::new(),
            }
        });
        let (places, seats): (Vec<_>, Vec<_>) = seats().partition(|(_, seat)| seat.place.is_unreserved());
        let seats = seats.into_iter().map(|(id, seat)| Chosen { id: id.to_string(), label: say(seat.place.short()) });
        Self { seats: seats.collect(), places: places.len(), has_map: layout.plan.has_seats(), pricing }
    }

    /// Gives a bar that has a total a button for each of `TENDERS`, which sells and takes that total.
    pub fn offer_tenders(&mut self) {
        let button = |tender: Tender| (tender.name().to_owned(), t!("door-take", tender = tender.label(), due = BLANK));
        if let Some(pricing) = &mut self.pricing {
            pricing.tenders = Self::TENDERS.map(button).into();
        }
    }

    pub fn view(self, buttons: impl IntoView + 'static) -> impl IntoView {
        let words = BarWords {
            none: if self.has_map { t!("bar-choose-seats") } else { t!("bar-choose-places") },
            one: t!("count-seats", count = 1),
            several: t!("count-seats", count = BLANK),
            list: t!("bar-chosen-seats"),
            remove: t!("bar-remove-seat", seat = BLANK),
            seat: names::in_the_browser(),
        };
        view! {
            <ChosenSeats seats=self.seats places=self.places pricing=self.pricing words>
                {buttons}
            </ChosenSeats>
        }
    }
}
