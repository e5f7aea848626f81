//! Bringing in bookings from a sheet.

mod preview;
mod upload;

use base::limits::Lane::*;

use crate::request::{Right::*, Route};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(upload::page, Staff, Operator),
        Route::post(upload::submit, Staff, Operator).accepting_uploads(),
        Route::get(upload::template, Staff, Operator),
        Route::get(preview::page, Staff, Operator),
        Route::post(preview::submit, Staff, Operator).wiping_caches(),
    ]
    .into_iter()
}
