//! Every page, at `pages/<noun>/<verb>.rs`. A page loads what it needs from `domain`, then draws.

mod account;
mod admin;
mod auth;
mod bookings;
pub mod cast;
pub mod door;
pub mod failure;
mod invitation;
mod language;
mod legal;
pub mod links;
mod lottery;
mod pay;
mod picture;
mod shows;

use base::limits::Lane::*;

use crate::{
    checkout,
    request::{Right::*, Route, learn_pages},
};

/// All that a browser can ask for, the server functions included.
pub fn routes() -> Vec<Route> {
    let pages = [
        Route::get(language::switch, Browsing, Anyone),
        Route::get(shows::list::page, Browsing, Anyone),
        Route::get(shows::view::page, Browsing, Anyone),
        Route::get(shows::embed::page, Browsing, Anyone),
        Route::get(picture::file, Browsing, Anyone),
        Route::get(bookings::list::page, Browsing, Buyer),
        Route::get(bookings::view::page, Browsing, Buyer),
        Route::get(bookings::view::calendar, Browsing, Buyer),
        Route::get(bookings::code::page, Holding, Buyer),
        Route::post(bookings::code::submit, Confirming, Buyer),
        Route::get(bookings::code::resend_page, Holding, Buyer),
        Route::post(bookings::code::resend, Holding, Buyer),
        Route::get(bookings::cancel::page, Browsing, Buyer),
        Route::action::<bookings::cancel::CancelTickets>(Holding, Buyer),
        Route::get(bookings::view::by_link, Browsing, Anyone),
        Route::get(bookings::receipt::page, Browsing, Buyer),
        Route::post(bookings::receipt::submit, Holding, Buyer),
        Route::get(bookings::receipt::refund_page, Browsing, Buyer),
        Route::post(bookings::receipt::submit_refund, Holding, Buyer),
        Route::get(cast::page, Browsing, Anyone),
        Route::get(invitation::page, Browsing, Anyone),
        Route::post(invitation::submit, Holding, Anyone),
        Route::get(pay::go, Holding, Buyer),
        Route::post(pay::start, Holding, Buyer),
        Route::get(pay::come_back, Holding, Buyer),
    ];
    let sections: [Vec<Route>; _] = [
        pages.into(),
        bookings::choice::routes().collect(),
        bookings::hand_on::routes().into(),
        account::routes().collect(),
        auth::routes().collect(),
        lottery::routes().into(),
        admin::routes().collect(),
        door::routes().collect(),
        legal::routes(),
        links::routes().collect(),
        checkout::routes().collect(),
    ];
    let routes = Vec::from_iter(sections.into_iter().flatten());
    learn_pages(&routes);
    routes
}
