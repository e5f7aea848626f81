//! Handing seats to outside sellers, and settling with them.

mod export;
mod hand;
mod settle;
mod upload;
mod view;

use base::limits::Lane::*;

use crate::request::{Right::*, Route};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(hand::page, Staff, Operator),
        Route::post(hand::submit, Staff, Operator).creating().wiping_caches(),
        Route::get(view::page, Staff, Operator),
        Route::post(view::submit, Staff, Operator),
        Route::get(upload::page, Staff, Operator),
        Route::post(upload::submit, Staff, Operator).accepting_uploads(),
        Route::post(settle::submit, Staff, Operator).wiping_caches(),
        Route::get(export::csv, Staff, Operator),
        Route::get(export::xlsx, Staff, Operator),
    ]
    .into_iter()
    .map(Route::by_show)
}
