//! Who changed what.

use base::{
    audit,
    audit::{Change, Filter, Record},
    hall_time::TimeZone,
    ids::AccountId,
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{halls::hall, reports::Days};

use crate::{
    components::{Empty, Field, Heading, Pager, Select, Table},
    request::{Fields, Number, Reply, Visit, WithParam, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct LogQuery {
    q: String,
    person: Option<AccountId>,
    from: String,
    to: String,
    after: Number<i64>,
}

pub async fn page(_: paths::Audit, visit: Visit, fields: Fields) -> Reply {
    let LogQuery { q: words, person, from, to, after: Number(after) } = fields.read()?;
    let people = audit::people(visit.db(), visit.actor()?, person).await?;
    let zone = hall::site_clock(visit.db()).await?;
    let (page, fields) = match Days::parse(&from, &to, zone) {
        Ok(Days { start, end }) => {
            let filter = Filter { words: &words, person, from: start, until: end };
            (Some(audit::search(visit.db(), visit.actor()?, &filter, after).await?), fields)
        }
        Err(error) => (None, fields.refused(error)?),
    };
    let keep = Vec::from(["q", "person", "from", "to"].map(|name| (name, fields.get(name).to_owned())));
    visit.form(t!("audit-log"), fields, move || {
        let next = page.as_ref().and_then(|page| page.next).map(|id| id.to_string());
        let anyones = paths::Audit.with_params([("from", from), ("to", to)]);
        let list = page.map(|page| match page.items.is_empty() {
            true => view! {
                <Empty title=t!("nothing-found")>
                    <p>{t!("log-search-hint")}</p>
                </Empty>
            }
            .into_any(),
            false => view! { <Events label=t!("audit-log") events=page.items zone anyones /> }.into_any(),
        });
        view! {
            <Heading title=t!("audit-log") lead=t!("log-time-zone", zone = zone.name()) />
            <div class="form">{filters(people)} {list}</div>
            <Pager next keep />
        }
    })
}

fn filters(people: Vec<(AccountId, String)>) -> AnyView {
    let people = people
        .into_iter()
        .map(|(id, name)| (id.to_string(), if name.is_empty() { t!("log-a-customer") } else { name }));
    let options = Vec::from_iter([(String::new(), t!("log-anyone"))].into_iter().chain(people));
    view! {
        <form class="choose-days log-filters no-print" role="search">
            <Field name="q" kind="search" label=t!("log-search") />
            <Select name="person" label=t!("log-person") options />
            <Field name="from" kind="date" label=t!("books-from") />
            <Field name="to" kind="date" label=t!("books-to") />
            <button class="button">{t!("search")}</button>
        </form>
    }
    .into_any()
}

#[component]
pub fn Events(
    #[prop(into)] label: String,
    events: Vec<Record>,
    zone: TimeZone,
    /// The log's address. With it each name leads to that person's entries, also if they are not on the staff.
    #[prop(optional)]
    anyones: Option<String>,
) -> impl IntoView {
    let rows = events.into_iter().map(move |event| {
        let subject = Vec::from_iter([say(event.subject)].into_iter().chain(event.customer)).join(" · ");
        let subject = match event.booking {
            Some(id) => view! { <a href=paths::DeskBooking(id)>{subject}</a> }.into_any(),
            None => subject.into_any(),
        };
        let nobody = if event.action.is_automatic() { t!("log-automatic") } else { t!("log-a-customer") };
        let who = event.actor.unwrap_or(nobody);
        let who = match anyones.as_ref().zip(event.actor_id) {
            Some((log, id)) => view! { <a href=log.with_param("person", id)>{who}</a> }.into_any(),
            None => who.into_any(),
        };
        view! {
            <tr>
                <td>
                    <strong>{say(event.action.label())}</strong>
                    <small>{subject}</small>
                </td>
                <td>
                    {who}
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
