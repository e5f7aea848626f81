//! Paste and shorten, above one's own links.

use axum_extra::routing::TypedPath;
use base::{Error, idempotency_key::IdempotencyKey};
use leptos::prelude::*;
use links::{NewLink, Target, policy};
use ticketing::halls::hall;

use super::{Details, LinkForm, Tabs, list};
use crate::{
    components::{Action, Field, Form, Hidden, Notice},
    request::{Fields, Reply, Visit, paths, see},
};

pub async fn page(_: paths::Links, visit: Visit, fields: Fields) -> Reply {
    let obstacle = match policy::may_make(visit.db(), visit.viewer()).await {
        Ok(()) => None,
        Err(Error::Forbidden) => Some(("Only staff can make links on this site.".to_owned(), false)),
        Err(error @ Error::Unconfirmed) => Some((error.to_string(), true)),
        Err(error) => return Err(error.into()),
    };
    let clock = hall::site_clock(visit.db()).await?;
    let mine = match visit.viewer() {
        Some(_) => Some(list::Listing::load(&visit, &fields, false).await?),
        None => None,
    };
    // An empty list would only invite them to make a link.
    let mine = mine.filter(|mine| obstacle.is_none() || !mine.is_blank());
    let has_options =
        ["alias", "title", "tags", "expires_at", "forward_query", "permanent"].iter().any(|name| fields.has(name));
    let (viewer, host) = (visit.viewer(), visit.links().mint.addresses.links.authority().to_owned());

    visit.form("Short links", fields.or_once(), move || {
        let form = match obstacle {
            Some((message, can_mend)) => view! {
                <Notice>
                    <p>{message}</p>
                    {can_mend
                        .then(|| {
                            view! { <Action to=paths::ResendConfirmation label="Send the link again" /> }
                        })}
                </Notice>
            }
            .into_any(),
            None => view! {
                <Form class="card form shorten" action=paths::Links>
                    <Hidden name="once" />
                    <Field name="url" label="Long address" inputmode="url" required=true autocomplete="off" />
                    <details open=has_options>
                        <summary>"Alias, tags and expiry"</summary>
                        <div class="pairs">
                            <Field
                                name="alias"
                                label="Alias"
                                autocomplete="off"
                                hint=format!("What follows {host}/. Empty: a random code.")
                            />
                            <Details clock />
                        </div>
                    </details>
                    <div class="actions">
                        <button class="button primary">"Shorten"</button>
                    </div>
                </Form>
            }
            .into_any(),
        };
        view! {
            <Tabs viewer tab=paths::Links::PATH />
            {form}
            {mine.map(list::Listing::view)}
        }
    })
}

pub async fn submit(_: paths::Links, visit: Visit, fields: Fields) -> Reply {
    let form: LinkForm = fields.read()?;
    let outcome = async {
        let new = NewLink {
            url: &Target::with_scheme(&form.url),
            alias: &form.alias,
            title: &form.title,
            tags: &form.tags,
            expires_at: form.expiry(hall::site_clock(visit.db()).await?)?,
            permanent: *form.permanent,
            forward_query: *form.forward_query,
        };
        let key = fields.once().ok().map(|once| IdempotencyKey::parse(&once.to_string())).transpose()?;
        match visit.links().shorten(visit.limiter(), visit.caller(), key.as_ref(), &new).await {
            // Someone went back and pasted another address.
            Err(Error::KeyReused) => visit.links().shorten(visit.limiter(), visit.caller(), None, &new).await,
            outcome => outcome,
        }
    };
    match outcome.await {
        Ok(made) => see(paths::ShareLink(made.link.code)),
        Err(error) => page(paths::Links, visit, fields.refused(error)?).await,
    }
}
