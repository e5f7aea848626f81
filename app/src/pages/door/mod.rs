//! The door, on a phone.

mod choose;
mod list;
mod scan;
mod verdict;

use base::limits::Lane::*;

use crate::request::{Right::*, Route};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(choose::page, Staff, Door),
        Route::get(scan::page, Staff, Door),
        Route::post(scan::submit, Staff, Door),
        Route::post(scan::admit, Staff, Door),
        Route::post(scan::undo, Staff, Door),
        Route::get(list::page, Staff, Door),
    ]
    .into_iter()
}
