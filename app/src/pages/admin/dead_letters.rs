//! Mail that the worker has given up on.

use domain::{ids::JobId, inventory::hall, outbox::dead_letters};
use leptos::prelude::*;

use crate::{
    components::{Action, Empty, Heading, Pager, Table},
    web::{Done, Fields, Path, Reply, Visit},
};

pub async fn page(visit: Visit, fields: Fields) -> Reply {
    let page = dead_letters::list(visit.db(), visit.actor()?, fields.id("after")?).await?;
    let zone = hall::site_clock(visit.db()).await?;
    visit.page("Unsent mail", move || {
        let is_empty = page.items.is_empty();
        let rows = page.items.into_iter().map(move |letter| {
            let kind = letter.key.split('.').next().unwrap_or_default().replace('-', " ");
            let booking = letter.booking().map(|id| {
                view! {
                    <small>
                        <a href=format!("/admin/bookings/{id}")>"Open the booking"</a>
                    </small>
                }
            });
            view! {
                <tr>
                    <td class="nowrap">{zone.at(letter.created_at).to_string()}</td>
                    <td>{kind}{booking}</td>
                    <td>{letter.last_error} <small>{domain::text::count(letter.attempts, "attempt")}</small></td>
                    <td>
                        <Action to=format!("/admin/dead-letters/{}/retry", letter.id) label="Try again" />
                    </td>
                </tr>
            }
        });
        let list = match is_empty {
            true => view! {
                <Empty title="Nothing is stuck">
                    <p>"Mail that is refused, or fails for hours, is listed here."</p>
                </Empty>
            }
            .into_any(),
            false => view! {
                <Table label="Unsent mail" columns=&["Queued", "Mail", "Why it failed", "Action"]>
                    {rows.collect_view()}
                </Table>
            }
            .into_any(),
        };
        view! {
            <Heading title="Unsent mail" lead="The dead letters: jobs that the worker has given up on." />
            {list}
            <Pager next=page.next.map(|id| id.to_string()) />
        }
    })
}

pub async fn retry(visit: Visit, Path(id): Path<JobId>) -> Reply {
    dead_letters::retry(visit.db(), visit.actor()?, id).await?;
    Done::Retrying.see("/admin/dead-letters")
}
