//! The door, on a phone.

mod choose;
mod list;
mod scan;
mod verdict;

use domain::limits::Lane::*;

use crate::web::{Right::*, Route};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get("/door", choose::page, Staff, Door),
        Route::get("/door/{id}", scan::page, Staff, Door),
        Route::post("/door/{id}", scan::submit, Staff, Door),
        Route::post("/door/{id}/admit", scan::admit, Staff, Door),
        Route::post("/door/{id}/undo", scan::undo, Staff, Door),
        Route::get("/door/{id}/list", list::page, Staff, Door),
    ]
    .into_iter()
}
