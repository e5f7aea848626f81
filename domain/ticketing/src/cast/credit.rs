//! Saying whose guest a booking is, for one that did not come by their link.

use base::{
    Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    ids::{BookingId, ChannelId},
    msg,
};
use sqlx::{PgConnection, PgPool};

use super::{Member, of_show};
use crate::{orders::record, reports::channel_label, rights};

/// The member of its show's cast whom it counts for.
pub async fn credited(db: &PgPool, actor: Actor, booking: BookingId) -> Result<Option<ChannelId>> {
    rights::for_booking(db, actor, Role::Seller, booking).await?;
    let member = sqlx::query_scalar!(
        "select channel.id from booking join performance on performance.id = booking.performance_id
              join channel on (channel.id, channel.show_id) = (channel_id, performance.show_id)
         where booking.id = $1 and cast_secret is not null",
        booking.0,
    );
    Ok(member.fetch_optional(db).await?)
}

/// A booking has one channel, so a member takes the place of a flyer. Nobody, as `to`, leaves a flyer be.
/// False if it was so already.
pub async fn credit(db: &PgPool, actor: Actor, id: BookingId, to: Option<ChannelId>) -> Result<bool> {
    rights::for_booking(db, actor, Role::Seller, id).await?;
    let mut tx = db.begin().await?;
    let booking = record::lock(&mut tx, id).await?;
    let cast = of_show(&mut *tx, actor, booking.performance.show_id).await?;
    let new = to.map(|member| Member::among(&cast, member)).transpose()?;
    let old = channel_of(&mut tx, id).await?;
    if old.as_ref().map(|old| old.id).filter(|&old| Member::among(&cast, old).is_ok()) == to {
        return Ok(false);
    }
    sqlx::query!("update booking set channel_id = $2 where id = $1", id.0, to.map(|channel| channel.0))
        .execute(&mut *tx)
        .await?;
    let (from, to) = (old.map(|old| channel_label(&old.name)), new.map(|member| &member.name));
    Entry::new(Action::CreditedBooking, id.0, &booking.reference)
        .change_of(Field::Other, msg!("cast-credit"), from, to)
        .record(&mut tx, actor)
        .await?;
    tx.commit().await?;
    Ok(true)
}

async fn channel_of(tx: &mut PgConnection, booking: BookingId) -> Result<Option<Member>> {
    let channel = sqlx::query_as!(
        Member,
        "select channel.id, channel.name from booking join channel on channel.id = channel_id where booking.id = $1",
        booking.0,
    );
    Ok(channel.fetch_optional(tx).await?)
}
