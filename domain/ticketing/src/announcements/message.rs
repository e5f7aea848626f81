//! Writing to the ticket holders of any dates.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    creation,
    creation::Created,
    idempotency_key::IdempotencyKey,
    ids::{AnnouncementId, BookingId, PerformanceId},
    messages::{Translated, some_of},
    msg,
    outbox::Job,
    secret, text,
};
use serde::Serialize;
use sqlx::{PgConnection, PgPool, types::Json};

use super::{Audience, Kind, open, outside_sellers};
use crate::programme::{Performance, performance};

/// With these, the fullest form in Japanese still fits in a request.
const MAX_DATES: usize = 400;
const MAX_SUBJECT: usize = 150;
pub const MAX_TEXT: usize = 2_000;

/// How long after it was played a date is offered unasked.
const RECENT_DAYS: i32 = 30;

#[derive(Debug, Serialize)]
pub struct Wording {
    pub subject: Translated,
    pub text: Translated,
}

#[derive(Debug, Serialize)]
pub struct Draft {
    dates: Vec<PerformanceId>,
    wording: Wording,
}

#[derive(Debug)]
pub struct Preview {
    pub audience: Audience,
    /// The bookings of one address, if there is any.
    pub example: Vec<BookingId>,
    /// The outside sellers who have seats, and whose buyers it does not reach.
    pub sellers: Vec<String>,
}

#[derive(Debug)]
pub struct Sent {
    pub id: AnnouncementId,
    pub audience: Audience,
}

impl Wording {
    pub async fn load(db: &mut PgConnection, id: AnnouncementId) -> Result<Self> {
        let row = sqlx::query!("select subject, text from announcement where id = $1", id.0).fetch_one(db).await?;
        Ok(Self { subject: row.subject.unwrap_or_default().0, text: row.text.0 })
    }
}

impl Draft {
    pub fn parse(mut dates: Vec<PerformanceId>, subject: &Translated, text: &Translated) -> Result<Self> {
        dates.sort();
        dates.dedup();
        if !(1..=MAX_DATES).contains(&dates.len()) {
            return Err(Error::invalid("performance_ids", msg!("message-choose-dates", most = MAX_DATES)));
        }
        let subject = subject.tidied(|typed| text::line("subject", typed, MAX_SUBJECT))?;
        let text = text.tidied(|typed| text::paragraphs("text", typed, MAX_TEXT))?;
        if text.text.is_empty() {
            return Err(Error::invalid("text", msg!("text-missing", field = "text")));
        }
        Ok(Self { dates, wording: Wording { subject, text } })
    }

    pub fn wording(&self) -> &Wording {
        &self.wording
    }

    /// Differs for any other dates or words.
    pub fn digest(&self) -> String {
        secret::digest(&format!("{self:?}"))
    }

    async fn dates_for(&self, db: &mut PgConnection, actor: Actor) -> Result<Vec<Performance>> {
        actor.require_for_some(Role::Operator)?;
        let dates = performance::load_many(db, &self.dates).await?;
        dates.iter().try_for_each(|date| actor.require_for(Role::Operator, date.show_id))?;
        if dates.len() < self.dates.len() {
            return Err(Error::invalid("performance_ids", msg!("not-found", kind = "performance")));
        }
        Ok(dates)
    }
}

/// The coming and recent dates that have ticket holders, and those that are `chosen` already, in order of their start.
pub async fn dates_to_offer(db: &PgPool, actor: Actor, chosen: &[PerformanceId]) -> Result<Vec<Performance>> {
    let shows = actor.require_for_some(Role::Operator)?;
    let ids = sqlx::query_scalar!(
        "select id from performance
         where ($1::uuid[] is null or show_id = any($1))
           and (id = any($2)
                or (is_coming(performance) or starts_at > now() - make_interval(days => $3))
                   and exists (select from booking where performance_id = performance.id
                                                     and booking.status in ('awaiting_payment', 'confirmed')))",
        shows.only(),
        chosen as _,
        RECENT_DAYS,
    );
    performance::load_many(db, &ids.fetch_all(db).await?).await
}

/// Whom `send` would reach now.
pub async fn preview(db: &PgPool, actor: Actor, draft: &Draft) -> Result<Preview> {
    let mut db = db.acquire().await?;
    draft.dates_for(&mut db, actor).await?;
    let audience = someone(&mut db, draft).await?;
    let example = sqlx::query_scalar!(
        r#"with live as (select id, email from booking
                         where performance_id = any($1) and status in ('awaiting_payment', 'confirmed'))
           select id as "id!: BookingId" from live where email = (select min(email) from live) order by id"#,
        &draft.dates as _,
    );
    let example = example.fetch_all(&mut *db).await?;
    Ok(Preview { audience, example, sellers: outside_sellers(&mut *db, &draft.dates).await? })
}

/// Each address gets one mail, whatever it has booked. The same words to the same dates within an hour are the same
/// message, whoever sends them and under whichever key.
pub async fn send(db: &PgPool, actor: Actor, key: Option<&IdempotencyKey>, draft: &Draft) -> Result<Created<Sent>> {
    let mut tx = db.begin().await?;
    let dates = draft.dates_for(&mut tx, actor).await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("message", draft)).await?;
    let id = AnnouncementId(claim.record);
    let earlier = if claim.replayed { Some(id) } else { twin(&mut tx, draft).await? };
    if let Some(id) = earlier {
        let audience = Audience::of_announcement(&mut *tx, id).await?;
        return Ok(Created { record: Sent { id, audience }, replayed: true });
    }

    let (audience, Wording { subject, text }) = (someone(&mut tx, draft).await?, &draft.wording);
    open::insert(&mut tx, actor, id, Kind::Message, &draft.dates, Some(subject), text).await?;
    let addresses = sqlx::query_scalar!(
        r#"select array_agg(id order by id) as "bookings!: Vec<BookingId>"
           from booking
           where performance_id = any($1) and email is not null and status in ('awaiting_payment', 'confirmed')
           group by email"#,
        &draft.dates as _,
    );
    let addresses = addresses.fetch_all(&mut *tx).await?;
    let jobs = Vec::from_iter(addresses.into_iter().map(|bookings| Job::Message { announcement: id, bookings }));
    Job::enqueue_in_bulk(&mut tx, jobs).await?;
    Entry::new(Action::SentMessage, id.0, subject)
        .with(Field::Performance, some_of(&dates))
        .with(Field::Bookings, audience.bookings)
        .record(&mut tx, actor)
        .await?;
    tx.commit().await?;
    Ok(claim.with(Sent { id, audience }))
}

async fn someone(db: &mut PgConnection, draft: &Draft) -> Result<Audience> {
    let audience = Audience::of_dates(db, &draft.dates).await?;
    if audience.bookings == 0 {
        return Err(Error::invalid("performance_ids", msg!("message-to-nobody")));
    }
    Ok(audience)
}

/// It waits for one that is being sent.
async fn twin(tx: &mut PgConnection, draft: &Draft) -> Result<Option<AnnouncementId>> {
    sqlx::query!("select from pg_advisory_xact_lock(hashtextextended($1, 0))", draft.digest())
        .execute(&mut *tx)
        .await?;
    let twin = sqlx::query_scalar!(
        "select id from announcement
         where created_at > now() - interval '1 hour' and dates = $1 and subject = $2 and text = $3 limit 1",
        &draft.dates as _,
        Json(&draft.wording.subject) as _,
        Json(&draft.wording.text) as _,
    );
    Ok(twin.fetch_optional(tx).await?)
}
