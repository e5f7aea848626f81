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

use axum_extra::routing::TypedPath;
use base::{
    actor::{Actor, Role},
    hall_time::TimeZone,
    limits::Lane::*,
};
use leptos::prelude::*;
use links::{Link, Status};
use serde::Deserialize;

use crate::{
    components::{Badge, Checkbox, Field, Heading, Tone},
    request::{Right::*, Route, Tick, paths, time},
};

pub(super) fn routes() -> impl Iterator<Item = Route> {
    [
        // A setting says who may make links.
        Route::get(create::page, Browsing, Anyone),
        Route::post(create::submit, Shortening, Anyone),
        Route::get(list::everyones, Browsing, Operator),
        Route::get(export::file, Browsing, SignedIn),
        Route::get(import::page, Browsing, SignedIn),
        Route::post(import::submit, Shortening, SignedIn).accepting_uploads(),
        Route::get(abuse::inbox, Browsing, Operator),
        Route::get(settings::page, Browsing, Admin),
        Route::post(settings::save, Shortening, Admin),
        Route::post(settings::add_hosts, Shortening, Admin).accepting_uploads(),
        Route::post(denial::confirm, Shortening, Admin),
        Route::post(settings::remove_host, Shortening, Admin),
        Route::get(share::page, Browsing, Anyone),
        Route::get(share::svg, Browsing, Anyone),
        Route::get(share::png, Browsing, Anyone),
        Route::get(manage::page, Browsing, SignedIn),
        Route::post(manage::save, Shortening, SignedIn),
        Route::post(manage::set_status, Shortening, SignedIn),
        Route::get(abuse::page, Browsing, Anyone),
        Route::post(abuse::send, Shortening, Anyone),
        Route::post(abuse::dismiss, Shortening, Operator),
    ]
    .into_iter()
}

/// The top of the pages that are about no one link. `tab` is the page's path.
#[component]
fn Tabs(viewer: Option<Actor>, tab: &'static str) -> impl IntoView {
    let tabs = [
        (paths::Links::PATH, "My links", Role::Customer),
        (paths::ImportLinks::PATH, "Import", Role::Customer),
        (paths::AllLinks::PATH, "All links", Role::Operator),
        (paths::AbuseReports::PATH, "Abuse reports", Role::Operator),
        (paths::LinkSettings::PATH, "Link settings", Role::Admin),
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

#[derive(Default, Deserialize)]
#[serde(default)]
struct LinkForm {
    url: String,
    alias: String,
    title: String,
    tags: String,
    expires_at: String,
    permanent: Tick,
    forward_query: Tick,
}

impl LinkForm {
    fn expiry(&self, clock: TimeZone) -> base::Result<Option<chrono::DateTime<chrono::Utc>>> {
        time("expires_at", &self.expires_at)?.map(|time| Ok(time.resolve("expires_at", clock)?.utc())).transpose()
    }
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
