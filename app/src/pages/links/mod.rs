//! Short links. A link's own pages are two steps deep, so that no alias can hide another page.

mod abuse;
mod create;
mod denial;
mod export;
mod hosts;
mod import;
pub mod landing;
mod list;
mod manage;
mod settings;
pub(super) mod share;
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
    request::{Fields, Number, PASSWORD_LEFT_OUT, Right::*, Route, Tick, paths, t, time},
};

pub(super) fn routes() -> impl Iterator<Item = Route> {
    [
        // A setting says who may make links.
        Route::get(create::page, Browsing, Anyone),
        Route::post(create::submit, Shortening, Anyone).creating(),
        Route::get(list::everyones, Browsing, Operator),
        Route::get(export::file, Browsing, SignedIn),
        Route::get(import::page, Browsing, SignedIn),
        Route::post(import::submit, Shortening, SignedIn).accepting_uploads(),
        Route::get(abuse::inbox, Browsing, Operator),
        Route::get(settings::page, Browsing, Admin).guarded(),
        Route::post(settings::save, Shortening, Admin).guarded(),
        Route::get(hosts::page, Browsing, Admin),
        Route::post(hosts::add, Shortening, Admin).accepting_uploads(),
        Route::get(denial::page, Browsing, Admin),
        Route::post(denial::confirm, Shortening, Admin),
        Route::post(hosts::remove, Shortening, Admin),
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
        (paths::Links::PATH, t!("my-links"), Role::Customer),
        (paths::ImportLinks::PATH, t!("links-import-tab"), Role::Customer),
        (paths::AllLinks::PATH, t!("all-links"), Role::Operator),
        (paths::AbuseReports::PATH, t!("abuse-reports"), Role::Operator),
        (paths::LinkHosts::PATH, t!("host-lists"), Role::Admin),
        (paths::LinkSettings::PATH, t!("link-settings"), Role::Admin),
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
            <nav class="tabs" aria-label=t!("short-links")>
                {links.collect_view()}
            </nav>
        }
    });
    view! {
        <Heading title=t!("short-links") />
        {tabs}
    }
}

/// What a link has besides its target and its code.
#[component]
fn Details(clock: TimeZone, #[prop(optional)] has_password: bool) -> impl IntoView {
    let required = with_context(|fields: &Fields| fields.has(PASSWORD_LEFT_OUT)) == Some(true);
    let label = if has_password { t!("link-new-password") } else { t!("link-password") };
    let hint = match (required, has_password) {
        (true, _) => t!("link-password-again"),
        (_, true) => t!("link-new-password-hint"),
        (_, false) => t!("link-password-hint"),
    };
    // It shows as it is typed. A hidden one would be emptied when the form is refused, and the link then made without it.
    let password = view! { <Field name="password" label autocomplete="off" hint required /> };
    view! {
        <Field name="title" label=t!("link-title") autocomplete="off" />
        <Field name="tags" label=t!("link-tags") autocomplete="off" hint=t!("link-tags-hint") />
        <Field
            name="expires_at"
            label=t!("link-expires")
            kind="datetime-local"
            hint=t!("link-expires-hint", zone = clock.name())
        />
        <Field name="max_visits" label=t!("link-max-visits") inputmode="numeric" hint=t!("link-max-visits-hint") />
        {password}
        {has_password.then(|| view! { <Checkbox name="unlock" label=t!("link-remove-password") /> })}
        <Checkbox name="forward_query" label=t!("link-forward-query") />
        <Checkbox name="permanent" label=t!("link-permanent") />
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
    password: String,
    unlock: Tick,
    max_visits: Number<i64>,
}

impl LinkForm {
    /// None leaves a link's password as it is.
    fn new_password(&self) -> base::Result<Option<&str>> {
        match (self.password.trim(), *self.unlock) {
            ("", false) => Ok(None),
            (typed, true) if !typed.is_empty() => {
                Err(base::Error::invalid("password", base::msg!("link-password-set-and-removed")))
            }
            (typed, _) => Ok(Some(typed)),
        }
    }

    fn expiry(&self, clock: TimeZone) -> base::Result<Option<chrono::DateTime<chrono::Utc>>> {
        time("expires_at", &self.expires_at)?.map(|time| Ok(time.resolve("expires_at", clock)?.utc())).transpose()
    }
}

fn status_badge(link: &Link) -> AnyView {
    let (tone, text) = match link.status {
        Status::Malicious if link.status_before_denial.is_some() => (Tone::Bad, t!("link-host-denied")),
        Status::Disabled if link.disabled_by_staff => (Tone::Warn, t!("link-disabled-by-staff")),
        Status::Malicious => (Tone::Bad, t!("link-malicious")),
        Status::Disabled => (Tone::Warn, t!("link-disabled")),
        Status::Active if link.redirect().has_expired() => (Tone::Info, t!("link-expired")),
        Status::Active if link.is_used_up() => (Tone::Info, t!("link-used-up")),
        Status::Active => (Tone::Good, t!("link-active")),
    };
    view! { <Badge tone text /> }.into_any()
}
