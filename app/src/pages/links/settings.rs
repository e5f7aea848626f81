//! Who may make links, and whether clicks are counted.

use axum_extra::routing::TypedPath;
use base::{Error, msg};
use leptos::prelude::*;
use links::policy::{self, Makers, Policy};
use serde::Deserialize;

use super::Tabs;
use crate::{
    components::{Checkbox, Form, Hidden, Select, options},
    request::{Fields, Flash, Reply, Stored, Tick, Visit, paths, say, t},
};

pub async fn page(_: paths::LinkSettings, visit: Visit, fields: Fields) -> Reply {
    let (viewer, fields) = (visit.viewer(), stored(policy::load(visit.db()).await?).draw(fields));
    visit.form(t!("link-settings"), fields, move || {
        let makers = options(Makers::ALL.map(|makers| (makers.name(), say(makers.label()))));
        view! {
            <Tabs viewer tab=paths::LinkSettings::PATH />
            <Form class="card form measure" action=paths::LinkSettings>
                <Hidden name="was" />
                <Select name="makers" label=t!("link-makers") options=makers hint=t!("link-makers-hint") />
                <Checkbox name="count_clicks" label=t!("link-count-clicks") />
                <div class="actions">
                    <button class="button primary">{t!("save")}</button>
                </div>
            </Form>
        }
    })
}

fn stored(policy: Policy) -> Stored {
    let count_clicks = if policy.count_clicks { "yes" } else { "" };
    Stored::default().with("makers", t!("link-makers"), policy.makers.name()).with(
        "count_clicks",
        t!("link-count-clicks"),
        count_clicks,
    )
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PolicyForm {
    makers: String,
    count_clicks: Tick,
}

pub async fn save(_: paths::LinkSettings, visit: Visit, mut fields: Fields) -> Reply {
    let (actor, old) = (visit.actor()?, policy::load(visit.db()).await?);
    let outcome = async {
        // Two people cannot change a checkbox in different ways, so a clash is about the makers.
        stored(old).merge(&mut fields).map_err(|_| {
            let news = msg!("field-is-now", label = msg!("link-makers"), now = old.makers.label());
            Error::Stale(msg!("saved-meanwhile", news))
        })?;
        let form: PolicyForm = fields.read()?;
        let makers = Makers::ALL.into_iter().find(|makers| makers.name() == form.makers);
        let makers = makers.ok_or_else(|| Error::invalid("makers", msg!("choose-link-makers")))?;
        policy::change(visit.db(), actor, Some(&old.version()), Policy { makers, count_clicks: *form.count_clicks })
            .await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::LinkSettings),
        Err(error) => page(paths::LinkSettings, visit, fields.refused(error)?).await,
    }
}
