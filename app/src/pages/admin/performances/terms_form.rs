//! The fields for prices and terms. Deadlines count back from the start, so they suit a whole run
//! and follow a change of time.

use chrono::{NaiveDateTime, TimeDelta};
use domain::{
    Error, Result,
    hall_time::{GivenTime, HallTime},
    inventory::{Category, Performance, Prices, Room, Terms},
    money::Currency,
};
use leptos::prelude::*;

use crate::{
    components::{Checkbox, Field, LOCAL},
    web::Fields,
};

#[component]
pub fn TermsFields(categories: Vec<Category>, currency: Currency) -> impl IntoView {
    let prices = categories.into_iter().enumerate().map(|(index, category)| {
        view! { <Field name=format!("price-{index}") label=category.name inputmode="decimal" required=true /> }
    });
    view! {
        <fieldset class="card pairs">
            <legend>{format!("Prices, in {}", currency.code())}</legend>
            {prices.collect_view()}
        </fieldset>
        <fieldset class="card pairs">
            <legend>"Online sale"</legend>
            <Field
                name="sale_opens_at"
                label="Sale opens"
                kind="datetime-local"
                hint="On the hall’s clock. Empty: once published."
            />
            <Field
                name="sale_closes_at"
                label="Sale closes, minutes before"
                inputmode="numeric"
                hint="Empty: at the start."
            />
            <Field
                name="max_seats_per_customer"
                label="Seats per customer"
                inputmode="numeric"
                hint="Empty: no limit."
            />
            <Field
                name="cancel_until"
                label="Cancelling ends, hours before"
                inputmode="decimal"
                hint="Empty: at the start."
            />
            <Checkbox name="needs_confirmed_email" label="Only for customers who have confirmed their address" />
            <Checkbox name="no_single_gaps" label="Refuse a choice that leaves a single seat on its own" />
        </fieldset>
        <fieldset class="card pairs">
            <legend>"Waiting room"</legend>
            <Field name="shoppers" label="People shopping at once" inputmode="numeric" hint="Empty: no waiting room." />
            <Field
                name="minutes"
                label="Minutes for each"
                inputmode="numeric"
                hint=format!("Empty: {}.", Room::USUAL_MINUTES)
            />
        </fieldset>
    }
}

/// Fills the fields from a performance.
pub fn filled(fields: Fields, model: &Performance, categories: &[Category]) -> Fields {
    let terms = &model.terms;
    let minutes_before = |time: HallTime| (model.starts_at.utc() - time.utc()).num_minutes();
    let values = [
        ("sale_opens_at", terms.sale_opens_at.map(|time| time.format(LOCAL))),
        ("sale_closes_at", terms.sale_closes_at.map(|time| minutes_before(time).to_string())),
        (
            "cancel_until",
            terms.cancel_until.map(|time| ((minutes_before(time) as f64 / 0.6).round() / 100.0).to_string()),
        ),
        ("max_seats_per_customer", terms.max_seats_per_customer.map(|limit| limit.to_string())),
        ("no_single_gaps", terms.no_single_gaps.then(|| "yes".to_owned())),
        ("shoppers", terms.waiting_room.map(|room| room.shoppers.to_string())),
        ("minutes", terms.waiting_room.map(|room| room.minutes.to_string())),
        ("needs_confirmed_email", terms.needs_confirmed_email.then(|| "yes".to_owned())),
    ];
    let fields = values.into_iter().fold(fields, |fields, (name, value)| fields.or(name, value.unwrap_or_default()));
    (categories.iter().enumerate()).fold(fields, |fields, (index, category)| {
        fields.or(&format!("price-{index}"), model.price(&category.name).figure())
    })
}

/// The terms for a performance that starts at `start`, on the hall's clock.
pub fn read(
    fields: &Fields,
    categories: &[Category],
    currency: Currency,
    start: NaiveDateTime,
) -> Result<Terms<GivenTime>> {
    let before = |name, minutes_per_unit: f64| {
        let lead =
            fields.number::<f64>(name).ok().filter(|lead| lead.is_none_or(|lead| (0.0..=100_000.0).contains(&lead)));
        let lead = lead.ok_or_else(|| Error::invalid(name, "Give a number from 0 to 100,000, or leave it empty."))?;
        Ok::<_, Error>(
            lead.map(|lead| GivenTime::Before(start, TimeDelta::minutes((lead * minutes_per_unit).round() as i64))),
        )
    };
    let prices = categories.iter().enumerate().map(|(index, Category { name, .. })| {
        let example = currency.amount(2500).figure();
        let fault = || {
            Error::invalid(
                "prices",
                format!("Give the price of “{name}” as an amount such as {example}, or 0 if it is free."),
            )
        };
        Ok((name.clone(), currency.read(fields.get(&format!("price-{index}"))).ok_or_else(fault)?.minor))
    });
    let minutes = fields.number("minutes")?.unwrap_or(Room::USUAL_MINUTES);
    Ok(Terms {
        no_single_gaps: fields.has("no_single_gaps"),
        waiting_room: fields.number("shoppers")?.map(|shoppers| Room { shoppers, minutes }),
        sale_opens_at: fields.time("sale_opens_at")?,
        sale_closes_at: before("sale_closes_at", 1.0)?,
        cancel_until: before("cancel_until", 60.0)?,
        max_seats_per_customer: fields.number("max_seats_per_customer")?,
        needs_confirmed_email: fields.has("needs_confirmed_email"),
        prices: prices.collect::<Result<Prices>>()?,
    })
}
