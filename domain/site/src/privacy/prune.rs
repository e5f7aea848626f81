//! Deleting what has served its purpose.

use base::Result;
use sqlx::PgPool;

const BATCH: i64 = 5_000;

/// One batch of each kind. False if nothing is left.
///
/// Keys and finished jobs are kept for 30 days, which `zaseki check` relies on. A dead letter may
/// quote an address, so it goes when a booking's details would.
pub async fn prune(db: &PgPool) -> Result<bool> {
    let deleted = sqlx::query_scalar!(
        r#"with jobs as (
               delete from job where id = any(array(
                   select id from job
                   where done_at < now() - interval '30 days'
                      or dead_at < now() - make_interval(days => (select greatest(keep_days, 30) from site))
                   limit $1)) returning 1),
           keys as (
               delete from idempotency_key where ctid = any(array(
                   select ctid from idempotency_key where created_at < now() - interval '30 days' limit $1)) returning 1),
           link_keys as (
               delete from link_request where ctid = any(array(
                   select ctid from link_request where created_at < now() - interval '30 days' limit $1)) returning 1),
           creation_keys as (
               delete from creation_key where ctid = any(array(
                   select ctid from creation_key where created_at < now() - interval '30 days' limit $1)) returning 1),
           letters as (
               delete from unconfirmed_mail where ctid = any(array(
                   select ctid from unconfirmed_mail where created_at < now() - interval '30 days' limit $1)) returning 1),
           tokens as (
               delete from link_token where ctid = any(array(
                   select ctid from link_token where expires_at < now() limit $1)) returning 1),
           pages as (
               delete from return_page where ctid = any(array(
                   select ctid from return_page where created_at < now() - interval '30 days' limit $1)) returning 1),
           deliveries as (
               delete from webhook_delivery where id = any(array(
                   select id from webhook_delivery where happened_at < now() - interval '30 days' limit $1)) returning 1),
           entrants as (
               update lottery_entry set customer_id = null where ctid = any(array(
                   select ctid from lottery_entry
                   where customer_id is not null and lottery_id = any(array(
                       select id from lottery where ended_at < now() - make_interval(days => (select keep_days from site))))
                   limit $1)) returning 1),
           addresses as (delete from address_change where created_at < now() - interval '30 days' returning 1),
           sheets as (delete from booking_upload where created_at < now() - interval '1 day'),
           uploads as (delete from plan_upload where created_at < now() - interval '1 day' returning 1)
           select exists (table jobs union all table keys union all table link_keys union all table creation_keys
                          union all table entrants union all table letters union all table tokens union all table pages
                          union all table deliveries union all table addresses union all table uploads) as "deleted!""#,
        BATCH,
    );
    Ok(deleted.fetch_one(db).await?)
}
