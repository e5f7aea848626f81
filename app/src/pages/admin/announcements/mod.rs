//! Writing to ticket holders, and ringing those whom no mail reaches.

mod call;
mod list;
mod view;
mod write;

use base::limits::Lane::*;
use leptos::prelude::*;
use ticketing::announcements::Announcement;

use crate::{
    components::{Badge, Tone},
    request::{Right::*, Route, t},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(list::page, Staff, Seller),
        Route::get(write::page, Staff, Operator),
        Route::post(write::submit, Staff, Operator).creating(),
        Route::get(view::page, Staff, Seller),
        Route::post(call::submit, Staff, Seller),
    ]
    .into_iter()
    .map(Route::by_show)
}

/// How far its list to ring has got.
fn progress(&Announcement { left, told, .. }: &Announcement) -> AnyView {
    let (tone, text) = match (left, told) {
        (0, 0) => (Tone::Info, t!("calls-none")),
        (0, _) => (Tone::Good, t!("calls-done")),
        _ => (Tone::Warn, t!("calls-left", left, all = left + told)),
    };
    view! { <Badge tone text /> }.into_any()
}
