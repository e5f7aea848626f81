//! Waiting for a turn to shop, and for seats of a sold-out performance.

pub mod list;
pub mod room;

use domain::limits::Lane::*;

use crate::web::{Right::*, Route};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get("/waiting/{id}", room::page, Browsing, Anyone),
        Route::post("/waiting/{id}/leave", room::leave, Holding, SignedIn),
        Route::get("/waiting/{id}/list", list::page, Browsing, SignedIn),
        Route::post("/waiting/{id}/list", list::join, Holding, SignedIn),
        Route::post("/waiting/{id}/list/leave", list::leave, Holding, SignedIn),
    ]
    .into_iter()
}
