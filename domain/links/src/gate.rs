//! Links with a password, or a cap on visits. No cache can answer for these: each visit asks the store.

use std::{
    hash::{BuildHasher, RandomState},
    time::Duration,
};

use accounts::password::{self, NewPassword};
use base::{
    Error, Result,
    limits::{Caller, Limiter, Rate},
    msg,
};
use tokio::{
    sync::{Mutex, Semaphore},
    time::timeout,
};

use crate::{Code, Links, Status, clicks::Device, store::Reach};

const MOST_VISITS: i64 = 1_000_000_000;
const FOR_A_TURN: Duration = Duration::from_secs(2);
/// Only wrong passwords count, since a whole audience may share one address.
const GUESSING: Rate = Rate { name: "link-password", burst: 10.0, per_second: 1.0 / 30.0 };
/// In the user agents of the services that fetch a link as soon as it is pasted into a chat, or found on a page.
const FETCHERS: [&str; 7] = ["bot", "crawler", "spider", "preview", "facebookexternalhit", "whatsapp", "line-poker"];

/// Checking a password takes a core, which signing in needs too. So few are checked at once, and few more wait.
static CHECKING: Semaphore = Semaphore::const_new(2);
static AT_THE_GATE: Semaphore = Semaphore::const_new(128);

/// Two counts of one link's visits spoil or hold up each other, so an app makes them one at a time.
#[derive(Default)]
pub struct VisitQueues {
    queues: [Mutex<()>; 32],
    hasher: RandomState,
}

#[derive(Clone, Copy)]
pub enum Approach<'a> {
    /// A preview or a prefetch, which must neither use a visit up nor learn the target.
    Looking,
    Following,
    /// The button on the gate's page, with the password that was typed there.
    Pressing(&'a str),
}

impl Approach<'_> {
    pub fn of(user_agent: &str) -> Self {
        let agent = user_agent.to_ascii_lowercase();
        let poses_as_a_browser = user_agent.starts_with("Mozilla/") && Device::of(user_agent) == Device::Bot;
        let is_a_fetcher = poses_as_a_browser || FETCHERS.iter().any(|name| agent.contains(name));
        if is_a_fetcher { Self::Looking } else { Self::Following }
    }
}

#[derive(Debug)]
pub enum Passage {
    /// To this address. A visit has been counted, if the link has a cap.
    Open(String),
    /// The visitor must press the button on the gate's page.
    Shut {
        needs_password: bool,
    },
    UsedUp,
    /// A link that is active has expired.
    Gone(Status),
}

impl Links {
    /// The target is read with the password, since a cached one may be from before that was taken away.
    pub async fn approach(
        &self,
        limiter: &Limiter,
        who: Caller,
        code: &Code,
        query: Option<&str>,
        how: Approach<'_>,
    ) -> Result<Passage> {
        let keys = [code.key().to_owned()];
        let link = self.resolver.ask_store(Reach::ThisRegion, |store| store.load(&keys)).await?.pop();
        let link = link.ok_or_else(Code::not_found)?;
        let redirect = link.redirect();
        if link.status != Status::Active || redirect.has_expired() {
            return Ok(Passage::Gone(link.status));
        }
        if link.is_used_up() {
            return Ok(Passage::UsedUp);
        }
        match (how, link.password_hash) {
            (Approach::Pressing(typed), Some(hash)) => require_password(limiter, who, typed, hash).await?,
            (Approach::Following | Approach::Pressing(_), None) => {}
            (_, hash) => return Ok(Passage::Shut { needs_password: hash.is_some() }),
        }
        if link.max_visits.is_some() && !self.take_visit(code.key()).await? {
            return Ok(Passage::UsedUp);
        }
        Ok(Passage::Open(redirect.location(query)))
    }

    /// The wait has a limit of its own. If it used up the store's, a visit would be counted for someone who is turned away.
    async fn take_visit(&self, key: &str) -> Result<bool> {
        let VisitQueues { queues, hasher } = &self.visit_queues;
        let turn = timeout(FOR_A_TURN, queues[hasher.hash_one(key) as usize % queues.len()].lock());
        let _turn = turn.await.map_err(|_| Error::Overloaded)?;
        self.resolver.ask_store(Reach::AllRegions, |store| store.take_visit(key)).await
    }
}

async fn require_password(limiter: &Limiter, who: Caller, typed: &str, hash: String) -> Result<()> {
    let _place = AT_THE_GATE.try_acquire().map_err(|_| Error::Overloaded)?;
    let _turn = CHECKING.acquire().await;
    limiter.take(GUESSING, &who.key()).await?;
    if !is_password(typed, hash).await? {
        return Err(Error::invalid("password", msg!("link-wrong-password")));
    }
    limiter.give_back(GUESSING, &who.key()).await;
    Ok(())
}

/// A link's password is passed on in mail and chats, so spaces around it do not count.
pub(super) async fn is_password(typed: &str, hash: String) -> Result<bool> {
    password::verify(typed.trim(), Some(hash)).await
}

/// None for a blank one.
pub(super) async fn hash(typed: &str) -> Result<Option<String>> {
    match typed.trim() {
        "" => Ok(None),
        typed => NewPassword::parse(typed)?.hash().await.map(Some),
    }
}

pub(super) fn cap(given: Option<i64>) -> Result<Option<i64>> {
    if given.is_some_and(|most| !(1..=MOST_VISITS).contains(&most)) {
        return Err(Error::invalid("max_visits", msg!("link-cap-out-of-range", most = MOST_VISITS)));
    }
    Ok(given)
}
