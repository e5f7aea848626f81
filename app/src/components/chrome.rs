//! What stands above and below every page.

use axum_extra::routing::TypedPath;
use base::{actor::Role, messages::Language, site_settings::Site};
use leptos::prelude::*;

use super::{Badge, Image, Tone, nav::nav_links, staff_menu};
use crate::request::{Via, Visit, language, paths, t};

#[component]
pub fn Masthead(visit: Option<Visit>) -> impl IntoView {
    let Some(visit) = visit else {
        // Not even the site's name is known, so the curtain stands alone.
        return view! { <div class="valance"></div> }.into_any();
    };
    let role = visit.viewer().map(|actor| actor.role);
    let (path, here) = (visit.uri.path(), visit.here.as_str());
    let is_under = |route: &&str| path.starts_with(route.trim_end_matches("{id}"));
    let whats_on = Via::of(&visit.uri).on(paths::WhatsOn);
    // Signing in from the programme, a show or a map leads back to it, with the channel that brought the visitor.
    let leads_back = path == paths::WhatsOn::PATH || [paths::Show::PATH, paths::SeatMap::PATH].iter().any(is_under);
    let sign_in = paths::with_next(paths::SignIn, if leads_back { here } else { "" });
    let home = match role {
        None | Some(Role::Customer) => (whats_on.as_str(), t!("whats-on")),
        Some(Role::Door) => (paths::Doors::PATH, t!("door")),
        Some(_) => (paths::BoxOffice::PATH, t!("box-office")),
    };
    let links: &[_] = match role {
        None if visit.keys.is_some() => {
            &[home, (paths::Bookings::PATH, t!("my-bookings")), (sign_in.as_str(), t!("sign-in"))]
        }
        None => &[home, (sign_in.as_str(), t!("sign-in"))],
        Some(_) => &[home, (paths::Bookings::PATH, t!("my-bookings")), (paths::Account::PATH, t!("account"))],
    };
    let backstage = [paths::BoxOffice::PATH, paths::Links::PATH, paths::CashUp::PATH].iter().any(is_under)
        || path == paths::Doors::PATH;
    let menu = visit.viewer().filter(|_| backstage).and_then(|viewer| staff_menu::view(viewer, path));
    // The box office takes in the door and the links, whose paths are not under its own.
    let area = if menu.is_some() { paths::BoxOffice::PATH } else { path };
    view! {
        <header class="masthead">
            <a class="brand" href=whats_on.clone()>
                {visit.site.logo.clone().map(|picture| view! { <Image picture class="logo" /> })}
                {visit.site.name.clone()}
            </a>
            <nav aria-label=t!("nav-site")>
                {open_concerns(visit.concerns)}{waiting_reports(visit.reports)}
                {nav_links(links, area)}{language_switch(here)}
            </nav>
        </header>
        {menu}
    }
    .into_any()
}

fn open_concerns(count: i64) -> Option<AnyView> {
    let text = t!("nav-concerns", count);
    (count > 0).then(|| view! { <a href=paths::Attention><Badge tone=Tone::Bad text /></a> }.into_any())
}

fn waiting_reports(count: i64) -> Option<AnyView> {
    let text = match count {
        0 => return None,
        Visit::MANY_REPORTS => t!("nav-many-reports", count),
        _ => t!("nav-reports", count),
    };
    Some(view! { <a href=paths::AbuseReports><Badge tone=Tone::Warn text /></a> }.into_any())
}

/// A link to this page in each other language, named so that its readers can find it.
fn language_switch(here: &str) -> AnyView {
    let others = Language::all().filter(|&other| other != language::current());
    let links = others.map(|other| {
        let href = paths::with_next(paths::SwitchLanguage(other.code().to_owned()), here);
        view! {
            <a class="language" href=href lang=other.code() hreflang=other.code() rel="nofollow">
                {other.name()}
            </a>
        }
    });
    links.collect_view().into_any()
}

#[component]
pub fn Footer(site: Site) -> impl IntoView {
    let legal = site.has_seller.then(|| {
        view! {
            <a href=paths::AboutSeller>{t!("about-seller")}</a>
            <a href=paths::SaleTerms>{t!("sale-terms")}</a>
            <a href=paths::PrivacyPolicy>{t!("privacy-policy")}</a>
        }
    });
    view! {
        <footer class="footer">
            <strong>{site.name}</strong>
            <p class="prose">{site.contact}</p>
            <div class="actions">{legal} <a href=paths::Links>{t!("short-links")}</a></div>
        </footer>
    }
}
