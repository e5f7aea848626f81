//! Inviting staff, changing roles and disabling accounts.

use accounts::{Account, staff};
use base::{actor::Role, ids::AccountId};
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    components::{
        Action, Badge, Done, Empty, Field, Form, Heading, Hidden, Pager, SearchBox, Select, Table, Tone, options,
    },
    request::{Fields, Reply, Search, Visit, paths},
};

const STAFF_ROLES: [(Role, &str); 3] = [
    (Role::Door, "Door: checks tickets in"),
    (Role::Operator, "Operator: runs the box office"),
    (Role::Admin, "Admin: also people and settings"),
];

pub async fn page(_: paths::People, visit: Visit, fields: Fields) -> Reply {
    let Search { q: query, after } = fields.read()?;
    let me = visit.actor()?;
    let page = staff::list(visit.db(), me, &query, after).await?;
    visit.form("People", fields, move || {
        let is_empty = page.items.is_empty();
        let rows = page.items.into_iter().map(move |account| row(account, me.id));
        let list = match is_empty {
            true => view! {
                <Empty title="Nobody found">
                    <p>"Try part of a name or an address."</p>
                </Empty>
            }
            .into_any(),
            false => view! {
                <Table label="People" columns=&["Person", "Role", "Account"]>
                    {rows.collect_view()}
                </Table>
            }
            .into_any(),
        };
        view! {
            <Heading title="People" lead="The staff. Search to find a customer’s account too." />
            <div class="workbench">
                <div>
                    <SearchBox label="Name or address" query=query.clone() />
                    {list}
                    <Pager next=page.next.map(|id| id.to_string()) keep=vec![("q", query)] />
                </div>
                <Form class="card form" action=paths::People>
                    <h2>"Invite staff"</h2>
                    <Field name="name" label="Name" required=true autocomplete="off" />
                    <Field name="email" label="Email" kind="email" required=true autocomplete="off" />
                    <Select
                        name="role"
                        label="Role"
                        options=options(STAFF_ROLES.map(|(role, label)| (role.name(), label)))
                    />
                    <button class="button primary">"Send the invitation"</button>
                </Form>
            </div>
        }
    })
}

fn row(account: Account, me: AccountId) -> AnyView {
    let (path, name) = (paths::Person(account.id), account.name.clone());
    let roles = Role::ALL.map(|role| view! { <option selected=role == account.role>{role.name()}</option> });
    let (verb, word) = if account.disabled { ("enable", "Enable") } else { ("disable", "Disable") };
    let controls = if account.id == me {
        view! {
            <td>{account.role.name()}</td>
            <td>"This is you"</td>
        }
        .into_any()
    } else {
        view! {
            <td>
                <form class="inline" method="post" action=path.clone()>
                    <Hidden name="was" value=account.role.name() />
                    <select name="role" aria-label=format!("Role of {name}")>
                        {roles}
                    </select>
                    <button class="button">"Change"</button>
                </form>
            </td>
            <td>
                <Action to=path label=word>
                    <Hidden name="do" value=verb />
                </Action>
            </td>
        }
        .into_any()
    };
    let standing = match (account.disabled, account.confirmed) {
        (true, _) => Some((Tone::Bad, "Disabled")),
        (_, false) => Some((Tone::Info, "Not confirmed")),
        _ => None,
    };
    view! {
        <tr>
            <td>
                <strong>{account.name}</strong>
                " "
                {standing.map(|(tone, text)| view! { <Badge tone text /> })}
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
    #[serde(rename = "do")]
    verb: String,
}

pub async fn invite(_: paths::People, visit: Visit, fields: Fields) -> Reply {
    let form: PersonForm = fields.read()?;
    let actor = visit.actor()?;
    match staff::invite(visit.db(), actor, &form.name, &form.email, Role::parse(&form.role)?).await {
        Ok(()) => Done::Invited.see(paths::People),
        Err(error) => page(paths::People, visit, fields.refused(error)?).await,
    }
}

pub async fn change(paths::Person(id): paths::Person, visit: Visit, fields: Fields) -> Reply {
    let form: PersonForm = fields.read()?;
    let actor = visit.actor()?;
    if let verb @ ("disable" | "enable") = form.verb.as_str() {
        staff::set_disabled(visit.db(), actor, id, verb == "disable").await?;
    } else if staff::set_role(
        visit.db(),
        actor,
        id,
        form.was.as_deref().map(Role::parse).transpose()?,
        Role::parse(&form.role)?,
    )
    .await?
    {
        return Done::Invited.see(paths::People);
    }
    Done::Saved.see(paths::People)
}
