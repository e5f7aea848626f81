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
        // Whoever holds seats must reach the form that confirms them, however many are browsing.
        Route::get(review::page, Holding, SignedIn),
        // These three send a stranger to sign in themselves, so that the choice of seats is kept.
        Route::action::<HoldSeats>(Holding, Anyone),
        Route::action::<HoldBestSeats>(Holding, Anyone),
        Route::action::<ConfirmBooking>(Confirming, Anyone),
        Route::action::<ReleaseSeats>(Holding, SignedIn),
    ]
    .into_iter()
}
