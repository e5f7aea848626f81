//! Feature flags. An admin gives each a share of users, and every process reads them once a second.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use sqlx::{PgExecutor, PgPool};
use strum::{EnumCount, IntoStaticStr, VariantArray};
use tokio::sync::Notify;
use uuid::Uuid;

use crate::{
    Error, Result,
    actor::{Actor, Role},
    audit::{self, Action, Field},
    error::Refusal,
    messages::Message,
    msg, secret,
};

/// The share that means all users.
pub const EVERYONE: u8 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Flag {
    CardPayments,
    LiveMaps,
    MakingLinks,
    ClickCounting,
    Screening,
    Events,
}

impl Flag {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        match self {
            Self::CardPayments => msg!("flag-card-payments"),
            Self::LiveMaps => msg!("flag-live-maps"),
            Self::MakingLinks => msg!("flag-making-links"),
            Self::ClickCounting => msg!("flag-click-counting"),
            Self::Screening => msg!("flag-screening"),
            Self::Events => msg!("flag-events"),
        }
    }

    pub fn refusal(self) -> Error {
        Refusal::SwitchedOff.because(msg!("switched-off", feature = self.label()))
    }

    /// From 0 to 99. It never changes, so whoever is within a share is within every larger one, on every app.
    fn place_of(self, user: &str) -> u8 {
        let hash = secret::hash(&format!("{} {user}", self.name()));
        (u16::from_be_bytes([hash[0], hash[1]]) % u16::from(EVERYONE)) as u8
    }
}

/// The flags as this process last read them. They stay so while the database is down.
pub struct Flags {
    shares: [AtomicU8; Flag::COUNT],
    changed: Notify,
}

impl Default for Flags {
    fn default() -> Self {
        Self { shares: std::array::from_fn(|_| EVERYONE.into()), changed: Notify::new() }
    }
}

impl Flags {
    pub fn share(&self, flag: Flag) -> u8 {
        self.shares[flag as usize].load(Relaxed)
    }

    /// `user` is asked for only while the flag is on for some and off for others.
    pub fn is_on(&self, flag: Flag, user: impl FnOnce() -> String) -> bool {
        match self.share(flag) {
            0 => false,
            EVERYONE => true,
            share => flag.place_of(&user()) < share,
        }
    }

    pub fn require(&self, flag: Flag, user: impl FnOnce() -> String) -> Result<()> {
        if self.is_on(flag, user) { Ok(()) } else { Err(flag.refusal()) }
    }

    pub async fn until_off(&self, flag: Flag, user: &str) {
        loop {
            let changed = self.changed.notified();
            if !self.is_on(flag, || user.to_owned()) {
                return;
            }
            changed.await;
        }
    }

    pub async fn refresh(&self, db: &PgPool) -> Result<()> {
        self.adopt(load(db).await?);
        Ok(())
    }

    pub fn adopt(&self, shares: impl IntoIterator<Item = (Flag, u8)>) {
        for (flag, share) in shares {
            if self.shares[flag as usize].swap(share, Relaxed) != share {
                self.changed.notify_waiters();
            }
        }
    }
}

/// Every flag with its share, in the order of [`Flag::ALL`].
pub async fn load(db: impl PgExecutor<'_>) -> Result<Vec<(Flag, u8)>> {
    let rows = sqlx::query!("select name, share from feature_flag").fetch_all(db).await?;
    let share = |flag: Flag| rows.iter().find(|row| row.name == flag.name()).map_or(EVERYONE, |row| row.share as u8);
    Ok(Flag::ALL.iter().map(|&flag| (flag, share(flag))).collect())
}

/// Leaves the other flags as they are. Returns whether anything changed.
pub async fn set(db: &PgPool, actor: Actor, shares: &[(Flag, u8)]) -> Result<bool> {
    actor.require(Role::Admin)?;
    let mut tx = db.begin().await?;
    sqlx::query!("lock table feature_flag in share row exclusive mode").execute(&mut *tx).await?;
    let old = load(&mut *tx).await?;
    let mut entry = audit::Entry::new(Action::ChangedFlags, Uuid::nil(), msg!("features"));
    let changes: Vec<_> = shares.iter().filter(|wanted| !old.contains(wanted)).collect();
    for &&(flag, share) in &changes {
        if share > EVERYONE {
            return Err(Error::invalid(flag.name(), msg!("flag-share-out-of-range")));
        }
        sqlx::query!(
            "insert into feature_flag values ($1, $2) on conflict (name) do update set share = excluded.share",
            flag.name(),
            i16::from(share),
        )
        .execute(&mut *tx)
        .await?;
        entry = entry.change_of(Field::Share, flag.label(), in_words(old[flag as usize].1), in_words(share));
    }
    entry.record_if_changed(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(!changes.is_empty())
}

pub fn in_words(share: u8) -> Message {
    match share {
        0 => msg!("flag-off"),
        EVERYONE => msg!("flag-on"),
        _ => msg!("flag-on-for-some", share),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_takes_about_that_many_users_and_keeps_them_as_it_grows() {
        let flags = Flags::default();
        let within = |flag: Flag, share| {
            flags.shares[flag as usize].store(share, Relaxed);
            Vec::from_iter((0..2_000).filter(|user| flags.is_on(flag, || user.to_string())))
        };
        let (few, half) = (within(Flag::LiveMaps, 10), within(Flag::LiveMaps, 50));
        assert!((150..250).contains(&few.len()) && (900..1_100).contains(&half.len()));
        assert!(few.iter().all(|user| half.contains(user)));
        assert_ne!(few, within(Flag::CardPayments, 10));
        assert_eq!([0, EVERYONE].map(|share| within(Flag::LiveMaps, share).len()), [0, 2_000]);
    }
}
