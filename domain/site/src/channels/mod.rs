//! Which flyer sold the seats. Each channel has a short link whose target carries the channel's id;
//! the pages hand that on, and the booking keeps it. No cookie is involved.

mod linking;

use base::{
    Error, Result,
    actor::{Actor, Role, Shows},
    audit::{Action, Entry, Field},
    error::{OnConstraint, Refusal},
    ids::{ChannelId, PerformanceId, ShowId},
    messages::{ToValue, Value},
    msg,
    outbox::Job,
    text,
};
pub use linking::make_links;
pub(super) use linking::{make_links_if_possible, with_links};
use links::{Link, Links};
use sqlx::{PgConnection, PgPool};
use ticketing::{
    programme::{Performance, Status, performance, show},
    reports::{ChannelResults, POSTER, channel_label},
    rights,
};
use uuid::Uuid;

/// Whose page a channel's link leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    Show(ShowId),
    Date(PerformanceId),
}

/// Until it is given its link, it has the link's code, which is empty while the link is still to be made.
#[derive(Debug)]
pub struct Channel<L = Link> {
    pub id: ChannelId,
    pub owner: Owner,
    pub name: String,
    pub link: L,
    /// Opens the private page of a cast member, if the channel is one.
    pub cast_secret: Option<String>,
    /// For whichever dates its customers went on to choose.
    pub by_date: Vec<(PerformanceId, ChannelResults)>,
}

impl Owner {
    /// An id is a show's or a date's, never both.
    fn id(self) -> Uuid {
        match self {
            Self::Show(id) => id.0,
            Self::Date(id) => id.0,
        }
    }

    async fn require_right(self, db: &PgPool, actor: Actor) -> Result<()> {
        match self {
            Self::Show(id) => actor.require_for(Role::Operator, id),
            Self::Date(id) => rights::for_performance(db, actor, Role::Operator, id).await,
        }
    }

    /// Returns its name. A date's lock also waits for its bookings in flight, which may credit a channel.
    pub(super) async fn lock(self, tx: &mut PgConnection, actor: Actor) -> Result<Value> {
        Ok(match self {
            Self::Show(id) => {
                sqlx::query!("select from show where id = $1 for no key update", id.0).execute(&mut *tx).await?;
                show::get(tx, actor, id).await?.title.to_value()
            }
            Self::Date(id) => performance::lock_exclusive(tx, id).await?.to_value(),
        })
    }

    /// For `(show_id, performance_id)`.
    fn columns(self) -> (Option<Uuid>, Option<Uuid>) {
        match self {
            Self::Show(id) => (Some(id.0), None),
            Self::Date(id) => (None, Some(id.0)),
        }
    }

    fn has_already(self, name: &str) -> Error {
        let message = match self {
            Self::Show(_) => msg!("channel-exists-for-show", name),
            Self::Date(_) => msg!("channel-exists", name),
        };
        Error::invalid("name", message)
    }
}

impl<L> Channel<L> {
    pub fn label(&self) -> Value {
        channel_label(&self.name)
    }

    pub fn results(&self) -> ChannelResults {
        self.by_date.iter().map(|(_, results)| results).sum()
    }

    /// Publishing would make a date's poster's again.
    pub fn require_editable(&self) -> Result<()> {
        if self.name == POSTER && matches!(self.owner, Owner::Date(_)) {
            return Err(Error::invalid("channel", msg!("poster-channel-stays")));
        }
        Ok(())
    }

    /// One that is credited with a booking stays, so that the figures add up.
    pub fn require_removable(&self) -> Result<()> {
        self.require_editable()?;
        let ChannelResults { bookings, awaiting, .. } = self.results();
        if bookings + awaiting > 0 {
            return Err(Refusal::SeatsSold.because(msg!("channel-has-bookings", count = bookings + awaiting)));
        }
        Ok(())
    }
}

pub(super) async fn open_poster(tx: &mut PgConnection, performance: &Performance) -> Result<()> {
    if performance.status != Status::Draft {
        open(tx, Owner::Date(performance.id), POSTER).await?;
    }
    Ok(())
}

/// `alias` may be empty. A name that the owner has already is refused. The link comes first, since its alias can be too.
pub async fn add(db: &PgPool, links: &Links, actor: Actor, owner: Owner, name: &str, alias: &str) -> Result<()> {
    owner.require_right(db, actor).await?;
    let name = text::line("name", name, 60)?;
    require_room(&mut *db.acquire().await?, actor, owner, &name).await?;
    let id = sqlx::query_scalar!(r#"select nextval('channel_id_seq') as "id!""#).fetch_one(db).await?;
    let link = linking::make_link(db, links, (owner, ChannelId(id)), &name, alias).await?;

    let added = async {
        let (mut tx, (show, date)) = (db.begin().await?, owner.columns());
        let subject = require_room(&mut tx, actor, owner, &name).await?;
        let insert = sqlx::query!(
            "insert into channel (id, show_id, performance_id, name, code) overriding system value
             values ($1, $2, $3, $4, $5) on conflict do nothing",
            id,
            show,
            date,
            name,
            link.code.key(),
        );
        if insert.execute(&mut *tx).await?.rows_affected() == 0 {
            return Err(owner.has_already(&name));
        }
        let entry = Entry::new(Action::AddedChannel, owner.id(), subject);
        entry.change_of(Field::Other, &name, Value::NONE, link.code.to_string()).record(&mut tx, actor).await?;
        Ok(tx.commit().await?)
    };
    let added = added.await;
    // After an outage the channel may be there all the same.
    if added.as_ref().is_err_and(|error| !matches!(error, Error::Unavailable(_))) {
        links.disable(&[link.code.key().to_owned()]).await?;
    }
    added
}

/// Locks the owner, and returns its name.
async fn require_room(tx: &mut PgConnection, actor: Actor, owner: Owner, name: &str) -> Result<Value> {
    let subject = match owner {
        Owner::Show(_) => owner.lock(tx, actor).await?,
        Owner::Date(id) => {
            let performance = performance::lock_shared(tx, id).await?;
            performance.require_not_cancelled()?;
            performance.to_value()
        }
    };
    let namesake =
        sqlx::query!("select from channel where (show_id = $1 or performance_id = $1) and name = $2", owner.id(), name);
    if namesake.fetch_optional(tx).await?.is_some() { Err(owner.has_already(name)) } else { Ok(subject) }
}

/// Whether the name was another. `seen` is the one that is meant to be replaced. The link stays as it is.
pub async fn rename(
    db: &PgPool,
    actor: Actor,
    (owner, id): (Owner, ChannelId),
    seen: Option<&str>,
    name: &str,
) -> Result<bool> {
    owner.require_right(db, actor).await?;
    let name = text::line("name", name, 60)?;
    let mut tx = db.begin().await?;
    let subject = owner.lock(&mut tx, actor).await?;
    let old = find(&mut tx, Shows::ALL, owner, id).await?;
    old.require_editable()?;
    if name == old.name {
        return Ok(false);
    }
    Error::unless_current(seen, &old.name)?;
    let one_per_name = match owner {
        Owner::Show(_) => "one_channel_per_show_and_name",
        Owner::Date(_) => "channel_performance_id_name_key",
    };
    let renamed = sqlx::query!("update channel set name = $2 where id = $1", id.0, name).execute(&mut *tx).await;
    renamed.on_constraint(one_per_name, || owner.has_already(&name))?;
    Entry::new(Action::RenamedChannel, owner.id(), subject)
        .change(Field::Name, old.name, &name)
        .record(&mut tx, actor)
        .await?;
    tx.commit().await?;
    Ok(true)
}

/// Returns the name that it had.
pub async fn remove(db: &PgPool, links: &Links, actor: Actor, (owner, id): (Owner, ChannelId)) -> Result<String> {
    owner.require_right(db, actor).await?;
    let mut tx = db.begin().await?;
    let subject = owner.lock(&mut tx, actor).await?;
    let channel = find(&mut tx, Shows::ALL, owner, id).await?;
    channel.require_removable()?;
    let closed = close(&mut tx, &[id]).await?;
    Entry::new(Action::RemovedChannel, owner.id(), subject)
        .change_of(Field::Other, &channel.name, &channel.link, Value::NONE)
        .record(&mut tx, actor)
        .await?;
    tx.commit().await?;
    closed.disable_if_possible(links).await;
    Ok(channel.name)
}

/// The codes of channels that are gone. A job disables their links, which may be in print. No link is ever deleted.
pub(super) struct Closed(Vec<String>);

impl Closed {
    /// After the commit, so that staff need not wait for the worker.
    pub async fn disable_if_possible(self, links: &Links) {
        let _ = links.disable(&self.0).await;
    }
}

pub(super) async fn close(tx: &mut PgConnection, ids: &[ChannelId]) -> Result<Closed> {
    let codes = sqlx::query_scalar!("delete from channel where id = any($1) returning code", ids as _);
    let mut codes = codes.fetch_all(&mut *tx).await?;
    codes.retain(|code| !code.is_empty());
    if !codes.is_empty() {
        Job::DisableLinks { codes: codes.clone(), request: Uuid::now_v7() }.enqueue(tx).await?;
    }
    Ok(Closed(codes))
}

/// Its link is made after the commit. None if the owner has a channel of that name.
pub(super) async fn open(tx: &mut PgConnection, owner: Owner, name: &str) -> Result<Option<ChannelId>> {
    let (show, date) = owner.columns();
    let id = sqlx::query_scalar!(
        "insert into channel (show_id, performance_id, name, code) values ($1, $2, $3, '')
         on conflict do nothing returning id",
        show,
        date,
        name,
    );
    Ok(id.fetch_optional(tx).await?)
}

/// The oldest first.
pub async fn list(db: &PgPool, links: &Links, actor: Actor, owner: Owner) -> Result<Vec<Channel>> {
    owner.require_right(db, actor).await?;
    let channels = of_owners(&mut *db.acquire().await?, actor.shows, &[owner]).await?;
    with_links(links, channels).await
}

pub async fn get(db: &PgPool, links: &Links, actor: Actor, (owner, id): (Owner, ChannelId)) -> Result<Channel> {
    owner.require_right(db, actor).await?;
    let channel = find(&mut *db.acquire().await?, actor.shows, owner, id).await?;
    with_links(links, vec![channel]).await?.pop().ok_or_else(ChannelId::not_found)
}

async fn find(db: &mut PgConnection, shows: Shows, owner: Owner, id: ChannelId) -> Result<Channel<String>> {
    let channels = of_owners(db, shows, &[owner]).await?;
    channels.into_iter().find(|channel| channel.id == id).ok_or_else(ChannelId::not_found)
}

/// With their results for `shows`.
pub(super) async fn of_owners(db: &mut PgConnection, shows: Shows, owners: &[Owner]) -> Result<Vec<Channel<String>>> {
    let rows = sqlx::query!(
        r#"select id, coalesce(show_id, performance_id) as "owner!", name, code, cast_secret
           from channel where show_id = any($1) or performance_id = any($1) order by id"#,
        &Vec::from_iter(owners.iter().map(|owner| owner.id())),
    )
    .fetch_all(&mut *db)
    .await?;
    let mut results = ChannelResults::by_date(db, shows, &Vec::from_iter(rows.iter().map(|row| row.id))).await?;
    let channels = rows.into_iter().filter_map(|row| {
        Some(Channel {
            id: row.id,
            owner: *owners.iter().find(|owner| owner.id() == row.owner)?,
            name: row.name,
            cast_secret: row.cast_secret,
            link: row.code,
            by_date: results.remove(&row.id).unwrap_or_default(),
        })
    });
    Ok(channels.collect())
}
