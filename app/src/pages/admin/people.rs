//! Inviting staff, changing roles, and disabling accounts.

pub mod limit;

use accounts::{
    Account, second_factor, staff,
    staff::{RoleChange, Seen},
};
use axum_extra::routing::TypedPath;
use base::{actor::Role, ids::AccountId};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::programme::{show, show::Show};

use crate::{
    components::{
        Action, Badge, Empty, Field, Form, Heading, Hidden, Once, Pager, SearchBox, Select, Table, Tone, options,
    },
    request::{Fields, Flash, Reply, Search, Visit, paths, say, t},
};

pub async fn page(_: paths::People, visit: Visit, fields: Fields) -> Reply {
    let Search { q: query, after } = fields.read()?;
    let me = visit.actor()?;
    let page = staff::list(visit.db(), me, &query, after).await?;
    let shows = show::list(visit.db(), me).await?;
    let is_limiting = fields.get("scope") == "some" || fields.has("show");
    visit.form(t!("people"), fields, move || {
        let is_empty = page.items.is_empty();
        let rows = page.items.into_iter().map(|account| row(account, me.id, &shows)).collect_view();
        let scopes = options([("all", t!("limit-every-show")), ("some", t!("limit-ticked-shows"))]);
        let meanings = [Role::Door, Role::Seller, Role::Operator, Role::Admin].map(|role| {
            view! {
                <dt>{say(role.label())}</dt>
                <dd>{t!("people-role-may", role = role.name())}</dd>
            }
        });
        let ticks = limit::ticks(&shows);
        let roles = options([
            (Role::Door.name(), t!("people-invite-door")),
            (Role::Seller.name(), t!("people-invite-seller")),
            (Role::Operator.name(), t!("people-invite-operator")),
            (Role::Admin.name(), t!("people-invite-admin")),
        ]);
        let list = match is_empty {
            true => view! {
                <Empty title=t!("people-none")>
                    <p>{t!("people-none-hint")}</p>
                </Empty>
            }
            .into_any(),
            false => view! {
                <Table label=t!("people") columns=[t!("people-person"), t!("people-role"), t!("account")]>
                    {rows}
                </Table>
            }
            .into_any(),
        };
        view! {
            <Heading title=t!("people") lead=t!("people-lead") />
            <div class="workbench">
                <div>
                    <SearchBox label=t!("people-search") query=query.clone() />
                    {list}
                    <Pager next=page.next.map(|id| id.to_string()) keep=vec![("q", query)] />
                    <dl class="roles">{meanings}</dl>
                </div>
                <Form class="card form" action=paths::People>
                    <h2>{t!("people-invite")}</h2>
                    <Field name="name" label=t!("person-name") required=true autocomplete="off" />
                    <Field name="email" label=t!("email") kind="email" required=true autocomplete="off" />
                    <Select name="role" label=t!("people-role") options=roles />
                    <details open=is_limiting>
                        <summary>{t!("limit-invitation")}</summary>
                        <div class="form">
                            <Select name="scope" label=t!("limit-scope") options=scopes />
                            {ticks}
                        </div>
                    </details>
                    <button class="button primary">{t!("people-send-invitation")}</button>
                </Form>
            </div>
        }
    })
}

fn row(account: Account, me: AccountId, shows: &[Show]) -> AnyView {
    let (path, name) = (paths::Person(account.id), account.name.clone());
    let address = account.email.as_ref().map(ToString::to_string).unwrap_or_default();
    // What was picked in this row before its sender had to sign in again.
    let picked = with_context(|fields: &Fields| {
        Role::parse(fields.get("role")).ok().filter(|_| fields.get("was_address") == address)
    });
    let shown = picked.flatten().unwrap_or(account.role);
    let roles = Role::ALL.map(|role| {
        view! {
            <option selected=role == shown value=role.name()>
                {say(role.label())}
            </option>
        }
    });
    let (verb, word) =
        if account.disabled { ("enable", t!("people-enable")) } else { ("disable", t!("people-disable")) };
    let forget = account.has_second_factor.then(|| {
        view! {
            <Action to=paths::Person(account.id) label=t!("second-factor-remove") class="link">
                <Hidden name="do" value="remove-second-factor" />
            </Action>
        }
    });
    let scope = (account.role != Role::Customer).then(|| {
        let (href, summary) = (paths::PersonShows(account.id), limit::summary(account.shows, shows));
        view! { <small><a href=href>{summary}</a></small> }
    });
    let controls = if account.id == me {
        view! {
            <td>{say(account.role.label())}</td>
            <td>{t!("people-you")}</td>
        }
        .into_any()
    } else {
        view! {
            <td>
                <form class="inline" method="post" action=path.clone()>
                    <Once />
                    <Hidden name="was" value=account.role.name() />
                    <Hidden name="was_address" value=address />
                    <select name="role" aria-label=t!("people-role-of", name)>
                        {roles}
                    </select>
                    <button class="button">{t!("people-change-role")}</button>
                </form>
                {scope}
            </td>
            <td>
                <div class="actions">
                    <Action to=path label=word>
                        <Hidden name="do" value=verb />
                    </Action>
                    {forget}
                </div>
            </td>
        }
        .into_any()
    };
    let status = match (account.disabled, account.confirmed) {
        (true, _) => Some((Tone::Bad, t!("people-disabled"))),
        (_, false) => Some((Tone::Info, t!("people-unconfirmed"))),
        _ => None,
    };
    view! {
        <tr>
            <td>
                <strong>{account.name}</strong>
                " "
                {status.map(|(tone, text)| view! { <Badge tone text /> })}
                {account.reading.map(|reading| view! { <small>{reading}</small> })}
                <small>{account.email.map(|email| email.to_string())}</small>
            </td>
            {controls}
        </tr>
    }
    .into_any()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PersonForm {
    name: String,
    email: String,
    role: String,
    was: Option<String>,
    was_address: Option<String>,
    #[serde(rename = "do")]
    verb: String,
}

pub async fn invite(_: paths::People, visit: Visit, fields: Fields) -> Reply {
    let form: PersonForm = fields.read()?;
    let actor = visit.actor()?;
    let role = Role::parse(&form.role)?;
    let invited = async {
        let shows = limit::invited_to(&visit, &fields).await?;
        staff::invite(visit.db(), actor, &form.name, &form.email, role, shows).await
    };
    match invited.await {
        Ok(true) => Flash::good(t!("done-invited")).see(paths::People),
        Ok(false) => Flash::info(t!("invited-just-now")).see(paths::People),
        Err(error) => page(paths::People, visit, fields.refused(error)?).await,
    }
}

pub async fn change(paths::Person(id): paths::Person, visit: Visit, fields: Fields) -> Reply {
    let form: PersonForm = fields.read()?;
    let actor = visit.actor()?;
    let flash = if let verb @ ("disable" | "enable") = form.verb.as_str() {
        match staff::set_disabled(visit.db(), actor, id, verb == "disable").await? {
            true if verb == "disable" => Flash::good(t!("account-disabled")),
            true => Flash::good(t!("account-enabled")),
            false => Flash::saved(false),
        }
    } else if form.verb == "remove-second-factor" {
        match second_factor::remove(visit.db(), actor, id).await? {
            true => Flash::good(t!("second-factor-removed")),
            false => Flash::saved(false),
        }
    } else {
        let was = form.was.as_deref().map(Role::parse).transpose()?;
        let seen = was.map(|role| Seen { role, email: form.was_address.as_deref() });
        match staff::set_role(visit.db(), actor, id, seen, Role::parse(&form.role)?).await? {
            RoleChange::Invited => Flash::good(t!("done-invited")),
            change => Flash::saved(change == RoleChange::Made),
        }
    };
    // A customer is listed only by the search that found them.
    flash.see(if visit.here.starts_with(paths::People::PATH) { &visit.here } else { paths::People::PATH })
}
