//! Changing a run's prices and ticket types. Each price goes to the dates whose hall has its category.

use base::{Error, Result, hall_time::GivenTime, msg, secret, text};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    pricing::{Prices, TicketType},
    programme::{Performance, Terms},
};

use super::{
    controls::{Choice, Setting, chosen, given},
    run::{Run, distinct},
};
use crate::{
    components::Checkbox,
    pages::admin::performances::price_form::{self, STANDARD, field},
    request::{Fields, Number, Tick, t},
};

/// The suffix of the fields that add a type.
const NEW: &str = ".new";

/// A type is known by its name, since its place differs from date to date.
fn suffix(type_name: &str) -> String {
    format!(".{}", secret::digest(type_name))
}

/// The different prices that a category has, in the list that `of` picks from each date.
fn figures(run: &Run, category: &str, of: impl Fn(&Performance) -> Option<&Prices>) -> Vec<String> {
    run.each(|date| {
        let is_there = run.categories_of(date).iter().any(|each| each.name == category);
        let price = of(date).filter(|_| is_there)?.get(category);
        Some(price.map(|&minor| date.currency.amount(minor).figure()).unwrap_or_default())
    })
}

pub fn standard_fields(run: &Run) -> AnyView {
    let (sent, categories) = (use_context::<Fields>().unwrap_or_default(), run.categories());
    let in_advance = categories.iter().map(|&name| {
        let (label, now) = (name.to_owned(), figures(run, name, |date| Some(&date.terms.prices)));
        view! { <Setting name=field("price", name, STANDARD) label now is_needed=true /> }
    });
    let on_the_day = categories.iter().map(|&name| {
        let now = figures(run, name, |date| Some(&date.terms.tariff.on_the_day));
        view! { <Setting name=field("today", name, STANDARD) label=t!("terms-on-the-day", name) now /> }
    });
    let is_open = categories.iter().any(|name| given(&sent, &field("today", name, STANDARD)).is_some());
    view! {
        <fieldset class="card pairs">
            <legend>{t!("terms-prices", currency = run.currency.code())}</legend>
            {in_advance.collect_view()}
            <details open=is_open>
                <summary>{t!("terms-other-prices-on-the-day")}</summary>
                <div class="pairs">{on_the_day.collect_view()}</div>
            </details>
        </fieldset>
    }
    .into_any()
}

pub fn type_fields(run: &Run) -> AnyView {
    let names = run.dates.iter().flat_map(|date| &date.terms.tariff.ticket_types).map(|each| each.name.as_str());
    let types = distinct(names).into_iter().map(Some).chain([None]).map(|name| one_type(run, name));
    view! {
        <fieldset class="card pairs">
            <legend>{t!("terms-ticket-types")}</legend>
            <p class="hint">{t!("run-types-hint")}</p>
            {types.collect_view()}
        </fieldset>
    }
    .into_any()
}

/// Without a name, the one to be added.
fn one_type(run: &Run, type_name: Option<&str>) -> AnyView {
    let suffix = type_name.map_or(NEW.to_owned(), suffix);
    let own = |name: &str| format!("{name}{suffix}");
    let types = Vec::from_iter(run.dates.iter().filter_map(|date| date.terms.tariff.ticket_type(type_name?)));
    let now = |value: fn(&TicketType) -> String| distinct(types.iter().map(|&each| value(each)));
    let limits = now(|each| each.max_tickets.map(|most| most.to_string()).unwrap_or_default());
    let (names, notes) = (now(|each| each.name.clone()), now(|each| each.door_note.clone()));
    let desk_only = distinct(types.iter().map(|each| each.desk_only));
    let prices = run.categories().into_iter().map(|name| {
        let in_advance = figures(run, name, |date| Some(&date.terms.tariff.ticket_type(type_name?)?.prices));
        let on_the_day = figures(run, name, |date| Some(&date.terms.tariff.ticket_type(type_name?)?.on_the_day));
        view! {
            <Setting name=field("price", name, &suffix) label=t!("terms-in-advance", name) now=in_advance />
            <Setting name=field("today", name, &suffix) label=t!("terms-on-the-day", name) now=on_the_day />
        }
    });
    let prices = prices.collect_view();
    let removal = type_name.map(|name| view! { <Checkbox name=own("remove") label=t!("run-remove-type", name) /> });
    let title = type_name.map_or(t!("terms-add-type"), String::from);
    let is_open = with_context(|sent: &Fields| is_touched(&sent.group(&suffix), run)).unwrap_or(false);
    view! {
        <details open=is_open>
            <summary>{title.clone()}</summary>
            <fieldset class="pairs ticket-type" aria-label=title.clone()>
                <Setting name=own("type_name") label=t!("terms-type-name") now=names inputmode="text" is_needed=true />
                <Setting name=own("max_tickets") label=t!("terms-type-limit") now=limits />
                {prices}
                <Setting name=own("door_note") label=t!("terms-type-note") now=notes inputmode="text" />
                <Choice name=own("desk_only") label=t!("terms-type-desk-only") now=desk_only />
                {removal}
            </fieldset>
        </details>
    }
    .into_any()
}

/// `group` has one type's fields.
fn is_touched(group: &Fields, run: &Run) -> bool {
    let prices = run.categories().into_iter().flat_map(|name| ["price", "today"].map(|list| field(list, name, "")));
    let mut names = prices.chain(["type_name", "max_tickets", "door_note", "remove"].map(String::from));
    names.any(|name| given(group, &name).is_some()) || chosen(group, "desk_only").is_some()
}

/// A show may have dates from before the site's currency was changed.
pub fn require_currency(fields: &Fields, date: &Performance) -> Result<()> {
    if fields.get("currency") != date.currency.code() {
        return Err(Error::invalid("prices", msg!("date-has-another-currency", currency = date.currency.code())));
    }
    Ok(())
}

pub fn change(fields: &Fields, old: &Performance, run: &Run, terms: &mut Terms<GivenTime>) -> Result<()> {
    let edit = Edit { fields, old, run };
    edit.list("price", STANDARD, &mut terms.prices)?;
    edit.list("today", STANDARD, &mut terms.tariff.on_the_day)?;
    if old.is_free && !terms.prices.is_empty() {
        for category in run.categories_of(old) {
            terms.prices.entry(category.name.clone()).or_insert(0);
        }
    }
    edit.types(&mut terms.tariff.ticket_types)
}

struct Edit<'a> {
    fields: &'a Fields,
    old: &'a Performance,
    run: &'a Run,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TypeForm {
    max_tickets: Number<i32>,
    remove: Tick,
}

impl Edit<'_> {
    fn list(&self, list: &str, suffix: &str, prices: &mut Prices) -> Result<()> {
        for category in self.run.categories_of(self.old) {
            match given(self.fields, &field(list, &category.name, suffix)) {
                None => {}
                Some("") => drop(prices.remove(&category.name)),
                Some(typed) => {
                    require_currency(self.fields, self.old)?;
                    prices.insert(category.name.clone(), price_form::price(&category.name, typed, self.old.currency)?);
                }
            }
        }
        Ok(())
    }

    fn types(&self, types: &mut Vec<TicketType>) -> Result<()> {
        for each in std::mem::take(types) {
            types.extend(self.ticket_type(&suffix(&each.name), each)?);
        }
        let added = self.fields.group(NEW);
        if !is_touched(&added, self.run) {
            return Ok(());
        }
        let name = text::one_line(added.get("type_name"));
        if let Some(place) = types.iter().position(|each| each.name == name) {
            let changed = self.ticket_type(NEW, types.remove(place))?;
            types.splice(place..place, changed);
            return Ok(());
        }
        let is_priced = self.run.categories().into_iter().any(|category| added.has(&field("price", category, "")));
        // One that is priced only in another hall's categories is not for this date.
        types.extend(self.ticket_type(NEW, TicketType::default())?.filter(|new| !is_priced || !new.prices.is_empty()));
        Ok(())
    }

    /// None if it is removed.
    fn ticket_type(&self, suffix: &str, mut own: TicketType) -> Result<Option<TicketType>> {
        let group = self.fields.group(suffix);
        let form: TypeForm = group.read()?;
        self.list("price", suffix, &mut own.prices)?;
        self.list("today", suffix, &mut own.on_the_day)?;
        let changed = TicketType {
            name: given(&group, "type_name").map_or(own.name, String::from),
            max_tickets: given(&group, "max_tickets").map_or(own.max_tickets, |_| *form.max_tickets),
            door_note: given(&group, "door_note").map_or(own.door_note, String::from),
            desk_only: chosen(&group, "desk_only").unwrap_or(own.desk_only),
            ..own
        };
        Ok((!*form.remove).then_some(changed))
    }
}
