//! The bar that stays in view, with the ticked seats and their total. The checkboxes are the truth;
//! this only reads them.

use leptos::{ev, html, prelude::*};
use serde::{Deserialize, Serialize};
use web_sys::{Element, HtmlInputElement, js_sys::Number};

use super::{areas, dom, fill};

/// More than these are counted but not listed.
const LISTED: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chosen {
    pub id: String,
    pub label: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pricing {
    /// With a blank for the figure.
    pub amount: String,
    pub decimals: u32,
    /// Neither is charged for what is free.
    pub ticket_fee: u64,
    pub order_fee: u64,
    /// Of the seats that the page came with, in minor units and in words.
    pub total: (u64, String),
    /// The name of each way to pay on the spot, and its button's label with a blank for the total.
    pub tenders: Vec<(String, String)>,
}

/// How a seat on the map is named, with a place for its row's name and one for its number.
#[derive(Clone, Serialize, Deserialize)]
pub struct SeatName(pub String);

#[derive(Clone, Serialize, Deserialize)]
pub struct BarWords {
    pub none: String,
    pub one: String,
    pub several: String,
    pub list: String,
    pub remove: String,
    pub seat: SeatName,
}

/// `places` are in unreserved areas. The children are the form's buttons.
#[island]
pub fn ChosenSeats(
    seats: Vec<Chosen>,
    places: usize,
    pricing: Option<Pricing>,
    words: BarWords,
    children: Children,
) -> impl IntoView {
    let BarWords { none, one, several, list, remove, seat } = words;
    let (removal, name) = (StoredValue::new(remove), StoredValue::new(seat));
    let bar = NodeRef::<html::Div>::new();
    let (seats, places) = (RwSignal::new(seats), RwSignal::new(places));
    let count = move || seats.with(Vec::len) + places.get();
    let form = move || bar.get_untracked().and_then(|bar| dom::closest::<Element>(&bar, "form"));
    let total = RwSignal::new(pricing.as_ref().map(|pricing| pricing.total.clone()).unwrap_or_default());
    let shown = move || if count() == 0 { None } else { Some(total.get()) };
    let tenders = pricing.as_ref().map(|pricing| pricing.tenders.clone()).unwrap_or_default();
    let ticked = move |selector: &str| -> Vec<HtmlInputElement> {
        form().map(|form| dom::all(&form, &format!(".seat:checked{selector}"))).unwrap_or_default()
    };
    Effect::new(move || {
        let pricing = pricing.clone();
        let refresh = move || {
            let boxes = ticked("");
            let describe = |seat: &HtmlInputElement| Chosen { id: seat.value(), label: name.get_value().of(seat) };
            seats.set(boxes.iter().map(describe).collect());
            let mut prices = form().map(|form| areas::prices(&form)).unwrap_or_default();
            places.set(prices.len());
            prices.extend(boxes.iter().filter_map(|seat| seat.get_attribute("data-price")?.parse::<u64>().ok()));
            total.set(pricing.as_ref().map(|pricing| pricing.sum(prices)).unwrap_or_default());
        };
        // Seats may have been ticked before the wasm arrived.
        refresh();
        let while_typing = refresh.clone();
        window_event_listener(ev::input, move |event| {
            if dom::target::<Element>(&event, ".area").is_some() {
                while_typing();
            }
        });
        window_event_listener(ev::change, move |_| refresh());
    });

    let chip = move |seat: Chosen| {
        let remove = move |_| dom::tick(&ticked(&format!("[value='{}']", seat.id)), false);
        view! {
            <li>
                <button type="button" aria-label=fill(&removal.get_value(), &seat.label) on:click=remove>
                    {seat.label.clone()}
                </button>
            </li>
        }
    };
    // A button sends the total that it shows, so no other can be charged.
    let take = move |(name, label): (String, String)| {
        let value = move || format!("{name}.{}", shown().map(|(minor, _)| minor.to_string()).unwrap_or_default());
        let label = move || fill(&label, shown().unwrap_or_default().1).trim().to_owned();
        view! { <button class="button tender" name="take" value=value formnovalidate>{label}</button> }
    };
    let summary = move || match count() {
        0 => none.clone(),
        1 => one.clone(),
        count => fill(&several, count),
    };
    view! {
        <div class="seat-bar" node_ref=bar>
            <p class="seat-bar-total" role="status">
                <span>{summary}</span>
                <b>{move || shown().unwrap_or_default().1}</b>
            </p>
            <ul class="chips" aria-label=list>
                {move || seats.get().into_iter().take(LISTED).map(chip).collect_view()}
            </ul>
            <div class="actions">{tenders.into_iter().map(take).collect_view()}{children()}</div>
        </div>
    }
}

impl SeatName {
    pub const ROW: &str = "{row}";
    pub const NUMBER: &str = "{number}";

    pub(super) fn of(&self, seat: &Element) -> String {
        let row = seat.parent_element().and_then(|row| row.get_attribute("data-row")).unwrap_or_default();
        let number = seat.get_attribute("data-n").unwrap_or_default();
        self.0.replacen(Self::NUMBER, &number, 1).replacen(Self::ROW, &row, 1)
    }
}

impl Pricing {
    fn sum(&self, prices: Vec<u64>) -> (u64, String) {
        let tickets: u64 = prices.into_iter().filter(|&price| price > 0).map(|price| price + self.ticket_fee).sum();
        let minor = if tickets == 0 { 0 } else { tickets + self.order_fee };
        let unit = 10_u64.pow(self.decimals);
        #[allow(deprecated, reason = "its replacement is not yet in js-sys's stable API")]
        let whole = String::from(Number::from((minor / unit) as f64).to_locale_string("en"));
        let words = match self.decimals as usize {
            0 => fill(&self.amount, whole),
            width => fill(&self.amount, format!("{whole}.{:0width$}", minor % unit)),
        };
        (minor, words)
    }
}
