//! Issuing and revoking API tokens.

use accounts::{api_token, staff};
use base::{
    Error,
    ids::{AccountId, ApiTokenId},
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::halls::hall;
use uuid::Uuid;

use crate::{
    components::{Action, Badge, Empty, Field, Form, Heading, Hidden, Notice, Select, Table, Tone, options},
    request::{Fields, Flash, Reply, Visit, paths, say, t},
};

pub async fn page(_: paths::Tokens, visit: Visit, fields: Fields) -> Reply {
    draw(&visit, fields, None).await
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TokenForm {
    name: String,
    account: Option<AccountId>,
    seed: Option<Uuid>,
}

/// Answers with the page and no redirect, because the token must not travel in an address.
pub async fn issue(_: paths::Tokens, visit: Visit, fields: Fields) -> Reply {
    let form: TokenForm = fields.read()?;
    let actor = visit.actor()?;
    let acts_as = form.account.unwrap_or(actor.id);
    let (id, seed) = (ApiTokenId(fields.once()?), form.seed.unwrap_or_else(Uuid::new_v4));
    match api_token::issue(visit.db(), actor, id, seed, &form.name, acts_as).await {
        Ok(token) => draw(&visit, Fields::default(), Some(token)).await,
        Err(Error::Stale(issued_before)) => Flash::info(say(issued_before)).see(paths::Tokens),
        Err(error) => draw(&visit, fields.refused(error)?.with("once", ""), None).await,
    }
}

pub async fn revoke(paths::RevokeToken(id): paths::RevokeToken, visit: Visit) -> Reply {
    let is_revoked = api_token::revoke(visit.db(), visit.actor()?, id).await?;
    if is_revoked { Flash::good(t!("done-revoked")) } else { Flash::info(t!("token-revoked-already")) }
        .see(paths::Tokens)
}

async fn draw(visit: &Visit, fields: Fields, issued: Option<String>) -> Reply {
    let actor = visit.actor()?;
    let tokens = api_token::list(visit.db(), actor).await?;
    let staff = staff::list(visit.db(), actor, "", None).await?.items;
    let zone = hall::site_clock(visit.db()).await?;
    visit.form(t!("api-tokens"), fields.or("account", actor.id), move || {
        let accounts = options(
            staff
                .iter()
                .map(|account| (account.id, t!("token-account", name = account.name, role = account.role.label()))),
        );
        let is_empty = tokens.is_empty();
        let rows = tokens.into_iter().map(move |token| {
            view! {
                <tr>
                    <td>
                        <strong>{token.name}</strong>
                        " "
                        {(!token.works).then(|| view! { <Badge tone=Tone::Bad text=t!("token-stopped") /> })}
                    </td>
                    <td data-label=t!("token-acts-as")>{token.owner}</td>
                    <td class="nowrap" data-label=t!("token-issued")>
                        {say(zone.at(token.created_at))}
                    </td>
                    <td>
                        <Action to=paths::RevokeToken(token.id) label=t!("token-revoke") />
                    </td>
                </tr>
            }
        });
        let columns = [t!("name"), t!("token-acts-as"), t!("token-issued"), t!("column-action")];
        let list = match is_empty {
            true => view! {
                <Empty title=t!("tokens-none")>
                    <p>{t!("tokens-none-hint")}</p>
                </Empty>
            }
            .into_any(),
            false => view! {
                <Table label=t!("api-tokens") columns>
                    {rows.collect_view()}
                </Table>
            }
            .into_any(),
        };
        view! {
            <Heading title=t!("api-tokens") lead=t!("tokens-lead")>
                <a class="button" href=paths::OpenApi target="_blank">
                    {t!("tokens-openapi")}
                </a>
            </Heading>
            {issued
                .map(|token| {
                    view! {
                        <Notice tone=Tone::Good>
                            <p>{t!("token-copy-now")}" "<code>{token}</code></p>
                        </Notice>
                    }
                })}
            <div class="workbench">
                {list} <Form class="card form" action=paths::Tokens>
                    <h2>{t!("token-new")}</h2>
                    <Hidden name="seed" value=Uuid::new_v4().to_string() />
                    <Field name="name" label=t!("token-purpose") required=true autocomplete="off" />
                    <Select name="account" label=t!("token-acts-as") options=accounts hint=t!("token-acts-as-hint") />
                    <button class="button primary">{t!("token-issue")}</button>
                </Form>
            </div>
        }
    })
}
