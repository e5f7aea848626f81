//! Stopping requests inside the database, so that a race happens on every run and not by luck.

use std::time::Duration;

use base::actor::Actor;
use futures::future::{join, join_all};
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use crate::scene::{CONNECTIONS, Scene};

/// A lock, held on a connection outside the scene's pool.
pub struct Gate(PgConnection);

impl Gate {
    pub async fn open(self) {
        self.0.close().await.unwrap();
    }
}

impl Scene {
    /// Lets each request run as far as it can without changing `stock`, then lets all go together.
    pub async fn at_once<T>(&self, requests: impl IntoIterator<Item = impl Future<Output = T>>) -> Vec<T> {
        self.at_once_on("stock", requests).await
    }

    pub async fn at_once_on<T>(
        &self,
        table: &'static str,
        requests: impl IntoIterator<Item = impl Future<Output = T>>,
    ) -> Vec<T> {
        self.behind(format!("begin; lock table {table} in exclusive mode"), requests).await
    }

    /// Stops each request at its first look at the inventory, then lets all go together.
    pub async fn off_the_mark<T>(&self, requests: impl IntoIterator<Item = impl Future<Output = T>>) -> Vec<T> {
        self.behind("begin; lock table hall".to_owned(), requests).await
    }

    /// Stops `first` late, with its locks taken, and lets it finish once `second` waits too.
    pub async fn in_turn<A, B>(&self, first: impl Future<Output = A>, second: impl Future<Output = B>) -> (A, B) {
        let gate = self.gate("begin; lock table audit_entry, hold in exclusive mode".to_owned()).await;
        let behind = async {
            self.until_waiting(1).await;
            let open = async {
                self.until_waiting(2).await;
                gate.open().await;
            };
            join(Box::pin(second), open).await.0
        };
        join(Box::pin(first), behind).await
    }

    async fn behind<T>(&self, lock: String, requests: impl IntoIterator<Item = impl Future<Output = T>>) -> Vec<T> {
        let requests: Vec<_> = requests.into_iter().collect();
        let in_flight = requests.len().min(CONNECTIONS);
        let gate = self.gate(lock).await;
        let start = async {
            self.until_waiting(in_flight).await;
            gate.open().await;
        };
        join(join_all(requests), start).await.0
    }

    /// Stops the customer's booking at its commit, where it has every lock that it takes.
    pub async fn stall_commit_of(&self, customer: Actor) -> Gate {
        self.sql(
            "create function stall() returns trigger language plpgsql as $$ begin
                 perform pg_advisory_xact_lock(0, hashtext(new.customer_id::text));
                 return null;
             end $$;
             create constraint trigger stall after insert on booking
             deferrable initially deferred for each row execute function stall()",
        )
        .await;
        self.gate(format!("select pg_advisory_lock(0, hashtext('{}'))", customer.id)).await
    }

    /// Stops `request` at a seat that someone else has locked, and counts the other seats that it has locked by then.
    pub async fn at_locked_seat<T>(&self, seat: usize, request: impl Future<Output = T>) -> (T, i64) {
        let (performance, seat) = (self.performance.id, self.seat(seat));
        let lock =
            format!("begin; select from stock where performance_id = '{performance}' and seat_id = {seat} for update");
        let gate = self.gate(lock).await;
        let count = async {
            self.until_waiting(1).await;
            let unlocked = self.count("(select from stock for update skip locked) as unlocked").await;
            let locked = self.count("stock").await - unlocked;
            gate.open().await;
            locked - 1
        };
        join(Box::pin(request), count).await
    }

    /// Returns once that many connections wait for a lock.
    pub async fn until_waiting(&self, connections: usize) {
        let mut watcher = self.connect().await;
        for _ in 0..5000 {
            let waiting: i64 = sqlx::query_scalar(
                "select count(*) from pg_stat_activity
                 where datname = current_database() and wait_event_type = 'Lock'",
            )
            .fetch_one(&mut watcher)
            .await
            .unwrap();
            if waiting >= connections as i64 {
                return watcher.close().await.unwrap();
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        panic!("{connections} connections never came to wait for a lock");
    }

    async fn gate(&self, lock: String) -> Gate {
        let mut connection = self.connect().await;
        sqlx::raw_sql(AssertSqlSafe(lock)).execute(&mut connection).await.unwrap();
        Gate(connection)
    }

    async fn connect(&self) -> PgConnection {
        PgConnection::connect_with(&self.db.connect_options()).await.unwrap()
    }
}
