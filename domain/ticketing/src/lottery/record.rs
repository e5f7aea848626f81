//! A lottery as it stands.

use base::{
    Result,
    actor::{Actor, Role, is_operator_for},
    audit::{Action, Entry},
    error::Refusal,
    hall_time::{HallTime, TimeZone},
    ids::{LotteryId, PerformanceId, ShowId},
    messages::{Message, Translated},
    msg,
};
use sqlx::{PgConnection, PgPool};

use crate::{
    programme::{Performance, Sale, performance},
    rights,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Stage {
    Open,
    /// Its time is up, and its list is about to be frozen.
    Closing,
    Closed,
    /// It is drawn, and some entries have yet to have their turn.
    Seating,
    /// Everybody has a result, and seats that come back pass down the order.
    Drawn,
    Ended,
    /// It ended without a draw.
    CalledOff,
}

impl Stage {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        msg!("lottery-stage", stage = self.name())
    }

    pub fn is_over(self) -> bool {
        matches!(self, Self::Ended | Self::CalledOff)
    }
}

#[derive(Clone, Debug)]
pub struct Lottery {
    pub id: LotteryId,
    pub show: ShowId,
    pub title: Translated,
    pub stage: Stage,
    /// In order of their start.
    pub dates: Vec<Date>,
    pub time_zone: TimeZone,
    /// Once it is closed, when it was.
    pub closes_at: HallTime,
    /// Where the seed comes from. Empty if staff have not said.
    pub randomness: String,
    pub hours_to_pay: i32,
    pub entries: i32,
    pub entries_hash: Option<String>,
    pub seed: Option<String>,
    pub drawn_at: Option<HallTime>,
}

#[derive(Clone, Debug)]
pub struct Date {
    /// What a choice and the published list call it.
    pub number: i32,
    pub performance: Performance,
}

impl Date {
    pub fn takes_winners(&self) -> bool {
        matches!(self.performance.sale(), Sale::ByLottery(_))
    }

    /// A pause holds up the draw, and not the entries.
    pub fn can_be_chosen(&self) -> bool {
        self.takes_winners() || self.performance.sale() == Sale::Paused
    }
}

impl Lottery {
    pub fn date(&self, number: i32) -> Option<&Date> {
        self.dates.iter().find(|date| date.number == number)
    }

    pub(super) fn date_ids(&self) -> Vec<PerformanceId> {
        self.dates.iter().map(|date| date.performance.id).collect()
    }

    /// Nobody is seated while there is one, or those who chose it would miss their turn.
    pub fn paused_date(&self) -> Option<&Performance> {
        self.dates.iter().map(|date| &date.performance).find(|date| date.sale() == Sale::Paused)
    }

    pub(super) fn require_open(&self) -> Result<()> {
        if self.stage == Stage::Open { Ok(()) } else { Err(Refusal::LotteryClosed.because(msg!("lottery-is-closed"))) }
    }

    pub(super) fn audit(&self, action: Action) -> Entry {
        Entry::new(action, self.id.0, &self.title)
    }
}

/// Without the dates that are drafts. It is secret while they all are.
pub async fn get(db: &PgPool, viewer: Option<Actor>, id: LotteryId) -> Result<Lottery> {
    let mut lottery = load(&mut *db.acquire().await?, id).await?;
    lottery.dates.retain(|date| date.performance.require_visible_to(viewer).is_ok());
    if lottery.dates.is_empty() && !is_operator_for(viewer, lottery.show) {
        return Err(LotteryId::not_found());
    }
    Ok(lottery)
}

pub async fn for_staff(db: &PgPool, actor: Actor, id: LotteryId) -> Result<Lottery> {
    actor.require_for_some(Role::Operator)?;
    let lottery = load(&mut *db.acquire().await?, id).await?;
    actor.require_for(Role::Operator, lottery.show)?;
    Ok(lottery)
}

/// Each that the date has been in, the latest first.
pub async fn of_date(db: &PgPool, actor: Actor, id: PerformanceId) -> Result<Vec<Lottery>> {
    rights::for_performance(db, actor, Role::Operator, id).await?;
    let mut db = db.acquire().await?;
    let ids =
        sqlx::query_scalar!("select lottery_id from lottery_date where performance_id = $1 order by 1 desc", id.0);
    let mut lotteries = Vec::new();
    for id in ids.fetch_all(&mut *db).await? {
        lotteries.push(load(&mut db, LotteryId(id)).await?);
    }
    Ok(lotteries)
}

pub(super) async fn lock(tx: &mut PgConnection, id: LotteryId) -> Result<Lottery> {
    sqlx::query!("select from lottery where id = $1 for no key update", id.0).execute(&mut *tx).await?;
    load(tx, id).await
}

/// Nobody else can take or free a seat of theirs until the transaction ends.
pub(super) async fn lock_with_dates(tx: &mut PgConnection, id: LotteryId) -> Result<Lottery> {
    let dates = lock(tx, id).await?.date_ids();
    performance::lock_all_exclusive(tx, &dates).await?;
    load(tx, id).await
}

pub async fn load(db: &mut PgConnection, id: LotteryId) -> Result<Lottery> {
    let row = sqlx::query!(
        r#"select show_id, translated(title, title_translations) as "title!: Translated",
                  time_zone as "time_zone: TimeZone", least(closes_at, closed_at) as "closes_at!",
                  closes_at <= statement_timestamp() as "is_due!", randomness, hours_to_pay, entries, entries_hash,
                  seed, drawn_at, seated_at, ended_at,
                  array(select number from lottery_date where lottery_id = $1 order by number) as "numbers!",
                  array(select performance_id from lottery_date where lottery_id = $1 order by number)
                      as "dates!: Vec<PerformanceId>"
           from lottery join show on show.id = show_id where lottery.id = $1"#,
        id.0,
    );
    let row = row.fetch_optional(&mut *db).await?.ok_or_else(LotteryId::not_found)?;
    let dates = performance::load_many(db, &row.dates).await?.into_iter().filter_map(|performance| {
        Some(Date { number: row.numbers[row.dates.iter().position(|&id| id == performance.id)?], performance })
    });
    let dates = dates.collect();
    let stage = match (row.ended_at, row.drawn_at) {
        (Some(_), Some(_)) => Stage::Ended,
        (Some(_), None) => Stage::CalledOff,
        (None, Some(_)) if row.seated_at.is_some() => Stage::Drawn,
        (None, Some(_)) => Stage::Seating,
        _ if row.entries_hash.is_some() => Stage::Closed,
        _ if row.is_due => Stage::Closing,
        _ => Stage::Open,
    };
    Ok(Lottery {
        id,
        show: ShowId(row.show_id),
        title: row.title,
        stage,
        dates,
        time_zone: row.time_zone,
        closes_at: row.time_zone.at(row.closes_at),
        randomness: row.randomness,
        hours_to_pay: row.hours_to_pay,
        entries: row.entries,
        entries_hash: row.entries_hash,
        seed: row.seed,
        drawn_at: row.drawn_at.map(|time| row.time_zone.at(time)),
    })
}
