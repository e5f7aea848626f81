//! A stored hall's plan with its seat ids, cached by the hall's revision.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, OnceLock},
};

use base::{
    Result,
    ids::{HallId, SeatId},
};
use moka::future::Cache;
use sqlx::{PgConnection, PgPool};

use super::{Hall, MAX_SEATS, Place, Plan, Point, Seat, Seating};

#[derive(Debug)]
pub struct Layout {
    pub hall: HallId,
    pub revision: i32,
    pub plan: Plan,
    ids: Vec<SeatId>,
    positions: HashMap<SeatId, usize>,
    seating: OnceLock<Seating>,
}

static LAYOUTS: LazyLock<Cache<(HallId, i32), Arc<Layout>>> = LazyLock::new(|| {
    Cache::builder()
        .weigher(|_, layout: &Arc<Layout>| layout.ids.len() as u32)
        .max_capacity(3 * MAX_SEATS as u64)
        .build()
});

impl Layout {
    pub async fn of(db: &PgPool, hall: &Hall) -> Result<Arc<Self>> {
        if let Some(layout) = LAYOUTS.get(&(hall.id, hall.revision)).await {
            return Ok(layout);
        }
        // One snapshot, so that the seats are those of the revision that they are cached under.
        let mut tx = db.begin_with("begin isolation level repeatable read, read only").await?;
        let layout = Arc::new(Self::read(&mut tx, hall.id).await?);
        tx.commit().await?;
        LAYOUTS.insert((hall.id, layout.revision), layout.clone()).await;
        Ok(layout)
    }

    /// On the caller's connection. Without `of`'s snapshot, it caches the plan only if no change
    /// came between its reads.
    pub async fn within(tx: &mut PgConnection, hall: &Hall) -> Result<Arc<Self>> {
        if let Some(layout) = LAYOUTS.get(&(hall.id, hall.revision)).await {
            return Ok(layout);
        }
        let layout = Arc::new(Self::read(tx, hall.id).await?);
        let revision = sqlx::query_scalar!("select revision from hall where id = $1", hall.id.0).fetch_one(tx).await?;
        if revision == layout.revision {
            LAYOUTS.insert((hall.id, revision), layout.clone()).await;
        }
        Ok(layout)
    }

    pub(crate) async fn read(tx: &mut PgConnection, id: HallId) -> Result<Self> {
        let hall = sqlx::query!("select revision, categories, shapes from hall where id = $1", id.0)
            .fetch_one(&mut *tx)
            .await?;
        let rows = sqlx::query!(
            "select id, zone, row_label, number, category, mark, x, y from seat
             where hall_id = $1 and removed_at is null order by ordinal",
            id.0,
        )
        .fetch_all(tx)
        .await?;
        let (ids, seats): (Vec<_>, _) = (rows.into_iter())
            .map(|row| {
                let place = Place { zone: row.zone, row: row.row_label, number: row.number };
                let at = Point { x: row.x, y: row.y };
                (row.id, Seat { place, category: row.category, mark: row.mark, at })
            })
            .unzip();
        Ok(Self {
            hall: id,
            revision: hall.revision,
            plan: Plan { seats, categories: hall.categories.0, shapes: hall.shapes.0 },
            positions: ids.iter().copied().zip(0..).collect(),
            ids,
            seating: OnceLock::new(),
        })
    }

    pub fn seating(&self) -> &Seating {
        self.seating.get_or_init(|| Seating::of(&self.plan))
    }

    pub fn ids_at(&self, positions: &[usize]) -> Vec<SeatId> {
        positions.iter().map(|&position| self.ids[position]).collect()
    }

    /// The id of each of the plan's seats, in the same order.
    pub fn ids(&self) -> &[SeatId] {
        &self.ids
    }

    /// In reading order.
    pub fn seats(&self) -> impl Iterator<Item = (SeatId, &Seat)> {
        self.ids.iter().copied().zip(&self.plan.seats)
    }

    pub fn position(&self, id: SeatId) -> Option<usize> {
        self.positions.get(&id).copied()
    }

    pub fn seat(&self, id: SeatId) -> Option<&Seat> {
        self.plan.seats.get(self.position(id)?)
    }
}
