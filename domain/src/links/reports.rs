//! Reports of abuse, which anyone can send and staff answer.

use sqlx::{PgConnection, PgPool};

use super::{Code, Link, link};
use crate::{
    Result,
    actor::{Actor, Role},
    audit,
    error::OnConstraint,
    limits::{Caller, Limiter, Rate},
    paging, text,
};

const REPORTING: Rate = Rate { name: "report", burst: 10.0, per_second: 1.0 / 60.0 };

/// A reported link, with the first few reasons given and their number.
pub struct Reported {
    pub link: Link,
    pub reasons: Vec<String>,
    pub reports: i64,
}

pub async fn send(db: &PgPool, limiter: &Limiter, caller: Caller, code: &Code, reason: &str) -> Result<()> {
    let reason = text::line("reason", reason, 500)?;
    limiter.take(REPORTING, &caller.key()).await?;
    sqlx::query!("insert into link_report (code, reason) values ($1, $2) on conflict do nothing", code.key(), reason)
        .execute(db)
        .await
        .on_constraint("link_report_code_fkey", Code::not_found)?;
    Ok(())
}

/// The links that have waited longest. Answering them brings up the next.
pub async fn inbox(db: &PgPool, actor: Actor) -> Result<Vec<Reported>> {
    actor.require(Role::Operator)?;
    let rows = sqlx::query!(
        r#"select code, (array_agg(reason order by created_at))[1:5] as "reasons!", count(*) as "reports!"
           from link_report group by code order by min(created_at) limit $1"#,
        paging::PAGE_SIZE as i64,
    )
    .fetch_all(db)
    .await?;
    let mut links = link::by_code(db, &rows.iter().map(|row| row.code.clone()).collect::<Vec<_>>()).await?;
    Ok(rows
        .into_iter()
        .filter_map(|row| Some(Reported { link: links.remove(&row.code)?, reasons: row.reasons, reports: row.reports }))
        .collect())
}

pub async fn dismiss(db: &PgPool, actor: Actor, code: &Code) -> Result<()> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let reasons = close(&mut tx, code).await?;
    if !reasons.is_empty() {
        audit::Entry::new("Dismissed reports", uuid::Uuid::nil(), code)
            .with("Reasons", text::some_of(reasons))
            .record(&mut tx, actor)
            .await?;
    }
    Ok(tx.commit().await?)
}

pub(super) async fn close(tx: &mut PgConnection, code: &Code) -> Result<Vec<String>> {
    Ok(sqlx::query_scalar!("delete from link_report where code = $1 returning reason", code.key())
        .fetch_all(tx)
        .await?)
}
