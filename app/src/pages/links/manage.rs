//! One link: its statistics, its details, and its switch.

use base::{Error, actor::Actor, hall_time::TimeZone, msg, secret};
use leptos::prelude::*;
use links::{Changes, Link, Status, Target, future_expiry};
use serde::Deserialize;
use ticketing::halls::hall;

use super::{Details, LinkForm, share::ShareCard, statistics, status_badge};
use crate::{
    components::{Action, Field, Form, Heading, Hidden, LOCAL, Notice, Tone, back},
    request::{Fields, Flash, Number, Reply, Stored, Tick, Visit, paths, t},
};

pub async fn page(paths::ManageLink(code): paths::ManageLink, visit: Visit, fields: Fields) -> Reply {
    let statistics = visit.links().statistics(visit.actor()?, &code).await?;
    let (link, clock) = (statistics.link.clone(), hall::site_clock(visit.db()).await?);
    let fields = stored(&link, clock).draw(fields).with("lock", lock_of(&link));
    let (actor, addresses) = (visit.actor()?, visit.links().generator.addresses.clone());
    let title = if link.title.is_empty() { addresses.short_text(&link.code) } else { link.title.clone() };

    visit.form(title.clone(), fields, move || {
        let (badge, switches) = (status_badge(&link), switches(&link, actor));
        let details = if !link.status.is_open_to(actor) {
            let why = match link.status_before_denial {
                Some(_) => t!("link-locked-by-denial"),
                None => t!("link-locked-as-malicious"),
            };
            view! { <Notice tone=Tone::Bad>{why}</Notice> }.into_any()
        } else {
            view! {
                <Form class="card form" action=paths::ManageLink(link.code.clone())>
                    <h2>{t!("link-details")}</h2>
                    {link.max_visits.map(|most| view! { <p>{t!("link-visits-used", used = link.visits_used, most)}</p> })}
                    <Hidden name="was" />
                    <Hidden name="lock" />
                    <Field name="url" label=t!("link-target") inputmode="url" required=true autocomplete="off" />
                    <div class="pairs">
                        <Details clock has_password=link.password_hash.is_some() />
                    </div>
                    <div class="actions">
                        <button class="button primary">{t!("save")}</button>
                    </div>
                </Form>
            }
            .into_any()
        };
        view! {
            <Heading
                title
                lead=t!("link-leads-to", target = format!("{:.200}", link.target.readable()))
                back=back(paths::Links, t!("short-links"))
            >
                {badge}
                {switches}
            </Heading>
            <div class="workbench">
                <div class="form">{statistics::view(statistics, clock)}{details}</div>
                <ShareCard code=link.code addresses />
            </div>
        }
    })
}

fn stored(link: &Link, clock: TimeZone) -> Stored {
    let tick = |on: bool| if on { "yes" } else { "" };
    Stored::default()
        .with("url", t!("link-target"), link.target.as_str())
        .with("title", t!("link-title"), &link.title)
        .with("tags", t!("link-tags"), link.tags.join(", "))
        .with("expires_at", t!("link-expires"), shown_expiry(link, clock))
        .with("max_visits", t!("link-max-visits"), link.max_visits.map(|most| most.to_string()).unwrap_or_default())
        .with("permanent", t!("link-permanent-short"), tick(link.permanent))
        .with("forward_query", t!("link-forward-query-short"), tick(link.forward_query))
}

/// Differs whenever the password does, which the form cannot show.
fn lock_of(link: &Link) -> String {
    secret::digest(link.password_hash.as_deref().unwrap_or_default())
}

fn shown_expiry(link: &Link, clock: TimeZone) -> String {
    link.expires_at.map(|end| clock.at(end).format(LOCAL)).unwrap_or_default()
}

/// The buttons that take a link to each status that this viewer may give it.
fn switches(link: &Link, actor: Actor) -> AnyView {
    let offered = [
        (Status::Active, t!("link-enable")),
        (Status::Disabled, t!("link-disable")),
        (Status::Malicious, t!("link-mark-malicious")),
    ]
    .into_iter()
    .filter(|(status, _)| *status != link.status && link.may_become(*status, actor));
    let buttons = offered.map(|(status, label)| {
        // An edit must not be a way to dodge being switched off, so only switching on can be out of date.
        let version = (status == Status::Active).then(|| link.version.to_string());
        view! {
            <Action to=paths::LinkStatus(link.code.clone()) label>
                {version.map(|value| view! { <Hidden name="version" value /> })}
                <Hidden name="status" value=status.name() />
            </Action>
        }
    });
    buttons.collect_view().into_any()
}

/// The version that a form was drawn from, and the status that its button asks for.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Switch {
    version: Number<i64>,
    status: String,
    from_inbox: Tick,
}

pub async fn save(paths::ManageLink(code): paths::ManageLink, visit: Visit, mut fields: Fields) -> Reply {
    let actor = visit.actor()?;
    let (link, clock) = (visit.links().get(actor, &code).await?, hall::site_clock(visit.db()).await?);
    let outcome = async {
        stored(&link, clock).merge(&mut fields)?;
        let form: LinkForm = fields.read()?;
        let password = form.new_password()?;
        if password.is_some() && fields.has("lock") && fields.get("lock") != lock_of(&link) {
            return Err(Error::Stale(msg!("link-password-changed-meanwhile")));
        }
        // An expiry that was left alone may have passed, and may have seconds that the field does not show.
        let is_expiry_new = form.expires_at != shown_expiry(&link, clock);
        let changes = Changes {
            seen: Some(&[link.version]),
            url: Some(&Target::with_scheme(&form.url)),
            title: Some(&form.title),
            tags: Some(&form.tags),
            expires_at: is_expiry_new.then(|| future_expiry(form.expiry(clock)?)).transpose()?,
            permanent: Some(*form.permanent),
            forward_query: Some(*form.forward_query),
            password,
            max_visits: Some(*form.max_visits),
            status: None,
        };
        visit.links().edit(actor, &code, &changes).await
    };
    match outcome.await {
        Ok(edited) => Flash::saved(edited.is_changed).see(paths::ManageLink(code)),
        Err(error) => page(paths::ManageLink(code), visit, fields.refused(error)?).await,
    }
}

pub async fn set_status(paths::LinkStatus(code): paths::LinkStatus, visit: Visit, fields: Fields) -> Reply {
    let form: Switch = fields.read()?;
    let (actor, status) = (visit.actor()?, Status::parse(&form.status)?);
    let seen = form.version.as_ref().map(std::slice::from_ref);
    let changes = Changes { seen, status: Some(status), ..Changes::default() };
    let flash = match visit.links().edit(actor, &code, &changes).await {
        Ok(edited) if edited.is_changed => Flash::good(switched(&edited.link)),
        Err(Error::Stale(_)) if visit.links().get(actor, &code).await?.status != status => {
            return Err(Error::Stale(msg!("link-changed-before-enabling")).into());
        }
        Ok(_) | Err(Error::Stale(_)) => Flash::saved(false),
        Err(error) => return Err(error.into()),
    };
    if *form.from_inbox { flash.see(paths::AbuseReports) } else { flash.see(paths::ManageLink(code)) }
}

fn switched(now: &Link) -> String {
    let link = format!("/{}", now.code);
    match now.status {
        Status::Active if now.redirect().has_expired() => t!("link-now-active-but-expired", link),
        Status::Active => t!("link-now-active", link),
        Status::Disabled => t!("link-now-disabled", link),
        Status::Malicious => t!("link-now-malicious", link),
    }
}
