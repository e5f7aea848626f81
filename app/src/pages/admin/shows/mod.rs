//! Shows, for staff.

mod categories;
mod create;
mod edit;
mod embedding;
mod form;
mod list;

use base::limits::Lane::*;

use super::{picture, removal};
use crate::request::{Right::*, Route, paths};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(list::page, Staff, Operator).by_show(),
        Route::get(create::page, Staff, Operator),
        // A browser sends a Japanese letter as nine bytes, so a show's words can be more than an ordinary form may be.
        Route::post(create::submit, Staff, Operator).creating().accepting_uploads(),
        Route::get(edit::page, Staff, Operator).by_show(),
        Route::post(edit::submit, Staff, Operator).wiping_caches().by_show().accepting_uploads(),
        Route::get(removal::page::<paths::RemoveShow>, Staff, Operator).by_show(),
        Route::post(removal::submit::<paths::RemoveShow>, Staff, Operator).by_show().wiping_caches(),
        Route::get(picture::page::<paths::ShowPicture>, Staff, Operator).by_show(),
        Route::post(picture::upload::<paths::ShowPicture>, Staff, Operator)
            .by_show()
            .wiping_caches()
            .accepting_uploads(),
        Route::post(picture::remove::<paths::RemoveShowPicture>, Staff, Operator).by_show().wiping_caches(),
        Route::get(categories::page, Staff, Operator).by_show(),
        Route::post(categories::submit, Staff, Operator).wiping_caches().by_show(),
    ]
    .into_iter()
}
