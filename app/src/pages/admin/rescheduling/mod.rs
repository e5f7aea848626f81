//! Postponing a date, transferring its house, and what a caller then chooses.

mod caller;
mod form;
mod postpone;
mod progress;
mod transfer;

use base::limits::Lane::*;
pub use caller::CallersChoice;

use crate::request::{Right::*, Route};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(postpone::page, Staff, Operator),
        Route::post(postpone::submit, Staff, Operator).wiping_caches(),
        Route::get(transfer::page, Staff, Operator),
        Route::post(transfer::submit, Staff, Operator).wiping_caches(),
        Route::post(progress::try_again, Staff, Operator).wiping_caches(),
        Route::post(caller::keep, Staff, Seller),
        Route::get(caller::ask, Staff, Seller).guarded(),
        Route::post(caller::refund, Staff, Seller).guarded().wiping_caches(),
    ]
    .into_iter()
    .map(Route::by_show)
}
