//! The pages that a short link can end on. They need no session and no database, so they work
//! whenever redirects do.

use axum::response::Response;
use leptos::prelude::*;
use links::{Code, Redirect, Status, Target};

use crate::{
    components::Heading,
    pages::failure,
    problem::Problem,
    request::{AppState, paths},
};

pub fn unknown(app: &AppState) -> Response {
    trouble(app, Problem::new(404, "not_found", "There is no such link or page. Check the address for a slip."))
}

/// A link that is active has expired.
pub fn gone(app: &AppState, status: Status) -> Response {
    let (code, detail) = match status {
        Status::Active => ("link_expired", "This link has expired."),
        Status::Disabled => ("link_disabled", "This link has been disabled."),
        Status::Malicious => ("link_malicious", "This link has been disabled, because it led somewhere harmful."),
    };
    trouble(app, Problem::new(410, code, detail))
}

pub fn trouble(app: &AppState, problem: Problem) -> Response {
    failure::as_page(app, None, problem)
}

pub fn preview(app: &AppState, code: &Code, redirect: &Redirect) -> Response {
    let addresses = &app.links.mint.addresses;
    let report = format!("{}{}", addresses.site.origin().ascii_serialization(), paths::ReportLink(code.clone()));
    let (exact, lead) = (redirect.target.clone(), addresses.short_text(code));
    let readable = Target::stored(&exact).map_or_else(|_| exact.clone(), |target| target.readable());
    // A host in another script can imitate a familiar one, so the exact form is shown too.
    let spelt_out = (readable != exact).then(|| view! { <p class="hint">"Exactly: "<code>{exact.clone()}</code></p> });
    app.page_without_visitor("Where this link leads", || {
        view! {
            <div class="narrow">
                <Heading title="Where this link leads" lead />
                <div class="card form">
                    <p class="short-link">{readable}</p>
                    {spelt_out}
                    <div class="actions">
                        <a class="button primary" href=exact rel="nofollow noreferrer">
                            "Go there"
                        </a>
                        <a class="button" href=report>
                            "Report this link"
                        </a>
                    </div>
                </div>
            </div>
        }
    })
}
