//! Who is waiting for a performance's seats.

use base::text;
use leptos::prelude::*;
use ticketing::{programme::performance, reports, waiting_list, waiting_list::State};

use super::Tabs;
use crate::{
    components::{Badge, Empty, Pager, Table, Tone},
    request::{Fields, Reply, Search, Visit, paths},
};

pub async fn page(paths::Parties(id): paths::Parties, visit: Visit, fields: Fields) -> Reply {
    let Search { after, .. } = fields.read().unwrap_or_default();
    let page = waiting_list::list(visit.db(), visit.actor()?, id, after).await?;
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    let tally = reports::tally(visit.db(), visit.actor()?, id).await?;
    let zone = performance.hall.time_zone;
    visit.page(format!("Waiting list: {performance}"), move || {
        let is_empty = page.items.is_empty();
        let rows = page.items.into_iter().map(move |entry| {
            let (tone, text) = match (entry.state, entry.offered_until) {
                (State::Waiting, _) => (Tone::Info, format!("Number {}", entry.ahead + 1)),
                (State::Offered, Some(until)) => (Tone::Warn, format!("Offered until {}", zone.at(until).format("%H:%M"))),
                (State::Closed, _) => (Tone::Info, "Sale ended".to_owned()),
                (State::Booked, _) => (Tone::Good, "Booked".to_owned()),
                (State::Offered | State::Lapsed, _) => (Tone::Bad, "Offer not taken".to_owned()),
            };
            view! {
                <tr>
                    <td>
                        <strong>{entry.name}</strong>
                        <small>{entry.email.map(|email| email.to_string())}</small>
                    </td>
                    <td>
                        <Badge tone text />
                    </td>
                    <td class="nowrap">
                        {text::count(entry.size, "seat")}
                        <small>{entry.wheelchair.then_some("With a wheelchair place")}</small>
                    </td>
                    <td class="nowrap" data-label="Joined">
                        {zone.at(entry.joined_at).to_string()}
                    </td>
                </tr>
            }
        });
        let list = match is_empty {
            true => view! {
                <Empty title="Nobody is waiting">
                    <p>
                        "Customers can join once the performance is sold out. Seats that come free are then offered to them."
                    </p>
                </Empty>
            }
            .into_any(),
            false => view! {
                <Table label="Waiting list" columns=&["Customer", "Standing", "Party", "Joined"]>
                    {rows.collect_view()}
                </Table>
            }
            .into_any(),
        };
        view! {
            <Tabs performance tally tab=paths::Parties(id) />
            {list}
            <Pager next=page.next.map(|id| id.to_string()) />
        }
    })
}
