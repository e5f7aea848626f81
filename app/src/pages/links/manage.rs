//! One link: its statistics, its details, and its switch.

use base::{Error, actor::Actor, hall_time::TimeZone};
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
                Some(_) => "Staff have denied the host that it leads to. Only they can change it.",
                None => "Staff have marked it malicious. Only they can change it.",
            };
            view! { <Notice tone=Tone::Bad>{why}</Notice> }.into_any()
        } else {
            view! {
                <Form class="card form" action=paths::ManageLink(link.code.clone())>
                    <h2>"Details"</h2>
                    <Hidden name="version" />
                    <Field name="url" label="Long address" inputmode="url" required=true autocomplete="off" />
                    <div class="pairs">
                        <Details clock />
                    </div>
                    <div class="actions">
                        <button class="button primary">"Save"</button>
                    </div>
                </Form>
            }
            .into_any()
        };
        view! {
            <Heading
                title
                lead=format!("Leads to {:.200}", link.target.readable())
                back=back(paths::Links, "Short links")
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
fn filled(link: &Link, clock: TimeZone) -> [(&'static str, &'static str, String); 6] {
    let tick = |on: bool| if on { "yes" } else { "" }.to_owned();
    let expiry = link.expires_at.map(|end| clock.at(end).format(LOCAL)).unwrap_or_default();
    [
        ("url", "Long address", link.target.as_str().to_owned()),
        ("title", "Title", link.title.clone()),
        ("tags", "Tags", link.tags.join(", ")),
        ("expires_at", "Expires", expiry),
        ("permanent", "Redirect permanently", tick(link.permanent)),
        ("forward_query", "Pass the query on", tick(link.forward_query)),
    ]
}

/// The buttons that take a link to each status that this viewer may give it.
fn switches(link: &Link, actor: Actor) -> AnyView {
    let offered = [(Status::Active, "Enable"), (Status::Disabled, "Disable"), (Status::Malicious, "Mark as malicious")]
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
        .map(
            |(_, label, value)| {
                if value.is_empty() { format!("{label}: none") } else { format!("{label}: “{value:.200}”") }
            },
        )
        .collect();
    // A double click.
    if differences.is_empty() {
        return Done::Saved.see(paths::ManageLink(code));
    }
    let stale = Error::Stale(format!(
        "The link was changed while you had it open, so nothing was saved. It now has {}. Save again to replace that.",
        differences.join("; "),
    ));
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
