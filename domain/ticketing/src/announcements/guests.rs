//! Guests who expect to come but have no booking yet, so that no letter to ticket holders reaches them.

use accounts::Email;
use base::{
    Result,
    actor::{Actor, Role},
    ids::{AnnouncementId, PerformanceId},
};
use sqlx::PgPool;

#[derive(Debug)]
pub struct UnseatedGuest {
    /// Whose list they are on now.
    pub performance: PerformanceId,
    pub name: String,
    pub email: Option<Email>,
}

/// Those who were listed by then, and are invited or have accepted. After a transfer they are on the new date's list.
pub async fn unseated_guests(db: &PgPool, actor: Actor, id: AnnouncementId) -> Result<Vec<UnseatedGuest>> {
    let shows = actor.require_for_some(Role::Seller)?;
    let guests = sqlx::query_as!(
        UnseatedGuest,
        r#"select performance.id as "performance!: PerformanceId", invitation.name as "name!",
                  invitation.email as "email?: Email"
           from invitation join performance on performance.id = performance_id
           where invitation.id < $1 and booking_id is null and invited_for is not null and reply is distinct from 0
             and ($2::uuid[] is null or show_id = any($2))
             and (performance.id in (select unnest(dates) from announcement where id = $1)
                  or invited_for <> starts_at
                     and performance.id in (select target_id from rescheduling where announcement_id = $1))
           order by starts_at, performance.id, invitation.id"#,
        id.0,
        shows.only(),
    );
    Ok(guests.fetch_all(db).await?)
}
