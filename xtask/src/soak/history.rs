//! Every request that could change something, and its answer, as a line of JSON.

use std::{
    fs::File,
    io::{BufRead, BufReader, BufWriter, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::Instant,
};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "asked", rename_all = "snake_case")]
pub enum Request {
    Hold {
        performance: Uuid,
        seats: Vec<i64>,
    },
    Book {
        key: Uuid,
        performance: Uuid,
        seats: Vec<i64>,
        by_card: bool,
    },
    Pay {
        booking: Uuid,
    },
    Read {
        booking: Uuid,
    },
    Cancel {
        booking: Uuid,
    },
    /// Of a booking's only ticket.
    Exchange {
        booking: Uuid,
        to: i64,
    },
    JoinList,
    LeaveList,
}

impl Request {
    /// Those that a sale must have done at least once.
    pub const KINDS: [&str; 6] = ["book", "cancel", "exchange", "hold", "pay", "wait"];

    pub fn kind(&self) -> Option<&'static str> {
        match self {
            Self::Book { .. } => Some("book"),
            Self::Cancel { .. } => Some("cancel"),
            Self::Exchange { .. } => Some("exchange"),
            Self::Hold { .. } => Some("hold"),
            Self::Pay { .. } => Some("pay"),
            Self::JoinList => Some("wait"),
            Self::Read { .. } | Self::LeaveList => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Done,
    /// Done, and this is the booking now.
    Booking {
        id: Uuid,
        status: String,
    },
    Refused(String),
    /// No answer, or an outage. The request may still take effect, even much later.
    Unknown(String),
}

/// Its times are microseconds on one clock.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Event {
    pub began: u64,
    pub ended: u64,
    #[serde(flatten)]
    pub request: Request,
    pub answer: Answer,
}

pub struct History {
    path: PathBuf,
    file: Mutex<BufWriter<File>>,
    began: Instant,
    never_done: Mutex<Vec<&'static str>>,
}

impl History {
    pub fn create(path: PathBuf) -> Result<Self> {
        Ok(Self {
            file: Mutex::new(BufWriter::new(File::create(&path)?)),
            path,
            began: Instant::now(),
            never_done: Mutex::new(Request::KINDS.into()),
        })
    }

    pub fn now(&self) -> u64 {
        self.began.elapsed().as_micros() as u64
    }

    pub fn add(&self, event: &Event) -> Result<()> {
        if matches!(event.answer, Answer::Done | Answer::Booking { .. }) {
            self.never_done
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .retain(|kind| event.request.kind() != Some(kind));
        }
        let line = serde_json::to_string(event)?;
        Ok(writeln!(self.file.lock().unwrap_or_else(PoisonError::into_inner), "{line}")?)
    }

    /// A site that refused everything would break no promise.
    pub fn require_each_kind(&self) -> Result<()> {
        let kinds = self.never_done.lock().unwrap_or_else(PoisonError::into_inner);
        ensure!(kinds.is_empty(), "no client could {}", kinds.join(" or "));
        Ok(())
    }

    pub fn finish(&self) -> Result<PathBuf> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner).flush()?;
        Ok(self.path.clone())
    }
}

pub fn read(path: &Path) -> Result<Vec<Event>> {
    BufReader::new(File::open(path)?).lines().map(|line| Ok(serde_json::from_str(&line?)?)).collect()
}
