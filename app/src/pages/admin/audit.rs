//! Who changed what.

use base::{
    audit,
    audit::{Change, Record},
    hall_time::TimeZone,
};
use leptos::prelude::*;
use ticketing::halls::hall;

use crate::{
    components::{Empty, Heading, Pager, SearchBox, Table},
    request::{Fields, Number, Reply, Search, Visit, paths, say, t},
};

pub async fn page(_: paths::Audit, visit: Visit, fields: Fields) -> Reply {
    let Search { q: query, after: Number(after) } = fields.read()?;

    let page = audit::search(visit.db(), visit.actor()?, &query, after).await?;
    let zone = hall::site_clock(visit.db()).await?;
    visit.page(t!("audit-log"), move || {
        let list = match page.items.is_empty() {
            true => view! {
                <Empty title=t!("nothing-found")>
                    <p>{t!("log-search-hint")}</p>
                </Empty>
            }
            .into_any(),
            false => view! { <Events label=t!("audit-log") events=page.items zone /> }.into_any(),
        };
        view! {
            <Heading title=t!("audit-log") lead=t!("log-time-zone", zone = zone.name()) />
            <SearchBox label=t!("log-search") query=query.clone() />
            {list}
            <Pager next=page.next.map(|id| id.to_string()) keep=vec![("q", query)] />
        }
    })
}

#[component]
pub fn Events(#[prop(into)] label: String, events: Vec<Record>, zone: TimeZone) -> impl IntoView {
    let rows = events.into_iter().map(move |event| {
        let subject = Vec::from_iter([say(event.subject)].into_iter().chain(event.customer)).join(" · ");
        let subject = match event.booking {
            Some(id) => view! { <a href=paths::DeskBooking(id)>{subject}</a> }.into_any(),
            None => subject.into_any(),
        };
        let nobody = if event.action.is_automatic() { t!("log-automatic") } else { t!("log-a-customer") };
        view! {
            <tr>
                <td>
                    <strong>{say(event.action.label())}</strong>
                    <small>{subject}</small>
                </td>
                <td>
                    {event.actor.unwrap_or(nobody)}
                    <small class="nowrap">{say(zone.at(event.at))}</small>
                </td>
                <td class="wide own-line">
                    <ul class="changes">{event.changes.into_iter().map(change).collect_view()}</ul>
                </td>
            </tr>
        }
    });
    view! {
        <Table label columns=[t!("log-what"), t!("log-who-and-when"), t!("log-changes")]>
            {rows.collect_view()}
        </Table>
    }
}

fn change(change: Change) -> impl IntoView {
    let label = t!("log-field", field = change.label());
    let Change { from, to, .. } = change;
    let arrow = (!from.is_empty() && !to.is_empty()).then_some(" → ");
    view! {
        <li>
            <span class="muted">{label}</span>
            {(!from.is_empty()).then(|| view! { <del>{say(from)}</del> })}
            {arrow}
            {say(to)}
        </li>
    }
}
