//! One link: its statistics, its details, and its switch.

use crate::request::t;
use base::{Error, actor::Actor, hall_time::TimeZone, messages::Message, msg};
use leptos::prelude::*;
use links::{Changes, Code, Link, Status, Target};
use serde::Deserialize;
use ticketing::halls::hall;

use super::{Details, LinkForm, share::ShareCard, standing, statistics};
use crate::{
    components::{Action, Done, Field, Form, Heading, Hidden, LOCAL, Notice, Tone, back},
    request::{Fields, Number, Reply, Tick, Visit, paths},
};

pub async fn page(paths::ManageLink(code): paths::ManageLink, visit: Visit, mut fields: Fields) -> Reply {
    let statistics = visit.links().statistics(visit.actor()?, &code).await?;
    let (link, clock) = (statistics.link.clone(), hall::site_clock(visit.db()).await?);
    if fields.problem().is_none() {
        let filled = filled(&link, clock).into_iter();
        fields =
            filled.fold(Fields::default().or("version", link.version), |all, (name, _, value)| all.or(name, value));
    }
    let (actor, addresses) = (visit.actor()?, visit.links().mint.addresses.clone());
    let title = if link.title.is_empty() { addresses.short_text(&link.code) } else { link.title.clone() };

    visit.form(title.clone(), fields, move || {
        let (badge, switches) = (standing(&link), switches(&link, actor));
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
                    <Hidden name="version" />
                    <Field name="url" label=t!("link-target") inputmode="url" required=true autocomplete="off" />
                    <div class="pairs">
                        <Details clock />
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

/// Each field of the form, with its label and the link's value for it.
fn filled(link: &Link, clock: TimeZone) -> [(&'static str, Message, String); 6] {
    let tick = |on: bool| if on { "yes" } else { "" }.to_owned();
    let expiry = link.expires_at.map(|end| clock.at(end).format(LOCAL)).unwrap_or_default();
    [
        ("url", msg!("link-target"), link.target.as_str().to_owned()),
        ("title", msg!("link-title"), link.title.clone()),
        ("tags", msg!("link-tags"), link.tags.join(", ")),
        ("expires_at", msg!("link-expires"), expiry),
        ("permanent", msg!("link-permanent-short"), tick(link.permanent)),
        ("forward_query", msg!("link-forward-query-short"), tick(link.forward_query)),
    ]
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

pub async fn save(paths::ManageLink(code): paths::ManageLink, visit: Visit, fields: Fields) -> Reply {
    let form: LinkForm = fields.read()?;
    let (actor, seen) = (visit.actor()?, *fields.read::<Switch>()?.version);
    let outcome = async {
        let changes = Changes {
            seen: seen.as_ref().map(std::slice::from_ref),
            url: Some(&Target::with_scheme(&form.url)),
            title: Some(&form.title),
            tags: Some(&form.tags),
            expires_at: Some(form.expiry(hall::site_clock(visit.db()).await?)?),
            permanent: Some(*form.permanent),
            forward_query: Some(*form.forward_query),
            status: None,
        };
        visit.links().edit(actor, &code, &changes).await
    };
    match outcome.await {
        Ok(_) => Done::Saved.see(paths::ManageLink(code)),
        Err(Error::Stale(_)) => ask_again(visit, code, fields).await,
        Err(error) => page(paths::ManageLink(code), visit, fields.refused(error)?).await,
    }
}

/// Keeps what was typed, and says where the link now differs from it.
async fn ask_again(visit: Visit, code: Code, fields: Fields) -> Reply {
    let (link, clock) = (visit.links().get(visit.actor()?, &code).await?, hall::site_clock(visit.db()).await?);
    let differing = filled(&link, clock).into_iter().filter(|(name, _, value)| fields.get(name).trim() != value);
    let differences: Vec<_> = differing
        .map(|(name, label, value)| match name {
            _ if value.is_empty() => msg!("link-now-lacks", label),
            "permanent" | "forward_query" => msg!("link-now-has", label, value = true),
            _ => msg!("link-now-has", label, value = format!("{value:.200}")),
        })
        .collect();
    // A double click.
    if differences.is_empty() {
        return Done::Saved.see(paths::ManageLink(code));
    }
    let stale = Error::Stale(msg!("link-changed-meanwhile", differences));
    page(paths::ManageLink(code), visit, fields.with("version", link.version).refused(stale)?).await
}

pub async fn set_status(paths::LinkStatus(code): paths::LinkStatus, visit: Visit, fields: Fields) -> Reply {
    let form: Switch = fields.read()?;
    let (actor, status) = (visit.actor()?, Status::parse(&form.status)?);
    let seen = *form.version;
    let changes = Changes { seen: seen.as_ref().map(std::slice::from_ref), status: Some(status), ..Changes::default() };
    match visit.links().edit(actor, &code, &changes).await {
        // A double click.
        Err(Error::Stale(_)) if visit.links().get(actor, &code).await?.status == status => {}
        outcome => drop(outcome?),
    }
    if *form.from_inbox { Done::Saved.see(paths::AbuseReports) } else { Done::Saved.see(paths::ManageLink(code)) }
}
