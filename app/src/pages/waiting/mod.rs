//! Waiting for a turn to shop, and for seats of a sold-out performance.

pub mod list;
pub mod room;

use crate::web::Route;

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get("/waiting/{id}", room::page),
        Route::post("/waiting/{id}/leave", room::leave),
        Route::get("/waiting/{id}/list", list::page),
        Route::post("/waiting/{id}/list", list::join),
        Route::post("/waiting/{id}/list/leave", list::leave),
    ]
    .into_iter()
}
