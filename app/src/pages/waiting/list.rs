//! A customer's place on a performance's waiting list.

use axum_extra::routing::TypedPath;
use base::{Error, error::Refusal, ids::PerformanceId};
use leptos::{prelude::*, server_fn::ServerFn};
use ticketing::{
    orders::{self, MAX_SEATS_PER_BOOKING},
    programme::performance,
    waiting_list::{self, Entry, OFFER_TIME, State},
};

use crate::{
    checkout::Next,
    components::{Action, Checkbox, Done, Form, Heading, Hidden, Notice, Select, Tone, back, options},
    problem::Problem,
    request::{Fields, Reply, Visit, WithParam, paths, say, t},
};

pub async fn page(paths::WaitingList(id): paths::WaitingList, visit: Visit, fields: Fields) -> Reply {
    let customer = visit.actor()?;
    let performance = performance::get(visit.db(), Some(customer), id).await?;
    let entry = waiting_list::entry(visit.db(), customer, id).await?;
    let state = entry.as_ref().map(|entry| entry.state);
    let fields = match entry.as_ref().filter(|_| !fields.has("count")) {
        Some(entry) if entry.wheelchair => fields.or("count", entry.size).or("wheelchair", "yes"),
        Some(entry) => fields.or("count", entry.size),
        None => fields.or("count", 2),
    };

    visit.form(t!("list-page-title", performance), fields, move || {
        let limit = performance.terms.max_seats_per_customer;
        let button = if state == Some(State::Waiting) { t!("list-change-party") } else { t!("list-join") };
        let form = (!matches!(state, Some(State::Offered | State::Closed)))
            .then(|| view! { <JoinForm performance=id limit button /> });
        let leave = match state {
            Some(State::Waiting) => Some(t!("list-leave")),
            Some(State::Offered) => Some(t!("list-decline")),
            _ => None,
        };
        view! {
            <div class="narrow">
                <Heading
                    title=t!("list-title")
                    lead=say(&performance)
                    back=back(paths::SeatMap(id), t!("list-back-to-map"))
                />
                {entry.as_ref().and_then(standing)}
                {form}
                {leave.map(|label| view! { <LeaveButton performance=id label /> })}
            </div>
        }
    })
}

/// The page again, in answer to a refused `join_waiting_list`.
pub async fn refused(mut visit: Visit, fields: Fields) -> Reply {
    let path = paths::WaitingList(fields.get("performance").parse()?);
    // Links back to this page, such as the language switch, must not lead to the server function.
    visit.uri = path.to_uri();
    page(path, visit, fields).await
}

fn standing(entry: &Entry) -> Option<AnyView> {
    let count = entry.lacking;
    let (tone, words) = match entry.state {
        State::Booked => return None,
        State::Waiting => (Tone::Info, t!("list-your-place", place = entry.ahead + 1, count)),
        State::Offered => (Tone::Good, t!("list-your-turn", count)),
        State::Closed => (Tone::Info, t!("list-closed")),
        State::Lapsed => (Tone::Info, t!("list-lapsed")),
    };
    let review = (entry.state == State::Offered).then(|| {
        let href = paths::Review(entry.performance);
        view! {
            <a class="button primary" href=href>
                {t!("list-review")}
            </a>
        }
    });
    Some(
        view! {
            <Notice tone>
                <p>{words}</p>
                {review}
            </Notice>
        }
        .into_any(),
    )
}

/// `limit` is the most seats that one customer may have.
#[component]
fn JoinForm(performance: PerformanceId, limit: Option<i32>, button: String) -> impl IntoView {
    let largest = limit.map_or(MAX_SEATS_PER_BOOKING, |limit| MAX_SEATS_PER_BOOKING.min(limit as usize));
    let sizes = options((1..=largest).map(|size| (size, size)));
    view! {
        <Form class="card form" action=JoinWaitingList::url()>
            <Hidden name="performance" value=performance.to_string() />
            <p>{t!("list-terms", minutes = OFFER_TIME.num_minutes())}</p>
            <Select name="count" label=t!("list-count") options=sizes />
            <Checkbox name="wheelchair" label=t!("list-wheelchair") />
            <button class="button primary">{button}</button>
        </Form>
    }
}

#[server(prefix = "/api/actions", endpoint = "join-list")]
pub async fn join_waiting_list(
    performance: PerformanceId,
    count: usize,
    wheelchair: Option<String>,
) -> Result<Next, Problem> {
    let (visit, party) = (Visit::current()?, orders::party(count, "", wheelchair.is_some())?);
    match visit.storefront().join_waiting_list(visit.actor()?, None, performance, &party).await {
        Ok(_) => Ok(Next(paths::WaitingList(performance).into())),
        Err(Error::Refused(Refusal::NotYourTurn, _)) => {
            let onward = [("wheelchair", wheelchair.map_or("", |_| "yes")), ("then", "list")];
            Ok(Next(paths::WaitingRoom(performance).with_param("count", count).with_params(onward)))
        }
        Err(error) => Err(error.into()),
    }
}

#[component]
fn LeaveButton(performance: PerformanceId, label: String) -> impl IntoView {
    view! {
        <Action to=LeaveWaitingList::url() label class="link">
            <Hidden name="performance" value=performance.to_string() />
        </Action>
    }
}

#[server(prefix = "/api/actions", endpoint = "leave-list")]
pub async fn leave_waiting_list(performance: PerformanceId) -> Result<Next, Problem> {
    let visit = Visit::current()?;
    visit.storefront().leave_waiting_list(visit.actor()?, performance).await?;
    Ok(Next(Done::LeftList.at(paths::Bookings)))
}
