//! Who sells and on what terms: the public pages, and the admin's forms for them.

mod edit;
mod seller;
mod view;

use base::{limits::Lane::*, seller::page::Page};

use crate::request::{Right::*, Route, paths};

pub fn routes() -> Vec<Route> {
    vec![
        Route::get(view::about_seller, Browsing, Anyone),
        Route::get(view::sale_terms, Browsing, Anyone),
        Route::get(view::privacy_policy, Browsing, Anyone),
        Route::get(seller::page, Staff, Admin).guarded(),
        Route::post(seller::save, Staff, Admin).guarded().wiping_caches(),
        Route::get(edit::page, Staff, Admin).guarded(),
        // A browser sends a Japanese letter as nine bytes, so a long text is more than an ordinary form may be.
        Route::post(edit::save, Staff, Admin).guarded().accepting_uploads(),
    ]
}

fn public_address(page: Page) -> String {
    match page {
        Page::Seller => paths::AboutSeller.into(),
        Page::Terms => paths::SaleTerms.into(),
        Page::Privacy => paths::PrivacyPolicy.into(),
    }
}
