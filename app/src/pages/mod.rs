//! Every page, at `pages/<noun>/<verb>.rs`. A page loads what it needs from `domain`, then draws.

mod account;
mod admin;
mod auth;
mod bookings;
mod door;
pub mod links;
mod performances;
mod shows;
mod waiting;

use crate::web::{Route, action_routes};

/// All that a browser can ask for, the server functions included.
pub fn routes() -> Vec<Route> {
    let pages = [
        Route::get("/", shows::list::page),
        Route::get("/shows/{id}", shows::view::page),
        Route::get("/performances/{id}", performances::choose::page),
        Route::get("/checkout/{id}", performances::review::page),
        Route::get("/bookings", bookings::list::page),
        Route::get("/bookings/{id}", bookings::view::page),
        Route::get("/bookings/{id}/calendar.ics", bookings::view::calendar),
        Route::get("/bookings/{id}/cancel", bookings::cancel::page),
        Route::get("/tickets", bookings::view::by_link),
        Route::get("/account", account::page),
        Route::post("/account", account::change_password),
        Route::get("/account/data.json", account::data::download),
        Route::get("/account/delete", account::data::page),
        Route::post("/account/delete", account::data::delete),
        Route::post("/account/confirmation", account::resend_confirmation),
    ];
    pages
        .into_iter()
        .chain(auth::routes())
        .chain(waiting::routes())
        .chain(admin::routes())
        .chain(door::routes())
        .chain(links::routes())
        .chain(action_routes())
        .collect()
}
