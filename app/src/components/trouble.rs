//! The page for any failure.

use leptos::prelude::*;

use crate::{
    problem::Problem,
    request::{paths, t},
};

pub fn headline(problem: &Problem) -> String {
    match problem.status {
        403 => t!("trouble-forbidden"),
        404 => t!("trouble-not-found"),
        410 => t!("trouble-gone"),
        429 => t!("trouble-too-fast"),
        413 => t!("trouble-too-large"),
        503 if problem.code == "overloaded" => t!("trouble-overloaded"),
        503 => t!("trouble-unavailable"),
        500.. => t!("trouble-internal"),
        _ => t!("trouble-other"),
    }
}

#[component]
pub fn Trouble(problem: Problem) -> impl IntoView {
    let headline = headline(&problem);
    let advice = problem.is_worth_retrying().then(|| t!("trouble-reload-is-safe"));
    view! {
        <div class="trouble">
            <p class="trouble-status">{problem.status}</p>
            <h1>{headline}</h1>
            <p class="lead">{problem.detail}</p>
            {advice.map(|advice| view! { <p>{advice}</p> })}
            <a class="button primary" href=paths::WhatsOn>
                {t!("trouble-see-whats-on")}
            </a>
        </div>
    }
}
