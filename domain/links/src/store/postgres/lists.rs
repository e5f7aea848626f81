//! Finding links by anything but their code.

use base::{Result, database};
use sqlx::PgPool;

use crate::store::{Covered, Query};

/// The keys of a page, and of one link more.
pub async fn newest(db: &PgPool, query: &Query) -> Result<Vec<String>> {
    let (mut tx, words) = (database::begin_search(db).await?, query.words.as_ref());
    let keys = sqlx::query_scalar!(
        "select code from link
         where ($1::uuid is null or owner_id = $1)
           and ($2::text is null or (created_at, code) < ((select created_at from link where code = $2), $2))
           and ($3 = '' or $3 = any(tags))
           and ($4::text is null or link_has_words(code, target, title, tags, search_patterns($4))
                                 or link_has_words(code, target, title, tags, search_patterns($5))
                                 or link_has_words(code, target, title, tags, search_patterns($6)))
         order by created_at desc, code desc limit $7",
        query.owner.map(|owner| owner.0),
        query.after,
        query.tag,
        words.map(|words| words.typed.as_str()),
        words.and_then(|words| words.escaped.as_deref()),
        words.and_then(|words| words.in_punycode.as_deref()),
        query.most as i64 + 1,
    );
    let keys = keys.fetch_all(&mut *tx).await?;
    tx.commit().await?;
    Ok(keys)
}

pub async fn under_hosts(db: &PgPool, hosts: &[(String, String)], most: usize) -> Result<Vec<Covered>> {
    let (keys, places): (Vec<_>, Vec<_>) = hosts.iter().cloned().unzip();
    // The keys that start with "moc." are those from there up to "moc/". `offset 0` keeps the plan to that range.
    let covered = sqlx::query!(
        r#"select number as "number!", code as "code!"
           from unnest($1::text[], $2::text[]) with ordinality as host (key, after, number),
                lateral (select code
                         from (select code from link where host_key >= key and host_key < left(key, -1) || '/' offset 0) as under
                         where code > after order by code limit $3) as covered
           order by number, code limit $3"#,
        &keys,
        &places,
        most as i64,
    );
    let covered = covered.map(|row| Covered { host: row.number as usize - 1, place: row.code.clone(), code: row.code });
    Ok(covered.fetch_all(db).await?)
}
