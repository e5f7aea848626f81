//! The scene of a test: one app, its Valkey, an admin, and two customers with confirmed addresses, who may make links.

use std::{net::Ipv4Addr, time::Duration};

use base::{
    Result,
    actor::{Actor, Role},
    hall_time::TimeZone,
    ids::AccountId,
    limits::{Caller, Limiter},
    sheets::Encoding,
};
use links::{
    Addresses, Changes, Code, Link, Links, NewLink, Resolver, Status, denial,
    denial::Draft,
    hosts::Hosts,
    store::{Query, Reach, Stores},
    transfer::Report,
};
use sqlx::{
    PgPool,
    postgres::{PgConnectOptions, PgPoolOptions},
};
use uuid::Uuid;

use crate::{keyspace::Keyspace, valkey::Valkey};

pub const E: &str = "https://example.com";

pub struct Scene {
    pub db: PgPool,
    pub links: Links,
    /// Too generous to refuse anything.
    pub limiter: Limiter,
    pub valkey: Valkey,
    pub keyspace: Option<Keyspace>,
    pub admin: Actor,
    pub owner: Actor,
    pub stranger: Actor,
}

impl Scene {
    pub async fn new(options: PgConnectOptions) -> Self {
        Self::on(options, Keyspace::of_this_run().await).await
    }

    /// For a test of one store's own ways. Without a keyspace, that is PostgreSQL.
    pub async fn on(options: PgConnectOptions, keyspace: Option<Keyspace>) -> Self {
        let db = pool(options);
        sqlx::query("update link_policy set makers = 'confirmed'").execute(&db).await.unwrap();
        let valkey = Valkey::start().await;
        Self {
            links: valkey.app(&db, keyspace.as_ref()).await,
            limiter: Limiter::new(valkey.client.clone(), Uuid::nil(), 1_000.0),
            admin: account(&db, Role::Admin).await,
            owner: account(&db, Role::Customer).await,
            stranger: account(&db, Role::Customer).await,
            valkey,
            keyspace,
            db,
        }
    }

    pub async fn make(&self, actor: Option<Actor>, new: NewLink<'_>) -> Result<Link> {
        Ok(self.links.shorten(&self.limiter, caller(actor), None, &new).await?.link)
    }

    /// As the owner.
    pub async fn shorten(&self, alias: &str, url: &str) -> Result<Link> {
        self.make(Some(self.owner), NewLink { url, alias, ..NewLink::default() }).await
    }

    pub async fn retarget(&self, alias: &str, url: &str) -> Result<Link> {
        let changes = Changes { url: Some(url), ..Changes::default() };
        Ok(self.links.edit(self.owner, &code(alias), &changes).await?.link)
    }

    pub async fn set_status(&self, actor: Actor, alias: &str, status: Status) -> Result<Link> {
        let changes = Changes { status: Some(status), ..Changes::default() };
        Ok(self.links.edit(actor, &code(alias), &changes).await?.link)
    }

    pub async fn get(&self, alias: &str) -> Link {
        self.links.get(self.admin, &code(alias)).await.unwrap()
    }

    pub async fn import(&self, actor: Actor, file: impl Into<Vec<u8>>) -> Result<Report> {
        self.links.import(&self.limiter, caller(Some(actor)), file.into(), Encoding::parse("")?, TimeZone::UTC).await
    }

    pub async fn draft_denial(&self, typed: &str) -> Result<Draft> {
        denial::draft(&self.db, &addresses(), self.admin, &Hosts::read(typed.to_owned(), []).await?).await?;
        Ok(denial::review(&self.links, self.admin).await?.unwrap())
    }

    /// Returns how many hosts were new.
    pub async fn deny(&self, typed: &str) -> i64 {
        denial::confirm(&self.db, self.admin, self.draft_denial(typed).await.unwrap().id).await.unwrap()
    }

    /// Does the queued sweeps, and those that they queue. Returns how many there were.
    pub async fn sweep(&self) -> usize {
        let take = "delete from job where id = (select min(id) from job where key like 'sweep-%')";
        for steps in 0..20 {
            if sqlx::query(take).execute(&self.db).await.unwrap().rows_affected() == 0 {
                return steps;
            }
            self.links.sweep().await.unwrap();
        }
        panic!("the sweep never ends");
    }

    /// Another app's.
    pub async fn resolver(&self) -> Resolver {
        self.valkey.resolver(self.links.stores.clone()).await
    }

    pub async fn all_links(&self) -> Vec<Link> {
        all_in(&self.links).await
    }

    pub async fn count_links(&self, which: impl Fn(&Link) -> bool) -> usize {
        self.all_links().await.into_iter().filter(which).count()
    }

    /// As the worker does. PostgreSQL leaves none.
    pub async fn carry_follow_ups(&self) {
        if let Some(cassandra) = self.links.stores.cassandra().await.unwrap() {
            while cassandra.carry_follow_ups(&self.db, Reach::ThisRegion).await.unwrap() {}
        }
    }

    pub async fn sql(&self, statements: &'static str) {
        sqlx::raw_sql(statements).execute(&self.db).await.unwrap();
    }

    /// Counts the rows of a table, which a `where` may follow.
    pub async fn count(&self, rows: &'static str) -> i64 {
        self.carry_follow_ups().await;
        let query = sqlx::AssertSqlSafe(format!("select count(*) from {rows}"));
        sqlx::query_scalar(query).fetch_one(&self.db).await.unwrap()
    }
}

impl Valkey {
    pub async fn app(&self, db: &PgPool, keyspace: Option<&Keyspace>) -> Links {
        let stores = Stores::open(db, keyspace.map(Keyspace::address).as_ref()).await.unwrap();
        Links {
            resolver: self.resolver(stores.clone()).await,
            ..Links::open(db.clone(), stores, addresses()).await.unwrap()
        }
    }

    pub async fn resolver(&self, stores: Stores) -> Resolver {
        Resolver::open(stores, self.client.clone(), Uuid::nil()).await.unwrap()
    }
}

/// The newest first.
pub async fn all_in(links: &Links) -> Vec<Link> {
    links.stores.current().await.unwrap().list(&Query::newest(None, 10_000)).await.unwrap().items
}

/// What an app does several times a second.
pub async fn follow_changes(app: &Resolver) {
    app.follow_changes(Reach::ThisRegion).await.unwrap();
}

pub fn pool(options: PgConnectOptions) -> PgPool {
    // The timeouts only turn a hang into a failure.
    PgPoolOptions::new()
        .max_connections(8)
        .acquire_timeout(Duration::from_secs(120))
        .connect_lazy_with(options.options([("lock_timeout", "60s"), ("jit", "off")]))
}

pub fn addresses() -> Addresses {
    Addresses { site: "https://hall.example.org".parse().unwrap(), links: "https://go.example.org".parse().unwrap() }
}

pub fn code(alias: &str) -> Code {
    alias.parse().unwrap()
}

pub fn caller(actor: Option<Actor>) -> Caller {
    Caller { actor, address: Ipv4Addr::LOCALHOST.into() }
}

pub async fn account(db: &PgPool, role: Role) -> Actor {
    let id = Uuid::now_v7();
    sqlx::query(
        "insert into account (id, email, name, role, confirmed_at)
         values ($1, $1 || '@example.com', 'Aki', $2, now())",
    )
    .bind(id)
    .bind(role)
    .execute(db)
    .await
    .unwrap();
    Actor::new(AccountId(id), role)
}
