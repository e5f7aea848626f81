//! The bookings that a show's cast members bring in (扱い). A member is a channel, which `site::cast` opens.

mod credit;
mod guests;

use base::{
    Error, Result,
    actor::{Actor, Role},
    ids::{ChannelId, ShowId},
    msg,
};
pub use credit::{credit, credited};
pub use guests::{Guest, Guests, MOST_GUESTS, guests};
use sqlx::{PgExecutor, PgPool};

#[derive(Clone, Debug)]
pub struct Member {
    pub id: ChannelId,
    pub name: String,
}

impl Member {
    pub fn among(cast: &[Self], id: ChannelId) -> Result<&Self> {
        cast.iter().find(|member| member.id == id).ok_or_else(|| Error::invalid("cast_id", msg!("cast-not-in-show")))
    }
}

/// In the order in which they were added.
pub async fn of_show(db: impl PgExecutor<'_>, actor: Actor, show: ShowId) -> Result<Vec<Member>> {
    actor.require_for(Role::Seller, show)?;
    let members = sqlx::query_as!(
        Member,
        "select id, name from channel where show_id = $1 and cast_secret is not null order by id",
        show.0,
    );
    Ok(members.fetch_all(db).await?)
}

/// The member who will see the name on a booking for `show` that comes by this channel.
pub async fn who_will_see(db: &PgPool, channel: Option<ChannelId>, show: ShowId) -> Result<Option<String>> {
    let Some(channel) = channel else { return Ok(None) };
    let name = sqlx::query_scalar!(
        "select name from channel where id = $1 and show_id = $2 and cast_secret is not null",
        channel.0,
        show.0,
    );
    Ok(name.fetch_optional(db).await?)
}
