//! One performance: reading it, locking it, and whether it is on sale.

use std::sync::Arc;

use base::{
    Error, Result,
    actor::{Actor, is_operator_for},
    boxed,
    hall_time::HallTime,
    ids::{LotteryId, PerformanceId, ShowId},
    messages::{Message, ToValue, Translated, Value},
    money::Currency,
    msg,
};
use chrono::{DateTime, TimeDelta, Utc};
use sqlx::{PgConnection, PgExecutor, PgPool, types::Json};

use super::{Billing, Terms, question::Question};
use crate::{
    halls::{Hall, Layout, LayoutKey},
    pricing::{Prices, RefundTerms, Tariff, TicketType},
};

/// From its end.
pub(crate) const OVER_AFTER: TimeDelta = TimeDelta::hours(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "performance_status", rename_all = "snake_case")]
pub enum Status {
    Draft,
    Published,
    Paused,
    /// It has no date. Its bookings stand, and `starts_at` is the date that it had.
    Postponed,
    Cancelled,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Draft => "draft",
            Self::Published => "published",
            Self::Paused => "paused",
            Self::Postponed => "postponed",
            Self::Cancelled => "cancelled",
        }
    }

    pub fn label(self) -> Message {
        msg!("performance-status", status = self.name())
    }

    pub fn parse(name: &str) -> Result<Self> {
        let all = [Self::Draft, Self::Published, Self::Paused, Self::Postponed, Self::Cancelled];
        let known = all.into_iter().find(|status| status.name() == name);
        known.ok_or_else(|| Error::invalid("status", msg!("unknown-status")))
    }

    /// Announced, and neither postponed nor cancelled.
    pub fn is_going_ahead(self) -> bool {
        matches!(self, Self::Published | Self::Paused)
    }
}

/// Where the sale to customers stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sale {
    Unpublished,
    /// Until this lottery has ended, its seats go only to winners.
    ByLottery(LotteryId),
    OpensAt(HallTime),
    Open,
    Paused,
    Closed,
    Postponed,
    Cancelled,
}

impl Sale {
    /// Why a customer cannot book, if they cannot.
    pub fn obstacle(self) -> Option<Message> {
        Some(match self {
            Self::Open => return None,
            Self::Unpublished => msg!("sale-unpublished"),
            Self::ByLottery(_) => msg!("sale-is-by-lottery"),
            Self::OpensAt(time) => msg!("sale-opens-on", time),
            Self::Paused => msg!("sale-is-paused"),
            Self::Closed => msg!("sale-has-closed"),
            Self::Postponed => msg!("sale-is-postponed"),
            Self::Cancelled => msg!("sale-is-cancelled"),
        })
    }
}

#[derive(Clone, Debug)]
pub struct Performance {
    pub id: PerformanceId,
    pub show_id: ShowId,
    pub title: Translated,
    pub hall: Hall,
    /// Names the hall's plan as this production has painted it.
    pub layout_key: LayoutKey,
    pub starts_at: HallTime,
    pub status: Status,
    pub terms: Terms<HallTime>,
    pub lottery: Option<LotteryId>,
    pub questions: Vec<Question>,
    pub currency: Currency,
    /// It has no prices, and that is meant.
    pub is_free: bool,
    /// Categories that came to the production after the prices were set. Their seats are off sale.
    pub unpriced: Vec<String>,
    pub cancellation_reason: String,
    /// How long the sale had been paused in all, when this was read.
    pub paused_for: TimeDelta,
    pub version: i32,
    /// The database's clock when this was read. No rule asks an app's clock.
    pub as_of: DateTime<Utc>,
}

impl Performance {
    pub fn sale(&self) -> Sale {
        match (self.status, self.terms.sale_opens_at) {
            (Status::Draft, _) => Sale::Unpublished,
            (Status::Postponed, _) => Sale::Postponed,
            (Status::Cancelled, _) => Sale::Cancelled,
            _ if self.as_of >= self.sale_closes_at().utc() => Sale::Closed,
            (Status::Paused, _) => Sale::Paused,
            _ if let Some(lottery) = self.lottery => Sale::ByLottery(lottery),
            (_, Some(opens_at)) if self.as_of < opens_at.utc() => Sale::OpensAt(opens_at),
            _ => Sale::Open,
        }
    }

    /// A waiting room is fair only if each person has one place in it, and that takes an account.
    pub fn takes_guests(&self) -> bool {
        self.terms.guests && self.terms.waiting_room.is_none()
    }

    /// As it stands when so much time has passed, and nothing else has happened.
    pub fn later_by(mut self, time: std::time::Duration) -> Self {
        self.as_of += time;
        if self.status == Status::Paused {
            self.paused_for += TimeDelta::from_std(time).unwrap_or_default();
        }
        self
    }

    pub fn sale_closes_at(&self) -> HallTime {
        self.terms.sale_closes_at.unwrap_or(self.starts_at)
    }

    /// Only operators see a draft.
    pub fn require_visible_to(&self, viewer: Option<Actor>) -> Result<()> {
        if self.status == Status::Draft && !is_operator_for(viewer, self.show_id) {
            return Err(PerformanceId::not_found());
        }
        Ok(())
    }

    pub fn has_started(&self) -> bool {
        self.status != Status::Postponed && self.as_of >= self.starts_at.utc()
    }

    /// Late enough for the last latecomer.
    pub fn is_over(&self) -> bool {
        self.has_started() && self.as_of >= self.ends_at().utc() + OVER_AFTER
    }

    pub fn ends_at(&self) -> HallTime {
        self.hall.time_zone.at(self.starts_at.utc() + TimeDelta::minutes(self.terms.minutes.into()))
    }

    /// Changes whenever the performance or its layout does.
    pub fn edition(&self) -> String {
        format!("{}.{}.{}", self.version, self.layout_key.revision, self.layout_key.paint)
    }

    pub async fn layout(&self, db: &PgPool) -> Result<Arc<Layout>> {
        Layout::cached(db, self.layout_key).await
    }

    pub async fn layout_within(&self, tx: &mut PgConnection) -> Result<Arc<Layout>> {
        Layout::within(tx, self.layout_key).await
    }

    /// On the hall's clock. One that runs past midnight is still today's.
    pub fn is_today(&self) -> bool {
        let today = self.hall.time_zone.at(self.as_of).format("%F");
        self.status != Status::Postponed
            && (self.starts_at.format("%F") == today || self.has_started() && !self.is_over())
    }

    pub fn cancel_deadline(&self) -> HallTime {
        self.terms.cancel_until.unwrap_or(self.starts_at)
    }
}

/// "The Tempest, Thu 1 Apr 2027, 19:00".
impl ToValue for Performance {
    fn to_value(&self) -> Value {
        msg!("title-and-time", title = self.title, time = self.when()).to_value()
    }
}

pub async fn get(db: impl PgExecutor<'_>, viewer: Option<Actor>, id: PerformanceId) -> Result<Performance> {
    let performance = load(db, id).await?;
    performance.require_visible_to(viewer)?;
    Ok(performance)
}

/// Keeps staff from changing the performance until the transaction ends. Any number of
/// transactions share this lock, so customers do not wait for each other.
#[boxed]
pub async fn lock_shared(tx: &mut PgConnection, id: PerformanceId) -> Result<Performance> {
    sqlx::query!("select from pg_advisory_xact_lock_shared(performance_lock($1))", id.0).execute(&mut *tx).await?;
    // A statement of its own, whose snapshot is taken after any wait for the lock.
    load(tx, id).await
}

/// Waits for the bookings in flight and keeps new ones out until the transaction ends.
pub async fn lock_exclusive(tx: &mut PgConnection, id: PerformanceId) -> Result<Performance> {
    sqlx::query!("select from pg_advisory_xact_lock(performance_lock($1))", id.0).execute(&mut *tx).await?;
    load(tx, id).await
}

/// The same for many, in one round trip, so that the first are not kept waiting for the last.
pub(crate) async fn lock_all_exclusive(tx: &mut PgConnection, ids: &[PerformanceId]) -> Result<()> {
    sqlx::query!(
        "select from (select unnest($1::uuid[]) as id order by 1) as ordered, pg_advisory_xact_lock(performance_lock(id))",
        ids as _,
    )
    .execute(tx)
    .await?;
    Ok(())
}

pub async fn load(db: impl PgExecutor<'_>, id: PerformanceId) -> Result<Performance> {
    load_many(db, &[id]).await?.pop().ok_or_else(PerformanceId::not_found)
}

/// In order of their start.
pub(crate) async fn load_many(db: impl PgExecutor<'_>, ids: &[PerformanceId]) -> Result<Vec<Performance>> {
    let rows = sqlx::query!(
        r#"select p.id, p.show_id, p.hall_id, hall.name, time_zone, hall.revision, starts_at, status,
                  sale_opens_at, sale_closes_at, cancel_until, max_seats_per_customer,
                  needs_confirmed_email, no_single_gaps, waiting_room, guests, allows_handing_on, lottery_id,
                  currency, cancellation_reason,
                  minutes, p.version, production_id, production.revision as paint, production.categories,
                  translated(title, title_translations) as "title!: Translated",
                  (select jsonb_object_agg(category, amount) from price where performance_id = p.id) as "prices: Json<Prices>",
                  (select jsonb_object_agg(category, on_the_day) from price
                   where performance_id = p.id and on_the_day is not null) as "on_the_day: Json<Prices>",
                  (select jsonb_agg(to_jsonb(ticket_type) || priced order by position)
                   from ticket_type, lateral (
                       select jsonb_build_object('prices', jsonb_object_agg(category, amount), 'on_the_day',
                                                 jsonb_strip_nulls(jsonb_object_agg(category, on_the_day))) as priced
                       from ticket_type_price as price
                       where (price.performance_id, price.ticket_type) = (p.id, ticket_type.name)) as prices
                   where performance_id = p.id) as "ticket_types: Json<Vec<TicketType>>",
                  (select jsonb_agg(question order by id) from question
                   where show_id is null or show_id = p.show_id) as "questions: Json<Vec<Question>>",
                  payment_methods, ticket_fee, order_fee, tax_rate, fee_tax_rate, cancel_fee, doors_minutes, labels, notice,
                  extract(epoch from paused_for + coalesce(statement_timestamp() - paused_at, '0'))::float8 as "paused_for!",
                  statement_timestamp() as "as_of!"
           from performance p join show on show.id = p.show_id join hall on hall.id = p.hall_id
                join production on production.id = production_id
           where p.id = any($1) order by starts_at, p.id"#,
        ids as _,
    )
    .fetch_all(db)
    .await?;
    let performances = rows.into_iter().map(|row| {
        let local = |instant| row.time_zone.at(instant);
        let (mut prices, categories) = (row.prices.unwrap_or_default().0, row.categories.0);
        let hall = Hall { id: row.hall_id, name: row.name, time_zone: row.time_zone, revision: row.revision };
        let is_free = prices.is_empty();
        let (mut on_the_day, mut ticket_types) =
            (row.on_the_day.unwrap_or_default().0, row.ticket_types.unwrap_or_default().0);
        let of_types = ticket_types.iter_mut().flat_map(|each| [&mut each.prices, &mut each.on_the_day]);
        for list in of_types.chain([&mut prices, &mut on_the_day]) {
            list.retain(|name, _| categories.iter().any(|category| category.name == *name));
        }
        ticket_types.retain(|each| !each.prices.is_empty());
        let names = categories.into_iter().map(|category| category.name);
        Performance {
            is_free,
            unpriced: names.filter(|name| !is_free && !prices.contains_key(name)).collect(),
            paused_for: TimeDelta::milliseconds((row.paused_for * 1e3) as i64),
            version: row.version,
            id: row.id,
            show_id: row.show_id,
            title: row.title,
            layout_key: LayoutKey::of(&hall).painted(row.production_id, row.paint),
            hall,
            starts_at: local(row.starts_at),
            status: row.status,
            terms: Terms {
                minutes: row.minutes,
                sale_opens_at: row.sale_opens_at.map(local),
                sale_closes_at: row.sale_closes_at.map(local),
                cancel_until: row.cancel_until.map(local),
                max_seats_per_customer: row.max_seats_per_customer,
                needs_confirmed_email: row.needs_confirmed_email,
                no_single_gaps: row.no_single_gaps,
                waiting_room: row.waiting_room.map(|room| room.0),
                guests: row.guests,
                allows_handing_on: row.allows_handing_on,
                prices,
                tariff: Tariff {
                    on_the_day,
                    ticket_types,
                    ticket_fee: row.ticket_fee,
                    order_fee: row.order_fee,
                    tax_rate: row.tax_rate,
                    fee_tax_rate: row.fee_tax_rate,
                    payment_methods: row.payment_methods,
                    refunds: RefundTerms::keeping(row.cancel_fee),
                },
                billing: Billing {
                    doors_minutes: row.doors_minutes,
                    labels: row.labels,
                    notice: row.notice.map(|notice| notice.0),
                },
            },
            lottery: row.lottery_id,
            questions: row.questions.unwrap_or_default().0,
            currency: row.currency,
            cancellation_reason: row.cancellation_reason,
            as_of: row.as_of,
        }
    });
    Ok(performances.collect())
}
