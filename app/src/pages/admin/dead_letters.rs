//! Mail that the worker has given up on.

use base::{
    hall_time::TimeZone,
    ids::JobId,
    outbox::{dead_letters, dead_letters::DeadLetter},
    paging::Page,
    text,
};
use leptos::prelude::*;
use ticketing::halls::hall;

use crate::{
    components::{Action, Done, Empty, Heading, Pager, Table},
    request::{Fields, Reply, Search, Visit, paths},
};

pub async fn page(_: paths::DeadLetters, visit: Visit, fields: Fields) -> Reply {
    let Search { after, .. } = fields.read()?;
    let page = dead_letters::list(visit.db(), visit.actor()?, after).await?;
    let zone = hall::site_clock(visit.db()).await?;
    visit.page("Unsent mail", move || {
        view! {
            <Heading title="Unsent mail" lead="Mail and other jobs that the worker has given up on." />
            {list(page, zone)}
        }
    })
}

pub fn list(page: Page<DeadLetter, JobId>, zone: TimeZone) -> AnyView {
    if page.items.is_empty() {
        return view! {
            <Empty title="Nothing is stuck">
                <p>"Mail that cannot reach its recipient is listed here."</p>
            </Empty>
        }
        .into_any();
    }
    let rows = page.items.into_iter().map(move |letter| {
        let kind = letter.key.split('.').next().unwrap_or_default().replace('-', " ");
        let booking = letter.booking().map(|id| {
            view! {
                <small>
                    <a href=paths::DeskBooking(id)>"Open the booking"</a>
                </small>
            }
        });
        let request = letter.request_id.map(|id| format!("Request {id}"));
        view! {
            <tr>
                <td class="nowrap">{zone.at(letter.created_at).to_string()}</td>
                <td>{kind}{booking}</td>
                <td>
                    {letter.last_error} <details>
                        <summary>{text::count(letter.attempts, "attempt")}</summary>
                        <small>{letter.payload.to_string()}</small>
                        <small>{request}</small>
                    </details>
                </td>
                <td>
                    <div class="actions">
                        <Action to=paths::RetryLetter(letter.id) label="Try again" />
                        <Action to=paths::DiscardLetter(letter.id) label="Discard" />
                    </div>
                </td>
            </tr>
        }
    });
    view! {
        <div class="actions">
            <Action to=paths::RetryLetters label="Try all again" />
        </div>
        <Table label="Unsent mail" columns=&["Queued", "Mail", "Why it failed", "Action"]>
            {rows.collect_view()}
        </Table>
        <Pager next=page.next.map(|id| id.to_string()) />
    }
    .into_any()
}

pub async fn retry(paths::RetryLetter(id): paths::RetryLetter, visit: Visit) -> Reply {
    dead_letters::retry(visit.db(), visit.actor()?, id).await?;
    Done::Retrying.see(paths::DeadLetters)
}

pub async fn retry_all(_: paths::RetryLetters, visit: Visit) -> Reply {
    dead_letters::retry_all(visit.db(), visit.actor()?).await?;
    Done::Retrying.see(paths::DeadLetters)
}

pub async fn discard(paths::DiscardLetter(id): paths::DiscardLetter, visit: Visit) -> Reply {
    dead_letters::discard(visit.db(), visit.actor()?, id).await?;
    Done::Discarded.see(paths::DeadLetters)
}
