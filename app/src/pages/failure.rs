//! How a failure is shown: as a problem document to programs, and as a page to people.

use axum::{
    Extension,
    extract::{FromRequestParts, Request, State},
    http::{HeaderMap, HeaderValue, Method, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use leptos::prelude::*;

use crate::{
    components::{
        Document,
        trouble::{self, Trouble},
    },
    problem::Problem,
    request::{
        AppState, Audience, ClientAddress, Flash, Policy, Visit, accepts_html, page_of, page_with_draft, paths, t,
    },
};

/// The layer that every failure passes through on its way out.
pub async fn present(
    State(state): State<AppState>,
    address: ClientAddress,
    Extension(policy): Extension<Policy>,
    request: Request,
    next: Next,
) -> Response {
    let (parts, body) = request.into_parts();
    let mut asked = parts.clone();
    let response = next.run(Request::from_parts(parts, body)).await;

    let is_a_page = |value: &HeaderValue| value.as_bytes().starts_with(b"text/html");
    if response.status().as_u16() < 400 || response.headers().get(header::CONTENT_TYPE).is_some_and(is_a_page) {
        return response;
    }
    let problem = match response.extensions().get::<Problem>() {
        Some(problem) => problem.clone(),
        None => Problem::of_bare(response).await,
    };

    // During an outage, looking the visitor up would only wait and fail again.
    let asker = Asker::of(policy.audience, &asked.method, &asked.headers);
    if asker == Asker::Program || problem.status >= 500 {
        return refuse(&state, asker, problem);
    }
    let page = page_of(&asked);
    if problem.status == 401 {
        let sign_in = paths::with_next(paths::SignIn, &page_with_draft(&state, address, &asked).await);
        let flash =
            (asker == Asker::Form).then(|| [(header::SET_COOKIE, Flash::info(t!("sign-in-to-go-on")).cookie())]);
        return (Extension(problem), flash, Redirect::to(&sign_in)).into_response();
    }
    if problem.code == base::Error::NoSecondFactor.code() {
        let set_up = paths::with_next(paths::SecondFactor, &page_with_draft(&state, address, &asked).await);
        return (Extension(problem.clone()), Flash::info(problem.detail).see(set_up)).into_response();
    }
    // A refusal that the form did not show itself stands on the page that the form is on.
    if asker == Asker::Form && matches!(problem.status, 409 | 412 | 422 | 429) && !page.is_empty() {
        let flash = Flash::bad(problem.detail.clone());
        return (Extension(problem), flash.see(page)).into_response();
    }
    let visit = Visit::from_request_parts(&mut asked, &state).await.ok();
    as_page(&state, visit.as_ref(), problem)
}

/// Answers without kv and without the database.
pub fn refuse(state: &AppState, asker: Asker, problem: Problem) -> Response {
    if asker == Asker::Program {
        return problem.into_response();
    }
    // A page tries again by itself, so that one refusal costs nobody their place in a waiting room.
    let refresh = (asker == Asker::Page && problem.is_worth_retrying()).then_some([("refresh", "8")]);
    (refresh, as_page(state, None, problem)).into_response()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Asker {
    Program,
    Page,
    Form,
}

impl Asker {
    pub fn of(audience: Audience, method: &Method, headers: &HeaderMap) -> Self {
        if audience == Audience::Programs || (audience == Audience::FormsAndIslands && !accepts_html(headers)) {
            Self::Program
        } else if method == Method::GET {
            Self::Page
        } else {
            Self::Form
        }
    }
}

pub(crate) fn as_page(state: &AppState, visit: Option<&Visit>, problem: Problem) -> Response {
    let document = Document { bundle: &state.bundle, visit, title: trouble::headline(&problem) };
    let mut page = problem.clone().into_response();
    let (drawn, body) = document.render(|| view! { <Trouble problem /> }).into_parts();
    page.headers_mut().extend(drawn.headers);
    page.map(|_| body)
}
