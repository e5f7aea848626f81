//! The door, on a phone.

mod choose;
mod list;
mod scan;
mod verdict;

use crate::web::Route;

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get("/door", choose::page),
        Route::get("/door/{id}", scan::page),
        Route::post("/door/{id}", scan::submit),
        Route::post("/door/{id}/admit", scan::admit),
        Route::post("/door/{id}/undo", scan::undo),
        Route::get("/door/{id}/list", list::page),
    ]
    .into_iter()
}
