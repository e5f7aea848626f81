//! What a new deny entry would stop, and agreeing to it.

use base::{Error, text};
use leptos::prelude::*;
use links::{denial, denial::Draft};
use serde::Deserialize;

use crate::{
    components::{Action, Done, Heading, Hidden, Notice, Tone, back},
    request::{Fields, Reply, Visit, paths},
};

pub fn page(visit: &Visit, Draft { id, hosts, links, codes }: Draft) -> Reply {
    let (tone, effect) = match links {
        0 => (Tone::Info, "This stops no link that works now.".to_owned()),
        _ => {
            let more = links - codes.len() as i64;
            let more = if more > 0 { format!(" and {} more", text::grouped(more)) } else { String::new() };
            (Tone::Warn, format!("This stops {}: {}{more}.", text::count(links, "link"), codes.join(", ")))
        }
    };
    visit.page("Deny these hosts?", move || {
        view! {
            <div class="narrow">
                <Heading title="Deny these hosts?" back=back(paths::LinkSettings, "Link settings") />
                <div class="card form">
                    <p class="address">{hosts}</p>
                    <Notice tone>{effect}</Notice>
                    <p class="hint">
                        "No link can then lead to them or their subdomains. Removing a host from the list brings its links back."
                    </p>
                    <div class="actions">
                        <Action to=paths::DenyHosts label="Deny" class="button primary">
                            <Hidden name="draft" value=id.to_string() />
                        </Action>
                        <a class="button" href=paths::LinkSettings>
                            "Leave the list as it is"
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
        fields.read::<DenyForm>()?.draft.parse().map_err(|_| Error::invalid("draft", "Enter the hosts again."))?;
    denial::confirm(visit.db(), actor, draft).await?;
    Done::Saved.see(paths::LinkSettings)
}
