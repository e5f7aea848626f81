//! What kv remembers of forms for a few minutes: the answer to each visitor's latest one, and what was typed
//! into one that met an ended session. Losing either is harmless, so nothing here fails.

use std::{net::IpAddr, time::Duration};

use base::{guard::Guard, limits::Rate, secret};
use fred::{
    prelude::{Client, Expiration, KeysInterface},
    types::scripts::Script,
};
use uuid::Uuid;

use super::{Storefront, signing_in::network};

/// After this, the app that had the first copy is taken for dead.
const BUSY_SECONDS: u32 = 8;
/// Shorter than a hold, so that an answer is not given again once it is untrue.
const ANSWER_SECONDS: u32 = 5 * 60;
const DRAFT_SECONDS: i64 = 30 * 60;

// Anyone can send a form, so these bound how much of kv that can fill.
const ANSWERS: Rate = Rate { name: "form-answers", burst: 600.0, per_second: 10.0 };
const DRAFTS: Rate = Rate { name: "form-drafts", burst: 20.0, per_second: 1.0 / 60.0 };
const ALL_DRAFTS: Rate = Rate { name: "all-form-drafts", burst: 200.0, per_second: 1.0 / 10.0 };

pub(super) struct FormMemory {
    kv: Client,
    site: Uuid,
    script: Script,
    guard: Guard,
}

/// One sending of a form. Only digests of these are stored.
pub struct Sending<'a> {
    pub visitor: &'a str,
    /// The same for a second tap, a retry or a reload.
    pub exact: &'a str,
    /// The same also for a form that was drawn again and filled in alike.
    pub content: &'a str,
}

pub enum Earlier {
    Resent(String),
    Repeated(String),
}

impl FormMemory {
    pub(super) fn new(kv: Client, site: Uuid) -> Self {
        let script = Script::from_lua(include_str!("form_memory.lua"));
        Self { kv, site, script, guard: Guard::new(Duration::from_millis(500)) }
    }

    async fn ask(&self, step: &str, form: &Sending<'_>, seconds: u32, answer: &str) -> Option<(String, String)> {
        let key = format!("form:{}:{}", self.site, secret::long_digest(form.visitor));
        let arguments = (step, secret::long_digest(form.exact), secret::long_digest(form.content), seconds, answer);
        self.guard.call(self.script.evalsha_with_reload(&self.kv, key, arguments)).await.ok()
    }

    fn draft_key(&self, id: Uuid) -> String {
        format!("draft:{}:{id}", self.site)
    }
}

impl Storefront {
    /// The answer that this form has had already, waiting for it if it is on its way. With None, the caller does
    /// the work, and then calls [`Self::finish_form`].
    pub async fn begin_form(&self, form: &Sending<'_>) -> Option<Earlier> {
        loop {
            let (state, answer) = self.forms.ask("begin", form, BUSY_SECONDS, "").await?;
            match state.as_str() {
                "resent" => return Some(Earlier::Resent(answer)),
                "repeated" => return Some(Earlier::Repeated(answer)),
                "busy" => tokio::time::sleep(Duration::from_millis(40)).await,
                _ => return None,
            }
        }
    }

    /// A refusal has no `answer` to keep: the next try may succeed.
    pub async fn finish_form(&self, from: IpAddr, form: &Sending<'_>, answer: Option<&str>) {
        let is_kept = answer.is_some() && self.limiter.take(ANSWERS, &network(from)).await.is_ok();
        self.forms.ask("finish", form, if is_kept { ANSWER_SECONDS } else { 0 }, answer.unwrap_or_default()).await;
    }

    /// Whoever knows the id can read it.
    pub async fn keep_draft(&self, from: IpAddr, typed: &str) -> Option<Uuid> {
        self.limiter.take(DRAFTS, &network(from)).await.ok()?;
        self.limiter.take(ALL_DRAFTS, "").await.ok()?;
        let (FormMemory { kv, guard, .. }, id) = (&self.forms, Uuid::new_v4());
        let kept =
            kv.set::<(), _, _>(self.forms.draft_key(id), typed, Some(Expiration::EX(DRAFT_SECONDS)), None, false);
        guard.call(kept).await.ok().map(|()| id)
    }

    pub async fn draft(&self, id: Uuid) -> Option<String> {
        self.forms.guard.call(self.forms.kv.get(self.forms.draft_key(id))).await.ok()?
    }
}
