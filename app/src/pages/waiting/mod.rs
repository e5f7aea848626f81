//! Waiting for a turn to shop, and for seats of a sold-out performance.

pub mod list;
pub mod room;

use base::limits::Lane::*;

use crate::request::{Right::*, Route};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(room::page, Browsing, Anyone),
        Route::post(room::leave, Holding, SignedIn),
        Route::get(list::page, Browsing, SignedIn),
        Route::post(list::join, Holding, SignedIn),
        Route::post(list::leave, Holding, SignedIn),
    ]
    .into_iter()
}
