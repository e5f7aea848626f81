//! What stands above and below every page.

use axum_extra::routing::TypedPath;
use base::{actor::Role, site_settings::Site};
use leptos::prelude::*;

use crate::request::{Visit, paths};

const STAFF_SECTIONS: &[(&str, &str, Role)] = &[
    (paths::BoxOffice::PATH, "Performances", Role::Operator),
    (paths::DeskBookings::PATH, "Bookings", Role::Operator),
    (paths::Shows::PATH, "Shows", Role::Operator),
    (paths::Halls::PATH, "Halls", Role::Operator),
    (paths::Doors::PATH, "Door", Role::Door),
    (paths::Links::PATH, "Links", Role::Operator),
    (paths::Traffic::PATH, "Traffic", Role::Operator),
    (paths::Status::PATH, "Status", Role::Operator),
    (paths::Audit::PATH, "Audit log", Role::Operator),
    (paths::DeadLetters::PATH, "Unsent mail", Role::Operator),
    (paths::People::PATH, "People", Role::Admin),
    (paths::Tokens::PATH, "API tokens", Role::Admin),
    (paths::Settings::PATH, "Settings", Role::Admin),
];

#[component]
pub fn Masthead(visit: Option<Visit>) -> impl IntoView {
    let Some(visit) = visit else {
        // Not even the site's name is known, so the curtain stands alone.
        return view! { <div class="valance"></div> }.into_any();
    };
    let role = visit.viewer().map(|actor| actor.role);
    let path = visit.uri.path();
    let is_under = |route: &&str| path.starts_with(route.trim_end_matches("{id}"));
    // Signing in from a show or a map leads back to it, with the channel that brought the visitor.
    let here = visit.uri.path_and_query().filter(|_| [paths::Show::PATH, paths::SeatMap::PATH].iter().any(is_under));
    let sign_in = paths::with_next(paths::SignIn, here.map_or("", |here| here.as_str()));
    let links: &[_] = match role {
        None => &[(paths::WhatsOn::PATH, "What’s on"), (sign_in.as_str(), "Sign in")],
        Some(Role::Customer) => &[
            (paths::WhatsOn::PATH, "What’s on"),
            (paths::Bookings::PATH, "My bookings"),
            (paths::Account::PATH, "Account"),
        ],
        Some(Role::Door) => {
            &[(paths::Doors::PATH, "Door"), (paths::Bookings::PATH, "My bookings"), (paths::Account::PATH, "Account")]
        }
        Some(_) => &[
            (paths::BoxOffice::PATH, "Box office"),
            (paths::Bookings::PATH, "My bookings"),
            (paths::Account::PATH, "Account"),
        ],
    };
    let backstage =
        path.starts_with(paths::BoxOffice::PATH) || path.starts_with(paths::Links::PATH) || path == paths::Doors::PATH;
    let sections: Vec<_> = (STAFF_SECTIONS.iter())
        .filter(|(_, _, needs)| backstage && role >= Some(*needs))
        .map(|&(href, label, _)| (href, label))
        .collect();
    // The box office takes in the door and the links, whose paths are not under its own.
    let area = if sections.len() > 1 { paths::BoxOffice::PATH } else { path };
    view! {
        <header class="masthead">
            <a class="brand" href=paths::WhatsOn>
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
            <a href=paths::Links>"Short links"</a>
        </footer>
    }
}
