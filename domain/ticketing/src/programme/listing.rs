//! What's on, as the public sees it.

use std::collections::HashMap;

use base::{
    Result,
    actor::{Actor, is_operator_for},
    ids::{PerformanceId, ShowId},
};
use sqlx::PgPool;

use super::{Performance, Sale, Show, performance, show};

/// Free seats are counted no further than this, so a listing costs the same for any hall.
pub const PLENTY: i64 = 30;

#[derive(Clone, Debug)]
pub struct Listing {
    pub show: Show,
    /// In order of their start.
    pub dates: Vec<Date>,
}

#[derive(Clone, Debug)]
pub struct Date {
    pub performance: Performance,
    /// None while there are plenty. Wheelchair places are not for everyone, so they are not counted.
    pub seats_left: Option<i64>,
    /// It is on sale, and sold out but for them.
    pub has_only_wheelchair_places: bool,
    /// The sale has not opened, and a presale has.
    pub is_in_presale: bool,
}

impl Listing {
    /// Over the dates that can be booked. None while there are plenty.
    pub fn seats_left(&self) -> Option<i64> {
        let bookable = self.dates.iter().filter(|date| date.is_bookable());
        bookable.map(|date| date.seats_left).sum::<Option<i64>>().filter(|&left| left < PLENTY)
    }
}

impl Date {
    pub fn is_sold_out(&self) -> bool {
        self.seats_left == Some(0)
    }

    pub fn is_bookable(&self) -> bool {
        self.performance.sale() == Sale::Open && !self.is_sold_out()
    }
}

/// Every show with a public date ahead, the soonest first.
pub async fn whats_on(db: &PgPool) -> Result<Vec<Listing>> {
    let ids = sqlx::query_scalar!(
        "select show_id from performance where starts_at > now() and status in ('published', 'paused')
         group by show_id order by min(starts_at), show_id"
    );
    with_dates(db, show::load_many(db, &ids.fetch_all(db).await?).await?).await
}

/// A show is secret until it has a date that is not a draft.
pub async fn listing(db: &PgPool, viewer: Option<Actor>, id: ShowId) -> Result<Listing> {
    let announced = sqlx::query_scalar!(
        r#"select exists (select from performance where show_id = $1 and status <> 'draft') as "exists!""#,
        id.0,
    )
    .fetch_one(db)
    .await?;
    if !announced && !is_operator_for(viewer, id) {
        return Err(ShowId::not_found());
    }
    with_dates(db, vec![show::load(db, id).await?]).await?.pop().ok_or_else(ShowId::not_found)
}

/// A date whose house was transferred waits for no new time, so it is listed only until its own has passed.
async fn with_dates(db: &PgPool, shows: Vec<Show>) -> Result<Vec<Listing>> {
    let free: HashMap<PerformanceId, _> = sqlx::query!(
        r#"with free as not materialized (
               select performance_id, mark, seat_id
               from stock, lateral (select mark from seat where id = seat_id offset 0) as seat
               where state = 'free' and holder(has_waiting_party(performance_id), held_by, held_until) is null)
           select id, ordinary.count as "seats!",
                  case when ordinary.count = 0
                       then (select count(*) from free where performance_id = id and seat_id <> all(unpriced))
                  end as wheelchair_places,
                  exists (select from presale_date join presale on presale.id = presale_id
                          where performance_id = performance.id and presale.is_active and presale.opens_at <= now())
                  as "has_presale!"
           from performance, lateral (select unpriced_seats(id) as unpriced offset 0) as off_sale,
                lateral (select count(*) from (
                    select from free
                    where performance_id = id and seat_id <> all(unpriced) and mark is distinct from 'wheelchair'
                    limit $2) as some_of) as ordinary
           where show_id = any($1) and is_coming(performance) and status <> 'draft'
             and (starts_at > now() or (select target_id from rescheduling where performance_id = performance.id
                                        order by created_at desc limit 1) is null)"#,
        shows.iter().map(|show| show.id).collect::<Vec<_>>() as _,
        PLENTY,
    )
    .fetch_all(db)
    .await?
    .into_iter()
    .map(|row| (row.id, row))
    .collect();

    let mut dates: HashMap<ShowId, Vec<Date>> = HashMap::new();
    for performance in performance::load_many(db, &free.keys().copied().collect::<Vec<_>>()).await? {
        let Some(free) = free.get(&performance.id) else { continue };
        dates.entry(performance.show_id).or_default().push(Date {
            seats_left: (free.seats < PLENTY).then_some(free.seats),
            has_only_wheelchair_places: performance.sale() == Sale::Open && free.wheelchair_places > Some(0),
            is_in_presale: free.has_presale && matches!(performance.sale(), Sale::OpensAt(_)),
            performance,
        });
    }
    let listings = shows.into_iter().map(|show| Listing { dates: dates.remove(&show.id).unwrap_or_default(), show });
    Ok(listings.collect())
}
