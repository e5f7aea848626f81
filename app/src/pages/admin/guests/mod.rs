//! A date's guest list, for staff.

mod guest;
mod invite;
mod list;

use base::limits::Lane::*;
use leptos::prelude::*;
use ticketing::{
    guest_list::{Guest, State},
    programme::Performance,
};

use crate::{
    components::{Badge, Tone},
    request::{Right::*, Route, t},
};

pub fn routes() -> impl Iterator<Item = Route> {
    let routes = [
        Route::get(list::page, Staff, Seller),
        Route::post(list::add, Staff, Operator),
        Route::post(list::seat, Staff, Operator).wiping_caches(),
        Route::get(invite::page, Staff, Operator),
        Route::post(invite::submit, Staff, Operator),
        Route::get(guest::page, Staff, Seller),
        Route::post(guest::reply, Staff, Seller),
        Route::post(guest::unseat, Staff, Seller).wiping_caches(),
        Route::post(guest::remove, Staff, Operator),
    ];
    routes.into_iter().map(Route::by_show)
}

fn badge(state: State) -> AnyView {
    let (tone, text) = match state {
        State::Listed => (Tone::Info, t!("guest-listed")),
        State::Invited => (Tone::Info, t!("guest-invited")),
        State::Declined => (Tone::Bad, t!("guest-declined")),
        State::Accepted(count) => (Tone::Warn, t!("guest-accepted", count)),
        State::Seated(count) => (Tone::Good, t!("guest-seated", count)),
        State::Cancelled => (Tone::Bad, t!("guest-cancelled")),
    };
    view! { <Badge tone text /> }.into_any()
}

fn moved(guest: &Guest, performance: &Performance) -> Option<String> {
    guest.moved_to.map(|start| t!("guest-was-moved", time = performance.hall.time_zone.at(start)))
}
