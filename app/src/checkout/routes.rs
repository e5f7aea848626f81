//! The checkout's pages and server functions, each with its lane and right.

use base::limits::Lane::*;

use super::{
    choose,
    confirm::ConfirmBooking,
    hold::{HoldBestSeats, HoldSeats, ReleaseSeats},
    review,
};
use crate::request::{Right::*, Route};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(choose::page, Browsing, Anyone),
        Route::get(super::presale::page, Browsing, Anyone),
        // Whoever holds seats must reach the form that confirms them, however many are browsing.
        Route::get(review::page, Holding, Buyer),
        // These three take a stranger as a guest, or send them to sign in with their choice of seats kept.
        Route::action::<HoldSeats>(Holding, Anyone),
        Route::action::<HoldBestSeats>(Holding, Anyone),
        Route::action::<ConfirmBooking>(Confirming, Anyone),
        Route::action::<ReleaseSeats>(Holding, Buyer),
    ]
    .into_iter()
    .chain(super::waiting::routes())
}
