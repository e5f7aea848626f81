//! The box office: everything that staff do but the door.

mod allocations;
mod announcements;
mod attention;
mod audit;
mod bookings;
mod books;
mod customers;
mod dead_letters;
mod discounts;
mod groups;
mod guests;
mod halls;
mod people;
mod performances;
mod questions;
mod removal;
mod rescheduling;
mod settings;
mod shows;
mod staff_map;
mod status;
mod tokens;
mod traffic;

use base::limits::Lane::*;

use crate::request::{Right::*, Route};

pub fn routes() -> impl Iterator<Item = Route> {
    let oversight = [
        Route::get(traffic::page, Staff, Operator),
        Route::get(attention::page, Staff, Operator).by_show(),
        Route::post(attention::resolve, Staff, Operator).by_show(),
        Route::get(audit::page, Staff, Operator),
        Route::get(dead_letters::page, Staff, Operator),
        Route::post(dead_letters::retry_all, Staff, Operator),
        Route::post(dead_letters::retry, Staff, Operator),
        Route::post(dead_letters::discard, Staff, Operator),
        Route::get(status::page, Staff, Operator),
    ];
    let checkout = [
        Route::get(questions::list, Staff, Operator),
        Route::post(questions::add, Staff, Operator).creating().wiping_caches(),
        Route::get(questions::page, Staff, Operator),
        Route::post(questions::save, Staff, Operator).wiping_caches(),
        Route::post(questions::remove, Staff, Operator).wiping_caches(),
    ];
    let settings = [
        Route::get(people::page, Staff, Admin),
        Route::post(people::invite, Staff, Admin),
        Route::post(people::change, Staff, Admin).wiping_caches(),
        Route::get(people::limit::page, Staff, Admin),
        Route::post(people::limit::submit, Staff, Admin),
        Route::get(tokens::page, Staff, Admin),
        Route::post(tokens::issue, Staff, Admin),
        Route::post(tokens::revoke, Staff, Admin),
        Route::get(settings::page, Staff, Admin),
        Route::post(settings::save, Staff, Admin).wiping_caches(),
    ];
    halls::routes()
        .chain(shows::routes())
        .chain(performances::routes())
        .chain(allocations::routes())
        .chain(rescheduling::routes())
        .chain(bookings::routes())
        .chain(books::routes())
        .chain(customers::routes())
        .chain(discounts::routes())
        .chain(groups::routes())
        .chain(guests::routes())
        .chain(announcements::routes())
        .chain(checkout)
        .chain(oversight)
        .chain(settings.map(Route::guarded))
}
