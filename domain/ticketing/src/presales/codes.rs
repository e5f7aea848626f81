//! A presale's codes: one that a group shares, or many that are each good for one booking.

use base::{
    Error, Result,
    actor::Actor,
    ids::{PresaleId, ShowId},
    messages::{Language, Message},
    msg, secret,
    sheets::{Cell, write_csv},
    text,
};
use serde::Serialize;
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use crate::pricing::discount::fold;

pub const MAX_CODES: i32 = 20_000;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Codes {
    Shared(String),
    /// So many, which are made at random.
    SingleUse(i32),
}

impl Codes {
    /// From a form or a request, which has a field for each kind.
    pub fn either(code: &str, count: Option<i32>) -> Result<Self> {
        match (code.trim(), count) {
            ("", Some(count)) => Ok(Self::SingleUse(count)),
            (code, None) if !code.is_empty() => Ok(Self::Shared(code.to_owned())),
            _ => Err(Error::invalid("code", msg!("presale-code-or-count"))),
        }
    }

    pub fn label(&self) -> Message {
        match self {
            Self::Shared(code) => msg!("presale-shared-code-is", code),
            Self::SingleUse(count) => msg!("presale-single-use-codes", count),
        }
    }

    /// Single-use codes may be in their owners' hands, so none is ever taken back.
    pub(super) fn checked(&self, old: Option<&Self>) -> Result<Self> {
        let (field, message) = match (self, old) {
            (Self::Shared(_), Some(Self::SingleUse(_))) => ("code", msg!("presale-keeps-its-kind")),
            (Self::SingleUse(_), Some(Self::Shared(_))) => ("single_use_codes", msg!("presale-keeps-its-kind")),
            (Self::Shared(code), _) if fold(code).chars().count() < 3 => ("code", msg!("discount-code-too-short")),
            (Self::Shared(code), _) => return text::line("code", code, 40).map(Self::Shared),
            (Self::SingleUse(count), Some(Self::SingleUse(made))) if count < made => {
                ("single_use_codes", msg!("presale-codes-stay", count = made))
            }
            (Self::SingleUse(1..=MAX_CODES), _) => return Ok(self.clone()),
            (Self::SingleUse(_), _) => ("single_use_codes", msg!("presale-bad-count", most = MAX_CODES)),
        };
        Err(Error::invalid(field, message))
    }
}

/// Both are checked. A shared code that is changed shuts out the browsers that kept the old one.
pub(super) async fn write(tx: &mut PgConnection, id: PresaleId, old: Option<&Codes>, new: &Codes) -> Result<()> {
    match (new, old) {
        (Codes::SingleUse(count), Some(Codes::SingleUse(made))) => add(tx, id, generate(count - made), true).await,
        (Codes::SingleUse(count), _) => add(tx, id, generate(*count), true).await,
        (Codes::Shared(code), None) => {
            add(tx, id, vec![code.clone()], false).await?;
            require_unambiguous(tx, id).await
        }
        (Codes::Shared(code), Some(_)) => {
            sqlx::query!(
                "update presale_code
                 set code = $2, folded = $3, token = case when folded = $3 then token else gen_random_uuid() end
                 where presale_id = $1",
                id.0,
                code,
                fold(code),
            )
            .execute(&mut *tx)
            .await?;
            require_unambiguous(tx, id).await
        }
    }
}

/// Each has 60 random bits, such as `7KQ2-M9XD-40TB`.
fn generate(count: i32) -> Vec<String> {
    let code = |letters: String| [&letters[..4], &letters[4..8], &letters[8..12]].join("-");
    (0..count).map(|_| code(secret::generate())).collect()
}

async fn add(tx: &mut PgConnection, id: PresaleId, codes: Vec<String>, is_single_use: bool) -> Result<()> {
    let (ids, folded): (Vec<_>, Vec<_>) = codes.iter().map(|code| (Uuid::now_v7(), fold(code))).unzip();
    sqlx::query!(
        "insert into presale_code (id, code, folded, presale_id, is_single_use)
         select *, $4::uuid, $5::boolean from unnest($1::uuid[], $2::text[], $3::text[])",
        &ids,
        &codes,
        &folded,
        id.0,
        is_single_use,
    )
    .execute(tx)
    .await?;
    Ok(())
}

async fn require_unambiguous(tx: &mut PgConnection, id: PresaleId) -> Result<()> {
    let rival = sqlx::query_scalar!(
        r#"with live as not materialized (
               select presale_id, name, folded, performance_id
               from presale_code join presale_date using (presale_id) join presale on presale.id = presale_id
               where is_active)
           select rival.name as "name!" from live as own join live as rival using (folded, performance_id)
           where own.presale_id = $1 and rival.presale_id <> $1 limit 1"#,
        id.0,
    );
    let rival = rival.fetch_optional(tx).await?;
    rival.map_or(Ok(()), |name| Err(Error::invalid("code", msg!("presale-code-taken", name))))
}

/// For a mailing: each code in the order that it was made, the `link` that carries it, and its live bookings.
pub async fn csv(
    db: &PgPool,
    actor: Actor,
    id: PresaleId,
    link: impl Fn(ShowId, &str) -> String,
    language: Language,
) -> Result<Vec<u8>> {
    let show = super::get(db, actor, id).await?.show;
    let rows = sqlx::query!(
        r#"select code, count(order_id) as "uses!"
           from presale_code left join presale_use on presale_code_id = id
           where presale_code.presale_id = $1 group by id order by id"#,
        id.0,
    );
    let rows = rows.fetch_all(db).await?;
    let links: Vec<_> = rows.iter().map(|row| link(show, &row.code)).collect();
    let lines = rows.iter().zip(&links);
    let header = [msg!("presale-file-code"), msg!("presale-file-link"), msg!("presale-file-uses")];
    write_csv(
        header.map(|name| language.say(name)),
        lines.map(|(row, link)| [Cell::Digits(&row.code), Cell::Text(link), Cell::Number(row.uses)]),
    )
}
