//! Finding bookings, by a few words and by filters. All of it is in the address, so paging and Back keep it.

use base::{actor::Role, ids::BookingId, messages::Value};
use leptos::prelude::*;
use ticketing::reports::{
    booking_list,
    booking_list::{Filter, Listed, Options},
};

use super::BookingTable;
use crate::{
    components::{Empty, Field, FileLink, Heading, Notice, Pager, Select},
    request::{Fields, Reply, Search, Visit, WithParam, paths, say, t},
};

pub async fn page(_: paths::DeskBookings, visit: Visit, fields: Fields) -> Reply {
    let (actor, mut filter) = (visit.actor()?, fields.read::<Filter>()?);
    let after = fields.read::<Search<Option<BookingId>>>()?.after;
    let options = Options::of(visit.db(), actor, &filter).await?;
    // The form still sends the date of the show that was chosen before.
    let is_offered = |id: &str| options.dates.iter().any(|(date, _)| date == id);
    if filter.show_id.is_some() && !is_offered(fields.get("performance_id")) {
        filter.performance_id = None;
    }
    let (listed, fields) = match booking_list::page(visit.db(), actor, &filter, after).await {
        Ok(listed) => (Some(listed), fields),
        Err(error @ base::Error::Invalid { .. }) => (None, fields.refused(error)?),
        Err(error) => return Err(error.into()),
    };
    visit.form(t!("bookings"), fields, move || {
        let has_some = listed.as_ref().is_some_and(|listed| !listed.page.items.is_empty());
        let export = (has_some && actor.role >= Role::Operator).then(|| {
            view! { <FileLink href=paths::BookingsCsv.with_params(filter.pairs())>{t!("books-as-csv")}</FileLink> }
        });
        let import = actor.is(Role::Operator).then(|| {
            view! { <a class="button" href=paths::ImportBookings>{t!("booking-import")}</a> }
        });
        let print = filter.performance_id.map(|id| {
            view! { <a class="button" href=paths::PrintDate(id)>{t!("print-whole-date")}</a> }
        });
        let (form, list) = (form(&filter, options), listed.map(|listed| list(&filter, listed)));
        view! {
            <Heading title=t!("bookings")>{print}{export}{import}</Heading>
            {form}
            {list}
        }
    })
}

fn has_filters(filter: &Filter) -> bool {
    filter.pairs().iter().any(|(name, _)| *name != "q")
}

fn form(filter: &Filter, Options { shows, dates, channels, sellers, statuses, money }: Options) -> AnyView {
    let asked = filter.pairs();
    let select = |name: &'static str, label: String, choices: Vec<(String, Value)>| {
        let mut options = vec![(String::new(), t!("list-any"))];
        options.extend(choices.into_iter().map(|(value, label)| (value, say(label))));
        // One that only the address names narrows the list all the same.
        let unlisted = asked.iter().find(|(each, value)| {
            *each == name && !name.ends_with("_id") && options.iter().all(|(offered, _)| offered != value)
        });
        options.extend(unlisted.map(|(_, value)| (value.clone(), value.clone())));
        (options.len() > 1).then(|| view! { <Select name label options /> }.into_any())
    };
    let selects = [
        select("show_id", t!("shows-column-show"), shows),
        select("performance_id", t!("desk-performance"), dates),
        select("status", t!("status"), statuses),
        select("money", t!("till-payment"), money),
        select("seller", t!("list-seller"), sellers),
        select("channel", t!("list-channel"), channels),
    ];
    let (label, query, is_open) = (t!("desk-search-label"), filter.q.clone(), has_filters(filter));
    let clear = is_open.then(|| {
        view! { <a href=paths::DeskBookings.with_param("q", &query)>{t!("list-clear")}</a> }
    });
    view! {
        <form class="form list-filters" role="search" autocomplete="off">
            <div class="search">
                <input type="search" name="q" value=query aria-label=label.clone() placeholder=label />
                <button class="button">{t!("search")}</button>
            </div>
            <details open=is_open>
                <summary>{t!("list-filters")}</summary>
                <div class="card form">
                    <div class="till">{selects}</div>
                    <div class="till">
                        <Field name="played_from" label=t!("list-played-from") kind="date" />
                        <Field name="played_to" label=t!("list-played-to") kind="date" />
                        <Field name="sold_from" label=t!("list-sold-from") kind="date" />
                        <Field name="sold_to" label=t!("list-sold-to") kind="date" />
                    </div>
                    <div class="actions"><button class="button primary">{t!("list-apply")}</button>{clear}</div>
                </div>
            </details>
        </form>
    }
    .into_any()
}

fn list(filter: &Filter, Listed { page, stopped_at }: Listed) -> AnyView {
    let (next, keep) = (page.next.map(|id| id.to_string()), filter.pairs());
    let table = match page.items.is_empty() {
        false => view! { <BookingTable bookings=page.items /> }.into_any(),
        true if stopped_at.is_some() => ().into_any(),
        true if keep.is_empty() => view! {
            <Empty title=t!("desk-no-bookings")>
                <p>{t!("desk-no-bookings-hint")}</p>
                <a class="button primary" href=paths::BoxOffice>{t!("desk-choose-performance")}</a>
            </Empty>
        }
        .into_any(),
        true => {
            let hint = if has_filters(filter) { t!("list-none-found-hint") } else { t!("desk-none-found-hint") };
            view! { <Empty title=t!("desk-none-found")><p>{hint}</p></Empty> }.into_any()
        }
    };
    view! {
        {stopped_at.map(|time| view! { <Notice><p>{t!("list-stopped-at", time)}</p></Notice> })}
        {table}
        <Pager next keep />
    }
    .into_any()
}
