//! Reading Stripe's objects, one by its id or many a page at a time.

use std::marker::PhantomData;

use base::Result;
use serde::{Deserialize, de::DeserializeOwned};

use super::{
    Payments,
    stripe::{Failure, Stripe},
};

pub(super) trait Listed: DeserializeOwned + Send + Sync {
    const PATH: &str;

    fn id(&self) -> &str;
}

pub(super) struct Listing<T> {
    filter: (&'static str, String),
    after: Option<String>,
    has_more: bool,
    of: PhantomData<T>,
}

#[derive(Deserialize)]
struct Page<T> {
    data: Vec<T>,
    has_more: bool,
}

impl<T: Listed> Listing<T> {
    pub fn new(filter: &'static str, value: String) -> Self {
        Self { filter: (filter, value), after: None, has_more: true, of: PhantomData }
    }

    pub async fn next(&mut self, stripe: &Stripe) -> Result<Option<Vec<T>>, Failure> {
        if !self.has_more {
            return Ok(None);
        }
        let mut query = vec![self.filter.clone(), ("limit", 100.to_string())];
        query.extend(self.after.take().map(|id| ("starting_after", id)));
        let page = stripe.get::<Page<T>>(T::PATH, &query).await?;
        self.after = page.data.last().map(|last| last.id().to_owned());
        self.has_more = page.has_more && self.after.is_some();
        Ok(Some(page.data))
    }
}

impl Payments {
    /// None if Stripe has no such thing. An id may come from a webhook, and must not lead to another path.
    pub(super) async fn find<T: Listed>(&self, id: &str) -> Result<Option<T>> {
        if id.is_empty() || !id.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_') {
            return Ok(None);
        }
        match self.stripe.get::<T>(&format!("{}/{id}", T::PATH), &()).await {
            Ok(found) => Ok(Some(found)),
            Err(failure) if failure.is_missing() => Ok(None),
            Err(failure) => Err(failure.into()),
        }
    }
}
