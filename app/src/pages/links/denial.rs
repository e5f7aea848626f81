//! What a new deny entry would stop, and agreeing to it.

use base::messages;
use leptos::prelude::*;
use links::{denial, denial::Draft};
use serde::Deserialize;
use uuid::Uuid;

use crate::{
    components::{Action, Heading, Hidden, Notice, Tone, back},
    request::{Fields, Flash, Reply, Visit, paths, say, t},
};

pub async fn page(_: paths::DenyHosts, visit: Visit) -> Reply {
    let draft = denial::review(visit.links(), visit.actor()?).await?;
    visit.page(t!("deny-these-hosts"), move || {
        let nothing = || view! { <Notice>{t!("no-hosts-to-deny")}</Notice> }.into_any();
        view! {
            <div class="narrow">
                <Heading title=t!("deny-these-hosts") back=back(paths::LinkHosts, t!("host-lists")) />
                {draft.map_or_else(nothing, card)}
            </div>
        }
    })
}

fn card(Draft { id, hosts, links, is_partial, codes }: Draft) -> AnyView {
    let (tone, effect) = match links {
        0 => (Tone::Info, t!("denial-stops-nothing")),
        _ => {
            let codes = messages::and_more(codes.join(", "), links - codes.len());
            (Tone::Warn, t!("denial-stops", count = links, codes))
        }
    };
    view! {
        <div class="card form">
            <p class="address">{say(hosts)}</p>
            <Notice tone>{effect}</Notice>
            {is_partial.then(|| view! { <Notice tone=Tone::Warn>{t!("denial-may-stop-more")}</Notice> })}
            <p class="hint">{t!("denial-hint")}</p>
            <div class="actions">
                <Action to=paths::DenyHosts label=t!("deny-hosts") class="button primary">
                    <Hidden name="draft" value=id.to_string() />
                </Action>
                <a class="button" href=paths::LinkHosts>
                    {t!("denial-leave")}
                </a>
            </div>
        </div>
    }
    .into_any()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct DenyForm {
    draft: Uuid,
}

pub async fn confirm(_: paths::DenyHosts, visit: Visit, fields: Fields) -> Reply {
    let flash = match denial::confirm(visit.db(), visit.actor()?, fields.read::<DenyForm>()?.draft).await? {
        0 => Flash::info(t!("hosts-listed-before")),
        count => Flash::good(t!("hosts-denied", count)),
    };
    flash.see(paths::LinkHosts)
}
