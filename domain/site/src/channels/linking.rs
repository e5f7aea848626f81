//! Giving channels their links. No transaction spans both, since the links may be in another store. A channel without
//! a code is the note that its link is due, and the worker makes whatever the request could not.

use base::{
    Error, Result,
    ids::{ChannelId, PerformanceId, ShowId},
    messages::{ToValue, Translated},
    msg, site_settings,
};
use links::{Link, Links};
use sqlx::PgPool;
use ticketing::{programme::performance, reports::channel_label};

use super::{Channel, Owner};

/// Returns whether it made any.
pub async fn make_links(db: &PgPool, links: &Links) -> Result<bool> {
    let due = sqlx::query!("select id, show_id, performance_id, name from channel where code = '' order by id");
    let mut has_made = false;
    for channel in due.fetch_all(db).await? {
        let date = channel.performance_id.map(|id| Owner::Date(PerformanceId(id)));
        let Some(owner) = date.or(channel.show_id.map(|id| Owner::Show(ShowId(id)))) else { continue };
        match give_link(db, links, (owner, channel.id), &channel.name).await {
            Ok(()) => has_made = true,
            Err(outage @ Error::Unavailable(_)) => return Err(outage),
            // It must not hold up the others.
            Err(error) => tracing::warn!(channel = channel.id.0, ?error, "a channel has no link yet"),
        }
    }
    Ok(has_made)
}

async fn give_link(db: &PgPool, links: &Links, (owner, id): (Owner, ChannelId), name: &str) -> Result<()> {
    let key = make_link(db, links, (owner, id), name, "").await?.code.key().to_owned();
    let linked = sqlx::query!("update channel set code = $2 where id = $1 and code in ('', $2)", id.0, key);
    // Unless it has been removed meanwhile.
    if linked.execute(db).await?.rows_affected() == 0 {
        links.disable(&[key]).await?;
    }
    Ok(())
}

/// After a commit that has opened channels, so that staff need not wait for the worker.
pub async fn make_links_if_possible(db: &PgPool, links: &Links) {
    if let Err(error) = Box::pin(make_links(db, links)).await {
        tracing::warn!(?error, "a channel's link is left to the worker");
    }
}

pub(super) async fn make_link(
    db: &PgPool,
    links: &Links,
    (owner, id): (Owner, ChannelId),
    name: &str,
    alias: &str,
) -> Result<Link> {
    let (page, subject) = match owner {
        Owner::Show(id) => {
            let show = sqlx::query!(
                r#"select translated(title, title_translations) as "title!: Translated" from show where id = $1"#,
                id.0
            );
            (format!("/shows/{id}"), show.fetch_optional(db).await?.ok_or_else(ShowId::not_found)?.title.to_value())
        }
        Owner::Date(id) => (format!("/performances/{id}"), performance::load(db, id).await?.to_value()),
    };
    // Staff can edit a link's title, so it is stored as text.
    let title = msg!("channel-link-title", performance = subject, channel = channel_label(name));
    let title = site_settings::load(db).await?.language.say(title);
    links.shorten_our_page(&format!("{page}?via={id}"), &title, alias).await
}

/// Leaves out a channel whose link is still to be made.
pub async fn with_links(links: &Links, channels: Vec<Channel<String>>) -> Result<Vec<Channel>> {
    let keys = Vec::from_iter(channels.iter().map(|channel| channel.link.clone()).filter(|key| !key.is_empty()));
    let mut links = links.by_code(&keys).await?;
    let linked = channels.into_iter().filter_map(|Channel { id, owner, name, link, cast_secret, by_date }| {
        Some(Channel { id, owner, name, link: links.remove(&link)?, cast_secret, by_date })
    });
    Ok(linked.collect())
}
