//! Every answer that the crowd was given.

use std::{
    fmt,
    io::Write,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use anyhow::Result;

use crate::{drill::season::LINK_TARGET, visitor::Reply};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errand {
    OrderBySession,
    OrderByToken,
    SignIn,
    PublicPage,
    CachedLink,
    /// A code that no cache has heard of, so it goes through cache to the database.
    UnknownLink,
}

impl Errand {
    /// What the crowd does all the time. It signs in only after it was signed out.
    pub const STEADY: [Self; 5] =
        [Self::OrderBySession, Self::OrderByToken, Self::PublicPage, Self::CachedLink, Self::UnknownLink];

    fn is_served_by(self, reply: &Reply) -> bool {
        match self {
            Self::OrderBySession | Self::OrderByToken => reply.status == 201 || reply.json()["code"] == "seat_taken",
            Self::SignIn | Self::PublicPage => reply.status == 200,
            Self::CachedLink => reply.status == 302 && reply.header("location") == LINK_TARGET,
            Self::UnknownLink => reply.status == 404,
        }
    }
}

#[derive(Clone)]
pub struct Answer {
    pub errand: Errand,
    pub asked: Instant,
    pub took: Duration,
    /// None if the connection broke or timed out.
    pub status: Option<u16>,
    pub served: bool,
    /// A problem's code, or why there was no answer.
    remark: String,
}

/// What a customer was told of a booking. An order that is sent again gets another.
#[derive(Clone)]
pub struct Receipt {
    pub email: String,
    pub key: String,
    pub seat: i64,
    pub booking: String,
    pub ticket_secret: String,
}

#[derive(Default)]
pub struct History(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    answers: Vec<Answer>,
    receipts: Vec<Receipt>,
}

impl History {
    /// Makes a request and notes how it went.
    pub fn record(&self, errand: Errand, request: impl FnOnce() -> Result<Reply>) -> Option<Reply> {
        let asked = Instant::now();
        let reply = request();
        let took = asked.elapsed();
        let (status, served, remark) = match &reply {
            Ok(reply) => (Some(reply.status), errand.is_served_by(reply), reply.field("/code").unwrap_or_default()),
            Err(error) => (None, false, format!("{error:#}")),
        };
        self.entries().answers.push(Answer { errand, asked, took, status, served, remark });
        reply.ok()
    }

    pub fn keep(&self, receipt: Receipt) {
        self.entries().receipts.push(receipt);
    }

    pub fn answers(&self) -> Vec<Answer> {
        self.entries().answers.clone()
    }

    pub fn answers_to(&self, errand: Errand, since: Instant) -> Vec<Answer> {
        self.answers().into_iter().filter(|answer| answer.errand == errand && answer.asked >= since).collect()
    }

    pub fn receipts(&self) -> Vec<Receipt> {
        self.entries().receipts.clone()
    }

    pub fn write(&self, mut log: impl Write) -> Result<()> {
        let answers = self.answers();
        let Some(first) = answers.iter().map(|answer| answer.asked).min() else { return Ok(()) };
        Ok(answers
            .iter()
            .try_for_each(|answer| writeln!(log, "{:7.3} {answer}", (answer.asked - first).as_secs_f64()))?)
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let status = self.status.map(|status| status.to_string()).unwrap_or_default();
        let outcome = format!("{status} {}", self.remark);
        write!(f, "{:?}: {} after {} ms", self.errand, outcome.trim(), self.took.as_millis())
    }
}
