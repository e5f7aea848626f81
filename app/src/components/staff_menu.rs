//! The box office's menu. Each member of staff sees only what they may open.

use axum_extra::routing::TypedPath;
use base::actor::{Actor, Role};
use leptos::prelude::*;

use super::nav::{Link, nav_links, nearest};
use crate::request::{may_open, paths, t};

struct Group {
    name: String,
    links: Vec<Link<'static>>,
    /// On a wide screen one link stands for it, and its own appear once it is entered.
    is_folded: bool,
}

/// None for door staff, who have only one place to go.
pub fn view(viewer: Actor, path: &str) -> Option<AnyView> {
    if viewer.role < Role::Seller {
        return None;
    }
    let groups = groups(viewer);
    let all: Vec<_> = groups.iter().flat_map(|group| group.links.clone()).collect();
    let (here, label) = nearest(&all, path).cloned().unwrap_or_default();
    let entered = groups.iter().find(|group| group.is_folded && group.links.iter().any(|(href, _)| *href == here));
    let top: Vec<_> = groups.iter().flat_map(Group::top).collect();
    let top = nav_links(&top, entered.map_or(here, |group| group.links[0].0));
    let under = entered.map(|group| view! { <div class="within">{nav_links(&group.links, here)}</div> });
    let listed = groups.iter().map(|group| {
        view! {
            <p>{group.name.clone()}</p>
            <div>{nav_links(&group.links, here)}</div>
        }
    });
    let listed = listed.collect_view();
    let menu = view! {
        <nav class="staff-nav" aria-label=t!("box-office")>
            <div>{top}</div>
            {under}
            <details>
                <summary>{label}" "<span>{t!("nav-menu")}</span></summary>
                {listed}
            </details>
        </nav>
    };
    Some(menu.into_any())
}

impl Group {
    fn new(name: String, links: impl IntoIterator<Item = Link<'static>>) -> Self {
        Self { name, links: links.into_iter().filter(|(href, _)| may_open(href)).collect(), is_folded: false }
    }

    fn folded(self) -> Self {
        Self { is_folded: self.links.len() > 2, ..self }
    }

    fn top(&self) -> Vec<Link<'static>> {
        if self.is_folded { vec![(self.links[0].0, self.name.clone())] } else { self.links.clone() }
    }
}

fn groups(viewer: Actor) -> Vec<Group> {
    let runs_the_site = viewer.is(Role::Operator);
    let desk = [
        (paths::BoxOffice::PATH, t!("performances")),
        (paths::DeskBookings::PATH, t!("bookings")),
        (paths::Customers::PATH, t!("nav-customers")),
        (paths::Announcements::PATH, t!("nav-messages")),
        (paths::Doors::PATH, t!("door")),
    ];
    let programme = [
        (paths::Shows::PATH, t!("shows")),
        (paths::Halls::PATH, t!("halls")),
        (paths::Discounts::PATH, t!("discounts")),
        (paths::Questions::PATH, t!("nav-questions")),
    ];
    let money = [
        (paths::Sales::PATH, t!("nav-sales")),
        (paths::Advances::PATH, t!("nav-advances")),
        (if runs_the_site { paths::CashUps::PATH } else { paths::CashUp::PATH }, t!("nav-cash-ups")),
        (paths::Attention::PATH, t!("nav-attention")),
    ];
    let site = [
        (paths::Status::PATH, t!("site-status")),
        (paths::Traffic::PATH, t!("traffic")),
        (paths::Audit::PATH, t!("audit-log")),
        (paths::DeadLetters::PATH, t!("unsent-mail")),
    ];
    let admin = [
        (paths::People::PATH, t!("people")),
        (paths::Tokens::PATH, t!("api-tokens")),
        (paths::Webhooks::PATH, t!("webhooks")),
        (paths::Features::PATH, t!("features")),
        (paths::Seller::PATH, t!("nav-seller")),
        (paths::Settings::PATH, t!("settings")),
    ];
    // Anyone may open it, but it is part of the job only for them.
    let links = runs_the_site.then(|| (paths::Links::PATH, t!("links")));
    let groups = [
        Group::new(t!("nav-group-desk"), desk),
        Group::new(t!("nav-group-programme"), programme.into_iter().chain(links)),
        Group::new(t!("nav-group-money"), money).folded(),
        Group::new(t!("nav-group-site"), site).folded(),
        Group::new(t!("nav-group-admin"), admin).folded(),
    ];
    groups.into_iter().filter(|group| !group.links.is_empty()).collect()
}
