//! Halls: creating one from a plan, and finding them.

use base::{
    Result,
    actor::{Actor, Role},
    audit::{self, Action, Field},
    creation,
    creation::Created,
    hall_time::TimeZone,
    idempotency_key::IdempotencyKey,
    ids::{HallId, SeatId},
    text,
};
use sqlx::{PgConnection, PgExecutor, PgPool, types::Json};

use super::{Details, Place, Plan, Seat};

#[derive(Clone, Debug)]
pub struct Hall {
    pub id: HallId,
    pub name: String,
    pub time_zone: TimeZone,
    /// Rises with each change of the plan.
    pub revision: i32,
}

pub async fn create(db: &PgPool, actor: Actor, name: &str, time_zone: &str, plan: &Plan) -> Result<Hall> {
    Ok(create_once(db, actor, None, name, time_zone, plan).await?.record)
}

pub async fn create_once(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    name: &str,
    time_zone: &str,
    plan: &Plan,
) -> Result<Created<Hall>> {
    actor.require(Role::Operator)?;
    let details = Details::parse(name, time_zone)?;

    let mut tx = db.begin().await?;
    let request = ("hall", &details.name, details.time_zone.name(), plan);
    let claim = creation::claim(&mut tx, actor.id.0, key, &request).await?;
    if claim.replayed {
        return Ok(claim.with(get(&mut *tx, actor, HallId(claim.record)).await?));
    }
    let hall = insert(&mut tx, actor, HallId(claim.record), &details, plan).await?;
    tx.commit().await?;
    Ok(claim.with(hall))
}

pub(crate) async fn insert(
    tx: &mut PgConnection,
    actor: Actor,
    id: HallId,
    details: &Details,
    plan: &Plan,
) -> Result<Hall> {
    let hall = sqlx::query_as!(
        Hall,
        "insert into hall (id, name, time_zone, categories, shapes) values ($1, $2, $3, $4, $5)
         returning id, name, time_zone, revision",
        id.0,
        details.name,
        details.time_zone.name(),
        Json(&plan.categories) as _,
        Json(&plan.shapes) as _,
    )
    .fetch_one(&mut *tx)
    .await?;
    write_seats(tx, hall.id, &Vec::from_iter((1..).zip(plan.seats()))).await?;
    audit::Entry::new(Action::CreatedHall, hall.id.0, &hall.name)
        .with(Field::Seats, plan.seats.len())
        .record(tx, actor)
        .await?;
    Ok(hall)
}

/// Each seat comes with its place in reading order. One that the hall has or had keeps its id, which is returned.
pub(crate) async fn write_seats(tx: &mut PgConnection, hall: HallId, ordered: &[(i32, &Seat)]) -> Result<Vec<SeatId>> {
    let seats = || ordered.iter().map(|(_, seat)| seat);
    let ids = sqlx::query_scalar!(
        "insert into seat (hall_id, zone, row_label, number, category, mark, x, y, search_text, ordinal)
         select $1, *
         from unnest($2::text[], $3::text[], $4::text[], $5::text[], $6::seat_mark[], $7::float8[], $8::float8[], $9::text[],
                     $10::int[])
         on conflict on constraint a_seat_is_its_zone_row_and_number do update
         set category = excluded.category, mark = excluded.mark, x = excluded.x, y = excluded.y,
             ordinal = excluded.ordinal, removed_at = null
         returning id",
        hall.0,
        seats().map(|seat| seat.place.zone.as_str()).collect::<Vec<_>>() as _,
        seats().map(|seat| seat.place.row.as_str()).collect::<Vec<_>>() as _,
        seats().map(|seat| seat.place.number.as_str()).collect::<Vec<_>>() as _,
        seats().map(|seat| seat.category.as_str()).collect::<Vec<_>>() as _,
        seats().map(|seat| seat.mark).collect::<Vec<_>>() as _,
        &seats().map(|seat| seat.at.x).collect::<Vec<_>>(),
        &seats().map(|seat| seat.at.y).collect::<Vec<_>>(),
        &seats().map(|seat| search_text(&seat.place)).collect::<Vec<_>>(),
        &ordered.iter().map(|&(ordinal, _)| ordinal).collect::<Vec<_>>(),
    );
    Ok(ids.fetch_all(tx).await?)
}

/// With and without the zone, and by the number alone where that holds the row, as "7-12" does.
fn search_text(Place { zone, row, number, .. }: &Place) -> String {
    if row.is_empty() {
        return format!("|{}|", text::seat_key(zone));
    }
    let mut ways = vec![format!("{row} {number}"), format!("{zone} {row} {number}")];
    ways.extend(number.starts_with(&format!("{row}-")).then(|| number.clone()));
    format!("|{}|", ways.iter().map(|way| text::seat_key(way)).collect::<Vec<_>>().join("|"))
}

/// The clock for times that belong to no hall: that of the first hall, or UTC until there is one.
pub async fn site_clock(db: &PgPool) -> Result<TimeZone> {
    let first = sqlx::query!("select time_zone from hall where removed_at is null order by id limit 1")
        .fetch_optional(db)
        .await?;
    Ok(first.map_or(TimeZone::UTC, |hall| hall.time_zone))
}

/// Any operator may read the halls, to schedule in them. Changing one takes an operator of the whole site.
pub async fn get(db: impl PgExecutor<'_>, actor: Actor, id: HallId) -> Result<Hall> {
    actor.require_for_some(Role::Operator)?;
    sqlx::query_as!(Hall, "select id, name, time_zone, revision from hall where id = $1 and removed_at is null", id.0)
        .fetch_optional(db)
        .await?
        .ok_or_else(HallId::not_found)
}

/// Every hall by name, with its number of seats.
pub async fn list(db: &PgPool, actor: Actor) -> Result<Vec<(Hall, i64)>> {
    actor.require_for_some(Role::Operator)?;
    let rows = sqlx::query!(
        r#"select id, name, time_zone, revision,
                  (select count(*) from seat where hall_id = hall.id and removed_at is null) as "seats!"
           from hall where removed_at is null order by name, id"#
    )
    .fetch_all(db)
    .await?;
    let halls = rows
        .into_iter()
        .map(|row| (Hall { id: row.id, name: row.name, time_zone: row.time_zone, revision: row.revision }, row.seats));
    Ok(halls.collect())
}

/// Whoever changes the plan or looks for a clash of dates takes this first, so that two cannot each miss the other.
pub async fn lock(tx: &mut PgConnection, hall: HallId) -> Result<()> {
    sqlx::query!("select from hall where id = $1 for no key update", hall.0).execute(tx).await?;
    Ok(())
}
