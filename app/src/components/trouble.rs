//! The page for any failure.

use leptos::prelude::*;

use crate::{problem::Problem, request::paths};

pub fn headline(problem: &Problem) -> &'static str {
    match problem.status {
        403 => "Not for this account",
        404 => "Nothing here",
        410 => "This link no longer works",
        429 => "A little too fast",
        413 => "Too large",
        503 if problem.code == "overloaded" => "A full storefront",
        503 => "A short interval",
        500.. => "Something went wrong",
        _ => "That did not work",
    }
}

#[component]
pub fn Trouble(problem: Problem) -> impl IntoView {
    let headline = headline(&problem);
    let advice = problem.is_worth_retrying().then_some("Reloading is safe: nothing is booked twice.");
    view! {
        <div class="trouble">
            <p class="trouble-status">{problem.status}</p>
            <h1>{headline}</h1>
            <p class="lead">{problem.detail}</p>
            {advice.map(|advice| view! { <p>{advice}</p> })}
            <a class="button primary" href=paths::WhatsOn>
                "See what’s on"
            </a>
        </div>
    }
}
