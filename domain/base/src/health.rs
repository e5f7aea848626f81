//! Which shared parts this process can reach. Requests ask here first, so that an outage costs them
//! no wait.

use tokio::sync::watch;

use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Database,
    Kv,
    Cache,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Database, Self::Kv, Self::Cache];

    pub fn name(self) -> &'static str {
        match self {
            Self::Database => "database",
            Self::Kv => "kv",
            Self::Cache => "cache",
        }
    }
}

/// Every part is up until a probe says otherwise.
#[derive(Default)]
pub struct Health {
    is_down: [watch::Sender<bool>; Part::ALL.len()],
}

impl Health {
    pub fn is_up(&self, part: Part) -> bool {
        !*self.is_down[part as usize].borrow()
    }

    /// True if that is news.
    pub fn set(&self, part: Part, is_up: bool) -> bool {
        self.is_down[part as usize].send_if_modified(|is_down| std::mem::replace(is_down, !is_up) == is_up)
    }

    /// Does not begin `work` while the part is down, and gives it up if the part goes down meanwhile.
    pub async fn relying_on<T>(&self, part: Part, work: impl Future<Output = T>) -> Result<T> {
        let mut is_down = self.is_down[part as usize].subscribe();
        tokio::select! {
            biased;
            _ = is_down.wait_for(|is_down| *is_down) => Err(Error::Down(part)),
            outcome = work => Ok(outcome),
        }
    }
}
