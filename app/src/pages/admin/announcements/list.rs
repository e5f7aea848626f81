//! What ticket holders have been told, and how many are left to ring.

use axum_extra::routing::TypedPath;
use base::{hall_time::TimeZone, messages::some_of};
use leptos::prelude::*;
use ticketing::{announcements, announcements::Announcement, halls::hall};

use super::progress;
use crate::{
    components::{Empty, Heading, Pager, Table},
    request::{Fields, Reply, Search, Visit, may_open, paths, say, t},
};

pub async fn page(_: paths::Announcements, visit: Visit, fields: Fields) -> Reply {
    let Search { after, .. } = fields.read()?;
    let page = announcements::list(visit.db(), visit.actor()?, after).await?;
    let clock = hall::site_clock(visit.db()).await?;
    visit.page(t!("announcements-title"), move || {
        let write = may_open(paths::NewMessage::PATH).then(|| {
            view! { <a class="button primary" href=paths::NewMessage>{t!("message-title")}</a> }
        });
        let rows = Vec::from_iter(page.items.iter().map(|announcement| row(announcement, clock)));
        let columns = [t!("announcements-what"), t!("log-who-and-when"), t!("calls-title")];
        let list = match rows.is_empty() {
            true => view! { <Empty title=t!("announcements-none")><p>{t!("announcements-none-hint")}</p></Empty> }
                .into_any(),
            false => view! { <Table label=t!("announcements-title") columns>{rows}</Table> }.into_any(),
        };
        view! {
            <Heading title=t!("announcements-title")>{write}</Heading>
            {list}
            <Pager next=page.next.map(|id| id.to_string()) />
        }
    })
}

fn row(announcement: &Announcement, clock: TimeZone) -> AnyView {
    view! {
        <tr>
            <td class="wide">
                <a href=paths::Announcement(announcement.id)>{say(announcement.title())}</a>
                <small>{say(some_of(&announcement.dates))}</small>
            </td>
            <td>
                {announcement.made_by.clone()}
                <small class="nowrap">{say(clock.at(announcement.created_at))}</small>
            </td>
            <td>{progress(announcement)}</td>
        </tr>
    }
    .into_any()
}
