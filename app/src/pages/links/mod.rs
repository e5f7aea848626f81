//! Short links. A link's own pages are two steps deep, so that no alias can hide another page.

mod abuse;
mod create;
mod denial;
mod export;
mod import;
pub mod landing;
mod list;
mod manage;
mod settings;
mod share;
mod statistics;

use domain::{
    actor::{Actor, Role},
    hall_time::TimeZone,
    links::{Code, Link, Status},
};
use leptos::prelude::*;

use crate::{
    components::{Badge, Checkbox, Field, Heading, Tone},
    web::{Fields, Route},
};

pub(super) fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get("/links", create::page),
        Route::post("/links", create::submit),
        Route::get("/links/all", list::everyones),
        Route::get("/links/export.csv", export::file),
        Route::get("/links/import", import::page),
        Route::post("/links/import", import::submit).accepting_uploads(),
        Route::get("/links/reports", abuse::inbox),
        Route::get("/links/settings", settings::page),
        Route::post("/links/settings", settings::save),
        Route::post("/links/hosts", settings::add_hosts).accepting_uploads(),
        Route::post("/links/hosts/deny", denial::confirm),
        Route::post("/links/hosts/remove", settings::remove_host),
        Route::get("/links/{code}/share", share::page),
        Route::get("/links/{code}/qr.svg", share::svg),
        Route::get("/links/{code}/qr.png", share::png),
        Route::get("/links/{code}/manage", manage::page),
        Route::post("/links/{code}/manage", manage::save),
        Route::post("/links/{code}/status", manage::set_status),
        Route::get("/links/{code}/report", abuse::page),
        Route::post("/links/{code}/report", abuse::send),
        Route::post("/links/{code}/dismiss", abuse::dismiss),
    ]
    .into_iter()
}

pub(super) fn path(code: &Code, page: &str) -> String {
    format!("/links/{}/{page}", code.escaped())
}

/// The top of the pages that are about no one link. `tab` is the page's path.
#[component]
fn Tabs(viewer: Option<Actor>, tab: &'static str) -> impl IntoView {
    let tabs = [
        ("/links", "My links", Role::Customer),
        ("/links/import", "Import", Role::Customer),
        ("/links/all", "All links", Role::Operator),
        ("/links/reports", "Abuse reports", Role::Operator),
        ("/links/settings", "Link settings", Role::Admin),
    ];
    let tabs = viewer.map(|actor| {
        let open = tabs.into_iter().filter(|(_, _, role)| actor.is(*role));
        let links = open.map(|(href, label, _)| {
            view! {
                <a href=href aria-current=(href == tab).then_some("page")>
                    {label}
                </a>
            }
        });
        view! {
            <nav class="tabs" aria-label="Short links">
                {links.collect_view()}
            </nav>
        }
    });
    view! {
        <Heading title="Short links" />
        {tabs}
    }
}

/// What a link has besides its target and its code.
#[component]
fn Details(clock: TimeZone) -> impl IntoView {
    view! {
        <Field name="title" label="Title" autocomplete="off" />
        <Field name="tags" label="Tags" autocomplete="off" hint="Separated by commas." />
        <Field
            name="expires_at"
            label="Expires"
            kind="datetime-local"
            hint=format!("In {}. Empty: never.", clock.name())
        />
        <Checkbox name="forward_query" label="Pass the visitor’s query on to the target" />
        <Checkbox name="permanent" label="Redirect permanently (301)" />
    }
}

fn expiry(fields: &Fields, clock: TimeZone) -> domain::Result<Option<chrono::DateTime<chrono::Utc>>> {
    fields.time("expires_at")?.map(|time| Ok(time.resolve("expires_at", clock)?.utc())).transpose()
}

fn standing(link: &Link) -> AnyView {
    let (tone, text) = match link.status {
        Status::Malicious if link.status_before_denial.is_some() => (Tone::Bad, "Host denied"),
        Status::Disabled if link.disabled_by_staff => (Tone::Warn, "Disabled by staff"),
        Status::Malicious => (Tone::Bad, "Malicious"),
        Status::Disabled => (Tone::Warn, "Disabled"),
        Status::Active if link.redirect().has_expired() => (Tone::Info, "Expired"),
        Status::Active => (Tone::Good, "Active"),
    };
    view! { <Badge tone text /> }.into_any()
}
