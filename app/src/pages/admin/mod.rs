//! The box office: everything that staff do but the door.

mod attention;
mod audit;
mod bookings;
mod books;
mod dead_letters;
mod discounts;
mod halls;
mod people;
mod performances;
mod removal;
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
        Route::get(attention::page, Staff, Operator),
        Route::post(attention::resolve, Staff, Operator),
        Route::get(audit::page, Staff, Operator),
        Route::get(dead_letters::page, Staff, Operator),
        Route::post(dead_letters::retry_all, Staff, Operator),
        Route::post(dead_letters::retry, Staff, Operator),
        Route::post(dead_letters::discard, Staff, Operator),
        Route::get(status::page, Staff, Operator),
    ];
    let settings = [
        Route::get(people::page, Staff, Admin),
        Route::post(people::invite, Staff, Admin),
        Route::post(people::change, Staff, Admin).wiping_caches(),
        Route::get(tokens::page, Staff, Admin),
        Route::post(tokens::issue, Staff, Admin),
        Route::post(tokens::revoke, Staff, Admin),
        Route::get(settings::page, Staff, Admin),
        Route::post(settings::save, Staff, Admin).wiping_caches(),
    ];
    halls::routes()
        .chain(shows::routes())
        .chain(performances::routes())
        .chain(bookings::routes())
        .chain(books::routes())
        .chain(discounts::routes())
        .chain(oversight)
        .chain(settings.map(Route::guarded))
}
