//! The box office: everything that staff do but the door.

mod audit;
mod bookings;
mod dead_letters;
mod halls;
mod people;
mod performances;
mod settings;
mod shows;
mod status;
mod tokens;
mod traffic;

use domain::limits::Lane::*;

use crate::web::{Right::*, Route};

pub fn routes() -> impl Iterator<Item = Route> {
    let oversight = [
        Route::get("/admin/traffic", traffic::page, Staff, Operator),
        Route::get("/admin/audit", audit::page, Staff, Operator),
        Route::get("/admin/dead-letters", dead_letters::page, Staff, Operator),
        Route::post("/admin/dead-letters/retry-all", dead_letters::retry_all, Staff, Operator),
        Route::post("/admin/dead-letters/{id}/retry", dead_letters::retry, Staff, Operator),
        Route::post("/admin/dead-letters/{id}/discard", dead_letters::discard, Staff, Operator),
        Route::get("/admin/status", status::page, Staff, Operator),
        Route::get("/admin/people", people::page, Staff, Admin),
        Route::post("/admin/people", people::invite, Staff, Admin),
        Route::post("/admin/people/{id}", people::change, Staff, Admin).wiping_caches(),
        Route::get("/admin/tokens", tokens::page, Staff, Admin),
        Route::post("/admin/tokens", tokens::issue, Staff, Admin),
        Route::post("/admin/tokens/{id}/revoke", tokens::revoke, Staff, Admin),
        Route::get("/admin/settings", settings::page, Staff, Admin),
        Route::post("/admin/settings", settings::save, Staff, Admin).wiping_caches(),
    ];
    halls::routes().chain(shows::routes()).chain(performances::routes()).chain(bookings::routes()).chain(oversight)
}

/// For a `Heading`.
fn back(path: impl ToString, label: impl ToString) -> (String, String) {
    (path.to_string(), label.to_string())
}
