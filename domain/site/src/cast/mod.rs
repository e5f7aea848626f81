//! Cast members' links (扱い). Each member is a channel of their show, with a private page that lists their guests.

mod add;
mod page;
mod tally;

pub use add::{MAX_MEMBERS, add, pasted};
use base::{
    Result,
    actor::{Actor, Role, Shows},
    ids::{ChannelId, ShowId},
};
use links::Links;
pub use page::{Page, RATE, open, page_url, renew};
use sqlx::PgPool;
pub use tally::Tally;
use ticketing::programme::show;

use crate::channels::{self, Channel, Owner};

pub async fn get(db: &PgPool, links: &Links, actor: Actor, show: ShowId, id: ChannelId) -> Result<Channel> {
    actor.require_for(Role::Operator, show)?;
    let members = members(db, links, actor, show).await?;
    members.into_iter().find(|member| member.id == id).ok_or_else(ChannelId::not_found)
}

/// With their results for this show alone.
async fn members(db: &PgPool, links: &Links, actor: Actor, id: ShowId) -> Result<Vec<Channel>> {
    show::get(db, actor, id).await?;
    let mut channels =
        channels::of_owners(&mut *db.acquire().await?, Shows::from(Some(vec![id.0])), &[Owner::Show(id)]).await?;
    channels.retain(|channel| channel.cast_secret.is_some());
    channels::with_links(links, channels).await
}
