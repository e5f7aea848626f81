//! Every show.

use domain::inventory::show;
use leptos::prelude::*;

use crate::{
    components::{Empty, Heading, Table},
    web::{Reply, Visit},
};

pub async fn page(visit: Visit) -> Reply {
    let shows = show::list(visit.db(), visit.actor()?).await?;
    visit.page("Shows", move || {
        let is_empty = shows.is_empty();
        let rows = shows.into_iter().map(|show| {
            view! {
                <tr>
                    <td>
                        <a href=format!("/admin/shows/{}", show.id)>{show.title}</a>
                        <small class="clamp">{show.description}</small>
                    </td>
                    <td class="nowrap">
                        <a class="button" href=format!("/admin/performances/new?show_id={}", show.id)>
                            "Schedule dates"
                        </a>
                    </td>
                </tr>
            }
        });
        let list = match is_empty {
            true => view! {
                <Empty title="No shows yet">
                    <p>"Create a show first, then schedule its dates."</p>
                </Empty>
            }
            .into_any(),
            false => view! {
                <Table label="Shows" columns=&["Show", "Dates"]>
                    {rows.collect_view()}
                </Table>
            }
            .into_any(),
        };
        view! {
            <Heading title="Shows">
                <a class="button primary" href="/admin/shows/new">
                    "Create a show"
                </a>
            </Heading>
            {list}
        }
    })
}
