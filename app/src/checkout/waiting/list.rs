//! A customer's place on a performance's waiting list.

use base::{Error, error::Refusal, ids::PerformanceId};
use leptos::{prelude::*, server_fn::ServerFn};
use ticketing::{
    orders::{self, MAX_SEATS_PER_BOOKING},
    programme::performance,
    waiting_list::{self, Entry, Joined, OFFER_TIME, State},
};

use super::address_warning;
use crate::{
    checkout::Next,
    components::{Action, Checkbox, Form, Heading, Hidden, Notice, Select, Tone, back, options},
    islands::QuietRefresh,
    problem::Problem,
    request::{Fields, Flash, Reply, Visit, WithParam, paths, say, t},
};

const ASK_EVERY_SECONDS: u64 = 15;

pub async fn page(paths::WaitingList(id): paths::WaitingList, visit: Visit, fields: Fields) -> Reply {
    let customer = visit.actor()?;
    let performance = performance::get(visit.db(), Some(customer), id).await?;
    let entry = waiting_list::entry(visit.db(), customer, id).await?;
    let state = entry.as_ref().map(|entry| entry.state);
    let fields = match entry.as_ref().filter(|_| !fields.has("count")) {
        Some(entry) => {
            let fields = fields.with("count", if entry.state == State::Waiting { entry.lacking } else { entry.size });
            if entry.wheelchair { fields.or("wheelchair", "yes") } else { fields }
        }
        None => fields.or("count", 2),
    };

    visit.form(t!("list-page-title", performance), fields, || {
        let limit = performance.terms.max_seats_per_customer;
        let button = if state == Some(State::Waiting) { t!("list-change-party") } else { t!("list-join") };
        let form = (!matches!(state, Some(State::Offered | State::Closed)))
            .then(|| view! { <JoinForm performance=id limit button /> });
        let leave = match state {
            Some(State::Waiting) => Some(view! { <LeaveButton performance=id /> }.into_any()),
            Some(State::Offered) => Some(view! { <DeclineButton performance=id /> }.into_any()),
            _ => None,
        };
        let warning = address_warning(&visit, &performance, &paths::WaitingList(id).to_string());
        let stage = format!("{state:?} {} {}", performance.starts_at.rfc3339(), warning.is_some());
        let refresh = matches!(state, Some(State::Waiting | State::Offered))
            .then(|| view! { <QuietRefresh every=Some(ASK_EVERY_SECONDS) /> });
        view! {
            <div class="narrow" data-stage=stage>
                <Heading
                    title=t!("list-title")
                    lead=say(&performance)
                    back=back(paths::SeatMap(id), t!("list-back-to-map"))
                />
                {warning}
                {entry.as_ref().and_then(status_of)}
                {form}
                {leave}
                {refresh}
            </div>
        }
    })
}

fn status_of(entry: &Entry) -> Option<AnyView> {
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
                <p id="news">{words}</p>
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
    let (visit, list) = (Visit::current()?, paths::WaitingList(performance));
    let asked = [("count", count.to_string()), ("wheelchair", wheelchair.as_ref().map_or("", |_| "yes").to_owned())];
    let outcome = async {
        let party = orders::party(count, "", wheelchair.is_some())?;
        visit.storefront().join_waiting_list(visit.actor()?, None, performance, &party).await
    };
    Ok(match outcome.await.map(|joined| joined.record) {
        Ok(Joined::Newly) => Next::to(list).saying(Flash::good(t!("list-joined"))),
        Ok(again) => Next::to(list).saying(Flash::saved(again == Joined::WithAnotherParty)),
        Err(Error::Refused(Refusal::NotYourTurn, _)) => {
            Next::to(paths::WaitingRoom(performance).with_params(asked).with_param("then", "list"))
        }
        Err(error @ (Error::Refused(..) | Error::Invalid { .. } | Error::Unconfirmed)) => {
            Next::to(list.with_params(asked)).saying(Flash::bad(say(error.message())))
        }
        Err(error) => return Err(error.into()),
    })
}

#[component]
fn LeaveButton(performance: PerformanceId) -> impl IntoView {
    view! {
        <Action to=LeaveWaitingList::url() label=t!("list-leave") class="link">
            <Hidden name="performance" value=performance.to_string() />
        </Action>
    }
}

/// A party that releases its offer loses its place too, and this button says so.
#[component]
pub fn DeclineButton(performance: PerformanceId) -> impl IntoView {
    view! {
        <Action to=LeaveWaitingList::url() label=t!("list-decline") class="link">
            <Hidden name="performance" value=performance.to_string() />
            <Hidden name="decline" value="yes" />
        </Action>
    }
}

#[server(prefix = "/api/actions", endpoint = "leave-list")]
pub async fn leave_waiting_list(performance: PerformanceId, decline: Option<String>) -> Result<Next, Problem> {
    let visit = Visit::current()?;
    let entry = waiting_list::entry(visit.db(), visit.actor()?, performance).await?;
    if decline.is_none() && entry.is_some_and(|entry| entry.state == State::Offered) {
        return Ok(Next::to(paths::WaitingList(performance)).saying(Flash::info(t!("list-offered-meanwhile"))));
    }
    let flash = match visit.storefront().leave_waiting_list(visit.actor()?, performance).await? {
        Some(State::Waiting) => Flash::good(t!("done-left-list")),
        Some(State::Offered) => Flash::good(t!("list-declined")),
        _ => Flash::info(t!("list-was-not-on-it")),
    };
    Ok(Next::to(paths::Bookings).saying(flash))
}
