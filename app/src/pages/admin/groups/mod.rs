//! A group's booking, for staff.

mod count;
mod create;
mod paper;
mod view;

use base::{
    Result,
    limits::Lane::*,
    messages::Message,
    money::{Currency, Money},
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{groups::Terms, payments::desk::read_amount, receipts::Line};

use crate::{
    components::{Field, SeatList},
    request::{Fields, Number, Right::*, Route, say, t, time},
};

pub fn routes() -> impl Iterator<Item = Route> {
    let routes = [
        Route::get(create::page, Staff, Seller),
        Route::post(create::submit, Staff, Seller).wiping_caches(),
        Route::get(view::page, Staff, Seller),
        Route::post(view::change_terms, Staff, Seller),
        Route::post(view::confirm, Staff, Seller),
        Route::get(count::page, Staff, Seller),
        Route::post(count::submit, Staff, Seller).wiping_caches(),
        Route::get(paper::quote, Staff, Seller),
        Route::post(paper::issue_quote, Staff, Seller),
        Route::get(paper::invoice, Staff, Seller),
        Route::post(paper::issue_invoice, Staff, Seller),
    ];
    routes.into_iter().map(Route::by_show)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TermsForm {
    price: String,
    free_places: Number<usize>,
    provisional_until: String,
}

fn terms(fields: &Fields, currency: Currency) -> Result<Terms> {
    let form: TermsForm = fields.read()?;
    let price = fields.has("price").then(|| read_amount("price", currency, &form.price)).transpose()?;
    Ok(Terms {
        price: price.map(|price| price.minor),
        free_places: form.free_places.unwrap_or(0),
        deadline: time("provisional_until", &form.provisional_until)?,
    })
}

#[component]
fn PriceFields() -> impl IntoView {
    view! {
        <Field
            name="price"
            label=t!("group-price")
            hint=t!("group-price-hint")
            inputmode="decimal"
            autocomplete="off"
        />
        <Field
            name="free_places"
            label=t!("group-free-places")
            hint=t!("group-free-places-hint")
            inputmode="numeric"
            autocomplete="off"
        />
    }
}

/// The tickets summed by price, whatever else is charged, and the total.
fn bill(tickets: Vec<Line>, extras: Vec<(Message, Money)>) -> AnyView {
    let lines = tickets.into_iter().map(|line| (line.what, line.amount)).chain(extras);
    let seats: Vec<_> = lines.map(|(what, amount)| (say(what), String::new(), amount)).collect();
    view! { <SeatList seats total_label=t!("till-total") /> }.into_any()
}
