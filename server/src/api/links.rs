//! Short links.

use app::request::{AppState, ClientAddress, Json, Path};
use axum::{
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use base::{Error, hall_time::GivenTime, limits, msg};
use chrono::{DateTime, Utc};
use links::{Changes, Code, Status};
use serde::{Deserialize, Serialize};
use ticketing::halls::hall;
use utoipa::ToSchema;

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, replayed},
    patch::{IfMatch, present, tagged},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewLink {
    /// http or https, at most 8,000 bytes.
    url: String,
    alias: Option<String>,
    /// Without an offset, on the clock of the site's first hall, or UTC.
    expires_at: Option<String>,
    title: Option<String>,
    tags: Option<Vec<String>>,
    /// Answer with 301, not 302.
    permanent: Option<bool>,
    /// Add the visitor's query to the target's.
    forward_query: Option<bool>,
    /// Visitors must type it. 8 to 256 characters.
    password: Option<String>,
    /// After that many visits, the link answers 410.
    max_visits: Option<i64>,
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LinkChanges {
    url: Option<String>,
    /// `active` or `disabled`. Only staff set or clear `malicious`, or enable a link that staff disabled.
    status: Option<String>,
    /// `null` clears it.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    expires_at: Option<Option<String>>,
    title: Option<String>,
    tags: Option<Vec<String>>,
    permanent: Option<bool>,
    forward_query: Option<bool>,
    /// `null` removes it.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    password: Option<Option<String>>,
    /// `null` removes it, and forgets the visits that were used.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<i64>)]
    max_visits: Option<Option<i64>>,
}

#[derive(Serialize, ToSchema)]
pub struct Link {
    code: String,
    short_url: String,
    url: String,
    /// `active`, `disabled` or `malicious`.
    status: &'static str,
    expires_at: Option<DateTime<Utc>>,
    /// By people, a few seconds behind.
    clicks: i64,
    title: String,
    tags: Vec<String>,
    permanent: bool,
    forward_query: bool,
    has_password: bool,
    max_visits: Option<i64>,
    /// Since it got its cap.
    visits_used: i64,
}

/// Shorten a link
///
/// Also at `POST /shorten` and `POST /api/shorten`. 409 `alias_taken`. A setting says who may: by
/// default, only staff.
#[utoipa::path(
    post, path = "/api/v1/links", operation_id = "create_link",
    params(Key),
    security((), ("token" = []), ("session" = [])),
    responses((status = 201, description = "Created", body = Link)),
)]
pub async fn create(
    State(app): State<AppState>,
    caller: Option<Caller>,
    ClientAddress(address): ClientAddress,
    Key(key): Key,
    Json(new): Json<NewLink>,
) -> Answer<Response> {
    let tags = new.tags.unwrap_or_default().join(",");
    let wanted = links::NewLink {
        url: &new.url,
        alias: new.alias.as_deref().unwrap_or_default(),
        title: new.title.as_deref().unwrap_or_default(),
        tags: &tags,
        expires_at: instant(&app, new.expires_at).await?,
        permanent: new.permanent.unwrap_or_default(),
        forward_query: new.forward_query.unwrap_or_default(),
        password: password(&new.password)?,
        max_visits: new.max_visits,
    };
    let caller = limits::Caller { actor: caller.map(|Caller(actor)| actor), address };
    let made = app.links.shorten(&app.storefront.limiter, caller, key.as_ref(), &wanted).await?;
    Ok((StatusCode::CREATED, replayed(made.replayed), shown(&app, made.link)).into_response())
}

/// Read a link
///
/// For its owner, and operators. The `ETag` changes with each edit.
#[utoipa::path(
    get, path = "/api/v1/links/{code}", operation_id = "get_link", params(("code" = String, Path)),
    responses((status = 200, description = "The link", body = Link)),
)]
pub async fn get(State(app): State<AppState>, Caller(actor): Caller, Path(code): Path<Code>) -> Answer<Response> {
    Ok(shown(&app, app.links.get(actor, &code).await?))
}

/// Change a link
///
/// Every app follows within a second. For its owner, and operators.
#[utoipa::path(
    patch, path = "/api/v1/links/{code}", operation_id = "change_link",
    params(
        ("code" = String, Path),
        ("If-Match" = Option<String>, Header, description = "The `ETag` that you read. 412 `stale` if the link has changed since."),
    ),
    responses((status = 200, description = "The link", body = Link)),
)]
pub async fn change(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(code): Path<Code>,
    IfMatch(seen): IfMatch<i64>,
    Json(new): Json<LinkChanges>,
) -> Answer<Response> {
    let tags = new.tags.map(|tags| tags.join(","));
    let changes = Changes {
        seen: seen.as_deref(),
        url: new.url.as_deref(),
        status: new.status.as_deref().map(Status::parse).transpose()?,
        expires_at: match new.expires_at {
            Some(given) => Some(instant(&app, given).await?),
            None => None,
        },
        title: new.title.as_deref(),
        tags: tags.as_deref(),
        permanent: new.permanent,
        forward_query: new.forward_query,
        password: new.password.as_ref().map(password).transpose()?,
        max_visits: new.max_visits,
    };
    Ok(shown(&app, app.links.edit(actor, &code, &changes).await?.link))
}

/// A blank one is more likely a script's unset variable than a wish for an open link.
fn password(given: &Option<String>) -> Result<&str, Error> {
    match given {
        Some(blank) if blank.trim().is_empty() => Err(Error::invalid("password", msg!("link-password-is-blank"))),
        _ => Ok(given.as_deref().unwrap_or_default()),
    }
}

fn shown(app: &AppState, link: links::Link) -> Response {
    let body = Link {
        code: link.code.to_string(),
        short_url: app.links.generator.addresses.short_url(&link.code),
        url: link.target.as_str().to_owned(),
        status: link.status.name(),
        expires_at: link.expires_at,
        clicks: link.clicks,
        title: link.title,
        tags: link.tags,
        permanent: link.permanent,
        forward_query: link.forward_query,
        has_password: link.password_hash.is_some(),
        max_visits: link.max_visits,
        visits_used: link.visits_used,
    };
    tagged(link.version, body)
}

async fn instant(app: &AppState, given: Option<String>) -> Result<Option<DateTime<Utc>>, Error> {
    let Some(given) = given else { return Ok(None) };
    let clock = match app.links.terms_in_place_of_database() {
        Some(terms) => terms.clock(),
        None => hall::site_clock(&app.db).await?,
    };
    Ok(Some(GivenTime::parse("expires_at", &given)?.resolve("expires_at", clock)?.utc()))
}
