//! Who is waiting for a performance's seats.

use leptos::prelude::*;
use ticketing::{programme::performance, reports, waiting_list, waiting_list::State};

use super::Tabs;
use crate::{
    checkout::waiting,
    components::{Badge, Empty, Pager, Table, Tone},
    request::{Fields, Reply, Search, Visit, paths, say, t},
};

pub async fn page(paths::Parties(id): paths::Parties, visit: Visit, fields: Fields) -> Reply {
    let Search { after, .. } = fields.read().unwrap_or_default();
    let page = waiting_list::list(visit.db(), visit.actor()?, id, after).await?;
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    let tally = reports::tally(visit.db(), visit.actor()?, id).await?;
    let crowd = waiting::crowd(&visit, &performance).await?;
    let zone = performance.hall.time_zone;
    visit.page(t!("parties-title", performance), move || {
        let is_empty = page.items.is_empty();
        let rows = page.items.into_iter().map(move |entry| {
            let (tone, text) = match (entry.state, entry.offered_until) {
                (State::Waiting, _) => (Tone::Info, t!("parties-number", number = entry.ahead + 1)),
                (State::Offered, Some(until)) => (Tone::Warn, t!("parties-offered", clock = zone.at(until).clock())),
                (State::Closed, _) => (Tone::Info, t!("parties-closed")),
                (State::Booked, _) => (Tone::Good, t!("tally-booked")),
                (State::Offered | State::Lapsed, _) => (Tone::Bad, t!("parties-lapsed")),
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
                        {t!("count-seats", count = entry.size)}
                        <small>{entry.wheelchair.then(|| t!("parties-wheelchair"))}</small>
                    </td>
                    <td class="nowrap" data-label=t!("parties-joined")>
                        {say(zone.at(entry.joined_at))}
                    </td>
                </tr>
            }
        });
        let columns = [t!("desk-customer"), t!("parties-standing"), t!("parties-size"), t!("parties-joined")];
        let list = match is_empty {
            true => view! {
                <Empty title=t!("parties-none")>
                    <p>{t!("parties-none-hint")}</p>
                </Empty>
            }
            .into_any(),
            false => view! {
                <Table label=t!("tab-waiting-list") columns>
                    {rows.collect_view()}
                </Table>
            }
            .into_any(),
        };
        view! {
            <Tabs performance tally tab=paths::Parties(id) />
            {crowd}
            {list}
            <Pager next=page.next.map(|id| id.to_string()) />
        }
    })
}
