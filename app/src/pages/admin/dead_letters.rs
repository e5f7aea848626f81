//! Mail that the worker has given up on.

use base::{
    hall_time::TimeZone,
    ids::JobId,
    outbox::{dead_letters, dead_letters::DeadLetter},
    paging::Page,
};
use leptos::prelude::*;
use ticketing::halls::hall;

use crate::{
    components::{Action, Empty, Heading, Pager, Table},
    request::{Fields, Flash, Reply, Search, Visit, paths, say, t},
};

pub async fn page(_: paths::DeadLetters, visit: Visit, fields: Fields) -> Reply {
    let Search { after, .. } = fields.read()?;
    let page = dead_letters::list(visit.db(), visit.actor()?, after).await?;
    let zone = hall::site_clock(visit.db()).await?;
    visit.page(t!("unsent-mail"), move || {
        view! {
            <Heading title=t!("unsent-mail") lead=t!("dead-letters-lead") />
            {list(page, zone)}
        }
    })
}

pub fn list(page: Page<DeadLetter, JobId>, zone: TimeZone) -> AnyView {
    if page.items.is_empty() {
        return view! {
            <Empty title=t!("dead-letters-none")>
                <p>{t!("dead-letters-none-hint")}</p>
            </Empty>
        }
        .into_any();
    }
    let rows = page.items.into_iter().map(move |letter| {
        let kind = t!("dead-letter-kind", kind = letter.key.split('.').next());
        let booking = letter.booking().map(|id| {
            view! {
                <small>
                    <a href=paths::DeskBooking(id)>{t!("dead-letter-booking")}</a>
                </small>
            }
        });
        let request = letter.request_id.map(|id| t!("dead-letter-request", id));
        view! {
            <tr>
                <td class="nowrap">{say(zone.at(letter.created_at))}</td>
                <td>{kind}{booking}</td>
                <td>
                    // As the mail server or the log put it.
                    <span lang="en">{letter.last_error}</span>
                    <details>
                        <summary>{t!("dead-letter-attempts", count = letter.attempts)}</summary>
                        <small lang="en">{letter.payload.to_string()}</small>
                        <small>{request}</small>
                    </details>
                </td>
                <td>
                    <div class="actions">
                        <Action to=paths::RetryLetter(letter.id) label=t!("dead-letter-retry") />
                        <Action to=paths::DiscardLetter(letter.id) label=t!("dead-letter-discard") />
                    </div>
                </td>
            </tr>
        }
    });
    let columns = [t!("dead-letter-queued"), t!("dead-letter-mail"), t!("dead-letter-cause"), t!("column-action")];
    view! {
        <div class="actions">
            <Action to=paths::RetryLetters label=t!("dead-letters-retry") />
        </div>
        <Table label=t!("unsent-mail") columns>
            {rows.collect_view()}
        </Table>
        <Pager next=page.next.map(|id| id.to_string()) />
    }
    .into_any()
}

pub async fn retry(paths::RetryLetter(id): paths::RetryLetter, visit: Visit) -> Reply {
    let is_retried = dead_letters::retry(visit.db(), visit.actor()?, id).await?;
    told(is_retried, t!("done-retrying"))
}

pub async fn retry_all(_: paths::RetryLetters, visit: Visit) -> Reply {
    let count = dead_letters::retry_all(visit.db(), visit.actor()?).await?;
    told(count > 0, t!("dead-letters-retried", count))
}

pub async fn discard(paths::DiscardLetter(id): paths::DiscardLetter, visit: Visit) -> Reply {
    let is_discarded = dead_letters::discard(visit.db(), visit.actor()?, id).await?;
    told(is_discarded, t!("done-discarded"))
}

fn told(is_done: bool, done: String) -> Reply {
    if is_done { Flash::good(done) } else { Flash::info(t!("dead-letter-gone")) }.see(paths::DeadLetters)
}
