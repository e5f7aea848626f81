//! The fields for prices and terms. Deadlines count back from the start, so they suit a whole run
//! and follow a change of time.

use base::{
    Error, Result,
    hall_time::{GivenTime, HallTime},
    money::Currency,
    msg, text,
};
use chrono::{NaiveDateTime, TimeDelta};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    halls::Category,
    pricing::{Prices, Tariff},
    programme::{Performance, Room, Terms, USUAL_LENGTH},
};

use super::{
    billing_form::{self, BillingFields},
    price_form::{self, PriceFields},
    tariff_form::{self, TariffFields},
};
use crate::{
    components::{Checkbox, Field, LOCAL},
    request::{Fields, Number, Stored, Tick, t, time},
};

#[component]
pub fn TermsFields(
    categories: Vec<Category>,
    currency: Currency,
    has_provider: bool,
    with_opening: bool,
) -> impl IntoView {
    view! {
        <PriceFields categories currency />
        <BillingFields />
        <TariffFields currency has_provider />
        <fieldset class="card pairs">
            <legend>{t!("terms-online-sale")}</legend>
            {with_opening.then(|| view! { <OpeningField /> })}
            <Field
                name="sale_closes_at"
                label=t!("terms-sale-closes")
                inputmode="numeric"
                hint=t!("terms-until-start-hint")
            />
            <Field
                name="max_seats_per_customer"
                label=t!("terms-limit")
                inputmode="numeric"
                hint=t!("terms-limit-hint")
            />
            <Field
                name="cancel_until"
                label=t!("terms-cancel-until")
                inputmode="decimal"
                hint=t!("terms-until-start-hint")
            />
            <Checkbox name="needs_confirmed_email" label=t!("terms-confirmed-only") />
            <Checkbox name="no_single_gaps" label=t!("terms-no-gaps") />
            <Checkbox name="guests" label=t!("terms-guests") />
            <Checkbox name="allows_handing_on" label=t!("terms-handing-on") />
        </fieldset>
        <fieldset class="card pairs">
            <legend>{t!("terms-waiting-room")}</legend>
            <Field name="shoppers" label=t!("terms-shoppers") inputmode="numeric" hint=t!("terms-shoppers-hint") />
            <Field
                name="waiting_room.minutes"
                label=t!("terms-turn")
                inputmode="numeric"
                hint=t!("terms-turn-hint", minutes = Room::USUAL_MINUTES)
            />
        </fieldset>
    }
}

#[component]
pub fn OpeningField() -> impl IntoView {
    let hint = t!("terms-sale-opens-hint");
    view! { <Field name="sale_opens_at" label=t!("terms-sale-opens") kind="datetime-local" hint /> }
}

#[component]
pub fn LengthField() -> impl IntoView {
    let hint = t!("terms-length-hint");
    view! { <Field name="minutes" label=t!("terms-length") inputmode="numeric" required=true hint /> }
}

pub fn stored_terms(model: &Performance) -> Stored {
    let terms = &model.terms;
    let minutes_before = |time: HallTime| (model.starts_at.utc() - time.utc()).num_minutes();
    let hours_before = |time: HallTime| (minutes_before(time) as f64 / 0.6).round() / 100.0;
    let tick = |on: bool| on.then(|| "yes".to_owned());
    let values = [
        ("minutes", t!("terms-the-length"), Some(terms.minutes.to_string())),
        ("sale_opens_at", t!("terms-the-opening"), terms.sale_opens_at.map(|time| time.format(LOCAL))),
        ("sale_closes_at", t!("terms-the-closing"), terms.sale_closes_at.map(|time| minutes_before(time).to_string())),
        ("cancel_until", t!("terms-the-cancelling"), terms.cancel_until.map(|time| hours_before(time).to_string())),
        ("max_seats_per_customer", t!("terms-the-limit"), terms.max_seats_per_customer.map(|limit| limit.to_string())),
        ("no_single_gaps", t!("terms-the-gaps-box"), tick(terms.no_single_gaps)),
        ("guests", t!("terms-the-guests-box"), tick(terms.guests)),
        ("allows_handing_on", t!("terms-the-handing-on-box"), tick(terms.allows_handing_on)),
        ("shoppers", t!("terms-the-shoppers"), terms.waiting_room.map(|room| room.shoppers.to_string())),
        ("waiting_room.minutes", t!("terms-the-turn"), terms.waiting_room.map(|room| room.minutes.to_string())),
        ("needs_confirmed_email", t!("terms-the-confirmed-box"), tick(terms.needs_confirmed_email)),
    ];
    let stored = billing_form::stored(tariff_form::stored_rules(Stored::default(), &terms.tariff), &terms.billing);
    values.into_iter().fold(stored, |stored, (name, label, value)| stored.with(name, label, value.unwrap_or_default()))
}

pub fn with_prices(stored: Stored, model: &Performance, categories: &[Category]) -> Stored {
    tariff_form::stored_amounts(price_form::stored(stored, model, categories), model)
}

pub fn without_prices(fields: Fields, categories: &[Category]) -> Fields {
    tariff_form::AMOUNTS
        .iter()
        .fold(price_form::without_prices(fields, categories), |fields, name| fields.with(name, ""))
}

/// All but the money.
#[derive(Default, Deserialize)]
#[serde(default)]
struct TermsForm {
    minutes: Number<i32>,
    sale_opens_at: String,
    sale_closes_at: String,
    cancel_until: String,
    max_seats_per_customer: Number<i32>,
    needs_confirmed_email: Tick,
    no_single_gaps: Tick,
    guests: Tick,
    allows_handing_on: Tick,
    shoppers: Number<u32>,
    #[serde(rename = "waiting_room.minutes")]
    turn_minutes: Number<u32>,
}

/// The terms for a performance that starts at `start`, on the hall's clock.
pub fn read(
    fields: &Fields,
    categories: &[Category],
    currency: Currency,
    start: NaiveDateTime,
) -> Result<Terms<GivenTime>> {
    let price_form::PriceLists { standard, on_the_day, ticket_types } = price_form::read(fields, categories, currency)?;
    let terms = read_all_but_prices(fields, currency, start)?;
    Ok(Terms { prices: standard, tariff: Tariff { on_the_day, ticket_types, ..terms.tariff }, ..terms })
}

pub fn read_all_but_prices(fields: &Fields, currency: Currency, start: NaiveDateTime) -> Result<Terms<GivenTime>> {
    let form: TermsForm = fields.read()?;
    let before = |name, typed: &str, minutes_per_unit: f64| match text::narrow(typed).trim() {
        "" => Ok(None),
        lead => match lead.parse::<f64>() {
            Ok(lead @ 0.0..=100_000.0) => {
                Ok(Some(GivenTime::Before(start, TimeDelta::minutes((lead * minutes_per_unit).round() as i64))))
            }
            _ => Err(Error::invalid(name, msg!("terms-not-a-lead"))),
        },
    };
    let minutes = form.turn_minutes.unwrap_or(Room::USUAL_MINUTES);
    Ok(Terms {
        minutes: form.minutes.unwrap_or(USUAL_LENGTH),
        no_single_gaps: *form.no_single_gaps,
        waiting_room: form.shoppers.map(|shoppers| Room { shoppers, minutes }),
        sale_opens_at: time("sale_opens_at", &form.sale_opens_at)?,
        sale_closes_at: before("sale_closes_at", &form.sale_closes_at, 1.0)?,
        cancel_until: before("cancel_until", &form.cancel_until, 60.0)?,
        max_seats_per_customer: *form.max_seats_per_customer,
        needs_confirmed_email: *form.needs_confirmed_email,
        guests: *form.guests,
        allows_handing_on: *form.allows_handing_on,
        prices: Prices::new(),
        tariff: tariff_form::read(fields, currency)?,
        billing: billing_form::read(fields)?,
    })
}
