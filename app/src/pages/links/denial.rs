//! What a new deny entry would stop, and agreeing to it.

use crate::request::say;
use crate::request::t;
use base::msg;
use base::{Error, messages};
use leptos::prelude::*;
use links::{denial, denial::Draft};
use serde::Deserialize;

use crate::{
    components::{Action, Done, Heading, Hidden, Notice, Tone, back},
    request::{Fields, Reply, Visit, paths},
};

pub fn page(visit: &Visit, Draft { id, hosts, links, codes }: Draft) -> Reply {
    let (tone, effect) = match links {
        0 => (Tone::Info, t!("denial-stops-nothing")),
        _ => {
            let codes = messages::and_more(codes.join(", "), links as usize - codes.len());
            (Tone::Warn, t!("denial-stops", count = links, codes))
        }
    };
    visit.page(t!("deny-these-hosts"), move || {
        view! {
            <div class="narrow">
                <Heading title=t!("deny-these-hosts") back=back(paths::LinkSettings, t!("link-settings")) />
                <div class="card form">
                    <p class="address">{say(hosts)}</p>
                    <Notice tone>{effect}</Notice>
                    <p class="hint">
                        {t!("denial-hint")}
                    </p>
                    <div class="actions">
                        <Action to=paths::DenyHosts label=t!("deny-hosts") class="button primary">
                            <Hidden name="draft" value=id.to_string() />
                        </Action>
                        <a class="button" href=paths::LinkSettings>
                            {t!("denial-leave")}
                        </a>
                    </div>
                </div>
            </div>
        }
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct DenyForm {
    draft: String,
}

pub async fn confirm(_: paths::DenyHosts, visit: Visit, fields: Fields) -> Reply {
    let actor = visit.actor()?;
    let draft =
        fields.read::<DenyForm>()?.draft.parse().map_err(|_| Error::invalid("draft", msg!("enter-hosts-again")))?;
    denial::confirm(visit.db(), actor, draft).await?;
    Done::Saved.see(paths::LinkSettings)
}
