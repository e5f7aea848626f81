//! A caller's name for one request, so that sending it again does nothing new.

use serde::Serialize;
use uuid::Uuid;

use crate::{Error, Result, msg, secret};

#[derive(Clone, Debug, PartialEq)]
pub struct IdempotencyKey(String);

impl IdempotencyKey {
    pub fn parse(given: &str) -> Result<Self> {
        if given.is_empty() || given.len() > 255 || given.contains(char::is_control) {
            return Err(Error::invalid("key", msg!("bad-idempotency-key")));
        }
        Ok(Self(given.to_owned()))
    }

    pub fn generate() -> Self {
        Self(Uuid::new_v4().to_string())
    }

    /// A key of its own for each `scope`, which cannot be read from it.
    pub fn within(&self, scope: &str) -> Self {
        Self(hex::encode(secret::hash(&format!("{scope} {}", self.0))))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Tells a resend from another request under the same key.
    pub fn fingerprint(request: &impl Serialize) -> Result<Vec<u8>> {
        Ok(secret::hash(&serde_json::to_string(request).map_err(Error::internal)?))
    }
}
