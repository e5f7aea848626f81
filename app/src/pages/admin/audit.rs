//! Who changed what.

use base::{
    audit,
    audit::{Change, Event},
    hall_time::TimeZone,
};
use leptos::prelude::*;
use ticketing::halls::hall;

use crate::{
    components::{Empty, Heading, Pager, SearchBox, Table},
    request::{Fields, Number, Reply, Search, Visit, paths},
};

pub async fn page(_: paths::Audit, visit: Visit, fields: Fields) -> Reply {
    let Search { q: query, after: Number(after) } = fields.read()?;

    let page = audit::search(visit.db(), visit.actor()?, &query, after).await?;
    let zone = hall::site_clock(visit.db()).await?;
    visit.page("Audit log", move || {
        let list = match page.items.is_empty() {
            true => view! {
                <Empty title="Nothing found">
                    <p>"Try a name, a reference, a title or a word such as “blocked”."</p>
                </Empty>
            }
            .into_any(),
            false => view! { <Events label="Audit log" events=page.items zone /> }.into_any(),
        };
        view! {
            <Heading title="Audit log" lead=format!("Times are in {}.", zone.name()) />
            <SearchBox label="Who, what or which record" query=query.clone() />
            {list}
            <Pager next=page.next.map(|id| id.to_string()) keep=vec![("q", query)] />
        }
    })
}

#[component]
pub fn Events(label: &'static str, events: Vec<Event>, zone: TimeZone) -> impl IntoView {
    let rows = events.into_iter().map(move |event| {
        view! {
            <tr>
                <td>
                    <strong>{event.action}</strong>
                    <small>{event.subject}</small>
                </td>
                <td>{event.actor} <small class="nowrap">{zone.at(event.at).to_string()}</small></td>
                <td class="wide own-line">
                    <ul class="changes">{event.changes.0.into_iter().map(change).collect_view()}</ul>
                </td>
            </tr>
        }
    });
    view! {
        <Table label columns=&["What", "Who and when", "Changes"]>
            {rows.collect_view()}
        </Table>
    }
}

fn change(Change { field, from, to }: Change) -> impl IntoView {
    let arrow = (!from.is_empty() && !to.is_empty()).then_some(" → ");
    view! {
        <li>
            <span class="muted">{field}": "</span>
            {(!from.is_empty()).then(|| view! { <del>{from}</del> })}
            {arrow}
            {to}
        </li>
    }
}
