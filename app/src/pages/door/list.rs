//! The door list, by name or by seat, to print.

use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office::door,
    orders::Kind,
    reports::{DoorList, DoorOrder},
};

use super::{party, payment};
use crate::{
    components::{Empty, FileLink, Heading, PrintButton, Table, answered, back},
    request::{Fields, Reply, Visit, WithParam, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Order {
    by: String,
}

pub async fn page(paths::DoorList(id): paths::DoorList, visit: Visit, fields: Fields) -> Reply {
    let order = DoorOrder::parse(&fields.read::<Order>()?.by);
    let list = DoorList::of(visit.db(), visit.actor()?, id, order).await?;
    let may_export = door::may_export_list(visit.actor()?);
    visit.page(t!("door-list-title", performance = list.performance), move || {
        let rows = list.lines().map(|(booking, ticket)| {
            let is_settled = booking.kind == Kind::Allocation || booking.balance.due() <= 0 && booking.balance.paid > 0;
            let due = if is_settled { payment::balance(booking) } else { say(list.paid_and_due(booking, ticket).1) };
            let extras = [
                party::ticket_type(booking, ticket),
                booking.phone.clone(),
                ticket.mark.map(|mark| say(mark.label())),
                booking.note.clone(),
            ];
            let extras = extras.into_iter().flatten().chain(booking.answers.iter().map(answered));
            view! {
                <tr>
                    <td>{ticket.checked_in_at.map_or("☐".to_owned(), |time| time.clock())}</td>
                    <td>
                        {say(booking.holder_of(ticket))}
                        {booking.reading.clone().map(|reading| view! { <small>{reading}</small> })}
                    </td>
                    <td class="nowrap">{say(ticket.place.short())}</td>
                    <td>{due}</td>
                    <td>
                        <code>{booking.reference.clone()}</code>
                    </td>
                    <td>{extras.collect::<Vec<_>>().join(" · ")}</td>
                </tr>
            }
        });
        let (count, rows) = (rows.len(), rows.collect_view());
        let columns = [
            t!("door-list-in"),
            t!("person-name"),
            t!("desk-seat"),
            t!("door-list-due"),
            t!("reference"),
            t!("door-list-notes"),
        ];
        let table = match count {
            0 => view! {
                <Empty title=t!("door-list-empty")>
                    <p>{t!("door-list-empty-hint")}</p>
                </Empty>
            }
            .into_any(),
            _ => view! {
                <Table label=t!("door-list") columns>
                    {rows}
                </Table>
            }
            .into_any(),
        };
        let tabs = [(DoorOrder::Name, t!("door-list-by-name")), (DoorOrder::Seat, t!("door-list-by-seat"))].map(
            |(tab, label)| {
                let by = tab.name();
                view! {
                    <a href=format!("?by={by}") aria-current=(tab == order).then_some("page")>
                        {label}
                    </a>
                }
            },
        );
        let csv = paths::DoorListCsv(id).with_param("by", order.name());
        view! {
            <Heading
                title=t!("door-list")
                lead=format!("{} · {}", say(&list.performance), t!("count-tickets", count))
                back=back(paths::Door(id), t!("door-scan-tickets"))
            >
                <PrintButton />
                <a class="button" href=paths::LateScans(id)>{t!("late-scans")}</a>
                {may_export.then(|| view! { <FileLink href=csv>{t!("door-list-export")}</FileLink> })}
            </Heading>
            <nav class="tabs" aria-label=t!("door-list-order")>
                {tabs}
            </nav>
            <div class="dense">{table}</div>
        }
    })
}
