//! A log that others follow. Each process numbers its own entries, and says in one shared partition how far it has
//! got. So following depends on no clock, and a region that was cut off reads exactly what it missed.

use std::{marker::PhantomData, sync::Arc, time::Duration};

use base::{Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use uuid::Uuid;

use super::{
    cql::{Consistency, Cql, LocalQuorum},
    gatherer::{Gatherer, Writer},
};

/// A process then goes on under another id, which bounds the partition.
const MOST_ENTRIES: i64 = 10_000;
const ENTRIES_AT_ONCE: usize = 200;

pub struct Feed<T> {
    cql: Arc<Cql>,
    name: &'static str,
    own: Gatherer<T>,
}

/// Every entry up to `last` has been written, or has failed.
pub struct Head {
    pub id: Uuid,
    pub region: usize,
    pub last: i64,
}

pub struct Stretch<T> {
    pub entries: Vec<(i64, Vec<T>)>,
    pub read_to: i64,
}

impl<T: Serialize + DeserializeOwned + Send + 'static> Feed<T> {
    pub fn new(cql: Arc<Cql>, name: &'static str, region: usize, kept: Duration) -> Self {
        let (head, seconds) = (Head { id: Uuid::new_v4(), region, last: 0 }, kept.as_secs() as i32);
        Self {
            own: Gatherer::spawn(FeedWriter { cql: cql.clone(), name, head, seconds, item: PhantomData }),
            cql,
            name,
        }
    }

    pub async fn append(&self, items: Vec<T>) -> Result<()> {
        self.own.add(items).await
    }

    pub async fn heads(&self, level: Consistency) -> Result<Vec<Head>> {
        let heads =
            self.cql.rows("select id, region, last from @feed_head where name = ?", level, (self.name,)).await?;
        let head = |(id, region, last): (Uuid, i8, i64)| Head { id, region: region as usize, last };
        Ok(heads.into_iter().map(head).collect())
    }

    pub async fn read(&self, head: &Head, after: i64, level: Consistency) -> Result<Stretch<T>> {
        let query = "select number, body from @feed where id = ? and number > ? and number <= ? limit ?";
        let rows: Vec<(i64, String)> =
            self.cql.rows(query, level, (head.id, after, head.last, ENTRIES_AT_ONCE as i32)).await?;
        let read_to = rows.get(ENTRIES_AT_ONCE - 1).map_or(head.last, |(number, _)| *number);
        let entries = rows.into_iter().map(|(number, body)| serde_json::from_str(&body).map(|items| (number, items)));
        Ok(Stretch { entries: entries.collect::<Result<_, _>>().map_err(Error::internal)?, read_to })
    }
}

struct FeedWriter<T> {
    cql: Arc<Cql>,
    name: &'static str,
    head: Head,
    seconds: i32,
    item: PhantomData<T>,
}

impl<T: Serialize + Send + 'static> Writer for FeedWriter<T> {
    type Item = T;

    async fn write(&mut self, items: Vec<T>) -> Result<()> {
        if self.head.last == MOST_ENTRIES {
            (self.head.id, self.head.last) = (Uuid::new_v4(), 0);
        }
        // A number is not used again after a failure, since someone may have read what it was first given.
        self.head.last += 1;
        let (Head { id, region, last }, body) = (&self.head, serde_json::to_string(&items).map_err(Error::internal)?);
        let entry = "insert into @feed (id, number, body) values (?, ?, ?) using ttl ?";
        self.cql.write(entry, LocalQuorum, (id, last, body, self.seconds)).await?;
        // With the number as its timestamp, a head never goes back.
        let head = "insert into @feed_head (name, id, region, last) values (?, ?, ?, ?) using ttl ? and timestamp ?";
        self.cql.write(head, LocalQuorum, (self.name, id, *region as i8, last, self.seconds, last)).await
    }
}
