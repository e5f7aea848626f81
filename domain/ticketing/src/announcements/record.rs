//! Announcements as they stand. Staff who are limited to some shows see only those shows' part of one.

use std::collections::HashMap;

use base::{
    Result,
    actor::{Actor, Role, Shows},
    ids::AnnouncementId,
    messages::{ToValue, Translated, Value},
    paging,
    paging::Page,
};
use chrono::{DateTime, Utc};
use sqlx::PgPool;
use uuid::Uuid;

use super::Kind;
use crate::programme::{Performance, performance};

#[derive(Debug)]
pub struct Announcement {
    pub id: AnnouncementId,
    pub kind: Kind,
    pub subject: Option<Translated>,
    pub text: Translated,
    /// As they are now, in order of their start.
    pub dates: Vec<Performance>,
    /// The outside sellers who had seats, and must tell their own buyers.
    pub sellers: Vec<String>,
    pub made_by: String,
    pub created_at: DateTime<Utc>,
    /// These three count the bookings on its list to ring.
    pub left: i64,
    pub told: i64,
    /// Not told, and with neither a name nor a number.
    pub anonymous: i64,
}

impl Announcement {
    pub fn title(&self) -> Value {
        self.subject.as_ref().map_or(self.kind.label().to_value(), Translated::to_value)
    }
}

/// The newest first, without those that concerned nobody.
pub async fn list(
    db: &PgPool,
    actor: Actor,
    after: Option<AnnouncementId>,
) -> Result<Page<Announcement, AnnouncementId>> {
    let shows = actor.require_for_some(Role::Seller)?;
    let ids = sqlx::query_scalar!(
        "select id from announcement
         where id < $2
           and exists (select from performance where id = any(dates) and ($1::uuid[] is null or show_id = any($1)))
           and (sellers <> '{}' or exists (select from announcement_booking where announcement_id = announcement.id)
                or exists (select from invitation
                           where performance_id = any(dates) and invitation.id < announcement.id and invited_for is not null))
         order by id desc limit $3",
        shows.only(),
        after.map_or(Uuid::max(), |id| id.0),
        paging::FETCH,
    );
    let ids = ids.fetch_all(db).await?;
    Ok(Page::cut(load_many(db, shows, &ids).await?, |announcement| announcement.id))
}

pub async fn get(db: &PgPool, actor: Actor, id: AnnouncementId) -> Result<Announcement> {
    let shows = actor.require_for_some(Role::Seller)?;
    let announcement = load_many(db, shows, &[id]).await?.pop().ok_or_else(AnnouncementId::not_found)?;
    if announcement.dates.is_empty() {
        actor.require(Role::Seller)?;
    }
    Ok(announcement)
}

async fn load_many(db: &PgPool, shows: Shows, ids: &[AnnouncementId]) -> Result<Vec<Announcement>> {
    let rows = sqlx::query!(
        r#"select announcement.id, kind, subject, text, dates, sellers, name, announcement.created_at,
                  untold as "untold!", told as "told!", anonymous as "anonymous!"
           from announcement join account on account.id = made_by,
                lateral (select count(*) filter (where told_at is null and not is_anonymous) as untold,
                                count(told_at) as told,
                                count(*) filter (where told_at is null and is_anonymous) as anonymous
                         from phone_call
                         where announcement_id = announcement.id and ($1::uuid[] is null or show_id = any($1))) as calls
           where announcement.id = any($2) order by announcement.id desc"#,
        shows.only(),
        ids as _,
    )
    .fetch_all(db)
    .await?;
    let named = Vec::from_iter(rows.iter().flat_map(|row| row.dates.iter().copied()));
    let visible = performance::load_many(db, &named).await?.into_iter().filter(|date| shows.contains(date.show_id));
    let visible: HashMap<_, _> = visible.map(|date| (date.id, date)).collect();

    let announcements = rows.into_iter().map(|row| {
        let mut dates = Vec::from_iter(row.dates.iter().filter_map(|id| visible.get(id).cloned()));
        dates.sort_by_key(|date| date.starts_at);
        Announcement {
            id: row.id,
            kind: row.kind,
            subject: row.subject.map(|subject| subject.0),
            text: row.text.0,
            sellers: if shows == Shows::ALL || dates.len() == row.dates.len() { row.sellers } else { Vec::new() },
            dates,
            made_by: row.name,
            created_at: row.created_at,
            left: row.untold,
            told: row.told,
            anonymous: row.anonymous,
        }
    });
    Ok(announcements.collect())
}
