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

use crate::web::Route;

pub fn routes() -> impl Iterator<Item = Route> {
    let oversight = [
        Route::get("/admin/traffic", traffic::page),
        Route::get("/admin/audit", audit::page),
        Route::get("/admin/dead-letters", dead_letters::page),
        Route::post("/admin/dead-letters/retry-all", dead_letters::retry_all),
        Route::post("/admin/dead-letters/{id}/retry", dead_letters::retry),
        Route::post("/admin/dead-letters/{id}/discard", dead_letters::discard),
        Route::get("/admin/status", status::page),
        Route::get("/admin/people", people::page),
        Route::post("/admin/people", people::invite),
        Route::post("/admin/people/{id}", people::change),
        Route::get("/admin/tokens", tokens::page),
        Route::post("/admin/tokens", tokens::issue),
        Route::post("/admin/tokens/{id}/revoke", tokens::revoke),
        Route::get("/admin/settings", settings::page),
        Route::post("/admin/settings", settings::save),
    ];
    halls::routes().chain(shows::routes()).chain(performances::routes()).chain(bookings::routes()).chain(oversight)
}

/// For a `Heading`.
fn back(path: impl ToString, label: impl ToString) -> (String, String) {
    (path.to_string(), label.to_string())
}
