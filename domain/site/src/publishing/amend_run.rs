//! Changing many dates of a show at once, all or none.

use base::{
    Error, Result,
    actor::{Actor, Role},
    msg, secret,
};
use links::Links;
use sqlx::{PgConnection, PgPool};
use ticketing::{programme::Performance, scheduling::run::Selection};

use super::amend::{self, Amended, Amendment, Revision};

#[derive(Debug)]
pub struct AmendedRun {
    /// Those that changed, in order of their start.
    pub dates: Vec<Amended>,
    /// How many were like that already.
    pub unchanged: usize,
    /// Says to `amend_run` that staff have seen exactly these changes, of the dates as they are now.
    pub approval: String,
}

/// What `amend_run` would do. It does just that, and takes it back.
pub async fn preview_run(
    db: &PgPool,
    actor: Actor,
    selection: Selection<'_>,
    change: impl Fn(&Performance) -> Result<Amendment>,
) -> Result<AmendedRun> {
    let mut tx = db.begin().await?;
    let run = apply(&mut tx, actor, selection, change).await?;
    tx.rollback().await?;
    Ok(run)
}

/// `change` is given each date as it stands once it is locked. If one is refused, the error names it. With an
/// `approval`, any other change than the one that was previewed is refused.
pub async fn amend_run<R: Into<Revision>>(
    db: &PgPool,
    links: &Links,
    actor: Actor,
    selection: Selection<'_>,
    approval: Option<&str>,
    change: impl Fn(&Performance) -> Result<R>,
) -> Result<AmendedRun> {
    let mut tx = db.begin().await?;
    let run = apply(&mut tx, actor, selection, change).await?;
    if !run.dates.is_empty() && approval.is_some_and(|approval| approval != run.approval) {
        return Err(Error::Stale(msg!("run-differs-from-preview")));
    }
    amend::announce_new_times(&mut tx, actor, &run.dates).await?;
    tx.commit().await?;
    crate::channels::make_links_if_possible(db, links).await;
    Ok(run)
}

async fn apply<R: Into<Revision>>(
    tx: &mut PgConnection,
    actor: Actor,
    selection: Selection<'_>,
    change: impl Fn(&Performance) -> Result<R>,
) -> Result<AmendedRun> {
    actor.require_for(Role::Operator, selection.show)?;
    let locked = selection.lock(tx).await?;
    let mut dates = Vec::new();
    for old in &locked {
        let revision = old.require_changeable().and_then(|()| change(old)).map_err(|error| naming(old, error))?.into();
        dates.extend(amend::apply(tx, actor, old, revision).await.map_err(|error| naming(old, error))?);
    }
    let editions: Vec<_> = locked.iter().map(|old| (old.id, old.edition())).collect();
    let changes: Vec<_> = dates.iter().map(|date| (date.old.id, &date.changes)).collect();
    let approval = secret::digest(&format!("{editions:?} {changes:?}"));
    Ok(AmendedRun { unchanged: locked.len() - dates.len(), dates, approval })
}

fn naming(date: &Performance, error: Error) -> Error {
    let named = |reason| msg!("date-is-refused", time = date.starts_at, hall = date.hall.name, reason);
    match error {
        Error::Invalid { field, message } => Error::invalid(field, named(message)),
        Error::Refused(refusal, message) => refusal.because(named(message)),
        other => other,
    }
}
