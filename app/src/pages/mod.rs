//! Every page, at `pages/<noun>/<verb>.rs`. A page loads what it needs from `domain`, then draws.

mod account;
mod admin;
mod auth;
mod bookings;
mod door;
pub mod failure;
mod invitation;
mod language;
mod legal;
pub mod links;
mod pay;
mod shows;
pub(crate) mod waiting;

use base::limits::Lane::*;

use crate::{
    checkout,
    request::{Right::*, Route},
};

/// All that a browser can ask for, the server functions included.
pub fn routes() -> Vec<Route> {
    let pages = [
        Route::get(language::switch, Browsing, Anyone),
        Route::get(shows::list::page, Browsing, Anyone),
        Route::get(shows::view::page, Browsing, Anyone),
        Route::get(bookings::list::page, Browsing, SignedIn),
        Route::get(bookings::view::page, Browsing, SignedIn),
        Route::get(bookings::view::calendar, Browsing, SignedIn),
        Route::get(bookings::cancel::page, Browsing, SignedIn),
        Route::action::<bookings::cancel::CancelTickets>(Holding, SignedIn),
        Route::get(bookings::view::by_link, Browsing, Anyone),
        Route::get(bookings::receipt::page, Browsing, SignedIn),
        Route::post(bookings::receipt::submit, Holding, SignedIn),
        Route::get(bookings::receipt::refund_page, Browsing, SignedIn),
        Route::post(bookings::receipt::submit_refund, Holding, SignedIn),
        Route::get(invitation::page, Browsing, Anyone),
        Route::post(invitation::submit, Holding, Anyone),
        Route::get(pay::go, Holding, SignedIn),
        Route::post(pay::start, Holding, SignedIn),
        Route::get(pay::come_back, Holding, SignedIn),
    ];
    pages
        .into_iter()
        .chain(bookings::choice::routes())
        .chain(account::routes())
        .chain(auth::routes())
        .chain(waiting::routes())
        .chain(admin::routes())
        .chain(door::routes())
        .chain(legal::routes())
        .chain(links::routes())
        .chain(checkout::routes())
        .collect()
}
