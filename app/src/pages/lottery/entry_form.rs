//! How many seats, and the choices in their order.

use std::cmp::Reverse;

use base::Result;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    lottery::{Choice, Date, Lottery, MAX_CHOICES, entry::Wish, results::Entry},
    orders::MAX_SEATS_PER_BOOKING,
};

use crate::{
    components::{Form, Hidden, Select, options},
    request::{Fields, Number, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct CountForm {
    count: Number<usize>,
}

fn field(rank: usize) -> String {
    format!("choice{rank}")
}

/// A rank that is left blank is skipped.
pub fn read(fields: &Fields) -> Result<Wish> {
    let given = (1..=MAX_CHOICES).map(|rank| fields.get(&field(rank))).filter(|choice| !choice.is_empty());
    let choices = given.map(str::parse).collect::<Result<_>>()?;
    Ok(Wish { count: fields.read::<CountForm>()?.count.unwrap_or(0), choices })
}

pub fn filled(fields: Fields, entry: Option<&Entry>) -> Fields {
    match entry.filter(|_| !fields.has("count")) {
        Some(Entry { wish, .. }) => (wish.choices.iter().zip(1..))
            .fold(fields.with("count", wish.count), |fields, (choice, rank)| fields.with(&field(rank), choice)),
        None => fields.or("count", 1),
    }
}

pub fn form(lottery: &Lottery, entry: Option<&Entry>) -> AnyView {
    let dates = Vec::from_iter(lottery.dates.iter().filter(|date| date.can_be_chosen()));
    let limit = |date: &&Date| date.performance.terms.max_seats_per_customer.map_or(usize::MAX, |most| most as usize);
    let most = dates.iter().map(limit).max().unwrap_or(1).min(MAX_SEATS_PER_BOOKING);
    let counts = options((1..=most).map(|count| (count, count)));

    let offered = Vec::from_iter(dates.iter().flat_map(|date| choices(lottery, date)));
    let ranks = (1..=offered.len().min(MAX_CHOICES)).map(|rank| {
        let blank = (rank > 1).then(|| (String::new(), t!("lottery-no-choice")));
        let options = Vec::from_iter(blank.into_iter().chain(offered.iter().cloned()));
        view! { <Select name=field(rank) label=t!("lottery-rank", rank) options /> }
    });
    let ranks = ranks.collect_view();
    let has_order_fee = dates.iter().map(|date| &date.performance).find(|date| date.terms.tariff.order_fee > 0);
    let fee =
        has_order_fee.map(|date| t!("lottery-order-fee", fee = date.currency.amount(date.terms.tariff.order_fee)));
    let terms = t!("lottery-entry-terms", time = lottery.closes_at);
    let number = entry.map(|entry| entry.number.to_string());
    let button = if entry.is_some() { t!("lottery-change-entry") } else { t!("lottery-enter") };
    let heading = button.clone();
    view! {
        <Form class="card form">
            <h2>{heading}</h2>
            {number.map(|value| view! { <Hidden name="number" value /> })}
            <Select name="count" label=t!("lottery-count") options=counts />
            {ranks}
            <p class="hint">{terms}" "{fee}</p>
            <button class="button primary">{button}</button>
        </Form>
    }
    .into_any()
}

/// The dearest category first, each with what a seat costs.
fn choices(lottery: &Lottery, date: &Date) -> Vec<(String, String)> {
    let performance = &date.performance;
    let priced = performance.terms.prices.keys().filter_map(|name| Some((name, performance.price(name)?)));
    let mut priced: Vec<_> = priced.collect();
    priced.sort_by_key(|(_, price)| Reverse(price.minor));
    let any = (priced.len() != 1).then(|| Choice::new(date.number, ""));
    let named = priced.into_iter().map(|(category, price)| {
        let (choice, price) = (Choice::new(date.number, category), performance.with_fee(price));
        (choice.to_string(), t!("lottery-choice-at-price", choice = lottery.describe(&choice), price))
    });
    named.chain(any.map(|choice| (choice.to_string(), say(lottery.describe(&choice))))).collect()
}
