//! Asking for news, and asking for no more.

use base::ids::CustomerId;
use leptos::{context::Provider, prelude::*};
use ticketing::customers::{consent, consent::Source};

use crate::{
    components::{Checkbox, Form, Hidden},
    request::{Fields, Flash, Reply, Visit, paths, t},
};

pub async fn save(_: paths::AccountNews, visit: Visit, fields: Fields) -> Reply {
    let id = CustomerId(visit.actor()?.id.0);
    Flash::saved(consent::record(visit.db(), id, fields.has("news"), Source::Account, None).await?).see(paths::Account)
}

/// A box that is not ticked sends nothing, so the form says that it was sent.
pub fn sent(fields: &Fields) -> bool {
    fields.get("do") == "news"
}

pub fn form(typed: Fields, is_wanted: bool, is_confirmed: bool) -> AnyView {
    let fields = if is_wanted && !sent(&typed) { typed.and("news", "yes") } else { typed };
    let hint = if is_wanted && !is_confirmed { t!("news-after-confirmation") } else { t!("news-hint") };
    view! {
        <Provider value=fields>
            <Form class="card form" action=paths::AccountNews>
                <Hidden name="do" value="news" />
                <h2>{t!("news-title")}</h2>
                <Checkbox name="news" label=t!("news-wanted") />
                <p class="hint">{hint}</p>
                <button class="button primary">{t!("news-save")}</button>
            </Form>
        </Provider>
    }
    .into_any()
}
