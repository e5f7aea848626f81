//! Every hall.

use leptos::prelude::*;
use ticketing::halls::hall;

use crate::{
    components::{Empty, Heading, Table},
    request::{Reply, Visit, paths, say, t},
};

pub async fn page(_: paths::Halls, visit: Visit) -> Reply {
    let halls = hall::list(visit.db(), visit.actor()?).await?;
    visit.page(t!("halls"), move || {
        let is_empty = halls.is_empty();
        let rows = halls.into_iter().map(|(hall, seats)| {
            view! {
                <tr>
                    <td>
                        <a href=paths::Hall(hall.id)>{hall.name}</a>
                    </td>
                    <td data-label=t!("hall-seat-count")>{say(seats)}</td>
                    <td data-label=t!("hall-time-zone")><span lang="en">{hall.time_zone.name()}</span></td>
                </tr>
            }
        });
        let list = match is_empty {
            true => view! {
                <Empty title=t!("no-halls-yet")>
                    <p>{t!("no-halls-yet-hint")}</p>
                </Empty>
            }
            .into_any(),
            false => view! {
                <Table label=t!("halls") columns=[t!("halls-column-hall"), t!("hall-seat-count"), t!("hall-time-zone")]>
                    {rows.collect_view()}
                </Table>
            }
            .into_any(),
        };
        view! {
            <Heading title=t!("halls")>
                <a class="button" href=paths::ImportHall>
                    {t!("import-a-plan")}
                </a>
                <a class="button needs-script" href=paths::DrawHall>
                    {t!("draw-a-hall")}
                </a>
                <a class="button" href=paths::UnreservedHall>
                    {t!("unreserved-hall")}
                </a>
                <a class="button primary" href=paths::BuildHall>
                    {t!("build-a-hall")}
                </a>
            </Heading>
            {list}
        }
    })
}
