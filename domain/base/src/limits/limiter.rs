//! Token buckets: each allows a burst, and stops sustained hammering. They live in kv, so that they
//! are the same on every app. While kv is down, each app keeps its own.

use std::{
    net::IpAddr,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use fred::{
    prelude::{Client, LuaInterface},
    types::scripts::Script,
};
use moka::future::Cache;

use super::{Bucket, Rate};
use crate::{Error, Result, actor::Actor, guard::Guard, secret};

const GIVE_BACK: &str =
    "if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HINCRBYFLOAT', KEYS[1], 'taken', -1) end";

/// Whose bucket: an account's, or an address's when signed out.
#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub actor: Option<Actor>,
    pub address: IpAddr,
}

impl Caller {
    /// One IPv6 subscriber has a whole /64.
    pub fn key(self) -> String {
        match (self.actor, self.address.to_canonical()) {
            (Some(actor), _) => actor.id.to_string(),
            (None, IpAddr::V4(address)) => address.to_string(),
            (None, IpAddr::V6(address)) => format!("{:x}", address.to_bits() >> 64),
        }
    }
}

pub struct Limiter {
    kv: Client,
    script: Script,
    guard: Guard,
    prefix: String,
    scale: f64,
    local: Cache<String, Arc<Mutex<Bucket>>>,
    began: Instant,
}

impl Limiter {
    /// `scale` multiplies every bucket's size and rate.
    pub fn new(kv: Client, site: uuid::Uuid, scale: f64) -> Self {
        Self {
            kv,
            script: Script::from_lua(include_str!("bucket.lua")),
            guard: Guard::new(Duration::from_millis(500)),
            prefix: format!("bucket:{site}"),
            scale,
            local: Cache::builder().max_capacity(100_000).time_to_idle(Duration::from_secs(3600)).build(),
            began: Instant::now(),
        }
    }

    /// Takes one token from the bucket that `who` has for `rate`, or says when to come back.
    pub async fn take(&self, rate: Rate, who: &str) -> Result<()> {
        let (rate, key) = (rate.scaled(self.scale), self.key(rate, who)?);

        let shared = self.script.evalsha_with_reload::<f64, _, _>(&self.kv, &key, (rate.burst, rate.per_second));
        let wait = match self.guard.call(shared).await {
            Ok(wait) => wait,
            Err(_) => {
                let bucket = Box::pin(self.local.get_with(key, async { Arc::default() })).await;
                let mut bucket = bucket.lock().unwrap_or_else(PoisonError::into_inner);
                bucket.take(rate, self.began.elapsed().as_secs_f64())
            }
        };
        if wait > 0.0 { Err(Error::RateLimited { seconds: wait.ceil() as u32 }) } else { Ok(()) }
    }

    /// For a limit that is counted elsewhere, and should grow with the buckets.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Undoes a [`Self::take`], for a limit that counts only failures.
    pub async fn give_back(&self, rate: Rate, who: &str) {
        let Ok(key) = self.key(rate, who) else { return };
        if self.guard.call(self.kv.eval::<(), _, _, _>(GIVE_BACK, &key, ())).await.is_err()
            && let Some(bucket) = self.local.get(&key).await
        {
            bucket.lock().unwrap_or_else(PoisonError::into_inner).give_back();
        }
    }

    fn key(&self, rate: Rate, who: &str) -> Result<String> {
        let who = uuid::Uuid::from_slice(&secret::hash(who)[..16]).map_err(Error::internal)?;
        Ok(format!("{}:{}:{who}", self.prefix, rate.name))
    }
}
