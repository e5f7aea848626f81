//! The pages that a short link can end on. They need no session and no database, so they work
//! whenever redirects do.

use axum::response::Response;
use leptos::prelude::*;
use links::{Code, Redirect, Status, Target};

use crate::{
    components::Heading,
    pages::failure,
    problem::Problem,
    request::{AppState, paths, t},
};

pub fn unknown(app: &AppState) -> Response {
    trouble(app, Problem::new(404, "not_found", t!("no-such-link")))
}

pub fn gone(app: &AppState, status: Status) -> Response {
    trouble(app, why_gone(status))
}

/// A link that is active has expired.
pub(super) fn why_gone(status: Status) -> Problem {
    let (code, detail) = match status {
        Status::Active => ("link_expired", t!("link-has-expired")),
        Status::Disabled => ("link_disabled", t!("link-is-disabled")),
        Status::Malicious => ("link_malicious", t!("link-is-malicious")),
    };
    Problem::new(410, code, detail)
}

pub fn wrong_method(app: &AppState) -> Response {
    trouble(app, Problem::new(405, "method_not_allowed", t!("method-not-allowed")))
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
    let spelt_out =
        (readable != exact).then(|| view! { <p class="hint">{t!("link-exactly")}" "<code>{exact.clone()}</code></p> });
    app.page_without_visitor(t!("link-preview"), || {
        view! {
            <div class="narrow">
                <Heading title=t!("link-preview") lead />
                <div class="card form">
                    <p class="short-link">{readable}</p>
                    {spelt_out}
                    <div class="actions">
                        <a class="button primary" href=exact rel="nofollow noreferrer">
                            {t!("link-go")}
                        </a>
                        <a class="button" href=report>
                            {t!("report-this-link")}
                        </a>
                    </div>
                </div>
            </div>
        }
    })
}
