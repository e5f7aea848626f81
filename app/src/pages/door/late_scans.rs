//! Whom the doors let in while they were cut off, with the clashes first.

use leptos::prelude::*;
use ticketing::box_office::late_scans::{
    Outcome,
    review::{self, CheckIn, Reviewed},
};

use crate::{
    components::{Badge, Empty, Heading, Pager, Table, Tone, back},
    request::{Fields, Number, Reply, Search, Visit, WithParam, paths, say, t},
};

pub async fn page(paths::LateScans(id): paths::LateScans, visit: Visit, fields: Fields) -> Reply {
    let Search { after: Number(after), .. } = fields.read()?;
    let (performance, page) = review::list(visit.db(), visit.actor()?, id, after.unwrap_or(0)).await?;
    visit.page(t!("late-scans-title", performance), move || {
        let is_empty = page.items.is_empty();
        let rows = page.items.into_iter().map(|scan| {
            let Reviewed { booking, reference, holder, place, due, outcome, scan, other, .. } = scan;
            let tone = if outcome == Outcome::Admitted { Tone::Good } else { Tone::Bad };
            let owes = (due.minor > 0).then(|| view! { " " <Badge tone=Tone::Warn text=t!("verdict-due", due) /> });
            let other = other.map(|CheckIn { at, by }| {
                view! { <small>{t!("late-scan-other", clock = at.clock(), name = by)}</small> }
            });
            view! {
                <tr>
                    <td>
                        <a href=paths::Door(id).with_param("booking", booking)>{say(holder)}</a>
                        <small>{reference}</small>
                    </td>
                    <td>{say(place.short())}</td>
                    <td>{t!("late-scan-by", clock = scan.at.clock(), name = scan.by)}{other}</td>
                    <td><Badge tone text=say(outcome.label()) />{owes}</td>
                </tr>
            }
        });
        let rows = rows.collect_view();
        let columns = [t!("person-name"), t!("desk-seat"), t!("door-list-in"), t!("status")];
        let table = match is_empty {
            true => view! { <Empty title=t!("late-scans-none")><p>{t!("late-scans-none-hint")}</p></Empty> }.into_any(),
            false => view! {
                <div class="form">
                    <p class="muted">{t!("late-scans-hint")}</p>
                    <Table label=t!("late-scans") columns>{rows}</Table>
                </div>
            }
            .into_any(),
        };
        view! {
            <Heading title=t!("late-scans") lead=say(&performance) back=back(paths::Door(id), t!("door-scan-tickets")) />
            {table}
            <Pager next=page.next.map(|skip| skip.to_string()) />
        }
    })
}
