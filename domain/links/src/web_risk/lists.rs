//! Keeping this site's copy of the lists up to date.

use base::{Error, Result};
use sqlx::{PgConnection, PgPool};

use super::{
    SHORTEST_PREFIX, WebRisk,
    api::{LISTS, Update},
};

impl WebRisk {
    /// Updates one list that is due, and returns false if none is. One that fails is tried again in a minute.
    pub async fn update_a_list(&self, db: &PgPool) -> Result<bool> {
        sqlx::query!("insert into threat_list (name) select unnest($1::text[]) on conflict do nothing", &LISTS as _)
            .execute(db)
            .await?;
        let due = sqlx::query!(
            "update threat_list set next_update = now() + interval '1 minute'
             where name = (select name from threat_list where next_update <= now() limit 1 for update skip locked)
             returning name, token"
        );
        let Some(list) = due.fetch_optional(db).await? else { return Ok(false) };
        let update = self.api.update_of(&list.name, &list.token).await?;

        let mut tx = db.begin().await?;
        let moved_on = sqlx::query!(
            "update threat_list set token = $3, updated_at = now(), next_update = greatest($4, next_update)
             where name = $1 and token = $2",
            list.name,
            list.token,
            update.new_version_token.0,
            update.recommended_next_diff,
        );
        // Unless another worker was quicker.
        if moved_on.execute(&mut *tx).await?.rows_affected() == 1 && !apply(&mut tx, &list.name, &update).await? {
            tx.rollback().await?;
            sqlx::query!("update threat_list set token = '' where name = $1", list.name).execute(db).await?;
            return Err(Error::Unavailable(
                format!("{} fails its checksum, and will be fetched whole", list.name).into(),
            ));
        }
        tx.commit().await?;
        Ok(true)
    }
}

/// Returns whether the list is then what Web Risk says that it should be.
async fn apply(tx: &mut PgConnection, list: &str, update: &Update) -> Result<bool> {
    // A whole list has a million prefixes or more.
    sqlx::raw_sql("set local statement_timeout = '10min'").execute(&mut *tx).await?;
    sqlx::query!(
        "delete from threat_prefix where list = $1 and ($2 or prefix in (
             select prefix from (select prefix, row_number() over (order by prefix) - 1 as place
                                 from threat_prefix where list = $1) as sorted
                                join unnest($3::bigint[]) as place using (place)))",
        list,
        update.response_type == "RESET",
        &update.removals.raw_indices.indices,
    )
    .execute(&mut *tx)
    .await?;
    for prefixes in &update.additions.raw_hashes {
        if !(SHORTEST_PREFIX as i32..=32).contains(&prefixes.prefix_size) {
            return Ok(false);
        }
        sqlx::query!(
            "with sweep as (
                 update threat_sweep
                 set newest = newest + 1, stepped_at = case when swept = newest then now() else stepped_at end
                 returning newest)
             insert into threat_prefix
             select $1, substring($2::bytea from start for $3), newest
             from sweep, generate_series(1, length($2::bytea), $3::integer) as start
             on conflict do nothing",
            list,
            prefixes.raw_hashes.0,
            prefixes.prefix_size,
        )
        .execute(&mut *tx)
        .await?;
    }
    let checksum = sqlx::query_scalar!(
        r#"select sha256(coalesce(string_agg(prefix, '' order by prefix), '')) as "checksum!"
           from threat_prefix where list = $1"#,
        list
    );
    Ok(checksum.fetch_one(tx).await? == update.checksum.sha256.0)
}

/// For a worker without a key. If the site gets one again, the whole lists are new, and so every link is screened.
pub async fn forget(db: &PgPool) -> Result<()> {
    sqlx::query!(
        "with lists as (delete from threat_list), prefixes as (delete from threat_prefix) delete from link_to_screen"
    )
    .execute(db)
    .await?;
    Ok(())
}
