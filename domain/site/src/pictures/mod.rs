//! Shows' pictures and the site's logo. They are kept in the database, so every app and every backup has them.

mod copies;

use std::sync::Arc;

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    ids::ShowId,
    msg,
    picture::{Picture, Size},
    site_settings,
};
pub use copies::{Copies, MAX_MEGAPIXELS};
use sqlx::PgPool;
use ticketing::programme::show;

/// What a picture is of.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Show(ShowId),
    Logo,
}

impl Subject {
    fn require_right(self, actor: Actor) -> Result<()> {
        match self {
            Self::Show(id) => actor.require_for(Role::Operator, id),
            Self::Logo => actor.require(Role::Admin),
        }
    }

    fn show(self) -> Option<uuid::Uuid> {
        if let Self::Show(id) = self { Some(id.0) } else { None }
    }
}

/// One copy, as a browser gets it.
#[derive(Clone)]
pub struct File {
    pub media_type: String,
    pub content: Arc<[u8]>,
}

/// False if it had this picture already.
pub async fn upload(db: &PgPool, actor: Actor, of: Subject, file: impl AsRef<[u8]> + Send + 'static) -> Result<bool> {
    of.require_right(actor)?;
    set(db, actor, of, Some(&Copies::read(of, file).await?)).await
}

/// None removes it. False if that changed nothing.
pub async fn set(db: &PgPool, actor: Actor, of: Subject, copies: Option<&Copies>) -> Result<bool> {
    of.require_right(actor)?;
    let mut tx = db.begin().await?;
    let (entry, field, old) = match of {
        Subject::Show(id) => {
            let show = show::lock(&mut tx, id).await?;
            (Entry::new(Action::EditedShow, id.0, show.title), Field::Picture, show.picture)
        }
        Subject::Logo => {
            sqlx::query!("select id from site for update").fetch_one(&mut *tx).await?;
            let site = site_settings::load(&mut *tx).await?;
            (Entry::new(Action::ChangedSettings, site.id, site.name), Field::Logo, site.logo)
        }
    };
    let new = copies.map(|copies| &copies.picture);
    if old.as_ref() == new {
        return Ok(false);
    }
    sqlx::query!("delete from picture where show_id is not distinct from $1", of.show()).execute(&mut *tx).await?;
    if let Some(Copies { picture, media_type, large, small }) = copies {
        sqlx::query!(
            "insert into picture (show_id, digest, width, height, media_type, large, small)
             values ($1, $2, $3, $4, $5, $6, $7)",
            of.show(),
            picture.digest,
            picture.width as i32,
            picture.height as i32,
            *media_type,
            large.as_slice(),
            small.as_deref(),
        )
        .execute(&mut *tx)
        .await?;
    }
    let describe = |picture: &Picture| {
        msg!("audit-picture", width = picture.width, height = picture.height, mark = format!("{:.6}", picture.digest))
    };
    entry.change(field, old.as_ref().map(describe), new.map(describe)).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

/// Nobody can guess a digest, so this gives away no show that is still secret.
pub(crate) async fn file(db: &PgPool, digest: &str, size: Size) -> Result<File> {
    if !digest.bytes().all(|letter| letter.is_ascii_hexdigit()) {
        return Err(Error::NotFound("page"));
    }
    let row = sqlx::query!(
        r#"select media_type, coalesce(case when $2 then small end, large) as "content!"
           from picture where digest = $1 limit 1"#,
        digest,
        size == Size::Small,
    );
    let row = row.fetch_optional(db).await?.ok_or(Error::NotFound("page"))?;
    Ok(File { media_type: row.media_type, content: row.content.into() })
}
