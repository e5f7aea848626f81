//! Making, changing and following short links. No test ever requests a target.

use serde_json::{Value, json};

use crate::{
    process::until,
    visitor::{Visitor, text},
};

pub const LINKS: &str = "/api/v1/links";
pub const TARGET: &str = "https://example.com/tour";

impl Visitor {
    /// Returns the code.
    pub async fn shorten(&self, new: Value) -> String {
        text(&self.post(LINKS, new).await.expect(201).json()["code"]).to_owned()
    }

    /// A link to `TARGET`.
    pub async fn alias(&self, alias: &str) {
        self.shorten(json!({ "url": TARGET, "alias": alias })).await;
    }

    pub async fn link(&self, code: &str) -> Value {
        self.get(&format!("{LINKS}/{code}")).await.expect(200).json()
    }

    pub async fn change(&self, code: &str, changes: Value) -> Value {
        self.patch(&format!("{LINKS}/{code}"), changes).await.expect(200).json()
    }

    /// Where a 302 points.
    pub async fn follow(&self, code: &str) -> String {
        self.get(&format!("/{code}")).await.expect(302).header("location").to_owned()
    }

    pub async fn until_it_answers(&self, code: &str, status: u16) {
        until(&format!("/{code} answers {status}"), async || {
            (self.get(&format!("/{code}")).await.status == status).then_some(())
        })
        .await;
    }
}
