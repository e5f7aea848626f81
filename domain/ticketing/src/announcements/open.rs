//! Recording an announcement, and whom it is for.

use base::{
    Result,
    actor::Actor,
    ids::{AnnouncementId, PerformanceId},
    messages::{Message, Translated},
    msg,
};
use sqlx::{PgConnection, types::Json};
use uuid::Uuid;

use super::outside_sellers;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, sqlx::Type)]
#[sqlx(type_name = "announcement_kind", rename_all = "snake_case")]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    Message,
    TimeChanged,
    Postponed,
    Transferred,
    Cancelled,
}

impl Kind {
    pub fn label(self) -> Message {
        msg!("announcement-kind", kind = <&str>::from(self))
    }
}

/// It is for the bookings that are live on `dates` now, so it comes before they are moved or cancelled. `text` is
/// what staff gave as the reason, if anything. The caller checks the right, and queues the mail in bulk.
pub async fn open(
    tx: &mut PgConnection,
    actor: Actor,
    kind: Kind,
    dates: &[PerformanceId],
    text: &str,
) -> Result<AnnouncementId> {
    let id = AnnouncementId(Uuid::now_v7());
    insert(tx, actor, id, kind, dates, None, &text.into()).await?;
    Ok(id)
}

pub(super) async fn insert(
    tx: &mut PgConnection,
    actor: Actor,
    id: AnnouncementId,
    kind: Kind,
    dates: &[PerformanceId],
    subject: Option<&Translated>,
    text: &Translated,
) -> Result<()> {
    let sellers = outside_sellers(&mut *tx, dates).await?;
    sqlx::query!(
        "with made as (
             insert into announcement (id, kind, dates, subject, text, made_by, sellers)
             values ($1, $2, array(select distinct unnest($3::uuid[]) order by 1), $4, $5, $6, $7))
         insert into announcement_booking (announcement_id, booking_id, is_to_ring)
         select $1, id, email is null from booking
         where performance_id = any($3) and status in ('awaiting_payment', 'confirmed')",
        id.0,
        kind as _,
        dates as _,
        subject.map(Json) as _,
        Json(text) as _,
        actor.id.0,
        &sellers,
    )
    .execute(tx)
    .await?;
    Ok(())
}
