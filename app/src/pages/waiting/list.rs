//! A customer's place on a performance's waiting list.

use base::{Error, error::Refusal, text};
use leptos::prelude::*;
use ticketing::{
    orders,
    programme::performance,
    waiting_list,
    waiting_list::{Entry, OFFER_TIME, State},
};

use crate::{
    components::{Action, Checkbox, Done, Field, Form, Heading, Notice, PartyForm, Tone, back},
    request::{Fields, Reply, Visit, paths, see},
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

    visit.form(format!("Waiting list: {performance}"), fields, move || {
        let terms = format!(
            "Seats that come free go to the first party that they fit: side by side if they can be, in any \
             category. We mail you, and hold them for {} minutes.",
            OFFER_TIME.num_minutes(),
        );
        let button = if state == Some(State::Waiting) { "Change my party" } else { "Join the waiting list" };
        let form = (!matches!(state, Some(State::Offered | State::Closed))).then(|| {
            view! {
                <Form class="card form" action=paths::WaitingList(id)>
                    <p>{terms}</p>
                    <Field name="count" label="Seats" inputmode="numeric" required=true />
                    <Checkbox name="wheelchair" label="One of them a wheelchair place" />
                    <button class="button primary">{button}</button>
                </Form>
            }
        });
        let leave = match state {
            Some(State::Waiting) => Some("Leave the waiting list"),
            Some(State::Offered) => Some("Give up these seats and leave the list"),
            _ => None,
        };
        let leave = leave.map(|label| view! { <Action to=paths::LeaveList(id) label class="link" /> });
        view! {
            <div class="narrow">
                <Heading
                    title="Waiting list"
                    lead=performance.to_string()
                    back=back(paths::SeatMap(id), "The map")
                />
                {entry.as_ref().and_then(standing)}
                {form}
                {leave}
            </div>
        }
    })
}

fn standing(entry: &Entry) -> Option<AnyView> {
    let seats = text::count(entry.lacking, "seat");
    let (tone, words) = match entry.state {
        State::Booked => return None,
        State::Waiting => (Tone::Info, format!("You are number {} on the list, for {seats}.", entry.ahead + 1)),
        State::Offered => (Tone::Good, format!("It is your turn: we are holding {seats} for you.")),
        State::Closed => (Tone::Info, "The sale has ended, so no more seats will be offered.".to_owned()),
        State::Lapsed => (Tone::Info, "The seats that we held for you have passed on. You can join again.".to_owned()),
    };
    let review = (entry.state == State::Offered).then(|| {
        let href = paths::Review(entry.performance);
        view! {
            <a class="button primary" href=href>
                "Review and confirm"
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

pub async fn join(paths::WaitingList(id): paths::WaitingList, visit: Visit, fields: Fields) -> Reply {
    let customer = visit.actor()?;
    let outcome = async {
        let form: PartyForm = fields.read()?;
        let party = orders::party(form.count.unwrap_or(0), "", *form.wheelchair)?;
        visit.storefront().join_waiting_list(customer, None, id, &party).await
    };
    match outcome.await {
        Ok(_) => see(paths::WaitingList(id)),
        Err(Error::Refused(Refusal::NotYourTurn, _)) => {
            see(fields.with("then", "list").carry_choice(paths::WaitingRoom(id)))
        }
        Err(error) => page(paths::WaitingList(id), visit, fields.refused(error)?).await,
    }
}

pub async fn leave(paths::LeaveList(id): paths::LeaveList, visit: Visit) -> Reply {
    visit.storefront().leave_waiting_list(visit.actor()?, id).await?;
    Done::LeftList.see(paths::Bookings)
}
