//! The fields for a performance's prices: the standard ones, those on the day, and its other ticket types.

use base::{Error, Result, money::Currency, msg, secret};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    halls::Category,
    pricing::{MAX_TICKET_TYPES, Prices, TicketType},
    programme::Performance,
};

use crate::{
    components::{Checkbox, Field, Hidden},
    request::{Fields, Number, Stored, Tick, t},
};

/// How many types can be added at one saving.
const BLANK_TYPES: usize = 3;
/// The fields of the standard prices have no suffix. Those of a type end in its place on the form.
pub const STANDARD: &str = "";

fn suffix(place: usize) -> String {
    format!(".{place}")
}

/// Named after its category, so that a price cannot land on another when the categories change.
pub fn field(list: &str, category: &str, suffix: &str) -> String {
    format!("{list}-{}{suffix}", secret::digest(category))
}

#[component]
pub fn PriceFields(categories: Vec<Category>, currency: Currency) -> impl IntoView {
    let sent = use_context::<Fields>().unwrap_or_default();
    let names: Vec<_> = categories.into_iter().map(|category| category.name).collect();
    let has_any = |list, suffix: &str| names.iter().any(|name| sent.has(&field(list, name, suffix)));
    let is_filled =
        |&place: &usize| sent.has(&format!("type_name{}", suffix(place))) || has_any("price", &suffix(place));
    let filled = (0..MAX_TICKET_TYPES).rfind(is_filled).map_or(0, |last| last + 1);

    let standard = names.iter().map(|name| {
        view! { <Field name=field("price", name, STANDARD) label=name.clone() inputmode="decimal" required=true /> }
    });
    let on_the_day = names.iter().map(|name| {
        view! { <Field name=field("today", name, STANDARD) label=t!("terms-on-the-day", name) inputmode="decimal" /> }
    });
    // Each blank type is folded into the one before it.
    let blanks = (filled..MAX_TICKET_TYPES.min(filled + BLANK_TYPES)).rev().fold(None, |next, place| {
        let blank = view! {
            <details>
                <summary>{t!("terms-add-type")}</summary>
                {type_fields(place, &names)}
                {next}
            </details>
        };
        Some(blank.into_any())
    });
    view! {
        <fieldset class="card pairs">
            <legend>{t!("terms-prices", currency = currency.code())}</legend>
            {standard.collect_view()}
            <Hidden name="currency" value=currency.code() />
            <details open=has_any("today", STANDARD)>
                <summary>{t!("terms-other-prices-on-the-day")}</summary>
                <div class="pairs">{on_the_day.collect_view()}</div>
            </details>
        </fieldset>
        <fieldset class="card pairs">
            <legend>{t!("terms-ticket-types")}</legend>
            <p class="hint">{t!("terms-ticket-types-hint")}</p>
            {(0..filled).map(|place| type_fields(place, &names)).collect_view()}
            {blanks}
        </fieldset>
    }
}

fn type_fields(place: usize, categories: &[String]) -> AnyView {
    let suffix = suffix(place);
    let own = |name| format!("{name}{suffix}");
    let prices = categories.iter().map(|name| {
        view! {
            <Field name=field("price", name, &suffix) label=t!("terms-in-advance", name) inputmode="decimal" />
            <Field name=field("today", name, &suffix) label=t!("terms-on-the-day", name) inputmode="decimal" />
        }
    });
    view! {
        <fieldset class="pairs ticket-type" aria-label=t!("terms-type-number", number = place + 1)>
            <Field name=own("type_name") label=t!("terms-type-name") />
            <Field name=own("max_tickets") label=t!("terms-type-limit") inputmode="numeric" />
            {prices.collect_view()}
            <div><Field name=own("door_note") label=t!("terms-type-note") hint=t!("terms-type-note-hint") /></div>
            <Checkbox name=own("desk_only") label=t!("terms-type-desk-only") />
        </fieldset>
    }
    .into_any()
}

pub fn stored(stored: Stored, model: &Performance, categories: &[Category]) -> Stored {
    let with_prices = |stored, suffix: &str, in_advance: &Prices, on_the_day: &Prices| {
        categories.iter().fold(stored, |stored: Stored, Category { name, .. }| {
            let is_free = model.is_free && suffix == STANDARD;
            let figure =
                |price: Option<&i64>| price.map(|&minor| model.currency.amount(minor).figure()).unwrap_or_default();
            stored
                .with(
                    &field("price", name, suffix),
                    t!("terms-the-price", name),
                    figure(in_advance.get(name).or(is_free.then_some(&0))),
                )
                .with(&field("today", name, suffix), t!("terms-on-the-day", name), figure(on_the_day.get(name)))
        })
    };
    let (tariff, blank) = (&model.terms.tariff, TicketType::default());
    let stored = with_prices(stored, STANDARD, &model.terms.prices, &tariff.on_the_day);
    let types = tariff.ticket_types.iter().chain([&blank; BLANK_TYPES]).enumerate();
    types.fold(stored, |stored, (place, each)| {
        let suffix = suffix(place);
        let own = |name| format!("{name}{suffix}");
        with_prices(stored, &suffix, &each.prices, &each.on_the_day)
            .with(&own("type_name"), t!("terms-type-name"), &each.name)
            .with(
                &own("max_tickets"),
                t!("terms-type-limit"),
                each.max_tickets.map(|most| most.to_string()).unwrap_or_default(),
            )
            .with(&own("door_note"), t!("terms-type-note"), &each.door_note)
            .with(&own("desk_only"), t!("terms-type-desk-only"), if each.desk_only { "yes" } else { "" })
    })
}

/// For when they were typed in another currency.
pub fn without_prices(fields: Fields, categories: &[Category]) -> Fields {
    let suffixes = (0..MAX_TICKET_TYPES).map(suffix).chain([STANDARD.to_owned()]);
    let names = suffixes.flat_map(|suffix| {
        categories.iter().flat_map(move |category| ["price", "today"].map(|list| field(list, &category.name, &suffix)))
    });
    let typed: Vec<_> = names.filter(|name| fields.has(name)).collect();
    typed.iter().fold(fields, |fields, name| fields.with(name, ""))
}

pub struct PriceLists {
    pub standard: Prices,
    pub on_the_day: Prices,
    pub ticket_types: Vec<TicketType>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TypeForm {
    type_name: String,
    max_tickets: Number<i32>,
    desk_only: Tick,
    door_note: String,
}

/// Of the category `name`, in minor units.
pub fn price(name: &str, typed: &str, currency: Currency) -> Result<i64> {
    let fault = || Error::invalid("prices", msg!("terms-not-a-price", name, example = currency.amount(2500).figure()));
    Ok(currency.read(typed).ok_or_else(fault)?.minor)
}

/// A type with neither a name nor a price is left out.
pub fn read(fields: &Fields, categories: &[Category], currency: Currency) -> Result<PriceLists> {
    let prices = |list, suffix: &str| -> Result<Prices> {
        let is_required = (list, suffix) == ("price", STANDARD);
        let typed =
            categories.iter().map(|category| (&category.name, fields.get(&field(list, &category.name, suffix))));
        let read = |(name, typed): (&String, &str)| Ok((name.clone(), price(name, typed, currency)?));
        typed.filter(|(_, typed)| is_required || !typed.trim().is_empty()).map(read).collect()
    };
    let mut ticket_types = Vec::new();
    for suffix in (0..MAX_TICKET_TYPES).map(suffix) {
        let form: TypeForm = fields.group(&suffix).read()?;
        let each = TicketType {
            name: form.type_name,
            prices: prices("price", &suffix)?,
            on_the_day: prices("today", &suffix)?,
            max_tickets: *form.max_tickets,
            desk_only: *form.desk_only,
            door_note: form.door_note,
        };
        if !each.name.trim().is_empty() || !each.prices.is_empty() {
            ticket_types.push(each);
        }
    }
    Ok(PriceLists { standard: prices("price", STANDARD)?, on_the_day: prices("today", STANDARD)?, ticket_types })
}
