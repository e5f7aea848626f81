//! Anyone's bookings, at the sales desk.

mod cancel;
pub mod credit;
mod ledger;
mod money;
mod paper;
mod pay_back;
mod payment;
mod print;
mod refund;
mod reseat;
mod search;
mod tickets;
mod view;

use base::{ids::CustomerId, limits::Lane::*, messages::Language};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office::Contact,
    halls::Place,
    ledger::Balance,
    orders::{Booking, Kind, Status},
};

use crate::{
    components::{Badge, Field, Select, Table, Tone, options},
    request::{Fields, Flash, Right::*, Route, paths, say, t},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(search::page, Staff, Seller),
        Route::get(view::page, Staff, Seller),
        Route::post(view::change_contact, Staff, Seller),
        Route::post(view::resend, Staff, Seller).creating(),
        Route::get(credit::page, Staff, Seller),
        Route::post(credit::submit, Staff, Seller),
        Route::get(print::booking, Staff, Seller),
        Route::get(print::date, Staff, Seller),
        Route::get(payment::page, Staff, Seller),
        Route::post(payment::submit, Staff, Seller),
        Route::post(payment::undo, Staff, Seller),
        Route::post(pay_back::submit, Staff, Seller).guarded(),
        Route::get(refund::page, Staff, Operator).guarded(),
        Route::post(refund::submit, Staff, Operator).guarded(),
        Route::get(cancel::page, Staff, Seller),
        Route::post(cancel::submit, Staff, Seller).wiping_caches(),
        Route::get(reseat::page, Staff, Seller),
        Route::post(reseat::submit, Staff, Seller).wiping_caches(),
    ]
    .into_iter()
    .map(Route::by_show)
}

/// Whose booking a page is about.
fn with_date(booking: &Booking) -> String {
    format!("{} · {}", say(booking.shown_name()), say(&booking.performance))
}

/// Nothing for a confirmed booking.
fn status_badge(booking: &Booking) -> Option<AnyView> {
    let tone = if booking.status == Status::AwaitingPayment { Tone::Warn } else { Tone::Bad };
    (booking.status != Status::Confirmed).then(|| view! { <Badge tone text=say(booking.shown_status()) /> }.into_any())
}

/// Why a form has no live ticket to act on.
fn without_tickets(fields: &Fields) -> Flash {
    match fields.problem() {
        Some(problem) => Flash::bad(problem.detail.clone()),
        None if fields.has("ticket") || fields.has("all") => Flash::info(t!("desk-tickets-gone")),
        None => Flash::bad(t!("done-no-ticket-ticked")),
    }
}

#[component]
pub fn ContactFields(site_language: Language, with_reading: bool) -> impl IntoView {
    let usual = ("", t!("desk-site-language", language = site_language.name()));
    let languages = options([usual].into_iter().chain(Language::all().map(|other| (other.code(), other.name()))));
    view! {
        <Field name="name" label=t!("person-name") autocomplete="off" />
        {with_reading.then(|| view! { <Field name="reading" label=t!("desk-reading") autocomplete="off" /> })}
        <Field name="phone" label=t!("desk-phone") kind="tel" autocomplete="off" />
        <Field name="email" label=t!("desk-email") kind="email" autocomplete="off" />
        <Select name="language" label=t!("desk-language") options=languages />
        <Field name="note" label=t!("desk-note") autocomplete="off" />
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ContactForm {
    record: Option<CustomerId>,
    name: String,
    reading: String,
    phone: String,
    email: String,
    language: String,
    note: String,
}

impl ContactForm {
    pub fn contact(&self) -> Contact<'_> {
        let Self { record, name, reading, phone, email, language, note } = self;
        Contact { record: *record, name, reading, phone, email, language, note }
    }
}

#[component]
pub fn BookingTable(bookings: Vec<Booking>) -> impl IntoView {
    let rows = bookings.into_iter().map(|booking| {
        let reach = [booking.phone.clone(), booking.email.as_ref().map(ToString::to_string)];
        let seats =
            (!booking.has_ended()).then(|| say(Place::list(booking.live_tickets().map(|ticket| &ticket.place))));
        let balance = (booking.balance != Balance::default()).then(|| balance(&booking));
        view! {
            <tr>
                <td>
                    <a href=paths::DeskBooking(booking.id)>{say(booking.shown_name())}</a>
                    {booking.reading.clone().map(|reading| view! { <small>{reading}</small> })}
                    <small>{reach.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</small>
                    {booking.note.clone().map(|note| view! { <small class="clamp">{note}</small> })}
                </td>
                <td class="own-line">
                    {say(&booking.performance.title)}
                    <small>{say(booking.performance.when())}</small>
                </td>
                <td>{seats}</td>
                <td>{status_badge(&booking)}" "<span class="nowrap">{balance}</span></td>
                <td>
                    <code>{booking.reference.clone()}</code>
                    {(booking.kind != Kind::Sale).then(|| view! { <small>{say(booking.kind.label())}</small> })}
                </td>
            </tr>
        }
    });
    let columns = [t!("desk-customer"), t!("desk-performance"), t!("seats"), t!("status"), t!("reference")];
    view! {
        <Table label=t!("bookings") columns>
            {rows.collect_view()}
        </Table>
    }
}

/// "¥6,000 to pay", "Paid".
pub fn balance(booking: &Booking) -> String {
    match booking.due() {
        due if due.minor > 0 => t!("till-to-pay", due),
        due if due.minor < 0 => t!("till-to-pay-back", owed = due.negated()),
        _ if booking.balance.paid > 0 => t!("till-settled"),
        _ => t!("till-nothing-to-pay"),
    }
}
