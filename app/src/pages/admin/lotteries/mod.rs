//! Running a lottery.

mod open;
mod steps;
mod terms_form;
mod view;

use base::limits::Lane::*;

use crate::request::{Right::*, Route};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(open::page, Staff, Operator),
        Route::post(open::submit, Staff, Operator).wiping_caches(),
        Route::get(view::page, Staff, Operator),
        Route::post(view::submit, Staff, Operator),
        Route::get(steps::ask_to_close, Staff, Operator),
        Route::post(steps::close, Staff, Operator),
        Route::get(steps::ask_to_draw, Staff, Operator),
        Route::post(steps::draw, Staff, Operator).wiping_caches(),
        Route::get(steps::ask_to_end, Staff, Operator),
        Route::post(steps::end, Staff, Operator).wiping_caches(),
    ]
    .into_iter()
    .map(Route::by_show)
}
