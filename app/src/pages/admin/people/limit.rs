//! The shows for which one member of staff has their role.

use accounts::show_limit;
use base::{
    Error, Result,
    actor::{Role, Shows},
    ids::ShowId,
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::programme::{show, show::Show};

use crate::{
    components::{Action, Checkbox, Form, Heading, Hidden, back},
    request::{Fields, Flash, Reply, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct LimitForm {
    show: Vec<ShowId>,
    scope: String,
    seen: Option<String>,
    #[serde(rename = "do")]
    verb: String,
}

pub async fn page(paths::PersonShows(id): paths::PersonShows, visit: Visit, mut fields: Fields) -> Reply {
    let member = show_limit::member(visit.db(), visit.actor()?, id).await?;
    let shows = show::list(visit.db(), visit.actor()?).await?;
    if !fields.has("seen") {
        let ticked = member.shows.only().unwrap_or_default();
        fields = ticked.iter().fold(fields, |fields, show| fields.and("show", show));
    }
    let (title, seen) = (t!("limit-title", name = member.name), show_limit::edition(member.shows));
    visit.form(title.clone(), fields, move || {
        let lead = t!("limit-lead", role = member.role.label(), shows = summary(member.shows, &shows));
        let lift = member.shows.only().is_some().then(|| {
            let seen = seen.clone();
            view! {
                <Action to=paths::PersonShows(id) label=t!("limit-lift")>
                    <Hidden name="do" value="lift" />
                    <Hidden name="seen" value=seen />
                </Action>
            }
        });
        let about_admins = (member.role == Role::Admin).then(|| view! { <p>{t!("limit-admin")}</p> });
        let ticks = ticks(&shows);
        view! {
            <div class="narrow">
                <Heading title lead back=back(paths::People, t!("people")) />
                <Form class="card form" action=paths::PersonShows(id)>
                    <Hidden name="seen" value=seen />
                    <p>{t!("limit-meaning")}</p>
                    {about_admins}
                    {ticks}
                    <button class="button primary">{t!("limit-save")}</button>
                </Form>
                {lift}
            </div>
        }
    })
}

pub async fn submit(paths::PersonShows(id): paths::PersonShows, visit: Visit, fields: Fields) -> Reply {
    let (form, actor) = (fields.read::<LimitForm>()?, visit.actor()?);
    let saved = async {
        let shows = if form.verb == "lift" { Shows::ALL } else { show_limit::only(visit.db(), &form.show).await? };
        show_limit::set(visit.db(), actor, id, form.seen.as_deref(), shows).await
    };
    match saved.await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::People),
        Err(error) => page(paths::PersonShows(id), visit, fields.refused(error)?).await,
    }
}

/// What an invitation's form asks for.
pub async fn invited_to(visit: &Visit, fields: &Fields) -> Result<Shows> {
    let LimitForm { show: ticked, scope, .. } = fields.read()?;
    match scope.as_str() {
        "" | "all" if ticked.is_empty() => Ok(Shows::ALL),
        "" | "all" => Err(Error::invalid("scope", base::msg!("limit-all-or-ticked"))),
        _ => show_limit::only(visit.db(), &ticked).await,
    }
}

pub fn ticks(shows: &[Show]) -> AnyView {
    let ticks =
        shows.iter().map(|show| view! { <Checkbox name="show" value=show.id.to_string() label=say(&show.title) /> });
    let ticks = ticks.collect_view();
    view! {
        <fieldset>
            <legend>{t!("limit-ticks", most = Shows::MOST)}</legend>
            <div class="show-ticks">{ticks}</div>
        </fieldset>
    }
    .into_any()
}

pub fn summary(limit: Shows, all: &[Show]) -> String {
    let titles: Vec<_> = all.iter().filter(|show| limit.contains(show.id)).map(|show| &show.title).collect();
    match limit.only() {
        None => t!("limit-every-show"),
        Some(_) if titles.is_empty() => t!("limit-only-removed"),
        Some(_) => t!("limit-only", titles),
    }
}
