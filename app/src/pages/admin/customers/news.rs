//! What a customer has told staff about news.

use base::hall_time::TimeZone;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::customers::{Customer, consent, consent::Consent};

use crate::{
    components::{Action, Hidden},
    request::{Fields, Flash, Reply, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct NewsForm {
    /// The one that they want news at. None: they want no more.
    address: Option<String>,
}

pub async fn submit(paths::CustomerNews(id): paths::CustomerNews, visit: Visit, fields: Fields) -> Reply {
    let (db, actor, NewsForm { address }) = (visit.db(), visit.actor()?, fields.read()?);
    let done = match address {
        Some(address) => consent::give(db, actor, id, &address).await?.then(|| t!("consent-recorded")),
        None => consent::withdraw(db, actor, id).await?.then(|| t!("consent-withdrawn")),
    };
    done.map_or_else(|| Flash::saved(false), Flash::good).see(paths::Customer(id))
}

pub fn card(customer: &Customer, consents: Vec<Consent>, clock: TimeZone) -> AnyView {
    let to = paths::CustomerNews(customer.id);
    let content = match customer.email.as_ref().map(ToString::to_string) {
        _ if !consents.is_empty() => {
            let lines = consents.into_iter().map(|consent| {
                let (email, time) = (consent.email.as_str(), clock.at(consent.at));
                view! {
                    <p>
                        {t!("consent-given", email, time)}
                        <small>{say(consent.source.label())}</small>
                        {(!consent.is_confirmed).then(|| view! { <small>{t!("consent-awaits-confirmation")}</small> })}
                    </p>
                }
            });
            view! { {lines.collect_view()}<Action to label=t!("consent-withdraw") /> }.into_any()
        }
        Some(address) => view! {
            <p>{t!("consent-not-given")}</p>
            <Action to label=t!("consent-record")><Hidden name="address" value=address /></Action>
        }
        .into_any(),
        None => view! { <p class="muted">{t!("consent-needs-address")}</p> }.into_any(),
    };
    view! { <section class="card form"><h2>{t!("news-title")}</h2>{content}</section> }.into_any()
}
