//! Who may make links.

use axum_extra::routing::TypedPath;
use base::{Error, msg};
use leptos::prelude::*;
use links::policy::{self, Makers};
use serde::Deserialize;

use super::Tabs;
use crate::{
    components::{Form, Hidden, Select, options},
    request::{Fields, Flash, Reply, Stored, Visit, paths, say, t},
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
                <p><a href=paths::Features>{t!("link-other-switches")}</a></p>
                <div class="actions">
                    <button class="button primary">{t!("save")}</button>
                </div>
            </Form>
        }
    })
}

fn stored(makers: Makers) -> Stored {
    Stored::default().with("makers", t!("link-makers"), makers.name())
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PolicyForm {
    makers: String,
}

pub async fn save(_: paths::LinkSettings, visit: Visit, mut fields: Fields) -> Reply {
    let (actor, old) = (visit.actor()?, policy::load(visit.db()).await?);
    let outcome = async {
        stored(old).merge(&mut fields).map_err(|_| {
            let news = msg!("field-is-now", label = msg!("link-makers"), now = old.label());
            Error::Stale(msg!("saved-meanwhile", news))
        })?;
        let form: PolicyForm = fields.read()?;
        let makers = Makers::ALL.into_iter().find(|makers| makers.name() == form.makers);
        let makers = makers.ok_or_else(|| Error::invalid("makers", msg!("choose-link-makers")))?;
        policy::change(visit.db(), actor, Some(old), makers).await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::LinkSettings),
        Err(error) => page(paths::LinkSettings, visit, fields.refused(error)?).await,
    }
}
