//! The scene of a test: a Tokyo hall, its operator, and a performance on sale for next month.

use std::{fmt::Debug, sync::Arc, time::Duration};

use base::{
    Error, Result,
    actor::{Actor, Role},
    error::Refusal,
    ids::{AccountId, SeatId},
    messages::Language,
};
use chrono::{TimeDelta, Utc};
use links::{Addresses, Links, store::Stores};
use site::publishing;
use sqlx::{
    PgPool,
    postgres::{PgConnectOptions, PgPoolOptions},
};
use ticketing::{
    halls::{Layout, Mark, Place, Plan, Point, Seat, blueprint, blueprint::Zone, hall},
    orders,
    orders::{Agreement, Booking, IdempotencyKey, Order, SeatChoice, Wanted, Which},
    programme::{Performance, Terms, show},
    reports,
    scheduling::NewPerformance,
    stock::{Availability, SeatStatus},
};
use uuid::Uuid;

use crate::keyspace::Keyspace;

pub const SITE: &str = "https://hall.example.com";
pub const CONNECTIONS: usize = 20;

/// Seats go by their place in reading order: 1 to 6 are the stalls, 7 and 8 the balcony.
#[derive(Clone)]
pub struct Scene {
    pub db: PgPool,
    pub links: Arc<Links>,
    pub _keyspace: Option<Arc<Keyspace>>,
    pub operator: Actor,
    pub performance: Performance,
    pub layout: Arc<Layout>,
}

impl Scene {
    /// So that no test's sales straddle midnight, its clock is one on which it is about noon.
    pub async fn at_noon(options: PgConnectOptions) -> Self {
        let scene = Self::new(options).await;
        scene
        .sql(
            "update hall set time_zone = 'Etc/GMT' || to_char(extract(hour from now() at time zone 'UTC') - 12, 'FMS90')",
        )
        .await;
        scene
    }

    pub async fn new(options: PgConnectOptions) -> Self {
        let zone = |name: &str, category: &str, seats_per_row| Zone {
            name: name.into(),
            category: category.into(),
            rows: 1,
            seats_per_row,
            ..Zone::default()
        };
        let plan = blueprint::build(&[zone("Stalls", "S", 6), zone("Balcony", "B", 2)], Language::english()).unwrap();
        Self::with_plan(options, &plan).await
    }

    pub async fn with_plan(options: PgConnectOptions, plan: &Plan) -> Self {
        // The timeouts only turn a hang into a failure.
        let db = PgPoolOptions::new()
            .max_connections(CONNECTIONS as u32)
            .acquire_timeout(Duration::from_secs(120))
            .connect_lazy_with(options.options([("lock_timeout", "60s"), ("jit", "off")]));
        let operator = accounts(&db, Role::Operator, 1).await[0];
        let hall = hall::create(&db, operator, "Small Hall", "Asia/Tokyo", plan).await.unwrap();
        let layout = Layout::of(&db, &hall).await.unwrap();
        let site: url::Url = SITE.parse().unwrap();
        let keyspace = Keyspace::of_this_run().await.map(Arc::new);
        let stores = Stores::open(&db, keyspace.as_deref().map(Keyspace::address).as_ref()).await.unwrap();
        let links = Arc::new(Links::open(db.clone(), stores, Addresses { links: site.clone(), site }).await.unwrap());
        let performance = schedule(&db, &links, operator, &layout).await;
        Self { db, links, _keyspace: keyspace, operator, performance, layout }
    }

    pub async fn with_limit(self, seats: i32) -> Self {
        let update = sqlx::query("update performance set max_seats_per_customer = $1");
        update.bind(seats).execute(&self.db).await.unwrap();
        self
    }

    /// The same scene, about another performance in the same hall.
    pub async fn another_performance(&self) -> Self {
        Self { performance: schedule(&self.db, &self.links, self.operator, &self.layout).await, ..self.clone() }
    }

    /// They have no password, and their addresses are not confirmed.
    pub async fn customers<const N: usize>(&self) -> [Actor; N] {
        accounts(&self.db, Role::Customer, N).await.try_into().unwrap()
    }

    pub fn seat(&self, seat: usize) -> SeatId {
        self.layout.ids()[seat - 1]
    }

    pub fn seats(&self, seats: &[usize]) -> Vec<SeatId> {
        seats.iter().map(|&seat| self.seat(seat)).collect()
    }

    /// Under a new key.
    pub fn order(&self, seats: &[usize]) -> Order {
        let seats = SeatChoice::new(self.seats(seats)).unwrap().into();
        Order {
            choices: Default::default(),
            key: IdempotencyKey::generate(),
            performance: self.performance.id,
            seats,
            channel: None,
            language: None,
            agreed: Agreement::default(),
        }
    }

    /// Under a new key, for the best seats together in any category.
    pub fn order_best(&self, count: usize) -> Order {
        Order { seats: Wanted::Best(orders::party(count, "", false).unwrap()), ..self.order(&[1]) }
    }

    pub async fn book(&self, customer: Actor, seats: &[usize]) -> Result<Booking> {
        Ok(orders::book(&self.db, customer, &self.order(seats)).await?.booking)
    }

    pub async fn hold(&self, customer: Actor, seats: &[usize]) -> Result<()> {
        ticketing::shop::hold(&self.db, customer, self.performance.id, &self.order(seats).seats).await
    }

    pub async fn cancel(&self, customer: Actor, of: &Booking, which: Which) -> Result<Booking> {
        Ok(ticketing::shop::cancel(&self.db, customer, of.id, which).await?.booking)
    }

    pub async fn statuses(&self) -> Vec<SeatStatus> {
        let availability = Availability::of(&self.db, &self.performance).await.unwrap();
        self.layout.ids().iter().map(|&seat| availability.status(seat)).collect()
    }

    /// A letter a seat: `.` free, `h` held, `B` booked, `x` blocked.
    pub async fn map(&self) -> String {
        self.statuses().await.into_iter().map(SeatStatus::letter).collect()
    }

    /// Makes every hold and offer that much older.
    pub async fn pass_minutes(&self, minutes: i32) {
        sqlx::query(
            "with seats as (update stock set held_until = held_until - make_interval(mins => $1)),
                  offers as (update waiting_party set offered_until = offered_until - make_interval(mins => $1))
             update hold set started_at = started_at - make_interval(mins => $1),
                             expires_at = expires_at - make_interval(mins => $1)",
        )
        .bind(minutes)
        .execute(&self.db)
        .await
        .unwrap();
    }

    pub async fn sql(&self, statements: &'static str) {
        sqlx::raw_sql(statements).execute(&self.db).await.unwrap();
    }

    /// Counts the rows of a table, which a `where` may follow.
    pub async fn count(&self, rows: &'static str) -> i64 {
        let query = sqlx::AssertSqlSafe(format!("select count(*) from {rows}"));
        sqlx::query_scalar(query).fetch_one(&self.db).await.unwrap()
    }

    /// Asserts that the data keeps every booking rule, and closes the pool.
    pub async fn finish(&self) {
        let breaches = reports::check(&self.db).await.unwrap();
        assert!(breaches.is_empty(), "{breaches:#?}");
        self.db.close().await;
    }
}

/// A line a row, the front one first. A letter is a seat's category, `w` is a wheelchair place of
/// category `S`, and a space is an aisle.
pub fn plan(rows: &str) -> Plan {
    let seats = rows.lines().zip(1..).flat_map(|(letters, row)| {
        letters.chars().zip(1..).filter(|&(letter, _)| letter != ' ').map(move |(letter, number)| Seat {
            place: Place::new("Stalls".into(), row.to_string(), number.to_string()),
            category: if letter == 'w' { 'S' } else { letter }.into(),
            mark: (letter == 'w').then_some(Mark::Wheelchair),
            at: Point { x: f64::from(30 * number), y: f64::from(40 * row) },
        })
    });
    Plan::new(seats.collect(), &[], Vec::new()).unwrap()
}

async fn accounts(db: &PgPool, role: Role, count: usize) -> Vec<Actor> {
    let ids: Vec<_> = (0..count).map(|_| Uuid::now_v7()).collect();
    sqlx::query(
        "insert into account (id, email, name, search_text, role)
         select id, id || '@example.com', 'Aki', 'aki', $2 from unnest($1::uuid[]) as id",
    )
    .bind(&ids)
    .bind(role)
    .execute(db)
    .await
    .unwrap();
    ids.into_iter().map(|id| Actor::new(AccountId(id), role)).collect()
}

/// The first category costs ¥6,000, and any other ¥3,000.
async fn schedule(db: &PgPool, links: &Links, operator: Actor, layout: &Layout) -> Performance {
    let categories = layout.plan.categories().iter().map(|category| category.name.clone());
    let prices = categories.zip([6000].into_iter().chain(std::iter::repeat(3000))).collect();
    let earlier: i64 = sqlx::query_scalar("select count(*) from performance").fetch_one(db).await.unwrap();
    let new = NewPerformance {
        currency: None,
        show: show::create(db, operator, "The Tempest", "").await.unwrap().id,
        hall: layout.key.hall,
        starts_at: (Utc::now() + TimeDelta::days(30 + earlier)).into(),
        published: true,
        terms: Terms { prices, ..Terms::default() },
    };
    publishing::schedule(db, links, operator, &new).await.unwrap()
}

#[track_caller]
pub fn refusal(result: Result<impl Debug>) -> Refusal {
    match result {
        Err(Error::Refused(refusal, _)) => refusal,
        other => panic!("expected a refusal, got {other:?}"),
    }
}

#[track_caller]
pub fn taken(result: Result<impl Debug>) -> Vec<SeatId> {
    match result {
        Err(Error::SeatsTaken { seats, .. }) => seats,
        other => panic!("expected taken seats, got {other:?}"),
    }
}

#[track_caller]
pub fn invalid_field(result: Result<impl Debug>) -> &'static str {
    match result {
        Err(Error::Invalid { field, .. }) => field,
        other => panic!("expected an invalid field, got {other:?}"),
    }
}
