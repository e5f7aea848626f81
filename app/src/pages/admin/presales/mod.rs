//! A show's presales.

mod edit;
mod list;

use base::limits::Lane::*;

use crate::request::{Right::*, Route};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(list::page, Staff, Operator),
        Route::get(edit::new_page, Staff, Operator),
        Route::post(edit::create, Staff, Operator).creating().wiping_caches(),
        Route::get(edit::page, Staff, Operator),
        Route::post(edit::save, Staff, Operator).wiping_caches(),
    ]
    .into_iter()
    .map(Route::by_show)
}
