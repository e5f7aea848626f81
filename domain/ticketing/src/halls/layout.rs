//! A stored plan with its seat ids: a hall's own, or as a production has painted it.

use std::{
    collections::HashMap,
    ops::Range,
    sync::{Arc, LazyLock, OnceLock},
};

use base::{
    Result, boxed,
    ids::{HallId, ProductionId, SeatId},
};
use moka::future::Cache;
use sqlx::{PgConnection, PgPool};

use super::{Area, Hall, MAX_SEATS, Place, Plan, Point, Seat, Seating};

/// Changes whenever the layout does, so nothing that is cached by it is ever stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayoutKey {
    pub hall: HallId,
    pub revision: i32,
    pub production: Option<ProductionId>,
    /// How often the production has been repainted.
    pub paint: i32,
}

impl LayoutKey {
    pub(crate) fn of(hall: &Hall) -> Self {
        Self { hall: hall.id, revision: hall.revision, production: None, paint: 0 }
    }

    pub(crate) fn painted(self, production: ProductionId, paint: i32) -> Self {
        Self { production: Some(production), paint, ..self }
    }
}

#[derive(Debug)]
pub struct Layout {
    pub key: LayoutKey,
    pub plan: Plan,
    ids: Vec<SeatId>,
    positions: HashMap<SeatId, usize>,
    pub(super) areas: Vec<(Area, Range<usize>)>,
    seating: OnceLock<Seating>,
}

static LAYOUTS: LazyLock<Cache<LayoutKey, Arc<Layout>>> = LazyLock::new(|| {
    Cache::builder()
        .weigher(|_, layout: &Arc<Layout>| layout.ids.len() as u32)
        .max_capacity(3 * MAX_SEATS as u64)
        .build()
});

impl Layout {
    /// With the hall's own categories.
    #[boxed]
    pub async fn of(db: &PgPool, hall: &Hall) -> Result<Arc<Self>> {
        Self::cached(db, LayoutKey::of(hall)).await
    }

    pub(crate) async fn cached(db: &PgPool, key: LayoutKey) -> Result<Arc<Self>> {
        if let Some(layout) = LAYOUTS.get(&key).await {
            return Ok(layout);
        }
        // One snapshot, so that the seats are those of the key that they are cached under.
        let mut tx = db.begin_with("begin isolation level repeatable read, read only").await?;
        let layout = Arc::new(Self::read(&mut tx, key.hall, key.production).await?);
        tx.commit().await?;
        LAYOUTS.insert(layout.key, layout.clone()).await;
        Ok(layout)
    }

    /// On the caller's connection. Without a snapshot, it caches the plan only if no change came between its reads.
    pub(crate) async fn within(tx: &mut PgConnection, key: LayoutKey) -> Result<Arc<Self>> {
        if let Some(layout) = LAYOUTS.get(&key).await {
            return Ok(layout);
        }
        let layout = Arc::new(Self::read(tx, key.hall, key.production).await?);
        if Self::outline(tx, key.hall, key.production).await?.0 == layout.key {
            LAYOUTS.insert(layout.key, layout.clone()).await;
        }
        Ok(layout)
    }

    /// All but the seats.
    async fn outline(
        tx: &mut PgConnection,
        hall: HallId,
        production: Option<ProductionId>,
    ) -> Result<(LayoutKey, Plan)> {
        let row = sqlx::query!(
            r#"select hall.revision, hall.categories, shapes, production.revision as "paint?",
                      production.categories as "painted?"
               from hall left join production on production.id = $2 where hall.id = $1"#,
            hall.0,
            production.map(|id| id.0),
        )
        .fetch_one(tx)
        .await?;
        let key = LayoutKey { hall, revision: row.revision, production, paint: row.paint.unwrap_or(0) };
        Ok((key, Plan { seats: Vec::new(), categories: row.painted.unwrap_or(row.categories).0, shapes: row.shapes.0 }))
    }

    #[boxed]
    pub(crate) async fn read(tx: &mut PgConnection, hall: HallId, production: Option<ProductionId>) -> Result<Self> {
        let (key, outline) = Self::outline(tx, hall, production).await?;
        let rows = sqlx::query!(
            r#"select id, zone, row_label, number, mark, x, y,
                      coalesce((select category from production_seat where (production_id, seat_id) = ($2, id)), category)
                          as "category!"
               from seat where hall_id = $1 and removed_at is null order by ordinal"#,
            hall.0,
            production.map(|id| id.0),
        )
        .fetch_all(tx)
        .await?;
        let (ids, seats): (Vec<_>, _) = (rows.into_iter())
            .map(|row| {
                let place = Place::new(row.zone, row.row_label, row.number);
                let at = Point { x: row.x, y: row.y };
                (row.id, Seat { place, category: row.category, mark: row.mark, at })
            })
            .unzip();
        let plan = Plan { seats, ..outline };
        Ok(Self {
            key,
            areas: plan.areas().collect(),
            plan,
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
