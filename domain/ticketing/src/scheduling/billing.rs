//! Writing a performance's doors, labels and notice, and noting them in the log.

use base::{
    Result,
    audit::{Entry, Field},
    ids::PerformanceId,
    messages::Language,
    msg,
};
use sqlx::{PgConnection, types::Json};

use crate::programme::Billing;

pub(super) async fn write(tx: &mut PgConnection, id: PerformanceId, billing: &Billing) -> Result<()> {
    sqlx::query!(
        "update performance set doors_minutes = $2, labels = $3, notice = $4 where id = $1",
        id.0,
        billing.doors_minutes,
        &billing.labels,
        billing.notice.as_ref().map(Json) as _,
    )
    .execute(tx)
    .await?;
    Ok(())
}

pub fn with_billing(entry: Entry, old: &Billing, new: &Billing) -> Entry {
    let doors = |of: &Billing| of.doors_minutes.map(|minutes| msg!("doors-before-start", minutes));
    let [before, after] = [old, new].map(|of| of.notice.clone().unwrap_or_default());
    let entry = entry
        .change(Field::Doors, doors(old), doors(new))
        .change(Field::Labels, old.shown_labels(), new.shown_labels())
        .change(Field::Notice, &before.text, &after.text);
    Language::all().fold(entry, |entry, language| {
        let [from, to] = [&before, &after].map(|notice| notice.translations.get(language.code()));
        entry.change_of(Field::Notice, language.name(), from, to)
    })
}
