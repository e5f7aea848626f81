//! Finding a customer.

use base::actor::Role;
use leptos::prelude::*;
use ticketing::{
    customers,
    customers::{Customer, Matches},
};

use super::{attendance, badges, linked};
use crate::{
    components::{Empty, Heading, Notice, Pager, SearchBox, Table},
    request::{Fields, Number, Reply, Search, Visit, paths, t},
};

pub async fn page(_: paths::Customers, visit: Visit, fields: Fields) -> Reply {
    let (actor, Search { q: query, after: Number(skip) }) = (visit.actor()?, fields.read()?);

    let Matches { page, is_cut } = customers::search(visit.db(), actor, &query, skip.unwrap_or(0)).await?;
    visit.page(t!("customers-title"), move || {
        let list = match (page.items.is_empty(), query.is_empty()) {
            (true, true) => view! {
                <Empty title=t!("customers-none")>
                    <p>{t!("customers-none-hint")}</p>
                </Empty>
            }
            .into_any(),
            (true, false) => view! {
                <Empty title=t!("nothing-found")>
                    <p>{t!("customer-search-hint")}</p>
                </Empty>
            }
            .into_any(),
            _ => table(page.items),
        };
        let for_operators = actor.is(Role::Operator).then(|| {
            view! {
                <a class="button" href=paths::Duplicates>{t!("duplicates-title")}</a>
                <a class="button" href=paths::Mailing>{t!("mailing-list")}</a>
            }
        });
        view! {
            <Heading title=t!("customers-title")>
                {for_operators}
                <a class="button primary" href=paths::NewCustomer>{t!("customer-add")}</a>
            </Heading>
            <SearchBox label=t!("customer-search-label") query=query.clone() />
            {is_cut.then(|| view! { <Notice>{t!("customers-too-many", most = Matches::MOST)}</Notice> })}
            {list}
            <Pager next=page.next.map(|skip| skip.to_string()) keep=vec![("q", query)] />
        }
    })
}

fn table(customers: Vec<Customer>) -> AnyView {
    let rows = customers.into_iter().map(|customer| {
        view! {
            <tr>
                <td>{linked(&customer)}</td>
                <td>{attendance(&customer)}</td>
                <td class="wide own-line">{badges(&customer)}<small class="clamp">{customer.notes}</small></td>
            </tr>
        }
    });
    view! {
        <Table label=t!("customers-title") columns=[t!("person-name"), t!("bookings"), t!("customer-notes")]>
            {rows.collect_view()}
        </Table>
    }
    .into_any()
}
