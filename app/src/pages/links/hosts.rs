//! The allow and deny lists.

use axum::extract::Request;
use axum_extra::routing::TypedPath;
use leptos::prelude::*;
use links::{
    denial, hosts,
    hosts::{Hosts, List, Removed},
};
use serde::Deserialize;

use super::Tabs;
use crate::{
    components::{Action, Field, Form, Hidden, SearchBox, Select, TextArea, options},
    request::{Fields, Flash, Reply, Search, Upload, Visit, language, paths, see, t},
};

pub async fn page(_: paths::LinkHosts, visit: Visit, fields: Fields) -> Reply {
    let (actor, query) = (visit.actor()?, fields.read::<Search<String>>()?.q);
    let denied = hosts::find(visit.db(), actor, List::Deny, &query).await?;
    let allowed = hosts::find(visit.db(), actor, List::Allow, &query).await?;
    visit.form(t!("host-lists"), fields, move || {
        view! {
            <Tabs viewer=Some(actor) tab=paths::LinkHosts::PATH />
            <div class="workbench">
                <div class="form">
                    <SearchBox label=t!("find-a-host") query action=paths::LinkHosts />
                    {list("deny", t!("deny-list"), t!("deny-list-hint"), denied)}
                    {list("allow", t!("allow-list"), t!("allow-list-hint"), allowed)}
                </div>
                <Form class="card form" action=paths::LinkHosts upload=true>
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
    })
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

pub async fn add(_: paths::LinkHosts, visit: Visit, request: Request) -> Reply {
    let actor = visit.actor()?;
    let Upload { fields, file, .. } = Upload::receive(request).await?;
    let form: HostsForm = fields.read()?;
    let outcome = async {
        let hosts = Hosts::read(form.hosts.clone(), file).await?;
        match form.list() {
            List::Allow => hosts::allow(visit.db(), actor, &hosts).await.map(Some),
            List::Deny => {
                denial::draft(visit.db(), &visit.links().generator.addresses, actor, &hosts).await.map(|()| None)
            }
        }
    };
    match outcome.await {
        Ok(None) => see(paths::DenyHosts),
        Ok(Some(0)) => Flash::info(t!("hosts-listed-before")).see(paths::LinkHosts),
        Ok(Some(count)) => Flash::good(t!("hosts-allowed", count)).see(paths::LinkHosts),
        Err(error) => page(paths::LinkHosts, visit, fields.refused(error)?).await,
    }
}

pub async fn remove(_: paths::RemoveHost, visit: Visit, fields: Fields) -> Reply {
    let form: HostsForm = fields.read()?;
    let host = form.host.as_str();
    let flash = match hosts::remove(visit.links(), visit.actor()?, form.list(), host).await? {
        None => Flash::info(t!("host-not-listed")),
        Some(Removed { has_more: true, .. }) => Flash::good(t!("host-removed-links-follow", host)),
        Some(Removed { links_brought_back: 0, .. }) => Flash::good(t!("host-removed", host)),
        Some(Removed { links_brought_back: count, .. }) => Flash::good(t!("host-removed-with-links", host, count)),
    };
    flash.see(paths::LinkHosts)
}
