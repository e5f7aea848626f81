//! Who may make links, and the allow and deny lists.

use axum::extract::Request;
use domain::{
    Error,
    actor::Role,
    links::{
        hosts::{self, List},
        policy::{self, Makers, Policy},
    },
    text,
};
use leptos::prelude::*;

use super::Tabs;
use crate::{
    components::{Action, Checkbox, Field, Form, Hidden, SearchBox, Select, TextArea, options},
    web::{Done, Fields, Reply, Upload, Visit},
};

const PATH: &str = "/links/settings";

pub async fn page(visit: Visit, fields: Fields) -> Reply {
    let (actor, query) = (visit.actor()?, fields.get("q").to_owned());
    let (denied, allowed) = (
        hosts::find(visit.db(), actor, List::Deny, &query).await?,
        hosts::find(visit.db(), actor, List::Allow, &query).await?,
    );
    let Policy { makers, count_clicks } = policy::load(visit.db()).await?;
    let fields = fields.with("makers", makers.name()).with("count_clicks", if count_clicks { "yes" } else { "" });

    visit.form("Link settings", fields, move || {
        let makers = options(Makers::ALL.map(Makers::name).into_iter().zip([
            "Staff only",
            "Staff and confirmed accounts",
            "Anyone, signed in or not",
        ]));
        view! {
            <Tabs viewer=Some(actor) tab=PATH />
            <div class="workbench">
                <div class="form">
                    <form class="card form" method="post" action=PATH>
                        <Select name="makers" label="Who may make links" options=makers />
                        <Checkbox name="count_clicks" label="Count clicks" />
                        <div class="actions">
                            <button class="button primary">"Save"</button>
                        </div>
                    </form>
                    <SearchBox label="Find a host" query action=PATH />
                    {list("deny", "Deny list", "No link can lead to these hosts or their subdomains.", denied)}
                    {list(
                        "allow",
                        "Allow list",
                        "If it has any host, new links can lead only to these, their subdomains and this site.",
                        allowed,
                    )}
                </div>
                <Form class="card form" action="/links/hosts" upload=true>
                    <h2>"Add hosts"</h2>
                    <Select
                        name="list"
                        label="To the"
                        options=options([("deny", "Deny list"), ("allow", "Allow list")])
                        hint="Denying a host also disables the links that lead there already."
                    />
                    <TextArea name="hosts" label="Hosts" hint="One a line." />
                    <Field
                        name="file"
                        label="Or a blocklist file"
                        kind="file"
                        hint="A hosts file, or one host a line."
                    />
                    <button class="button primary">"Add"</button>
                </Form>
            </div>
        }
    })
}

fn list(name: &'static str, title: &'static str, meaning: &'static str, (hosts, total): (Vec<String>, i64)) -> AnyView {
    let shown = if total > hosts.len() as i64 {
        format!(", of which the first {} are shown", hosts.len())
    } else {
        String::new()
    };
    let rows = hosts.into_iter().map(|host| {
        let label = host.clone();
        view! {
            <li>
                <span>{label}</span>
                <Action to="/links/hosts/remove" label="Remove" class="link">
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
                <p class="hint">{format!("{meaning} {}{shown}.", text::count(total, "host"))}</p>
            </div>
            <ul class="lines">{rows.collect_view()}</ul>
        </section>
    }
    .into_any()
}

pub async fn save(visit: Visit, fields: Fields) -> Reply {
    let actor = visit.staff(Role::Admin)?;
    let makers = Makers::ALL.into_iter().find(|makers| makers.name() == fields.get("makers"));
    let makers = makers.ok_or_else(|| Error::invalid("makers", "Choose who may make links."))?;
    policy::change(visit.db(), actor, Policy { makers, count_clicks: fields.has("count_clicks") }).await?;
    Done::Saved.see(PATH)
}

pub async fn add_hosts(visit: Visit, request: Request) -> Reply {
    let actor = visit.staff(Role::Admin)?;
    let Upload { fields, file, .. } = Upload::receive(request).await?;
    let typed = fields.get("hosts").to_owned();
    let outcome = async {
        let read =
            tokio::task::spawn_blocking(move || hosts::read(typed.as_bytes(), &file)).await.map_err(Error::internal)?;
        hosts::add(visit.db(), actor, chosen(&fields), &read?).await
    };
    match outcome.await {
        Ok(_) => Done::Saved.see(PATH),
        Err(error) => page(visit, fields.refused(error)?).await,
    }
}

pub async fn remove_host(visit: Visit, fields: Fields) -> Reply {
    hosts::remove(visit.db(), visit.actor()?, chosen(&fields), fields.get("host")).await?;
    Done::Saved.see(PATH)
}

fn chosen(fields: &Fields) -> List {
    if fields.get("list") == "allow" { List::Allow } else { List::Deny }
}
