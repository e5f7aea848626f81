//! One webhook: its secret, and the log of its deliveries.

use base::hall_time::TimeZone;
use leptos::prelude::*;
use site::webhooks::{self, deliveries, deliveries::Delivery};
use ticketing::halls::hall;

use super::list::label;
use crate::{
    components::{Action, Badge, Empty, Heading, Pager, Table, Tone, back},
    request::{Fields, Flash, Reply, Search, Visit, paths, say, t},
};

pub async fn page(paths::Webhook(id): paths::Webhook, visit: Visit, fields: Fields) -> Reply {
    let Search { after, .. } = fields.read()?;
    let webhook = webhooks::get(visit.db(), visit.actor()?, id).await?;
    let log = deliveries::list(visit.db(), visit.actor()?, id, after).await?;
    let zone = hall::site_clock(visit.db()).await?;
    visit.page(t!("webhook-deliveries"), move || {
        let events = webhook.events.iter().map(|event| view! { <li>{label(event)}</li> }).collect_view();
        let retry = (webhook.waiting + webhook.given_up > 0)
            .then(|| view! { <Action to=paths::RetryWebhook(id) label=t!("webhook-retry") /> });
        view! {
            <Heading title=t!("webhook-deliveries") back=back(paths::Webhooks, t!("webhooks"))>{retry}</Heading>
            <div class="workbench">
                <div>{table(log.items, zone)} <Pager next=log.next.map(|id| id.to_string()) /></div>
                <section class="card form">
                    <h2>{t!("webhook-url")}</h2>
                    <p><code>{webhook.url}</code></p>
                    <ul>{events}</ul>
                    <details>
                        <summary>{t!("webhook-secret")}</summary>
                        <p><code>{webhook.secret}</code></p>
                    </details>
                    <details>
                        <summary>{t!("webhook-remove")}</summary>
                        <p>{t!("webhook-remove-warning", count = webhook.waiting + webhook.given_up)}</p>
                        <Action to=paths::RemoveWebhook(id) label=t!("webhook-remove-now") />
                    </details>
                </section>
            </div>
        }
    })
}

fn table(deliveries: Vec<Delivery>, zone: TimeZone) -> AnyView {
    if deliveries.is_empty() {
        return view! {
            <Empty title=t!("webhook-nothing-yet")>
                <p>{t!("webhook-nothing-yet-hint")}</p>
            </Empty>
        }
        .into_any();
    }
    let rows = deliveries.into_iter().map(move |delivery| {
        let (tone, text) = match (delivery.has_arrived, delivery.due_at) {
            (true, _) => (Tone::Good, t!("delivery-arrived")),
            (false, Some(due_at)) => (Tone::Warn, t!("delivery-due", time = zone.at(due_at).without_year())),
            (false, None) => (Tone::Bad, t!("delivery-given-up")),
        };
        let answer = delivery.last_status.map(|status| t!("delivery-answered", status = status.to_string()));
        let answer = answer.or(delivery.last_failure.map(|cause| t!("delivery-unanswered", cause)));
        view! {
            <tr>
                <td class="nowrap">{say(zone.at(delivery.happened_at))}</td>
                <td>
                    {label(&delivery.event)}
                    <small><a href=paths::DeskBooking(delivery.booking_id)>{delivery.reference}</a></small>
                </td>
                <td>
                    <Badge tone text />
                    <small>{answer.map(|answer| t!("delivery-attempt", number = delivery.attempts, answer))}</small>
                </td>
            </tr>
        }
    });
    let columns = [t!("delivery-time"), t!("delivery-event"), t!("status")];
    view! { <Table label=t!("webhook-deliveries") columns>{rows.collect_view()}</Table> }.into_any()
}

pub async fn retry(paths::RetryWebhook(id): paths::RetryWebhook, visit: Visit) -> Reply {
    match deliveries::retry(visit.db(), visit.actor()?, id).await? {
        0 => Flash::info(t!("webhook-nothing-to-retry")),
        count => Flash::good(t!("webhook-retrying", count = count as i64)),
    }
    .see(paths::Webhook(id))
}

pub async fn remove(paths::RemoveWebhook(id): paths::RemoveWebhook, visit: Visit) -> Reply {
    let is_removed = webhooks::remove(visit.db(), visit.actor()?, id).await?;
    if is_removed { Flash::good(t!("webhook-removed")) } else { Flash::info(t!("removed-already")) }
        .see(paths::Webhooks)
}
