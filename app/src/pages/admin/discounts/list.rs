//! Every discount code, and how much it has been used.

use leptos::prelude::*;
use ticketing::box_office::{discounts, discounts::Counted};

use crate::{
    components::{Badge, Empty, Heading, Pager, Table},
    request::{Fields, Reply, Search, Visit, paths, say, t},
};

pub async fn page(_: paths::Discounts, visit: Visit, fields: Fields) -> Reply {
    let Search { after, .. } = fields.read()?;
    let page = discounts::list(visit.db(), visit.actor()?, after).await?;
    visit.page(t!("discounts"), move || {
        let columns = [t!("discount-code"), t!("discount-off"), t!("discount-good-for"), t!("discount-uses")];
        let list = match page.items.is_empty() {
            true => view! {
                <Empty title=t!("discounts-none")>
                    <p>{t!("discounts-none-hint")}</p>
                </Empty>
            }
            .into_any(),
            false => {
                view! { <Table label=t!("discounts") columns>{page.items.into_iter().map(row).collect_view()}</Table> }
                    .into_any()
            }
        };
        view! {
            <Heading title=t!("discounts")>
                <a class="button primary" href=paths::NewDiscount>
                    {t!("discount-new")}
                </a>
            </Heading>
            {list}
            <Pager next=page.next.map(|id| id.to_string()) />
        }
    })
}

fn row(Counted { code, uses }: Counted) -> AnyView {
    view! {
        <tr>
            <td>
                <a href=paths::Discount(code.id)><code>{code.code.clone()}</code></a>
                " "
                {(!code.is_active).then(|| view! { <Badge text=say(code.state()) /> })}
            </td>
            <td>{say(code.discount.label())}</td>
            <td>{say(code.scope())}</td>
            <td data-label=t!("discount-uses")>{uses} <small>{say(code.limits())}</small></td>
        </tr>
    }
    .into_any()
}
