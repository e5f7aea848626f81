//! A show's dates, for a frame on the theatre's own site.

use axum::{extract::State, http::StatusCode, response::IntoResponse};
use base::{Error, messages::Language};
use leptos::prelude::*;
use ticketing::programme::listing::Listing;

use super::dates;
use crate::request::{AppState, Fields, Reply, language, paths, say, t};

pub async fn page(paths::Embed(id): paths::Embed, State(app): State<AppState>, fields: Fields) -> Reply {
    if let Some(chosen) = Language::find(fields.get("lang")) {
        language::learn_from_address(chosen);
    }
    let (site, via) = (app.storefront.snapshots.site().await?, fields.via());
    let Listing { show, dates } = match app.storefront.snapshots.listing(None, id).await {
        // The frame may be in place before the show is announced, and a browser would not draw the usual page in it.
        Err(Error::NotFound(_)) => {
            let page = app.framed_page(&site, &t!("show-dates"), || view! { <h1>{t!("show-no-dates")}</h1> });
            return Ok((StatusCode::NOT_FOUND, page).into_response());
        }
        listing => listing?,
    };
    Ok(app.framed_page(&site, &say(&show.title), || {
        let dates = match dates.is_empty() {
            true => view! { <p>{t!("show-no-dates")}</p> }.into_any(),
            false => dates::view(&dates, via),
        };
        view! {
            <h1>
                <a href=via.on(paths::Show(id))>{say(&show.title)}</a>
            </h1>
            {dates}
        }
    }))
}
