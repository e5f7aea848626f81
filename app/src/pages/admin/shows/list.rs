//! Every show.

use leptos::prelude::*;
use ticketing::programme::show;

use crate::{
    components::{Empty, Heading, Table},
    request::{Reply, Visit, WithParam, paths},
};

pub async fn page(_: paths::Shows, visit: Visit) -> Reply {
    let shows = show::list(visit.db(), visit.actor()?).await?;
    visit.page("Shows", move || {
        let is_empty = shows.is_empty();
        let rows = shows.into_iter().map(|show| {
            view! {
                <tr>
                    <td>
                        <a href=paths::EditShow(show.id)>{show.title}</a>
                        <small class="clamp">{show.description}</small>
                    </td>
                    <td class="nowrap">
                        <a class="button" href=paths::Schedule.with_param("show_id", show.id)>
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
                <a class="button primary" href=paths::NewShow>
                    "Create a show"
                </a>
            </Heading>
            {list}
        }
    })
}
