//! What the list's filters offer to someone, who learns nothing from them of shows that are not theirs.

use base::{
    Result,
    actor::{Actor, Role},
    database,
    messages::{ToValue, Translated, Value},
    msg,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{
    Filter,
    filter::{DESK, ONLINE, OUTSIDE, Owing, PROVISIONAL, STATUSES},
};
use crate::{
    programme::performance,
    reports::{channel_label, staff_name},
};

/// Each is a filter's value, and its label.
type Choices = Vec<(String, Value)>;

#[derive(Debug)]
pub struct Options {
    /// The latest first.
    pub shows: Choices,
    /// Of the show that is asked about, or of the date's.
    pub dates: Choices,
    pub channels: Choices,
    pub sellers: Choices,
    pub statuses: Choices,
    pub money: Choices,
}

impl Options {
    pub async fn of(db: &PgPool, actor: Actor, filter: &Filter) -> Result<Self> {
        let theirs = actor.require_for_some(Role::Seller)?;
        let (only, mut tx) = (theirs.only(), database::begin_search(db).await?);
        let shows = sqlx::query!(
            r#"select show.id, translated(title, title_translations) as "title!: Translated"
               from show join performance on show_id = show.id
               where status <> 'draft' and ($1::uuid[] is null or show.id = any($1))
               group by show.id order by max(starts_at) desc, show.id"#,
            only,
        );
        let shows = shows.map(|show| (show.id.to_string(), show.title.to_value())).fetch_all(&mut *tx).await?;
        let dates = sqlx::query_scalar!(
            "select id from performance
             where show_id = coalesce($2, (select show_id from performance where id = $3))
               and status <> 'draft' and ($1::uuid[] is null or show_id = any($1))",
            only,
            filter.show_id.map(|id| id.0),
            filter.performance_id.map(|id| id.0),
        );
        let dates = dates.fetch_all(&mut *tx).await?;
        let dates = performance::load_many(&mut *tx, &dates).await?;
        let channels = sqlx::query_scalar!(
            r#"select distinct name as "name!" from channel left join performance on performance.id = performance_id
               where $1::uuid[] is null or coalesce(channel.show_id, performance.show_id) = any($1) order by 1"#,
            only,
        );
        let channels = channels.fetch_all(&mut *tx).await?;
        let statuses = STATUSES.into_iter().map(|status| (status.name(), status.label()));
        let statuses = statuses.chain([(PROVISIONAL, msg!("booking-provisional"))]);
        let money = [Owing::Due, Owing::Settled, Owing::Owed].map(<&str>::from);
        Ok(Self {
            shows,
            dates: dates.iter().map(|date| (date.id.to_string(), date.when())).collect(),
            channels: channels.iter().map(|name| (name.clone(), channel_label(name))).collect(),
            sellers: sellers(&mut tx, only).await?,
            statuses: statuses.map(|(name, label)| (name.to_owned(), label.to_value())).collect(),
            money: money.map(|money| (money.to_owned(), msg!("list-money-is", money).to_value())).into(),
        })
    }
}

async fn sellers(db: &mut PgConnection, shows: Option<&[Uuid]>) -> Result<Choices> {
    // The recursion steps through the index from one seller to the next, past all of their sales.
    let staff = sqlx::query!(
        r#"with recursive seller (id) as (
               (select sold_by from booking where sold_by is not null order by sold_by limit 1)
               union all
               select (select sold_by from booking where sold_by > seller.id order by sold_by limit 1)
               from seller where id is not null)
           select account.id, name from account
           where id = any(array(table seller)) and ($1::uuid[] is null or id in (
               select sold_by from booking
               where performance_id = any(array(select id from performance where show_id = any($1)))))
           order by name collate "ja-x-icu", id"#,
        shows,
    );
    let staff = staff.map(|member| (member.id.to_string(), staff_name(&member.name))).fetch_all(&mut *db).await?;
    let outside = sqlx::query_scalar!(
        r#"select distinct seller as "seller!" from allocation join performance on performance.id = performance_id
           where booking_id is not null and ($1::uuid[] is null or show_id = any($1)) order by 1"#,
        shows,
    );
    let outside = outside.fetch_all(db).await?.into_iter();
    let outside = outside.map(|name| (format!("{OUTSIDE}{name}"), msg!("list-outside-seller", name).to_value()));
    let ways = [(ONLINE, msg!("list-online")), (DESK, msg!("list-any-staff"))];
    let ways = ways.into_iter().map(|(way, label)| (way.to_owned(), label.to_value()));
    Ok(ways.chain(staff).chain(outside).collect())
}
