//! Paste and shorten, above one's own links.

use axum_extra::routing::TypedPath;
use base::{Error, flags::Flag, idempotency_key::IdempotencyKey};
use leptos::prelude::*;
use links::{NewLink, Target};
use ticketing::halls::hall;

use super::{Details, LinkForm, Tabs, list};
use crate::{
    components::{Action, Field, Form, Notice},
    request::{Fields, Flash, PASSWORD_LEFT_OUT, Reply, Visit, paths, say, t},
};

pub async fn page(_: paths::Links, visit: Visit, fields: Fields) -> Reply {
    let is_switched_on = visit.links().flags.is_on(Flag::MakingLinks, || visit.caller().key());
    let obstacle = match visit.links().require_maker(visit.viewer()).await {
        // A form that has just been refused keeps what was typed, and says why.
        Ok(()) if is_switched_on || fields.problem().is_some() => None,
        Ok(()) => Some((say(Flag::MakingLinks.refusal().message()), false)),
        Err(Error::Forbidden) => Some((t!("only-staff-make-links"), false)),
        Err(error @ Error::Unconfirmed) => Some((say(error.message()), true)),
        Err(error) => return Err(error.into()),
    };
    let clock = hall::site_clock(visit.db()).await?;
    let mine = match visit.viewer() {
        Some(_) => Some(list::Listing::load(&visit, &fields, false).await?),
        None => None,
    };
    // An empty list would only invite them to make a link.
    let mine = mine.filter(|mine| obstacle.is_none() || !mine.is_blank());
    let has_options = [
        "alias",
        "title",
        "tags",
        "expires_at",
        "max_visits",
        "password",
        PASSWORD_LEFT_OUT,
        "forward_query",
        "permanent",
    ]
    .iter()
    .any(|name| fields.has(name));
    let (viewer, host) = (visit.viewer(), visit.links().generator.addresses.links.authority().to_owned());

    visit.form(t!("short-links"), fields, move || {
        let form = match obstacle {
            Some((message, can_mend)) => view! {
                <Notice>
                    <p>{message}</p>
                    {can_mend
                        .then(|| {
                            view! { <Action to=paths::ResendConfirmation label=t!("link-resend-confirmation") /> }
                        })}
                </Notice>
            }
            .into_any(),
            None => view! {
                <Form class="card form shorten" action=paths::Links>
                    <Field name="url" label=t!("link-target") inputmode="url" required=true autocomplete="off" />
                    <details open=has_options>
                        <summary>{t!("link-options")}</summary>
                        <div class="pairs">
                            <Field
                                name="alias"
                                label=t!("link-alias")
                                autocomplete="off"
                                hint=t!("link-alias-hint", host)
                            />
                            <Details clock />
                        </div>
                    </details>
                    <div class="actions">
                        <button class="button primary">{t!("shorten")}</button>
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
    let outcome = async {
        let form: LinkForm = fields.read()?;
        let new = NewLink {
            url: &Target::with_scheme(&form.url),
            alias: &form.alias,
            title: &form.title,
            tags: &form.tags,
            expires_at: form.expiry(hall::site_clock(visit.db()).await?)?,
            permanent: *form.permanent,
            forward_query: *form.forward_query,
            password: &form.password,
            max_visits: *form.max_visits,
        };
        let key = fields.once().ok().map(|once| IdempotencyKey::parse(&once.to_string())).transpose()?;
        match visit.links().shorten(visit.limiter(), visit.caller(), key.as_ref(), &new).await {
            // Someone went back and pasted another address.
            Err(Error::KeyReused) => visit.links().shorten(visit.limiter(), visit.caller(), None, &new).await,
            outcome => outcome,
        }
    };
    match outcome.await {
        Ok(made) if made.replayed => Flash::info(t!("sent-before")).see(paths::ShareLink(made.link.code)),
        Ok(made) => Flash::good(t!("link-made")).see(paths::ShareLink(made.link.code)),
        Err(error) => page(paths::Links, visit, fields.refused(error)?).await,
    }
}
