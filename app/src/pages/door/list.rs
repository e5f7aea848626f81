//! The door list, by name or by seat, to print.

use base::text;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::reports::{DoorList, DoorOrder};

use crate::{
    components::{Empty, Heading, Table, back},
    islands::PrintButton,
    request::{Fields, Reply, Visit, WithParam, paths},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Order {
    by: String,
}

pub async fn page(paths::DoorList(id): paths::DoorList, visit: Visit, fields: Fields) -> Reply {
    let order = DoorOrder::parse(&fields.read::<Order>()?.by);
    let list = DoorList::of(visit.db(), visit.actor()?, id, order).await?;
    visit.page(format!("Door list: {}", list.performance), move || {
        let rows = list.lines().map(|(booking, ticket)| {
            let extras = [booking.phone.as_deref(), ticket.mark.map(|mark| mark.label()), booking.note.as_deref()];
            view! {
                <tr>
                    <td>{ticket.checked_in_at.map_or("☐".to_owned(), |time| time.format("%H:%M"))}</td>
                    <td>{booking.name.clone()}</td>
                    <td class="nowrap">{ticket.place.short()}</td>
                    <td>{ticket.price.to_string()}</td>
                    <td>
                        <code>{booking.reference.clone()}</code>
                    </td>
                    <td>{extras.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</td>
                </tr>
            }
        });
        let (count, rows) = (rows.len(), rows.collect_view());
        let table = match count {
            0 => view! {
                <Empty title="Nobody is expected yet">
                    <p>"Each booked seat gets a line here."</p>
                </Empty>
            }
            .into_any(),
            _ => view! {
                <Table label="Door list" columns=&["In", "Name", "Seat", "Due", "Reference", "Notes"]>
                    {rows}
                </Table>
            }
            .into_any(),
        };
        let tabs = [DoorOrder::Name, DoorOrder::Seat].map(|tab| {
            let by = tab.name();
            view! {
                <a href=format!("?by={by}") aria-current=(tab == order).then_some("page")>
                    {format!("By {by}")}
                </a>
            }
        });
        let csv = paths::DoorListCsv(id).with_param("by", order.name());
        view! {
            <Heading
                title="Door list"
                lead=format!("{} · {}", list.performance, text::count(count, "ticket"))
                back=back(paths::Door(id), "Scan tickets")
            >
                <PrintButton />
                <a class="button" href=csv>
                    "Export CSV"
                </a>
            </Heading>
            <nav class="tabs" aria-label="Order">
                {tabs}
            </nav>
            <div class="dense">{table}</div>
        }
    })
}
