//! The door, on a phone.

mod answer;
mod check_in;
mod choose;
mod late_scans;
mod list;
pub mod offline;
mod party;
mod payment;
mod scan;
mod verdict;

use base::limits::Lane::*;

use crate::request::{Right::*, Route};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(choose::page, Staff, Door),
        Route::get(scan::page, Staff, Door),
        Route::post(check_in::scan, Staff, Door),
        Route::post(check_in::admit, Staff, Door),
        Route::post(check_in::undo, Staff, Door),
        Route::post(payment::submit, Staff, Door),
        Route::get(list::page, Staff, Door),
        Route::get(late_scans::page, Staff, Door),
    ]
    .into_iter()
    .map(Route::by_show)
    .chain([Route::get(offline::worker, Browsing, Anyone)])
}
