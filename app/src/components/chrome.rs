//! What stands above and below every page.

use domain::{actor::Role, site::Site};
use leptos::prelude::*;

use crate::web::{Visit, paths};

const STAFF_SECTIONS: &[(&str, &str, Role)] = &[
    ("/admin", "Performances", Role::Operator),
    ("/admin/bookings", "Bookings", Role::Operator),
    ("/admin/shows", "Shows", Role::Operator),
    ("/admin/halls", "Halls", Role::Operator),
    ("/door", "Door", Role::Door),
    ("/links", "Links", Role::Operator),
    ("/admin/traffic", "Traffic", Role::Operator),
    ("/admin/status", "Status", Role::Operator),
    ("/admin/audit", "Audit log", Role::Operator),
    ("/admin/dead-letters", "Unsent mail", Role::Operator),
    ("/admin/people", "People", Role::Admin),
    ("/admin/tokens", "API tokens", Role::Admin),
    ("/admin/settings", "Settings", Role::Admin),
];

#[component]
pub fn Masthead(visit: Option<Visit>) -> impl IntoView {
    let Some(visit) = visit else {
        // Not even the site's name is known, so the curtain stands alone.
        return view! { <div class="valance"></div> }.into_any();
    };
    let role = visit.viewer().map(|actor| actor.role);
    let path = visit.uri.path();
    // Signing in from a show or a map leads back to it, with the channel that brought the visitor.
    let here = visit.uri.path_and_query().filter(|_| path.starts_with("/shows/") || path.starts_with("/performances/"));
    let sign_in = paths::sign_in(here.map_or("", |here| here.as_str()));
    let links: &[_] = match role {
        None => &[("/", "What’s on"), (sign_in.as_str(), "Sign in")],
        Some(Role::Customer) => &[("/", "What’s on"), ("/bookings", "My bookings"), ("/account", "Account")],
        Some(Role::Door) => &[("/door", "Door"), ("/bookings", "My bookings"), ("/account", "Account")],
        Some(_) => &[("/admin", "Box office"), ("/bookings", "My bookings"), ("/account", "Account")],
    };
    let backstage = path.starts_with("/admin") || path.starts_with("/links") || path == "/door";
    let sections: Vec<_> = (STAFF_SECTIONS.iter())
        .filter(|(_, _, needs)| backstage && role >= Some(*needs))
        .map(|&(href, label, _)| (href, label))
        .collect();
    // The box office takes in the door and the links, whose paths are not under its own.
    let area = if sections.len() > 1 { "/admin" } else { path };
    view! {
        <header class="masthead">
            <a class="brand" href="/">
                {visit.site.name.clone()}
            </a>
            <nav aria-label="Site">{nav_links(links, area)}</nav>
        </header>
        {(sections.len() > 1).then(|| staff_nav(&sections, path))}
    }
    .into_any()
}

/// A row of links on a wide screen, and a menu on a narrow one.
fn staff_nav(sections: &[(&str, &'static str)], path: &str) -> AnyView {
    let current = nearest(sections, path).map(|(_, label)| label);
    view! {
        <nav class="staff-nav" aria-label="Box office">
            <div>{nav_links(sections, path)}</div>
            <details>
                <summary>{current}" "<span>"Menu"</span></summary>
                <div>{nav_links(sections, path)}</div>
            </details>
        </nav>
    }
    .into_any()
}

/// The link that leads nearest to `path`.
fn nearest<'a>(links: &[(&'a str, &'static str)], path: &str) -> Option<(&'a str, &'static str)> {
    let contains = |href: &str| path.strip_prefix(href).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
    links.iter().copied().filter(|(href, _)| contains(href)).max_by_key(|(href, _)| href.len())
}

fn nav_links(links: &[(&str, &'static str)], path: &str) -> AnyView {
    let current = nearest(links, path).map(|(href, _)| href);
    (links.iter())
        .map(|&(href, label)| {
            view! {
                <a href=href.to_owned() aria-current=(current == Some(href)).then_some("true")>
                    {label}
                </a>
            }
        })
        .collect_view()
        .into_any()
}

#[component]
pub fn Footer(site: Site) -> impl IntoView {
    view! {
        <footer class="footer">
            <strong>{site.name}</strong>
            <p class="prose">{site.contact}</p>
            <a href="/links">"Short links"</a>
        </footer>
    }
}
