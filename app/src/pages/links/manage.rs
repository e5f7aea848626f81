//! One link: its statistics, its details, and its switch.

use domain::{
    actor::Actor,
    inventory::hall,
    links::{Changes, Code, Link, Status, Target},
};
use leptos::prelude::*;

use super::{Details, expiry, path, share::ShareCard, standing, statistics};
use crate::{
    components::{Action, Field, Form, Heading, Hidden, LOCAL, Notice, Tone},
    web::{Done, Fields, Path, Reply, Visit},
};

pub async fn page(visit: Visit, Path(code): Path<Code>, mut fields: Fields) -> Reply {
    let statistics = visit.links().statistics(visit.actor()?, &code).await?;
    let (link, clock) = (statistics.link.clone(), hall::site_clock(visit.db()).await?);
    if fields.problem().is_none() {
        let tick = |on: bool| if on { "yes" } else { "" };
        fields = (Fields::default()
            .or("url", link.target.as_str())
            .or("title", &link.title)
            .or("tags", link.tags.join(", ")))
        .or("expires_at", link.expires_at.map(|end| clock.at(end).format(LOCAL)).unwrap_or_default())
        .or("permanent", tick(link.permanent))
        .or("forward_query", tick(link.forward_query));
    }
    let (actor, addresses) = (visit.actor()?, visit.links().mint.addresses.clone());
    let title = if link.title.is_empty() { addresses.short_text(&link.code) } else { link.title.clone() };

    visit.form(title.clone(), fields, move || {
        let (badge, switches) = (standing(&link), switches(&link, actor));
        let details = if !link.status.is_open_to(actor) {
            view! { <Notice tone=Tone::Bad>"Staff have marked it malicious. Only they can change it."</Notice> }
                .into_any()
        } else {
            view! {
                <Form class="card form" action=path(&link.code, "manage")>
                    <h2>"Details"</h2>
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
                back=("/links".to_owned(), "Short links".to_owned())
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

/// The buttons that take a link to each status that this viewer may give it.
fn switches(link: &Link, actor: Actor) -> AnyView {
    let offered = [(Status::Active, "Enable"), (Status::Disabled, "Disable"), (Status::Malicious, "Mark as malicious")]
        .into_iter()
        .filter(|(status, _)| *status != link.status && link.status.is_open_to(actor) && status.is_open_to(actor));
    let buttons = offered.map(|(status, label)| {
        view! {
            <Action to=path(&link.code, "status") label>
                <Hidden name="status" value=status.name() />
            </Action>
        }
    });
    buttons.collect_view().into_any()
}

pub async fn save(visit: Visit, Path(code): Path<Code>, fields: Fields) -> Reply {
    let actor = visit.actor()?;
    let outcome = async {
        let changes = Changes {
            url: Some(&Target::with_scheme(fields.get("url"))),
            title: Some(fields.get("title")),
            tags: Some(fields.get("tags")),
            expires_at: Some(expiry(&fields, hall::site_clock(visit.db()).await?)?),
            permanent: Some(fields.has("permanent")),
            forward_query: Some(fields.has("forward_query")),
            status: None,
        };
        visit.links().edit(actor, &code, &changes).await
    };
    match outcome.await {
        Ok(_) => Done::Saved.see(&path(&code, "manage")),
        Err(error) => page(visit, Path(code), fields.refused(error)?).await,
    }
}

pub async fn set_status(visit: Visit, Path(code): Path<Code>, fields: Fields) -> Reply {
    let actor = visit.actor()?;
    visit
        .links()
        .edit(actor, &code, &Changes { status: Some(Status::parse(fields.get("status"))?), ..Changes::default() })
        .await?;
    Done::Saved.see(&if fields.has("from_inbox") { "/links/reports".to_owned() } else { path(&code, "manage") })
}
