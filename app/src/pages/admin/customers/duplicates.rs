//! Everyone who may have two records.

use base::ids::CustomerId;
use leptos::prelude::*;
use ticketing::customers::{Customer, duplicates, duplicates::Suggestion};

use super::linked;
use crate::{
    components::{Empty, Heading, Pager, back},
    request::{Fields, Reply, Search, Visit, paths, t},
};

pub async fn page(_: paths::Duplicates, visit: Visit, fields: Fields) -> Reply {
    let Search { after, .. } = fields.read()?;

    let page = duplicates::list(visit.db(), visit.actor()?, after).await?;
    visit.page(t!("duplicates-title"), move || {
        let none = page.items.is_empty().then(|| {
            view! {
                <Empty title=t!("duplicates-none")>
                    <p>{t!("duplicates-none-hint")}</p>
                </Empty>
            }
        });
        let cards = page.items.into_iter().map(|Suggestion { customer, lookalikes }| {
            view! {
                <div class="card form">
                    <div>{linked(&customer)}</div>
                    {candidates(customer.id, &lookalikes, true)}
                </div>
            }
        });
        view! {
            <div class="medium">
                <Heading
                    title=t!("duplicates-title")
                    lead=t!("duplicates-lead")
                    back=back(paths::Customers, t!("customers-title"))
                />
                {none}
                {cards.collect_view()}
                <Pager next=page.next.map(|id| id.to_string()) />
            </div>
        }
    })
}

/// Those who may be the same person as `id`.
pub fn candidates(id: CustomerId, others: &[Customer], may_merge: bool) -> AnyView {
    let item = |other: &Customer| {
        let compare = paths::Merge(id, other.id);
        view! {
            <li>
                <div>{linked(other)}</div>
                {may_merge.then(|| view! { <a class="button" href=compare>{t!("merge-compare")}</a> })}
            </li>
        }
    };
    view! { <ul class="people">{others.iter().map(item).collect_view()}</ul> }.into_any()
}
