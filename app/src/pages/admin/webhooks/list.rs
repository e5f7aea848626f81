//! The site's webhooks, and adding one.

use leptos::prelude::*;
use serde::Deserialize;
use site::webhooks::{self, EVENTS, Webhook};

use crate::{
    components::{Badge, Checkbox, Empty, Field, Form, Heading, Table, Tone},
    request::{Fields, Flash, Reply, Visit, paths, t},
};

pub async fn page(_: paths::Webhooks, visit: Visit, fields: Fields) -> Reply {
    let webhooks = webhooks::list(visit.db(), visit.actor()?).await?;
    visit.form(t!("webhooks"), fields, move || {
        let events = EVENTS.map(|event| view! { <Checkbox name="events" value=event label=label(event) /> });
        view! {
            <Heading title=t!("webhooks") lead=t!("webhooks-lead") />
            <div class="workbench">
                {table(webhooks)} <Form class="card form" action=paths::Webhooks>
                    <h2>{t!("webhook-new")}</h2>
                    <Field name="url" label=t!("webhook-url") kind="url" required=true autocomplete="off" />
                    <fieldset>
                        <legend>{t!("webhook-events")}</legend>
                        {events}
                    </fieldset>
                    <button class="button primary">{t!("webhook-add")}</button>
                </Form>
            </div>
        }
    })
}

pub(super) fn label(event: &str) -> String {
    t!("webhook-event", event = event.replace('.', "-"))
}

fn table(webhooks: Vec<Webhook>) -> AnyView {
    if webhooks.is_empty() {
        return view! {
            <Empty title=t!("webhooks-none")>
                <p>{t!("webhooks-none-hint")}</p>
            </Empty>
        }
        .into_any();
    }
    let rows = webhooks.into_iter().map(|webhook| {
        let (tone, text) = match (webhook.given_up, webhook.waiting) {
            (0, 0) => (Tone::Good, t!("webhook-all-sent")),
            (0, count) => (Tone::Warn, t!("webhook-waiting", count)),
            (count, _) => (Tone::Bad, t!("webhook-given-up", count)),
        };
        view! {
            <tr>
                <td><a href=paths::Webhook(webhook.id)>{webhook.url}</a></td>
                <td><Badge tone text /></td>
            </tr>
        }
    });
    view! { <Table label=t!("webhooks") columns=[t!("webhook-url"), t!("status")]>{rows.collect_view()}</Table> }
        .into_any()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WebhookForm {
    url: String,
    events: Vec<String>,
}

pub async fn add(_: paths::Webhooks, visit: Visit, fields: Fields) -> Reply {
    let WebhookForm { url, events } = fields.read()?;
    match webhooks::add(visit.db(), visit.actor()?, None, visit.webhook_reach(), &url, &events).await {
        Ok(added) => Flash::good(t!("webhook-added")).see(paths::Webhook(added.record.id)),
        Err(error) => page(paths::Webhooks, visit, fields.refused(error)?).await,
    }
}
