//! What happens to links, for analysis elsewhere. Events wait in memory, and are dropped rather than waited for.

use base::{flags::Flag, ids::AccountId};
use chrono::{DateTime, Utc};
use metrics::Counter;
use serde::Serialize;
use tokio::sync::mpsc::{Receiver, Sender, channel};
use uuid::Uuid;

use crate::{
    Link, Links,
    clicks::{Batch, Device},
};

/// Raised only if a field changes its meaning or goes. Fields and kinds may be added at any time.
const VERSION: u8 = 1;

#[derive(Debug, Serialize)]
pub struct Event {
    version: u8,
    /// The same if it is sent again.
    id: Uuid,
    pub at: DateTime<Utc>,
    code: String,
    #[serde(flatten)]
    kind: Kind,
}

/// None names a visitor, or holds what one has typed.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Kind {
    /// The sum of a second or a few.
    Clicked {
        referrer: String,
        device: Device,
        clicks: i64,
    },
    Created {
        host: String,
        maker: Option<AccountId>,
    },
    Reported,
}

impl Kind {
    pub fn creation_of(link: &Link) -> Self {
        Self::Created { host: link.target.host().to_owned(), maker: link.owner }
    }
}

pub struct Events {
    waiting: Sender<Event>,
    dropped: Counter,
}

impl Events {
    /// `room` events can wait for whoever has the other end.
    pub fn new(room: usize, dropped: Counter) -> (Self, Receiver<Event>) {
        let (waiting, outlet) = channel(room);
        (Self { waiting, dropped }, outlet)
    }
}

impl Links {
    pub fn tell_of_clicks(&self, batch: &Batch) {
        for count in &batch.counts {
            let kind =
                || Kind::Clicked { referrer: count.referrer.clone(), device: count.device, clicks: count.clicks };
            self.tell(&count.code, kind);
        }
    }

    pub(super) fn tell(&self, code: &str, kind: impl FnOnce() -> Kind) {
        if let Some(events) = &self.events
            && self.flags.is_on(Flag::Events, || code.to_owned())
        {
            let event = Event { version: VERSION, id: Uuid::now_v7(), at: Utc::now(), code: code.into(), kind: kind() };
            if events.waiting.try_send(event).is_err() {
                events.dropped.increment(1);
            }
        }
    }
}
