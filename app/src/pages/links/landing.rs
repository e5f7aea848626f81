//! The pages that a short link can end on. They need no session and no database, so they work
//! whenever redirects do.

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use leptos::prelude::*;
use links::{Code, Redirect, Status, Target};

use crate::{
    components::{Field, Form, Heading},
    pages::failure,
    problem::Problem,
    request::{AppState, Fields, allow_forms_to, paths, t},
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

pub fn used_up(app: &AppState) -> Response {
    trouble(app, Problem::new(410, "link_used_up", t!("link-is-used-up")))
}

pub fn wrong_method(app: &AppState) -> Response {
    trouble(app, Problem::new(405, "method_not_allowed", t!("method-not-allowed")))
}

pub fn trouble(app: &AppState, problem: Problem) -> Response {
    failure::as_page(app, None, problem)
}

/// On the site's own host, since the links' host shows no pages.
fn report_page(app: &AppState, code: &Code) -> String {
    format!("{}{}", app.links.generator.addresses.site.origin().ascii_serialization(), paths::ReportLink(code.clone()))
}

/// Stands before a link that has a password or a cap, and does not say where it leads. Its form posts to the link itself.
pub fn gate(app: &AppState, code: &Code, needs_password: bool, refusal: Option<Problem>) -> Response {
    let status = refusal.as_ref().map_or(StatusCode::OK, Problem::status_code);
    let retry_after = refusal.as_ref().and_then(Problem::retry_after_header);
    let (lead, report) = (app.links.generator.addresses.short_text(code), report_page(app, code));
    let mut page = app.page_without_visitor(t!("link-gate"), || {
        provide_context(refusal.into_iter().fold(Fields::default(), Fields::with_problem));
        let password =
            move || view! { <Field name="password" kind="password" label=t!("link-password") required=true /> };
        view! {
            <div class="narrow">
                <Heading title=t!("link-gate") lead />
                <Form class="card form">
                    <p>{if needs_password { t!("link-gate-needs-password") } else { t!("link-gate-is-capped") }}</p>
                    {needs_password.then(password)}
                    <div class="actions">
                        <button class="button primary">{t!("link-open")}</button>
                        <a class="button" href=report>
                            {t!("report-this-link")}
                        </a>
                    </div>
                </Form>
            </div>
        }
    });
    // Browsers hold the answer's redirect to the policy too, and the target may send them on anywhere.
    allow_forms_to(&mut page, "*");
    (status, retry_after, [("x-robots-tag", "noindex")], page).into_response()
}

pub fn preview(app: &AppState, code: &Code, redirect: &Redirect) -> Response {
    let addresses = &app.links.generator.addresses;
    let report = report_page(app, code);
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
