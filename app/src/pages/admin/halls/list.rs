//! Every hall.

use base::text;
use leptos::prelude::*;
use ticketing::halls::hall;

use crate::{
    components::{Empty, Heading, Table},
    request::{Reply, Visit, paths},
};

pub async fn page(_: paths::Halls, visit: Visit) -> Reply {
    let halls = hall::list(visit.db(), visit.actor()?).await?;
    visit.page("Halls", move || {
        let is_empty = halls.is_empty();
        let rows = halls.into_iter().map(|(hall, seats)| {
            view! {
                <tr>
                    <td>
                        <a href=paths::Hall(hall.id)>{hall.name}</a>
                    </td>
                    <td data-label="Seats">{text::grouped(seats)}</td>
                    <td data-label="Time zone">{hall.time_zone.name()}</td>
                </tr>
            }
        });
        let list = match is_empty {
            true => view! {
                <Empty title="No halls yet">
                    <p>"Build one from its rows, or import a pretix plan or a seat list."</p>
                </Empty>
            }
            .into_any(),
            false => view! {
                <Table label="Halls" columns=&["Hall", "Seats", "Time zone"]>
                    {rows.collect_view()}
                </Table>
            }
            .into_any(),
        };
        view! {
            <Heading title="Halls">
                <a class="button" href=paths::ImportHall>
                    "Import a plan"
                </a>
                <a class="button primary" href=paths::BuildHall>
                    "Build a hall"
                </a>
            </Heading>
            {list}
        }
    })
}
