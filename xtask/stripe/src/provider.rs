//! Everything that the stand-in knows, and the file that keeps it.

use std::{
    fs,
    io::ErrorKind,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::{Context, Result};

use crate::{Options, account::Account, api::Traffic, faults::Faults, webhooks::Sender};

pub struct Provider {
    pub(crate) options: Options,
    pub(crate) faults: Faults,
    pub(crate) traffic: Mutex<Traffic>,
    pub(crate) sender: Sender,
    url: String,
    account: Mutex<Account>,
}

impl Provider {
    pub(crate) fn open(options: Options, url: String) -> Result<Self> {
        let mut account = options.state.as_deref().map(load).transpose()?.unwrap_or_default();
        account.livemode = options.secret_key.starts_with("sk_live_");
        account.url.clone_from(&url);
        account.idempotency_keys.retain(|_, key| key.is_answered());
        let (faults, traffic) = Default::default();
        Ok(Self { options, faults, traffic, sender: Sender::new()?, url, account: Mutex::new(account) })
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn secret_key(&self) -> &str {
        &self.options.secret_key
    }

    pub fn webhook_secret(&self) -> &str {
        &self.options.webhook_secret
    }

    /// For what need not outlast a restart.
    pub(crate) fn account(&self) -> MutexGuard<'_, Account> {
        lock(&self.account)
    }

    /// The change is in the file before anyone hears of it.
    pub(crate) fn change<T>(&self, change: impl FnOnce(&mut Account) -> T) -> T {
        let mut account = self.account();
        let outcome = change(&mut account);
        if let Some(file) = &self.options.state
            && let Err(error) = save(&account, file)
        {
            eprintln!("cannot write {}: {error:#}", file.display());
        }
        outcome
    }

    /// Ends the sessions and vouchers whose time is up.
    pub(crate) async fn keep_time(self: Arc<Self>) {
        loop {
            let overdue = self.account().overdue();
            for session in overdue {
                // It may have been paid since.
                let _ = self.lapse(&session);
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn load(file: &Path) -> Result<Account> {
    match fs::read(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Account::default()),
        saved => serde_json::from_slice(&saved?).with_context(|| format!("cannot read {}", file.display())),
    }
}

fn save(account: &Account, file: &Path) -> Result<()> {
    let draft = file.with_extension("draft");
    fs::write(&draft, serde_json::to_vec(account)?)?;
    Ok(fs::rename(draft, file)?)
}
