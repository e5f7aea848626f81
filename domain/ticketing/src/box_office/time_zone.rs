//! Correcting a hall's time zone. Staff typed local times, so those stay and the instants move.

use base::{
    Error, Result,
    hall_time::{GivenTime, HallTime, TimeZone},
    ids::HallId,
    msg,
};
use sqlx::PgConnection;

use super::pause;
use crate::{
    programme::{Status, Terms, performance},
    scheduling::{first_booked, write_terms},
    waiting_list,
};

/// The hall is locked. Returns how many dates it has. Once one has had a booking, its instant has been promised.
pub(super) async fn change(tx: &mut PgConnection, hall: HallId, zone: TimeZone) -> Result<usize> {
    let ids = sqlx::query_scalar!("select id from performance where hall_id = $1", hall.0).fetch_all(&mut *tx).await?;
    performance::lock_all_exclusive(tx, &ids).await?;
    if let Some(performance) = first_booked(tx, &ids).await? {
        return Err(Error::invalid("time_zone", msg!("time-zone-stays", performance)));
    }
    let dates = performance::load_many(&mut *tx, &ids).await?;
    sqlx::query!("update hall set time_zone = $2 where id = $1", hall.0, zone.name()).execute(&mut *tx).await?;

    for old in dates {
        let moved = |time: HallTime| {
            let unclear = msg!("time-zone-lacks-time", performance = old, time, zone = zone.name());
            GivenTime::Local(time.local()).resolve("time_zone", zone).map_err(|_| Error::invalid("time_zone", unclear))
        };
        let terms = Terms {
            sale_opens_at: old.terms.sale_opens_at.map(moved).transpose()?,
            sale_closes_at: old.terms.sale_closes_at.map(moved).transpose()?,
            cancel_until: old.terms.cancel_until.map(moved).transpose()?,
            ..old.terms.clone()
        };
        write_terms(tx, old.id, moved(old.starts_at)?, &terms).await?;
        let new = performance::load(&mut *tx, old.id).await?;
        if new.status == Status::Paused {
            pause::follow_close(tx, &new).await?;
        }
        waiting_list::follow_sale(tx, &new).await?;
    }
    Ok(ids.len())
}
