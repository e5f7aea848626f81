//! Talking to Cassandra: reading, writing, and swapping a value by consensus. In a statement, `@` before a table
//! stands for the keyspace.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use base::{Error, Result};
use futures::{StreamExt, TryStreamExt, stream};
use rustls::{ClientConfig, RootCertStore};
pub use scylla::statement::Consistency::{self, EachQuorum, LocalQuorum, Quorum};
use scylla::{
    client::{
        caching_session::CachingSession, execution_profile::ExecutionProfile, session::Session,
        session_builder::SessionBuilder,
    },
    deserialize::row::DeserializeRow,
    policies::host_filter::DcHostFilter,
    response::PagingState,
    serialize::row::SerializeRow,
    statement::{
        SerialConsistency, Statement,
        batch::{Batch, BatchType},
    },
    value::{CqlValue, Row},
};
use tokio::time::timeout;

use super::Address;
use crate::store::Reach;

const PATIENCE: Duration = Duration::from_secs(4);
/// Longer than a round trip to anywhere.
const FOR_EVERY_REGION: Duration = Duration::from_millis(600);
const SWAP_TRIES: usize = 3;
/// Requests that one caller has in flight.
const AT_ONCE: usize = 32;

pub struct Cql {
    session: CachingSession,
    keyspace_and_dot: String,
    is_cut_off: AtomicBool,
}

/// One text value that is only ever written on a condition.
pub struct Slot {
    /// `update … set body = ? where … if body = ?`
    pub swap: &'static str,
    pub key: Vec<CqlValue>,
    /// Who must agree.
    pub reach: Reach,
}

pub enum Swap {
    Done,
    Found(Option<String>),
}

impl Cql {
    /// Only to this region's nodes, which pass on what must reach the others.
    pub async fn connect(address: &Address) -> Result<Self> {
        let profile = ExecutionProfile::builder().request_timeout(Some(PATIENCE)).build();
        let mut session = SessionBuilder::new()
            .known_nodes(&address.nodes)
            .prefer_datacenter(address.region.clone())
            .host_filter(Arc::new(DcHostFilter::new(address.region.clone())))
            .default_execution_profile_handle(profile.into_handle())
            .keyspaces_to_fetch([&address.keyspace])
            .keepalive_interval(Duration::from_secs(2))
            .keepalive_timeout(PATIENCE)
            .tls_context(address.has_tls.then(tls).transpose()?);
        if let Some((user, password)) = &address.login {
            session = session.user(user, password);
        }
        let session = CachingSession::from(session.build().await.map_err(outage)?, 200);
        Ok(Self { session, keyspace_and_dot: format!(r#""{}"."#, address.keyspace), is_cut_off: false.into() })
    }

    pub fn session(&self) -> &Session {
        self.session.get_session()
    }

    pub async fn rows<R>(&self, query: &str, level: Consistency, values: impl SerializeRow) -> Result<Vec<R>>
    where
        R: for<'frame, 'metadata> DeserializeRow<'frame, 'metadata>,
    {
        let mut rows = Vec::new();
        self.each_row(query, level, values, |row| rows.push(row)).await?;
        Ok(rows)
    }

    pub async fn each_row<R>(
        &self,
        query: &str,
        level: Consistency,
        values: impl SerializeRow,
        mut take: impl FnMut(R),
    ) -> Result<()>
    where
        R: for<'frame, 'metadata> DeserializeRow<'frame, 'metadata>,
    {
        let mut state = PagingState::start();
        loop {
            let page = self.session.execute_single_page(self.repeatable(query, level), &values, state);
            let (page, more) = page.await.map_err(outage)?;
            for row in page.into_rows_result().map_err(Error::internal)?.rows().map_err(Error::internal)? {
                take(row.map_err(Error::internal)?);
            }
            match more.into_paging_control_flow().continue_value() {
                Some(next) => state = next,
                None => return Ok(()),
            }
        }
    }

    /// `EACH_QUORUM` finds whatever any region has confirmed. But it never tries a second replica, so it stalls on one
    /// that has just died. A majority of all replicas is then the next best.
    pub async fn rows_within<R>(&self, query: &str, reach: Reach, values: impl SerializeRow) -> Result<Vec<R>>
    where
        R: for<'frame, 'metadata> DeserializeRow<'frame, 'metadata>,
    {
        if reach == Reach::ThisRegion {
            return self.rows(query, LocalQuorum, values).await;
        }
        self.require_other_regions()?;
        if let Ok(Ok(rows)) = timeout(FOR_EVERY_REGION, self.rows(query, EachQuorum, &values)).await {
            return Ok(rows);
        }
        self.rows(query, Quorum, values).await
    }

    pub async fn write(&self, statement: &str, level: Consistency, values: impl SerializeRow) -> Result<()> {
        self.session.execute_unpaged(self.repeatable(statement, level), values).await.map(drop).map_err(outage)
    }

    /// `batches` come from [`in_batches`].
    pub async fn write_all<V: SerializeRow + Sync>(
        &self,
        statement: &str,
        level: Consistency,
        batches: Vec<&[V]>,
    ) -> Result<()> {
        let prepared = self.session.add_prepared_statement(&self.statement(statement)).await.map_err(outage)?;
        let mut writes = Vec::new();
        for rows in batches {
            let mut batch = Batch::new_with_statements(BatchType::Unlogged, vec![prepared.clone().into(); rows.len()]);
            batch.set_consistency(level);
            batch.set_is_idempotent(true);
            writes.push(async move { self.session().batch(&batch, rows).await.map(drop).map_err(outage) });
        }
        all(writes).await.map(drop)
    }

    /// A swap that got no answer may have happened. Sending it again reads the slot back by consensus, and `is_ours`
    /// then says whether what it holds came from this swap.
    pub async fn swap(
        &self,
        slot: &Slot,
        old: Option<&str>,
        new: Option<&str>,
        is_ours: impl Fn(&str) -> bool,
    ) -> Result<Swap> {
        let (commit, agreement) = match slot.reach {
            Reach::ThisRegion => (LocalQuorum, SerialConsistency::LocalSerial),
            Reach::AllRegions => (EachQuorum, SerialConsistency::Serial),
        };
        let mut statement = self.statement(slot.swap);
        statement.set_consistency(commit);
        statement.set_serial_consistency(Some(agreement));
        let text = |body: Option<&str>| body.map(|body| CqlValue::Text(body.to_owned()));
        let values = [vec![text(new)], slot.key.iter().cloned().map(Some).collect(), vec![text(old)]].concat();

        let mut tries = 0;
        let answer = loop {
            if slot.reach == Reach::AllRegions {
                self.require_other_regions()?;
            }
            tries += 1;
            match self.session.execute_unpaged(statement.clone(), &values).await {
                Ok(answer) => break answer,
                Err(cause) if tries == SWAP_TRIES => return Err(outage(cause)),
                Err(cause) => tracing::debug!(%cause, "a swap is in doubt"),
            }
        };
        let row: Row = answer.into_rows_result().map_err(Error::internal)?.first_row().map_err(Error::internal)?;
        let mut columns = row.columns.into_iter();
        let is_applied = columns.next().flatten() == Some(CqlValue::Boolean(true));
        let found = columns.next().flatten().and_then(CqlValue::into_string);
        let is_done = is_applied || tries > 1 && found.as_deref().is_some_and(is_ours);
        Ok(if is_done { Swap::Done } else { Swap::Found(found) })
    }

    /// So that nobody waits for regions that are known not to answer.
    pub fn require_other_regions(&self) -> Result<()> {
        match self.is_cut_off.load(Relaxed) {
            true => Err(Error::Unavailable("the other regions cannot be reached".into())),
            false => Ok(()),
        }
    }

    /// Asks whether a majority of all replicas answers, and remembers that.
    pub async fn reaches_other_regions(&self) -> bool {
        let asking = self.rows::<(String,)>("select name from @note where name = 'site'", Quorum, ());
        let answers = matches!(timeout(Duration::from_secs(2), asking).await, Ok(Ok(_)));
        self.is_cut_off.store(!answers, Relaxed);
        answers
    }

    pub fn statement(&self, text: &str) -> Statement {
        Statement::new(text.replace('@', &self.keyspace_and_dot))
    }

    /// The driver sends such a statement to another node if one fails.
    fn repeatable(&self, text: &str, level: Consistency) -> Statement {
        let mut statement = self.statement(text);
        statement.set_consistency(level);
        statement.set_is_idempotent(true);
        statement
    }
}

/// The results are in the order of the work.
pub async fn all<T>(work: Vec<impl Future<Output = Result<T>>>) -> Result<Vec<T>> {
    stream::iter(work).buffered(AT_ONCE).try_collect().await
}

/// Cuts rows that are in order of their partition into batches that Cassandra does not warn of.
pub fn in_batches<V>(mut rows: &[V], are_together: fn(&V, &V) -> bool, bytes: fn(&V) -> usize) -> Vec<&[V]> {
    const MOST_PARTITIONS: usize = 10;
    const MOST_BYTES: usize = 4_000;
    const MOST_ROWS: usize = 200;
    let mut batches = Vec::new();
    while let [first, rest @ ..] = rows {
        let (mut partitions, mut size) = (1, bytes(first) + 60);
        let fits = |(before, row): &(&V, &V)| {
            partitions += usize::from(!are_together(before, row));
            size += bytes(row) + 60;
            partitions == 1 || partitions <= MOST_PARTITIONS && size <= MOST_BYTES
        };
        let (batch, later) = rows.split_at(1 + rows.iter().zip(rest).take(MOST_ROWS - 1).take_while(fits).count());
        batches.push(batch);
        rows = later;
    }
    batches
}

pub fn outage(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::Unavailable(cause.into())
}

/// It trusts the system's authorities, or those in `SSL_CERT_FILE`.
fn tls() -> Result<Arc<ClientConfig>> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let config = ClientConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into());
    let config = config.with_safe_default_protocol_versions().map_err(Error::internal)?;
    Ok(config.with_root_certificates(roots).with_no_client_auth().into())
}
