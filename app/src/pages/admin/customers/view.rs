//! All that is known of one person.

use base::{
    actor::Role,
    ids::{BookingId, CustomerId},
};
use leptos::prelude::*;
use ticketing::{
    customers,
    customers::{Customer, Purchase, Record, Spending, consent, duplicates},
    halls::hall,
    orders::{Kind, Status},
};

use super::{duplicates::candidates, facts, news};
use crate::{
    components::{Action, Badge, FileLink, Heading, Pager, SearchBox, Table, Tone, back},
    request::{Fields, Reply, Search, Visit, paths, say, t},
};

pub async fn page(paths::Customer(id): paths::Customer, visit: Visit, fields: Fields) -> Reply {
    let Search::<Option<BookingId>> { q: query, after } = fields.read()?;
    let (db, actor) = (visit.db(), visit.actor()?);
    let customer = customers::get(db, actor, id).await?;
    let history = customers::history(db, actor, &customer, after).await?;
    let spending = customers::spending(db, actor, &customer).await?;
    let (consents, clock) = (consent::current(db, actor, id).await?, hall::site_clock(db).await?);
    let mut others = match query.trim() {
        "" => duplicates::of(db, actor, &customer).await?,
        query => customers::find(db, actor, query).await?,
    };
    others.retain(|other| other.id != customer.id);

    let (id, title, is_operator) = (customer.id, say(customer.shown_name()), actor.is(Role::Operator));
    visit.page(title.clone(), move || {
        let for_operators = is_operator.then(|| {
            view! {
                <FileLink href=paths::CustomerData(id)>{t!("customer-export")}</FileLink>
                <a class="button" href=paths::EraseCustomer(id)>{t!("customer-erase")}</a>
            }
        });
        view! {
            <div class="medium">
                <Heading title back=back(paths::Customers, t!("customers-title"))>
                    {for_operators}
                    <a class="button primary" href=paths::EditCustomer(id)>{t!("customer-edit")}</a>
                </Heading>
                <div class="card form">{facts(&customer)}</div>
                {news::card(&customer, consents, clock)}
                {(!history.items.is_empty()).then(|| purchases(history.items, spending))}
                <Pager next=history.next.map(|id| id.to_string()) />
                {(customer.records.len() > 1).then(|| merged(&customer, is_operator))}
                {(is_operator || !others.is_empty()).then(|| lookalikes(id, &others, query, is_operator))}
            </div>
        }
    })
}

fn purchases(purchases: Vec<Purchase>, spending: Vec<Spending>) -> AnyView {
    let sums = spending.into_iter().map(|Spending { charged, paid }| {
        view! {
            <div><dt>{t!("customer-charged")}</dt><dd>{say(charged)}</dd></div>
            <div><dt>{t!("customer-paid")}</dt><dd>{say(paid)}</dd></div>
        }
    });
    let rows = purchases.into_iter().map(|purchase| {
        let kind = (purchase.kind != Kind::Sale).then(|| view! { <Badge text=say(purchase.kind.label()) /> });
        let status = match (purchase.status, purchase.kind) {
            (Status::Confirmed, _) => None,
            (Status::AwaitingPayment, Kind::Group) => Some(t!("booking-provisional")),
            (status, _) => Some(say(status.label())),
        };
        view! {
            <tr>
                <td>
                    <a href=paths::DeskBooking(purchase.id)>{say(&purchase.performance.title)}</a>
                    <small>{say(purchase.performance.when())}</small>
                </td>
                <td>
                    {t!("count-tickets", count = purchase.tickets)}
                    <span class="tags">{kind}{status.map(|text| view! { <Badge tone=Tone::Warn text /> })}</span>
                </td>
                <td class="nowrap">{say(purchase.total)}</td>
                <td><code>{purchase.reference}</code></td>
            </tr>
        }
    });
    let columns = [t!("desk-performance"), t!("seats"), t!("customer-charged"), t!("reference")];
    view! {
        <h2>{t!("customer-history")}</h2>
        <dl class="card figures plain roomy">{sums.collect_view()}</dl>
        <Table label=t!("customer-history") columns>{rows.collect_view()}</Table>
    }
    .into_any()
}

fn merged(customer: &Customer, may_undo: bool) -> AnyView {
    let item = |record: &Record| {
        let (id, email) = (record.id, record.email.as_ref().map(ToString::to_string));
        let details = Vec::from_iter([record.reading.clone(), record.phone.clone(), email].into_iter().flatten());
        view! {
            <li>
                <div><strong>{say(record.shown_name())}</strong><small>{details.join(" · ")}</small></div>
                <div class="actions">
                    <a class="button" href=paths::EditCustomer(id)>{t!("merged-edit")}</a>
                    {may_undo.then(|| view! { <Action to=paths::UndoMerge(id) label=t!("merge-undo") /> })}
                </div>
            </li>
        }
    };
    view! {
        <h2>{t!("merged-records")}</h2>
        <ul class="card people">{customer.records.iter().skip(1).map(item).collect_view()}</ul>
    }
    .into_any()
}

fn lookalikes(id: CustomerId, others: &[Customer], query: String, may_merge: bool) -> AnyView {
    let list = match (others.is_empty(), query.trim().is_empty()) {
        (true, true) => view! { <p class="muted">{t!("duplicates-none")}</p> }.into_any(),
        (true, false) => view! { <p class="muted">{t!("nothing-found")}</p> }.into_any(),
        _ => view! { <div class="card">{candidates(id, others, may_merge)}</div> }.into_any(),
    };
    view! {
        <h2>{t!("duplicates-title")}</h2>
        {list}
        {may_merge.then(|| view! { <SearchBox label=t!("merge-search") query /> })}
    }
    .into_any()
}
