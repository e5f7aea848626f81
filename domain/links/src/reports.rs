//! Reports of abuse, which anyone can send and staff answer.

use base::{
    Result,
    actor::{Actor, Role},
    audit::{self, Action, Field},
    limits::{Caller, Limiter, Rate},
    messages, paging, secret, text,
};
use chrono::{DateTime, Utc};
use sqlx::{PgConnection, PgPool};

use crate::{Code, Link, Links, events::Kind};

const REPORTING: Rate = Rate { name: "report", burst: 10.0, per_second: 1.0 / 60.0 };
/// Dismissing these brings up the link's next ones.
const SHOWN_FOR_A_LINK: i64 = 100;

pub struct Reported {
    pub link: Link,
    /// A name and an address. None if staff manage the link.
    pub owner: Option<String>,
    /// The oldest first.
    pub reports: Vec<Report>,
    /// Those that wait behind `reports`.
    pub more: i64,
}

pub struct Report {
    pub id: i64,
    pub at: DateTime<Utc>,
    /// Where the link led then.
    pub target: String,
    pub reason: String,
}

/// False if this caller's same report is waiting already.
pub async fn send(links: &Links, limiter: &Limiter, caller: Caller, code: &Code, reason: &str) -> Result<bool> {
    let reason = text::line("reason", reason, 500)?;
    limiter.take(REPORTING, &caller.key()).await?;
    let Link { code, target, .. } = links.find(code).await?.ok_or_else(Code::not_found)?;
    let sent = sqlx::query!(
        "insert into link_report (code, reason, target, sender) select $1, $2, $3, sha256(code_key || $4) from link_policy
         on conflict do nothing",
        code.key(),
        reason,
        target.as_str(),
        secret::hash(&format!("{} {}", code.key(), caller.key())),
    );
    let is_new = sent.execute(&links.db).await?.rows_affected() == 1;
    if is_new {
        links.tell(code.key(), || Kind::Reported);
    }
    Ok(is_new)
}

/// How many reports wait, counted no further than `most`.
pub async fn waiting(db: &PgPool, actor: Actor, most: i64) -> Result<i64> {
    actor.require(Role::Operator)?;
    let count =
        sqlx::query_scalar!(r#"select count(*) as "count!" from (select from link_report limit $1) as first"#, most);
    Ok(count.fetch_one(db).await?)
}

/// The links that have waited longest. Answering them brings up the next.
pub async fn inbox(links: &Links, actor: Actor) -> Result<Vec<Reported>> {
    actor.require(Role::Operator)?;
    let rows = sqlx::query!(
        r#"select waiting.code as "code!", total as "total!", report.id, report.created_at, report.target, reason
           from (select code, min(created_at) as since, count(*) as total from link_report
                 group by code order by since limit $1) as waiting,
                lateral (select * from link_report where code = waiting.code order by id limit $2) as report
           order by since, waiting.code, report.id"#,
        paging::PAGE_SIZE as i64,
        SHOWN_FOR_A_LINK,
    )
    .fetch_all(&links.db)
    .await?;
    let by_link: Vec<_> = rows.chunk_by(|a, b| a.code == b.code).collect();
    let keys = Vec::from_iter(by_link.iter().map(|rows| rows[0].code.clone()));
    let mut reported = links.by_code(&keys).await?;
    let owners = Vec::from_iter(reported.values().filter_map(|link| Some(link.owner?.0)));
    let owners = sqlx::query!(
        r#"select id, name || coalesce(', ' || email, '') as "name!" from account where id = any($1)"#,
        &owners
    );
    let owners = owners.fetch_all(&links.db).await?;
    let reported = by_link.into_iter().filter_map(|rows| {
        let link = reported.remove(&rows[0].code)?;
        let reports = rows.iter().map(|row| Report {
            id: row.id,
            at: row.created_at,
            target: row.target.clone(),
            reason: row.reason.clone(),
        });
        Some(Reported {
            owner: owners.iter().find(|owner| Some(owner.id) == link.owner).map(|owner| owner.name.clone()),
            reports: reports.collect(),
            more: rows[0].total - rows.len() as i64,
            link,
        })
    });
    Ok(reported.collect())
}

/// `last_read` spares the reports that have come since. Returns how many were dismissed.
pub async fn dismiss(links: &Links, actor: Actor, code: &Code, last_read: Option<i64>) -> Result<usize> {
    actor.require(Role::Operator)?;
    let code = &links.find(code).await?.map_or_else(|| code.clone(), |link| link.code);
    let mut tx = links.db.begin().await?;
    let reasons = close(&mut tx, code, last_read).await?;
    let dismissed = reasons.len();
    if dismissed > 0 {
        audit::Entry::new(Action::DismissedReports, uuid::Uuid::nil(), code.spelling())
            .with(Field::Reasons, messages::some_of(reasons))
            .record(&mut tx, actor)
            .await?;
    }
    tx.commit().await?;
    Ok(dismissed)
}

pub(super) async fn close(tx: &mut PgConnection, code: &Code, last: Option<i64>) -> Result<Vec<String>> {
    let closed = sqlx::query_scalar!(
        "delete from link_report where code = $1 and id <= $2 returning reason",
        code.key(),
        last.unwrap_or(i64::MAX),
    );
    Ok(closed.fetch_all(tx).await?)
}
