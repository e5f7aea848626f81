//! Waiting for a turn to shop, and for seats of a sold-out performance.

pub mod list;
pub mod room;

use base::limits::Lane::*;

use crate::request::{Right::*, Route};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(room::page, Browsing, Anyone),
        Route::action::<room::LeaveWaitingRoom>(Holding, SignedIn),
        Route::get(list::page, Browsing, SignedIn),
        Route::action_of_a_form::<list::JoinWaitingList, _>(list::refused, Holding, SignedIn),
        Route::action::<list::LeaveWaitingList>(Holding, SignedIn),
    ]
    .into_iter()
}
