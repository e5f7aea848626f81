//! Anyone's bookings, at the sales desk.

mod cancel;
mod reseat;
mod search;
mod view;

use base::limits::Lane::*;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{box_office::Contact, halls::Place, orders::Booking};

use crate::{
    components::{Badge, Field, Table, Tone},
    request::{Right::*, Route, paths},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(search::page, Staff, Operator),
        Route::get(view::page, Staff, Operator),
        Route::post(view::change_contact, Staff, Operator),
        Route::post(view::resend, Staff, Operator),
        Route::get(view::tickets, Staff, Operator),
        Route::get(cancel::page, Staff, Operator),
        Route::post(cancel::submit, Staff, Operator).wiping_caches(),
        Route::get(reseat::page, Staff, Operator),
        Route::post(reseat::submit, Staff, Operator).wiping_caches(),
    ]
    .into_iter()
}

#[component]
pub fn ContactFields() -> impl IntoView {
    view! {
        <Field name="name" label="Name" required=true autocomplete="off" />
        <Field name="phone" label="Phone (optional)" kind="tel" autocomplete="off" />
        <Field name="email" label="Email (optional)" kind="email" autocomplete="off" />
        <Field name="note" label="Note for staff (optional)" autocomplete="off" />
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ContactForm {
    name: String,
    phone: String,
    email: String,
    note: String,
}

impl ContactForm {
    pub fn contact(&self) -> Contact<'_> {
        Contact { name: &self.name, phone: &self.phone, email: &self.email, note: &self.note }
    }
}

#[component]
pub fn BookingTable(bookings: Vec<Booking>) -> impl IntoView {
    let rows = bookings.into_iter().map(|booking| {
        let reach = [booking.phone.clone(), booking.email.as_ref().map(ToString::to_string)];
        let seats = match booking.is_cancelled() {
            true => view! { <Badge tone=Tone::Bad text="Cancelled" /> }.into_any(),
            false => Place::list(booking.live_tickets().map(|ticket| &ticket.place)).into_any(),
        };
        view! {
            <tr>
                <td>
                    <a href=paths::DeskBooking(booking.id)>{booking.name.clone()}</a>
                    <small>{reach.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</small>
                </td>
                <td class="own-line">
                    {booking.performance.title.clone()}
                    <small class="nowrap">{booking.performance.starts_at.to_string()}</small>
                </td>
                <td>{seats}</td>
                <td>
                    <code>{booking.reference}</code>
                </td>
            </tr>
        }
    });
    view! {
        <Table label="Bookings" columns=&["Customer", "Performance", "Seats", "Reference"]>
            {rows.collect_view()}
        </Table>
    }
}
