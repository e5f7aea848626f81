//! An empty keyspace on the Cassandra that `./run test` starts. Making one takes seconds, so each is used again.

use std::sync::{
    Mutex,
    atomic::{AtomicUsize, Ordering},
};

use futures::future::join_all;
use links::store::cassandra::Address;
use scylla::client::{session::Session, session_builder::SessionBuilder};

static FREE: Mutex<Vec<usize>> = Mutex::new(Vec::new());
static MADE: AtomicUsize = AtomicUsize::new(0);

pub struct Keyspace {
    number: usize,
    pub session: Session,
}

impl Keyspace {
    /// None unless this run of the suite is the one for Cassandra.
    pub async fn of_this_run() -> Option<Self> {
        std::env::var_os("ZASEKI_TEST_ON_CASSANDRA")?;
        Some(Self::take().await)
    }

    pub async fn take() -> Self {
        let session =
            SessionBuilder::new().known_node(node()).user("cassandra", "cassandra").fetch_schema_metadata(false);
        let number = FREE.lock().unwrap().pop().unwrap_or_else(|| MADE.fetch_add(1, Ordering::Relaxed));
        let keyspace = Self { number, session: session.build().await.unwrap() };
        let query = "select table_name from system_schema.tables where keyspace_name = ?";
        let tables =
            keyspace.session.query_unpaged(query, (keyspace.name(),)).await.unwrap().into_rows_result().unwrap();
        let tables = Vec::from_iter(tables.rows::<(String,)>().unwrap().map(|row| row.unwrap().0));
        join_all(tables.iter().map(|table| keyspace.empty(table))).await;
        keyspace
    }

    pub fn address(&self) -> Address {
        self.setting().parse().unwrap()
    }

    pub fn setting(&self) -> String {
        format!("cassandra://cassandra:cassandra@{}/{}?region=east&tls=true", node(), self.name())
    }

    pub async fn empty(&self, table: &str) {
        let table = format!("{}.{table}", self.name());
        let any = self.session.query_unpaged(format!("select * from {table} limit 1"), ()).await.unwrap();
        if any.into_rows_result().unwrap().rows_num() > 0 {
            self.session.query_unpaged(format!("truncate {table}"), ()).await.unwrap();
        }
    }

    pub fn name(&self) -> String {
        format!("test_{}", self.number)
    }
}

impl Drop for Keyspace {
    fn drop(&mut self) {
        FREE.lock().unwrap().push(self.number);
    }
}

fn node() -> String {
    std::env::var("ZASEKI_TEST_CASSANDRA").expect("run this under `./run cassandra`, which sets ZASEKI_TEST_CASSANDRA")
}
