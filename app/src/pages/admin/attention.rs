//! Everything about money that waits for a person.

use base::hall_time::TimeZone;
use leptos::prelude::*;
use ticketing::{
    halls::hall,
    payments::{concerns, concerns::Open, reconcile},
};

use crate::{
    components::{Action, Empty, Heading, Pager, Table},
    request::{Fields, Flash, Number, Reply, Search, Visit, language, paths, say, t},
};

pub async fn page(_: paths::Attention, visit: Visit, fields: Fields) -> Reply {
    let Search { after: Number(after), .. } = fields.read()?;
    let open = concerns::list(visit.db(), visit.actor()?, after.unwrap_or(0)).await?;
    let zone = hall::site_clock(visit.db()).await?;
    let compared = match reconcile::last_run(visit.db()).await? {
        Some(time) => Some(t!("attention-compared", time = zone.at(time))),
        None => visit.storefront().has_provider().then(|| t!("attention-not-compared")),
    };
    visit.page(t!("attention-title"), move || {
        let list = if open.items.is_empty() {
            view! {
                <Empty title=t!("attention-none")>
                    <p>{t!("attention-none-hint")}</p>
                </Empty>
            }
            .into_any()
        } else {
            let columns = [t!("attention-what"), t!("attention-amount"), t!("attention-advice"), t!("column-action")];
            let rows = open.items.into_iter().map(move |concern| row(concern, zone));
            view! {
                <Table label=t!("attention-title") columns>
                    {rows.collect_view()}
                </Table>
            }
            .into_any()
        };
        view! {
            <Heading title=t!("attention-title") lead=t!("attention-lead") />
            {list}
            <Pager next=open.next.map(|skip| skip.to_string()) />
            {compared.map(|compared| view! { <p class="muted">{compared}</p> })}
        }
    })
}

fn row(Open { id, kind, provider_id, booking, amount, detail, raised_at, is_owed }: Open, zone: TimeZone) -> AnyView {
    let action = match booking.as_ref().filter(|_| is_owed) {
        Some((booking, reference)) => {
            let (href, label) = (paths::DeskRefund(*booking), t!("refund-booking", reference));
            view! { <a class="button" href=href aria-label=label>{t!("refund-by-hand")}</a> }.into_any()
        }
        None => view! { <Action to=paths::Concern(id) label=t!("attention-resolve") /> }.into_any(),
    };
    let booking = booking.map(|(id, reference)| {
        let label = t!("attention-booking", reference);
        view! { <small><a href=paths::DeskBooking(id)>{label}</a></small> }
    });
    let advice = language::current().sentences([detail.map(say), Some(t!("concern-advice", kind = kind.name()))]);
    view! {
        <tr>
            <td>
                <strong>{say(kind.label())}</strong>
                <small>{say(zone.at(raised_at))}</small>
                {booking}
            </td>
            <td class="nowrap">{say(amount)}</td>
            <td class="own-line">
                {advice}
                {provider_id.map(|id| view! { <small><code>{id}</code></small> })}
            </td>
            <td>{action}</td>
        </tr>
    }
    .into_any()
}

pub async fn resolve(paths::Concern(id): paths::Concern, visit: Visit) -> Reply {
    match concerns::resolve(visit.db(), visit.actor()?, id).await? {
        true => Flash::good(t!("attention-resolved")),
        false => Flash::info(t!("attention-resolved-already")),
    }
    .see(paths::Attention)
}
