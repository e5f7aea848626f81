//! Those who want news, as CSV, a part at a time.

use accounts::Email;
use base::{
    Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    database,
    hall_time::TimeZone,
    ids::ShowId,
    messages::Language,
    msg, sheets,
    sheets::Cell,
    text,
};
use sqlx::PgPool;
use uuid::Uuid;

use crate::{halls::hall, programme::show};

const COLUMNS: [&str; 5] = ["email", "name", "reading", "consented_at", "source"];

const AT_ONCE: i64 = 2_000;

/// A row for each address, in their order.
pub struct MailingFile {
    db: PgPool,
    language: Language,
    clock: TimeZone,
    tag: Option<String>,
    show: Option<ShowId>,
    /// The last address that has been read.
    after: String,
}

impl MailingFile {
    /// Only those with `tag`, unless it is empty, and only those with a booking for `show` that has not been cancelled.
    pub async fn open(db: &PgPool, actor: Actor, tag: &str, show: Option<ShowId>, language: Language) -> Result<Self> {
        actor.require(Role::Operator)?;
        let tag = text::optional_line("tags", &text::narrow(tag), 40)?;
        let title = match show {
            Some(id) => Some(show::get(db, actor, id).await?.title),
            None => None,
        };
        let entry = Entry::new(Action::ExportedMailingList, Uuid::nil(), msg!("mailing-list"));
        entry.with(Field::Tags, &tag).with(Field::Show, title).record(&mut *db.acquire().await?, actor).await?;
        Ok(Self { db: db.clone(), language, clock: hall::site_clock(db).await?, tag, show, after: String::new() })
    }

    pub fn header(&self) -> Result<Vec<u8>> {
        sheets::write_csv(COLUMNS.map(|column| self.language.say(msg!("mailing-column", column))), [])
    }

    /// None after the last.
    pub async fn next_part(&mut self) -> Result<Option<Vec<u8>>> {
        let rows = sqlx::query!(
            r#"select distinct on (said.email) said.email as "email!: Email", name as "name!", reading,
                      standing.at as "at!", standing.source as "source!"
               from consent as said, lateral (
                   select standing.*, name, reading
                   from standing_consent as standing join customer on customer.id = customer_id
                   where standing.id = said.id offset 0) as standing
               where said.email > $1 and said.is_given and is_confirmed
                 and ($2::text is null or exists (
                     select from customer where person_id = standing.person_id and $2 = any(tags) offset 0))
                 and ($3::uuid is null or exists (
                     select from customer join customer_booking as theirs on theirs.record_id = customer.id
                                 join booking on booking.id = booking_id join performance on performance.id = performance_id
                     where person_id = standing.person_id and show_id = $3
                       and booking.status in ('awaiting_payment', 'confirmed') offset 0))
               order by said.email, said.id desc limit $4"#,
            self.after,
            self.tag,
            self.show.map(|id| id.0),
            AT_ONCE,
        );
        let rows = rows.fetch_all(&self.db).await?;
        let Some(last) = rows.last() else { return Ok(None) };
        self.after = last.email.to_string();
        let lines = rows.iter().map(|row| {
            [
                Cell::Text(row.email.as_str()),
                Cell::Text(&row.name),
                Cell::Text(row.reading.as_deref().unwrap_or_default()),
                Cell::Figure(self.clock.at(row.at).rfc3339()),
                Cell::Text(row.source.name()),
            ]
        });
        sheets::continue_csv(lines).map(Some)
    }
}

/// The commonest tags, to choose from.
pub async fn mailing_tags(db: &PgPool, actor: Actor) -> Result<Vec<String>> {
    actor.require(Role::Operator)?;
    let tags = sqlx::query_scalar!(
        r#"select tag as "tag!" from customer, unnest(tags) as tag where tags <> '{}'
           group by tag order by count(*) desc, tag limit 100"#
    );
    Ok(tags.fetch_all(&mut *database::begin_search(db).await?).await?)
}
