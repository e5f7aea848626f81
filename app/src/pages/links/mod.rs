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
    limits::Lane::*,
    links::{Code, Link, Status},
};
use leptos::prelude::*;

use crate::{
    components::{Badge, Checkbox, Field, Heading, Tone},
    web::{Fields, Right::*, Route},
};

pub(super) fn routes() -> impl Iterator<Item = Route> {
    [
        // A setting says who may make links.
        Route::get("/links", create::page, Browsing, Anyone),
        Route::post("/links", create::submit, Shortening, Anyone),
        Route::get("/links/all", list::everyones, Browsing, Operator),
        Route::get("/links/export.csv", export::file, Browsing, SignedIn),
        Route::get("/links/import", import::page, Browsing, SignedIn),
        Route::post("/links/import", import::submit, Shortening, SignedIn).accepting_uploads(),
        Route::get("/links/reports", abuse::inbox, Browsing, Operator),
        Route::get("/links/settings", settings::page, Browsing, Admin),
        Route::post("/links/settings", settings::save, Shortening, Admin),
        Route::post("/links/hosts", settings::add_hosts, Shortening, Admin).accepting_uploads(),
        Route::post("/links/hosts/deny", denial::confirm, Shortening, Admin),
        Route::post("/links/hosts/remove", settings::remove_host, Shortening, Admin),
        Route::get("/links/{code}/share", share::page, Browsing, Anyone),
        Route::get("/links/{code}/qr.svg", share::svg, Browsing, Anyone),
        Route::get("/links/{code}/qr.png", share::png, Browsing, Anyone),
        Route::get("/links/{code}/manage", manage::page, Browsing, SignedIn),
        Route::post("/links/{code}/manage", manage::save, Shortening, SignedIn),
        Route::post("/links/{code}/status", manage::set_status, Shortening, SignedIn),
        Route::get("/links/{code}/report", abuse::page, Browsing, Anyone),
        Route::post("/links/{code}/report", abuse::send, Shortening, Anyone),
        Route::post("/links/{code}/dismiss", abuse::dismiss, Shortening, Operator),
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
