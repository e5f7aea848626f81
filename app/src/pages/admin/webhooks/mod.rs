//! Webhooks, and the log of their deliveries.

mod list;
mod view;

use base::limits::Lane::*;

use crate::request::{Right::*, Route};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(list::page, Staff, Admin),
        Route::post(list::add, Staff, Admin).creating(),
        Route::get(view::page, Staff, Admin),
        Route::post(view::retry, Staff, Admin),
        Route::post(view::remove, Staff, Admin),
    ]
    .into_iter()
    .map(Route::guarded)
}
