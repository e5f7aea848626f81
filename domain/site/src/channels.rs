//! Which flyer sold the seats. Each channel has a short link whose target carries the channel's id;
//! the pages hand that on, and the booking keeps it. No cookie is involved.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    error::{OnConstraint, Refusal},
    ids::{ChannelId, PerformanceId},
    messages::Value,
    money::Money,
    msg, site_settings, text,
};
use links::{Link, Mint};
use sqlx::{PgConnection, PgPool};
use ticketing::{
    programme::{Performance, Status, performance},
    reports::{POSTER, channel_label},
};

#[derive(Debug)]
pub struct Channel {
    pub id: ChannelId,
    pub name: String,
    pub link: Link,
    /// Those that are confirmed, for whichever date the customer went on to choose.
    pub bookings: i64,
    pub seats: i64,
    /// Bookings that await payment. They are in no other figure.
    pub awaiting: i64,
    /// What its bookings are charged, in each currency.
    pub takings: Vec<Money>,
}

impl Channel {
    pub fn label(&self) -> Value {
        channel_label(&self.name)
    }

    /// Publishing would make the poster's again.
    pub fn require_editable(&self) -> Result<()> {
        if self.name == POSTER { Err(Error::invalid("channel", msg!("poster-channel-stays"))) } else { Ok(()) }
    }

    /// One that is credited with a booking stays, so that the figures add up.
    pub fn require_removable(&self) -> Result<()> {
        self.require_editable()?;
        let count = self.bookings + self.awaiting;
        if count > 0 {
            return Err(Refusal::SeatsSold.because(msg!("channel-has-bookings", count)));
        }
        Ok(())
    }
}

pub(super) async fn open_poster(tx: &mut PgConnection, mint: &Mint, performance: &Performance) -> Result<()> {
    if performance.status != Status::Draft {
        open(tx, mint, performance, POSTER, "").await?;
    }
    Ok(())
}

/// `alias` may be empty. A name that the performance has already is refused.
pub async fn add(db: &PgPool, mint: &Mint, actor: Actor, id: PerformanceId, name: &str, alias: &str) -> Result<()> {
    actor.require(Role::Operator)?;
    let name = text::line("name", name, 60)?;
    let mut tx = db.begin().await?;
    let performance = performance::lock_shared(&mut tx, id).await?;
    performance.require_not_cancelled()?;
    let link = open(&mut tx, mint, &performance, &name, alias).await?;
    let link = link.ok_or_else(|| Error::invalid("name", msg!("channel-exists", name)))?;
    Entry::new(Action::AddedChannel, id.0, &performance)
        .change_of(Field::Other, &name, Value::NONE, link.code.to_string())
        .record(&mut tx, actor)
        .await?;
    Ok(tx.commit().await?)
}

/// Whether the name was another. `seen` is the one that is meant to be replaced. The link stays as it is.
pub async fn rename(
    db: &PgPool,
    actor: Actor,
    (performance, id): (PerformanceId, ChannelId),
    seen: Option<&str>,
    name: &str,
) -> Result<bool> {
    actor.require(Role::Operator)?;
    let name = text::line("name", name, 60)?;
    let mut tx = db.begin().await?;
    let (performance, old) = lock(&mut tx, performance, id).await?;
    if name == old.name {
        return Ok(false);
    }
    Error::unless_current(seen, &old.name)?;
    let renamed = sqlx::query!("update channel set name = $2 where id = $1", id.0, name).execute(&mut *tx).await;
    renamed
        .on_constraint("channel_performance_id_name_key", || Error::invalid("name", msg!("channel-exists", name)))?;
    Entry::new(Action::RenamedChannel, performance.id.0, &performance)
        .change(Field::Name, old.name, &name)
        .record(&mut tx, actor)
        .await?;
    tx.commit().await?;
    Ok(true)
}

/// Returns it as it was.
pub async fn remove(db: &PgPool, actor: Actor, (performance, id): (PerformanceId, ChannelId)) -> Result<Channel> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let (performance, channel) = lock(&mut tx, performance, id).await?;
    channel.require_removable()?;
    close(&mut tx, &[id]).await?;
    Entry::new(Action::RemovedChannel, performance.id.0, &performance)
        .change_of(Field::Other, &channel.name, channel.link.code.to_string(), Value::NONE)
        .record(&mut tx, actor)
        .await?;
    tx.commit().await?;
    Ok(channel)
}

/// For a change. It waits for the bookings in flight, which may credit the channel.
async fn lock(tx: &mut PgConnection, performance: PerformanceId, id: ChannelId) -> Result<(Performance, Channel)> {
    let performance = performance::lock_exclusive(tx, performance).await?;
    let channel = find(tx, performance.id, id).await?;
    channel.require_editable()?;
    Ok((performance, channel))
}

/// Deletes the channels and disables their links, which may be in print. No link is ever deleted.
pub(super) async fn close(tx: &mut PgConnection, ids: &[ChannelId]) -> Result<()> {
    let codes = sqlx::query_scalar!("delete from channel where id = any($1) returning code", ids as _);
    let codes = codes.fetch_all(&mut *tx).await?;
    links::disable(tx, &codes).await
}

/// None if the performance has a channel of that name.
async fn open(
    tx: &mut PgConnection,
    mint: &Mint,
    performance: &Performance,
    name: &str,
    alias: &str,
) -> Result<Option<Link>> {
    let id = sqlx::query_scalar!(
        "insert into channel (performance_id, name, code) values ($1, $2, '') on conflict do nothing returning id",
        performance.id.0,
        name,
    )
    .fetch_optional(&mut *tx)
    .await?;
    let Some(id) = id else { return Ok(None) };

    let path = format!("/performances/{}?via={id}", performance.id);
    // Staff can edit a link's title, so it is stored as text.
    let title = site_settings::load(&mut *tx).await?.language.say(msg!(
        "channel-link-title",
        performance,
        channel = channel_label(name)
    ));
    let link = links::create::to_our_page(tx, mint, &path, &title, alias).await?;
    sqlx::query!("update channel set code = $2 where id = $1", id.0, link.code.key()).execute(tx).await?;
    Ok(Some(link))
}

/// The oldest first.
pub async fn list(db: &PgPool, actor: Actor, performance: PerformanceId) -> Result<Vec<Channel>> {
    actor.require(Role::Operator)?;
    of_dates(&mut *db.acquire().await?, &[performance]).await
}

pub async fn get(db: &PgPool, actor: Actor, (performance, id): (PerformanceId, ChannelId)) -> Result<Channel> {
    actor.require(Role::Operator)?;
    find(&mut *db.acquire().await?, performance, id).await
}

async fn find(db: &mut PgConnection, performance: PerformanceId, id: ChannelId) -> Result<Channel> {
    of_dates(db, &[performance]).await?.into_iter().find(|channel| channel.id == id).ok_or_else(ChannelId::not_found)
}

pub(super) async fn of_dates(db: &mut PgConnection, dates: &[PerformanceId]) -> Result<Vec<Channel>> {
    let rows = sqlx::query!(
        r#"select channel.id, channel.name, code,
                  count(distinct booking_id) filter (where status = 'confirmed') as "bookings!",
                  count(ticket.id) filter (where status = 'confirmed') as "seats!",
                  count(distinct booking_id) filter (where status = 'awaiting_payment') as "awaiting!"
           from channel
           left join booking on channel_id = channel.id
           left join ticket on booking_id = booking.id and cancelled_at is null
           where channel.performance_id = any($1) group by channel.id order by channel.id"#,
        dates as _,
    )
    .fetch_all(&mut *db)
    .await?;
    let charges = sqlx::query!(
        r#"select channel.id, currency, sum(amount)::bigint as "sum!"
           from channel join booking on channel_id = channel.id join ledger on booking_id = booking.id
           where channel.performance_id = any($1) and status <> 'awaiting_payment' and payment_id is null
           group by channel.id, currency having sum(amount) <> 0 order by currency"#,
        dates as _,
    )
    .fetch_all(&mut *db)
    .await?;
    let mut links = links::by_code(db, &rows.iter().map(|row| row.code.clone()).collect::<Vec<_>>()).await?;
    let channels = rows.into_iter().filter_map(|row| {
        let own = charges.iter().filter(|charge| charge.id == row.id);
        Some(Channel {
            id: row.id,
            name: row.name,
            link: links.remove(&row.code)?,
            bookings: row.bookings,
            seats: row.seats,
            awaiting: row.awaiting,
            takings: own.map(|charge| charge.currency.amount(charge.sum)).collect(),
        })
    });
    Ok(channels.collect())
}
