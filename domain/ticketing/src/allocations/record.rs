//! Reading allocations, and locking one.

use base::{
    Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    ids::{AllocationId, BookingId, PerformanceId, SeatId},
};
use sqlx::{PgConnection, PgExecutor, PgPool, PgTransaction};

use super::Commission;
use crate::{
    halls::Place,
    programme::{Performance, performance},
    rights,
};

#[derive(Clone, Debug)]
pub struct Allocation {
    pub id: AllocationId,
    pub performance: PerformanceId,
    pub seller: String,
    pub commission: Commission,
    /// Those that have not come back. Once it is settled, they are sold.
    pub seats: i64,
    pub returned: i64,
    pub is_settled: bool,
    /// None until it is settled, and if nothing was sold.
    pub booking: Option<BookingId>,
}

/// An allocation with its date and its seats.
#[derive(Clone, Debug)]
pub struct Handover {
    pub allocation: Allocation,
    pub performance: Performance,
    /// In reading order, the returned ones too.
    pub seats: Vec<HandedSeat>,
}

#[derive(Clone, Debug)]
pub struct HandedSeat {
    pub id: SeatId,
    pub place: Place,
    pub category: String,
    /// As it was when the seat was handed over.
    pub price: i64,
    pub is_returned: bool,
}

/// The seats that one open allocation still has.
#[derive(Debug)]
pub struct Outside {
    pub id: AllocationId,
    pub seller: String,
    pub seats: Vec<SeatId>,
}

/// The oldest first.
pub async fn list(db: &PgPool, actor: Actor, performance: PerformanceId) -> Result<Vec<Allocation>> {
    rights::for_performance(db, actor, Role::Operator, performance).await?;
    find(db, None, Some(performance)).await
}

pub async fn open_of(db: impl PgExecutor<'_>, performance: PerformanceId) -> Result<Vec<Allocation>> {
    let mut allocations = find(db, None, Some(performance)).await?;
    allocations.retain(|allocation| !allocation.is_settled);
    Ok(allocations)
}

/// The names that have been used, the latest first. A settlement adds up by name, so staff should spell each one way.
pub async fn sellers(db: &PgPool, actor: Actor) -> Result<Vec<String>> {
    let shows = actor.require_for_some(Role::Operator)?;
    let names = sqlx::query_scalar!(
        "select seller from allocation join performance on performance.id = performance_id
         where $1::uuid[] is null or show_id = any($1) group by seller order by max(allocation.created_at) desc limit 50",
        shows.only(),
    );
    Ok(names.fetch_all(db).await?)
}

/// For a staff map.
pub async fn outside(db: &PgPool, actor: Actor, performance: PerformanceId) -> Result<Vec<Outside>> {
    rights::for_performance(db, actor, Role::Seller, performance).await?;
    seats_outside(db, performance).await
}

pub async fn get(db: &PgPool, actor: Actor, id: AllocationId) -> Result<Handover> {
    actor.require_for_some(Role::Operator)?;
    let mut tx = db.begin_with("begin isolation level repeatable read read only").await?;
    let allocation = load(&mut *tx, id).await?;
    let performance = performance::load(&mut *tx, allocation.performance).await?;
    actor.require_for(Role::Operator, performance.show_id)?;
    with_seats(&mut tx, allocation, performance).await
}

/// Begins a transaction that has the allocation's performance, shared, and then the allocation.
pub(super) async fn lock(db: &PgPool, actor: Actor, id: AllocationId) -> Result<(PgTransaction<'static>, Handover)> {
    actor.require_for_some(Role::Operator)?;
    loop {
        let mut tx = db.begin().await?;
        let date = load(&mut *tx, id).await?.performance;
        let performance = performance::lock_shared(&mut tx, date).await?;
        actor.require_for(Role::Operator, performance.show_id)?;
        sqlx::query!("select from allocation where id = $1 for no key update", id.0).execute(&mut *tx).await?;
        let allocation = load(&mut *tx, id).await?;
        if allocation.performance == date {
            let handover = with_seats(&mut tx, allocation, performance).await?;
            return Ok((tx, handover));
        }
        // It was transferred while this waited.
        tx.rollback().await?;
    }
}

pub(super) async fn load(db: impl PgExecutor<'_>, id: AllocationId) -> Result<Allocation> {
    find(db, Some(id), None).await?.pop().ok_or_else(AllocationId::not_found)
}

pub(super) async fn seats_outside(db: impl PgExecutor<'_>, performance: PerformanceId) -> Result<Vec<Outside>> {
    let outside = sqlx::query_as!(
        Outside,
        r#"select id, seller, array_agg(seat_id) as "seats!: Vec<SeatId>"
           from allocation join allocation_seat on allocation_id = id
           where performance_id = $1 and settled_at is null and not is_returned group by id order by id"#,
        performance.0,
    );
    Ok(outside.fetch_all(db).await?)
}

pub(super) fn entry(action: Action, performance: &Performance, seller: &str) -> Entry {
    Entry::new(action, performance.id.0, performance).with(Field::OutsideSeller, seller)
}

async fn find(
    db: impl PgExecutor<'_>,
    id: Option<AllocationId>,
    performance: Option<PerformanceId>,
) -> Result<Vec<Allocation>> {
    let allocations = sqlx::query_as!(
        Allocation,
        r#"select id, performance_id as performance, seller, commission as "commission: Commission",
                  count(*) filter (where not is_returned) as "seats!", count(*) filter (where is_returned) as "returned!",
                  settled_at is not null as "is_settled!", booking_id as booking
           from allocation join allocation_seat on allocation_id = id
           where id = $1 or performance_id = $2 group by id order by id"#,
        id.map(|id| id.0),
        performance.map(|id| id.0),
    );
    Ok(allocations.fetch_all(db).await?)
}

/// Not from the layout, which has lost any seat that was removed after the date was played.
async fn with_seats(tx: &mut PgConnection, allocation: Allocation, performance: Performance) -> Result<Handover> {
    let rows = sqlx::query!(
        r#"select id, zone, row_label, number, price, is_returned,
                  coalesce((select category from production_seat as painted
                            where production_id = $2 and painted.seat_id = seat.id), category) as "category!"
           from allocation_seat join seat on id = seat_id where allocation_id = $1 order by ordinal, id"#,
        allocation.id.0,
        performance.layout_key.production.map(|id| id.0),
    );
    let seats = rows.fetch_all(tx).await?.into_iter().map(|row| HandedSeat {
        id: row.id,
        place: Place::new(row.zone, row.row_label, row.number),
        category: row.category,
        price: row.price,
        is_returned: row.is_returned,
    });
    Ok(Handover { allocation, performance, seats: seats.collect() })
}
