//! The calls that have come: a record of them, and the limit on their rate.

use std::{
    collections::{HashMap, VecDeque},
    time::{Duration, Instant},
};

use serde::Serialize;
use serde_json::Value;

use crate::{Endpoint, Provider, provider::lock};

const KEPT: usize = 20_000;

#[derive(Clone, Debug, Serialize)]
pub struct Request {
    pub endpoint: Endpoint,
    /// Nested as the brackets in their names say. Every value is a string.
    pub params: Value,
    pub idempotency_key: Option<String>,
    pub status: u16,
}

#[derive(Default)]
pub struct Traffic {
    requests: VecDeque<Request>,
    last_second: HashMap<Endpoint, VecDeque<Instant>>,
    rate_limited: usize,
}

impl Traffic {
    pub fn admit(&mut self, endpoint: Endpoint, rate: usize) -> bool {
        let admitted = self.last_second.entry(endpoint).or_default();
        admitted.retain(|time| time.elapsed() < Duration::from_secs(1));
        if admitted.len() >= rate {
            self.rate_limited += 1;
            return false;
        }
        admitted.push_back(Instant::now());
        true
    }

    pub fn record(&mut self, request: Request) {
        if self.requests.len() == KEPT {
            self.requests.pop_front();
        }
        self.requests.push_back(request);
    }
}

impl Provider {
    pub fn requests(&self) -> Vec<Request> {
        lock(&self.traffic).requests.iter().cloned().collect()
    }

    pub fn calls(&self, endpoint: Endpoint) -> usize {
        lock(&self.traffic).requests.iter().filter(|request| request.endpoint == endpoint).count()
    }

    /// How many calls came too fast. A 429 that a fault asked for does not count.
    pub fn rate_limited(&self) -> usize {
        lock(&self.traffic).rate_limited
    }
}
