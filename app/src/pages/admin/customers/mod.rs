//! Customers' records.

mod duplicates;
mod edit;
pub mod finder;
mod list;
mod mailing;
mod merge;
mod news;
mod privacy;
mod view;

use base::limits::Lane::*;
use leptos::prelude::*;
use ticketing::customers::Customer;

use crate::{
    components::{Badge, Tone},
    request::{Right::*, Route, paths, say, t},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(list::page, Staff, Seller),
        Route::get(finder::matches, Staff, Seller),
        Route::get(view::page, Staff, Seller),
        Route::get(edit::new_page, Staff, Seller),
        Route::post(edit::add, Staff, Seller).creating(),
        Route::get(edit::page, Staff, Seller),
        Route::post(edit::save, Staff, Seller),
        Route::post(news::submit, Staff, Seller),
        Route::get(duplicates::page, Staff, Operator),
        Route::get(merge::page, Staff, Operator),
        Route::post(merge::submit, Staff, Operator),
        Route::post(merge::tell_apart, Staff, Operator),
        Route::post(merge::undo, Staff, Operator),
        Route::get(mailing::page, Staff, Operator),
        Route::get(mailing::file, Staff, Operator),
        Route::get(privacy::download, Staff, Operator),
        Route::get(privacy::page, Staff, Operator),
        Route::post(privacy::erase, Staff, Operator),
    ]
    .into_iter()
}

/// Enough to tell two people of one name apart.
fn contact_line(customer: &Customer) -> String {
    let details = [customer.reading.clone(), customer.phone.clone(), customer.email.as_ref().map(ToString::to_string)];
    Vec::from_iter(details.into_iter().flatten()).join(" · ")
}

fn attendance(customer: &Customer) -> String {
    t!("customer-attendance", count = customer.bookings, visits = customer.visits)
}

fn linked(customer: &Customer) -> AnyView {
    view! {
        <a href=paths::Customer(customer.id)>{say(customer.shown_name())}</a>
        <small>{contact_line(customer)}</small>
    }
    .into_any()
}

fn badges(customer: &Customer) -> AnyView {
    let is_unconfirmed = customer.records.iter().any(|record| record.is_unconfirmed);
    let account = customer.has_account.then(|| match is_unconfirmed {
        true => view! { <Badge tone=Tone::Warn text=t!("customer-account-unconfirmed") /> }.into_any(),
        false => view! { <Badge tone=Tone::Good text=t!("customer-has-account") /> }.into_any(),
    });
    let tags = customer.tags.clone().into_iter().map(|text| view! { <Badge text /> }).collect_view();
    view! { <span class="tags">{account}{tags}</span> }.into_any()
}

fn facts(customer: &Customer) -> AnyView {
    let details = [
        (t!("reading"), customer.reading.clone()),
        (t!("phone"), customer.phone.clone()),
        (t!("email"), customer.email.as_ref().map(ToString::to_string)),
        (t!("customer-notes"), Some(customer.notes.clone()).filter(|notes| !notes.is_empty())),
        (t!("bookings"), Some(attendance(customer))),
    ];
    let rows = details
        .into_iter()
        .filter_map(|(label, value)| value.map(|value| view! { <dt>{label}</dt><dd class="prose">{value}</dd> }));
    view! {
        {badges(customer)}
        <dl class="facts">{rows.collect_view()}</dl>
    }
    .into_any()
}
