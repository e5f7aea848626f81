//! What the list and its file are narrowed by, as it stands in their address.

use base::{
    Error, Result,
    actor::{Actor, Role},
    database,
    ids::{PerformanceId, ShowId},
    msg, text,
};
use chrono::{Days, NaiveDate};
use serde::Deserialize;
use sqlx::PgPool;

use crate::{
    box_office::{Criteria, SoldBy},
    halls::hall,
    orders::Status,
    programme,
    programme::performance,
    reports::span::{parse_day, start_of},
};

pub(super) const ONLINE: &str = "online";
pub(super) const DESK: &str = "desk";
/// An outside seller's name follows it.
pub(super) const OUTSIDE: &str = "outside:";
pub(super) const PROVISIONAL: &str = "provisional";
pub(super) const STATUSES: [Status; 4] =
    [Status::Confirmed, Status::AwaitingPayment, Status::Cancelled, Status::Expired];

/// What is empty narrows nothing. Both ends of a span are in it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Filter {
    pub q: String,
    pub show_id: Option<ShowId>,
    pub performance_id: Option<PerformanceId>,
    /// On each hall's clock. A postponed date is played on no day.
    pub played_from: String,
    pub played_to: String,
    /// On the site's clock.
    pub sold_from: String,
    pub sold_to: String,
    pub channel: String,
    pub seller: String,
    pub status: String,
    pub money: String,
}

/// Its number is the sign of what is due.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Owing {
    Due = 1,
    Settled = 0,
    Owed = -1,
}

impl Filter {
    /// Those that narrow something.
    pub fn pairs(&self) -> Vec<(&'static str, String)> {
        let pairs = [
            ("q", self.q.clone()),
            ("show_id", self.show_id.map(|id| id.to_string()).unwrap_or_default()),
            ("performance_id", self.performance_id.map(|id| id.to_string()).unwrap_or_default()),
            ("played_from", self.played_from.clone()),
            ("played_to", self.played_to.clone()),
            ("sold_from", self.sold_from.clone()),
            ("sold_to", self.sold_to.clone()),
            ("channel", self.channel.clone()),
            ("seller", self.seller.clone()),
            ("status", self.status.clone()),
            ("money", self.money.clone()),
        ];
        pairs.into_iter().filter(|(_, value)| !value.is_empty()).collect()
    }

    /// Within the shows for which the actor has `role`.
    pub(super) async fn resolve(&self, db: &PgPool, actor: Actor, role: Role) -> Result<(Criteria, Option<Owing>)> {
        let performances = self.performances(db, actor, role).await?;
        let (first, last) = days(("sold_from", &self.sold_from), ("sold_to", &self.sold_to))?;
        let clock = hall::site_clock(db).await?;
        let (status, is_group) = self.status()?;
        let owing = (!self.money.is_empty()).then(|| self.money.parse::<Owing>()).transpose();
        let owing = owing.map_err(|_| Error::invalid("money", msg!("list-unknown-money")))?;
        let criteria = Criteria {
            words: self.q.clone(),
            in_notes_too: true,
            performances,
            sold_from: first.map(|day| start_of(day, clock)),
            sold_before: last.map(|day| start_of(day + Days::new(1), clock)),
            channel: text::optional_line("channel", &self.channel, 200)?,
            status,
            is_group,
            seller: self.seller()?,
            may_be_owed: owing == Some(Owing::Owed),
        };
        Ok((criteria, owing))
    }

    /// None: all of them.
    async fn performances(&self, db: &PgPool, actor: Actor, role: Role) -> Result<Option<Vec<PerformanceId>>> {
        let shows = actor.require_for_some(role)?;
        if let Some(show) = self.show_id {
            actor.require_for(role, show)?;
        }
        if let Some(id) = self.performance_id {
            actor.require_for(role, performance::load(db, id).await?.show_id)?;
        }
        let (first, last) = days(("played_from", &self.played_from), ("played_to", &self.played_to))?;
        let is_by_day = first.or(last).is_some();
        if !is_by_day && shows.only().is_none() && self.show_id.is_none() && self.performance_id.is_none() {
            return Ok(None);
        }
        let dates = sqlx::query!(
            "select performance.id, starts_at, status, time_zone from performance join hall on hall.id = hall_id
             where ($1::uuid[] is null or show_id = any($1))
               and ($2::uuid is null or show_id = $2) and ($3::uuid is null or performance.id = $3)",
            shows.only(),
            self.show_id.map(|id| id.0),
            self.performance_id.map(|id| id.0),
        );
        let mut dates = dates.fetch_all(&mut *database::begin_search(db).await?).await?;
        if is_by_day {
            let span = first.unwrap_or(NaiveDate::MIN)..=last.unwrap_or(NaiveDate::MAX);
            dates.retain(|date| {
                date.status != programme::Status::Postponed
                    && span.contains(&date.time_zone.at(date.starts_at).local().date())
            });
        }
        Ok(Some(dates.into_iter().map(|date| date.id).collect()))
    }

    /// With whether the booking is a group's, where that makes the difference.
    fn status(&self) -> Result<(Option<Status>, Option<bool>)> {
        match (self.status.as_str(), STATUSES.into_iter().find(|status| status.name() == self.status)) {
            ("", _) => Ok((None, None)),
            (PROVISIONAL, _) => Ok((Some(Status::AwaitingPayment), Some(true))),
            (_, Some(status)) => Ok((Some(status), (status == Status::AwaitingPayment).then_some(false))),
            (_, None) => Err(Error::invalid("status", msg!("unknown-status"))),
        }
    }

    fn seller(&self) -> Result<Option<SoldBy>> {
        let Some(typed) = text::optional_line("seller", &self.seller, 300)? else { return Ok(None) };
        Ok(Some(match (typed.as_str(), typed.strip_prefix(OUTSIDE)) {
            (ONLINE, _) => SoldBy::Online,
            (DESK, _) => SoldBy::Desk,
            (_, Some(name)) => SoldBy::Outside(name.to_owned()),
            (id, None) => SoldBy::Staff(id.parse().map_err(|_| Error::invalid("seller", msg!("list-unknown-seller")))?),
        }))
    }
}

/// Each end is its field's name, and what was typed there.
fn days(from: (&'static str, &str), to: (&'static str, &str)) -> Result<(Option<NaiveDate>, Option<NaiveDate>)> {
    match (parse_day(from.0, from.1)?, parse_day(to.0, to.1)?) {
        (Some(first), Some(last)) if last < first => Err(Error::invalid(to.0, msg!("span-runs-backwards"))),
        ends => Ok(ends),
    }
}
