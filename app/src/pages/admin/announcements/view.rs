//! One announcement, and its list to ring.

use axum_extra::routing::TypedPath;
use base::messages::some_of;
use leptos::prelude::*;
use ticketing::{
    announcements,
    announcements::{Announcement, Kind, UnseatedGuest, calls},
    halls::hall,
};

use super::{call::Line, progress};
use crate::{
    components::{Heading, Notice, Pager, PrintButton, Table, Tone, back},
    request::{Fields, Number, Reply, Search, Visit, may_open, paths, say, t},
};

pub async fn page(paths::Announcement(id): paths::Announcement, visit: Visit, fields: Fields) -> Reply {
    let Search { after: Number(after), .. } = fields.read()?;
    let announcement = announcements::get(visit.db(), visit.actor()?, id).await?;
    let calls = calls::list(visit.db(), visit.actor()?, id, after.unwrap_or(0)).await?;
    let guests = announcements::unseated_guests(visit.db(), visit.actor()?, id).await?;
    let clock = hall::site_clock(visit.db()).await?;
    let mut lines = Vec::new();
    for call in calls.items {
        lines.push(Line::load(&visit, announcement.kind, call).await?);
    }

    visit.page(say(announcement.title()), move || {
        let rows = Vec::from_iter(lines.into_iter().map(|line| line.row(id, after, clock)));
        let columns = [t!("desk-customer"), t!("calls-phone"), t!("calls-booking"), t!("calls-tell"), t!("calls-told")];
        let list = match rows.is_empty() {
            true => view! { <p class="muted">{t!("calls-nobody")}</p> }.into_any(),
            false => view! { <Table label=t!("calls-title") columns>{rows}</Table> }.into_any(),
        };
        let Announcement { made_by, created_at, sellers, anonymous, .. } = &announcement;
        let lead = t!("announcement-made", name = made_by, time = clock.at(*created_at));
        let sellers = (!sellers.is_empty()).then(|| t!("announcement-sellers", sellers));
        let anonymous = (*anonymous > 0).then(|| t!("calls-anonymous", count = anonymous));
        let (title, refunds) = (say(announcement.title()), refunds(&announcement));
        view! {
            <Heading title lead back=back(paths::Announcements, t!("announcements-title"))>
                {refunds}
                <PrintButton />
            </Heading>
            <div class="form calls">
                {wording(&announcement)}
                {sellers.map(|sellers| view! { <Notice tone=Tone::Warn>{sellers}</Notice> })}
                {guests.chunk_by(|one, next| one.performance == next.performance).map(unseated).collect_view()}
                <h2>{t!("calls-title")} " " {progress(&announcement)}</h2>
                {anonymous.map(|anonymous| view! { <p class="hint">{anonymous}</p> })}
                {list}
                <Pager next=calls.next.map(|skip| skip.to_string()) />
            </div>
        }
    })
}

fn wording(Announcement { dates, text, .. }: &Announcement) -> AnyView {
    let dates = match dates.as_slice() {
        [date] if may_open(paths::Dashboard::PATH) => {
            view! { <a href=paths::Dashboard(date.id)>{say(date)}</a> }.into_any()
        }
        dates => say(some_of(dates)).into_any(),
    };
    // Each is read out to whoever speaks that language.
    let translations = text.translations.iter().map(|(code, text)| (Some(code.clone()), text.clone()));
    let texts = [(None, text.text.clone())].into_iter().chain(translations).filter(|(_, text)| !text.is_empty());
    let texts = Vec::from_iter(texts.map(|(code, text)| view! { <p class="prose" lang=code>{text}</p> }));
    view! { <div class="card form"><p><strong>{dates}</strong></p> {texts}</div> }.into_any()
}

/// Of one date. Its list has all their addresses.
fn unseated(guests: &[UnseatedGuest]) -> Option<AnyView> {
    let list = paths::GuestList(guests.first()?.performance);
    let names = Vec::from_iter(guests.iter().map(|guest| match &guest.email {
        Some(email) => format!("{} <{email}>", guest.name),
        None => guest.name.clone(),
    }));
    let words = t!("announcement-guests", count = guests.len(), names = some_of(&names));
    Some(view! { <Notice tone=Tone::Warn>{words} " " <a href=list>{t!("guests-back")}</a></Notice> }.into_any())
}

fn refunds(announcement: &Announcement) -> Option<AnyView> {
    let is_offered = announcement.kind == Kind::Cancelled && may_open(paths::Refunds::PATH);
    let date = announcement.dates.first().filter(|_| is_offered)?;
    Some(view! { <a class="button" href=paths::Refunds(date.id)>{t!("refunds-title")}</a> }.into_any())
}
