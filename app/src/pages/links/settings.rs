//! Who may make links, and the allow and deny lists.

use crate::request::say;
use crate::request::t;
use axum::{extract::Request, response::IntoResponse};
use axum_extra::routing::TypedPath;
use base::Error;
use base::msg;
use leptos::prelude::*;
use links::{
    denial, hosts,
    hosts::{Hosts, List},
    policy,
    policy::{Makers, Policy},
};
use serde::Deserialize;

use super::Tabs;
use crate::{
    components::{Action, Checkbox, Done, Field, Form, Hidden, Notice, SearchBox, Select, TextArea, Tone, options},
    problem::Problem,
    request::{Fields, Reply, Search, Tick, Upload, Visit, language, paths},
};

pub async fn page(_: paths::LinkSettings, visit: Visit, fields: Fields) -> Reply {
    let (actor, query) = (visit.actor()?, fields.read::<Search<String>>()?.q);
    let (denied, allowed) = (
        hosts::find(visit.db(), actor, List::Deny, &query).await?,
        hosts::find(visit.db(), actor, List::Allow, &query).await?,
    );
    let policy = policy::load(visit.db()).await?;
    // The form for hosts would show this problem as its own.
    let stale = fields.problem().filter(|_| fields.has_problem("stale")).map(|problem| problem.detail.clone());
    let status = fields.problem().map(Problem::status_code).unwrap_or_default();
    let fields = (if stale.is_some() { Fields::default() } else { fields })
        .with("makers", policy.makers.name())
        .with("count_clicks", if policy.count_clicks { "yes" } else { "" })
        .with("version", policy.version());

    let page = visit.form(t!("link-settings"), fields, move || {
        let makers = options(Makers::ALL.map(|makers| (makers.name(), say(makers.label()))));
        view! {
            <Tabs viewer=Some(actor) tab=paths::LinkSettings::PATH />
            <div class="workbench">
                <div class="form">
                    <form class="card form" method="post" action=paths::LinkSettings>
                        {stale.map(|message| view! { <Notice tone=Tone::Bad>{message}</Notice> })}
                        <Hidden name="version" />
                        <Select
                            name="makers"
                            label=t!("link-makers")
                            options=makers
                            hint=t!("link-makers-hint")
                        />
                        <Checkbox name="count_clicks" label=t!("link-count-clicks") />
                        <div class="actions">
                            <button class="button primary">{t!("save")}</button>
                        </div>
                    </form>
                    <SearchBox label=t!("find-a-host") query action=paths::LinkSettings />
                    {list("deny", t!("deny-list"), t!("deny-list-hint"), denied)}
                    {list("allow", t!("allow-list"), t!("allow-list-hint"), allowed)}
                </div>
                <Form class="card form" action=paths::AddHosts upload=true>
                    <h2>{t!("add-hosts")}</h2>
                    <Select
                        name="list"
                        label=t!("add-hosts-to")
                        options=options([("deny", t!("deny-list")), ("allow", t!("allow-list"))])
                        hint=t!("add-hosts-hint")
                    />
                    <TextArea name="hosts" label=t!("hosts") hint=t!("hosts-hint") />
                    <Field
                        name="file"
                        label=t!("hosts-file")
                        kind="file"
                        hint=t!("hosts-file-hint")
                    />
                    <button class="button primary">{t!("add-hosts-submit")}</button>
                </Form>
            </div>
        }
    });
    Ok((status, page?).into_response())
}

fn list(name: &'static str, title: String, meaning: String, (hosts, total): (Vec<String>, i64)) -> AnyView {
    let count = match hosts.len() {
        shown if total > shown as i64 => t!("hosts-first-shown", total, shown),
        _ => t!("hosts-all-shown", total),
    };
    let rows = hosts.into_iter().map(|host| {
        let label = host.clone();
        view! {
            <li>
                <span>{label}</span>
                <Action to=paths::RemoveHost label=t!("remove-host") class="link">
                    <Hidden name="list" value=name />
                    <Hidden name="host" value=host />
                </Action>
            </li>
        }
    });
    view! {
        <section class="card form">
            <div>
                <h2>{title}</h2>
                <p class="hint">{language::current().sentences([meaning, count])}</p>
            </div>
            <ul class="lines">{rows.collect_view()}</ul>
        </section>
    }
    .into_any()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PolicyForm {
    makers: String,
    count_clicks: Tick,
    version: Option<String>,
}

pub async fn save(_: paths::LinkSettings, visit: Visit, fields: Fields) -> Reply {
    let form: PolicyForm = fields.read()?;
    let actor = visit.actor()?;
    let makers = Makers::ALL.into_iter().find(|makers| makers.name() == form.makers);
    let makers = makers.ok_or_else(|| Error::invalid("makers", msg!("choose-link-makers")))?;
    let new = Policy { makers, count_clicks: *form.count_clicks };

    match policy::change(visit.db(), actor, form.version.as_deref(), new).await {
        Ok(()) => Done::Saved.see(paths::LinkSettings),
        Err(error @ Error::Stale(_)) => page(paths::LinkSettings, visit, fields.refused(error)?).await,
        Err(error) => Err(error.into()),
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct HostsForm {
    list: String,
    hosts: String,
    host: String,
}

impl HostsForm {
    fn list(&self) -> List {
        if self.list == "allow" { List::Allow } else { List::Deny }
    }
}

pub async fn add_hosts(_: paths::AddHosts, visit: Visit, request: Request) -> Reply {
    let actor = visit.actor()?;
    let Upload { fields, file, .. } = Upload::receive(request).await?;
    let form: HostsForm = fields.read()?;
    let outcome = async {
        let hosts = Hosts::read(form.hosts.clone(), file).await?;
        match form.list() {
            List::Allow => hosts::allow(visit.db(), actor, &hosts).await.map(|_| None),
            List::Deny => denial::draft(visit.db(), &visit.links().mint.addresses, actor, &hosts).await.map(Some),
        }
    };
    match outcome.await {
        Ok(Some(draft)) => super::denial::page(&visit, draft),
        Ok(None) => Done::Saved.see(paths::LinkSettings),
        Err(error) => page(paths::LinkSettings, visit, fields.refused(error)?).await,
    }
}

pub async fn remove_host(_: paths::RemoveHost, visit: Visit, fields: Fields) -> Reply {
    let form: HostsForm = fields.read()?;
    hosts::remove(visit.db(), visit.actor()?, form.list(), &form.host).await?;
    Done::Saved.see(paths::LinkSettings)
}
