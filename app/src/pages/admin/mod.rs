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
mod flags;
mod groups;
mod guests;
mod halls;
mod imports;
mod lotteries;
mod people;
mod performances;
mod picture;
mod presales;
mod questions;
mod removal;
mod rescheduling;
mod settings;
mod shows;
mod staff_map;
mod status;
mod tokens;
mod traffic;
mod webhooks;

use base::limits::Lane::*;

use crate::request::{Right::*, Route, paths};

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
        Route::get(picture::page::<paths::Logo>, Staff, Admin),
        Route::post(picture::upload::<paths::Logo>, Staff, Admin).wiping_caches().accepting_uploads(),
        Route::post(picture::remove::<paths::RemoveLogo>, Staff, Admin).wiping_caches(),
        Route::get(flags::page, Staff, Admin),
        Route::post(flags::save, Staff, Admin),
        Route::get(settings::page, Staff, Admin),
        Route::post(settings::save, Staff, Admin).wiping_caches(),
    ];
    // A chain of them would hold every route on the stack, many times over.
    let sections: [Vec<Route>; _] = [
        halls::routes().collect(),
        shows::routes().collect(),
        performances::routes().collect(),
        allocations::routes().collect(),
        lotteries::routes().collect(),
        rescheduling::routes().collect(),
        bookings::routes().collect(),
        imports::routes().collect(),
        books::routes().collect(),
        customers::routes().collect(),
        discounts::routes().collect(),
        presales::routes().collect(),
        groups::routes().collect(),
        guests::routes().collect(),
        announcements::routes().collect(),
        webhooks::routes().collect(),
        checkout.into(),
        oversight.into(),
        settings.map(Route::guarded).into(),
    ];
    sections.into_iter().flatten()
}
