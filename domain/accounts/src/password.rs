//! Argon2id, off the async threads and only a few at a time.

use std::{sync::LazyLock, thread::available_parallelism};

use argon2::{
    Argon2, Params,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use base::{Error, Result, msg};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

pub const MIN_PASSWORD_LENGTH: usize = 8;
const MAX_PASSWORD_LENGTH: usize = 256;

/// Each hash takes 19 MB and a core, so a rush of sign-ins waits here, and leaves cores for bookings.
static HASHING: LazyLock<Semaphore> =
    LazyLock::new(|| Semaphore::new(available_parallelism().map_or(1, |cores| cores.get() / 2).clamp(1, 2)));

/// A password that is good enough to set. It has no `Debug`, to keep it out of logs.
pub struct NewPassword(String);

impl NewPassword {
    pub fn parse(typed: &str) -> Result<Self> {
        if !(MIN_PASSWORD_LENGTH..=MAX_PASSWORD_LENGTH).contains(&typed.chars().count()) {
            let message = msg!("password-length", min = MIN_PASSWORD_LENGTH, max = MAX_PASSWORD_LENGTH);
            return Err(Error::invalid("password", message));
        }
        Ok(Self(typed.nfkc().collect()))
    }

    pub async fn hash(self) -> Result<String> {
        let hash = off_thread(move || Argon2::default().hash_password(self.0.as_bytes())).await?;
        Ok(hash.map_err(Error::internal)?.to_string())
    }
}

/// Takes as long without a hash as with one, so that timing does not tell who has an account.
pub async fn verify(typed: &str, hash: Option<String>) -> Result<bool> {
    let typed: String = typed.nfkc().collect();
    off_thread(move || match hash.and_then(|hash| PasswordHash::new(&hash).ok()) {
        Some(hash) => Argon2::default().verify_password(typed.as_bytes(), &hash).is_ok(),
        None => {
            std::hint::black_box(Argon2::default().hash_password(typed.as_bytes()).is_ok());
            false
        }
    })
    .await
}

/// For a hash from elsewhere, whose own costs could make checking it take gigabytes.
pub fn is_like_ours(hash: &str) -> bool {
    let (memory, passes, lanes) = (Params::DEFAULT_M_COST, Params::DEFAULT_T_COST, Params::DEFAULT_P_COST);
    hash.starts_with(&format!("$argon2id$v=19$m={memory},t={passes},p={lanes}$")) && PasswordHash::new(hash).is_ok()
}

async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let permit = HASHING.acquire().await.map_err(Error::internal)?;
    let work = move || {
        let _held_until_the_work_ends = permit;
        work()
    };
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)
}
