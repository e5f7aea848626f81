//! The folder in which a stack keeps its data, its logs and its secrets.

use std::{
    fs::{self, DirBuilder, File},
    io::Write,
    os::unix::fs::{DirBuilderExt, OpenOptionsExt},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use base::secret;
use serde::{Deserialize, Serialize};

use super::stopping;

/// Made at the first start. Loopback is open to every user of the machine, so the parts have passwords.
#[derive(Serialize, Deserialize)]
pub struct Secrets {
    pub database_password: String,
    pub kv_password: String,
    pub admin_token: String,
    pub demo_password: String,
}

pub struct DataDir {
    pub path: PathBuf,
    pub secrets: Secrets,
    _lock: File,
}

impl DataDir {
    pub async fn open(path: &Path) -> Result<Self> {
        create_private(&path.join("logs"))?;
        let path = path.canonicalize()?;
        let lock = File::create(path.join("lock"))?;
        if lock.try_lock().is_err() {
            bail!("a stack is already running in {}. Stop it, or choose another folder with --data.", path.display());
        }

        let secrets_file = path.join("secrets.json");
        if !secrets_file.exists() {
            let secrets = Secrets {
                database_password: secret::generate(),
                kv_password: secret::generate(),
                admin_token: secret::generate(),
                demo_password: secret::generate()[..12].to_lowercase(),
            };
            write_private(&secrets_file, &serde_json::to_string_pretty(&secrets)?)?;
        }
        let secrets = serde_json::from_slice(&fs::read(&secrets_file)?)
            .with_context(|| format!("cannot read {}", secrets_file.display()))?;

        let dir = Self { path, secrets, _lock: lock };
        dir.stop_leftovers().await;
        Ok(dir)
    }

    /// A part's own folder, which it runs in.
    pub fn home(&self, part: &str) -> Result<PathBuf> {
        let home = self.path.join(part);
        create_private(&home)?;
        Ok(home)
    }

    pub fn log(&self, part: &str) -> PathBuf {
        self.path.join("logs").join(format!("{part}.log"))
    }

    pub fn stack_file(&self) -> PathBuf {
        self.path.join("stack.json")
    }

    /// A supervisor that was killed outright leaves its parts running, and its stack file. A process
    /// id may have been given out again since, so it counts only if it still runs in the part's folder.
    async fn stop_leftovers(&self) {
        let Ok(file) = fs::read(self.stack_file()) else { return };
        let stack: serde_json::Value = serde_json::from_slice(&file).unwrap_or_default();
        for (name, entry) in stack["parts"].as_object().into_iter().flatten() {
            let Some(pid) = entry["pid"].as_u64().and_then(|pid| u32::try_from(pid).ok()) else {
                continue;
            };
            let is_ours = || fs::read_link(format!("/proc/{pid}/cwd")).is_ok_and(|cwd| cwd == self.path.join(name));
            if is_ours() {
                println!("Stopping {name}, which an earlier run left behind");
                stopping::ask_to_stop(pid);
                stopping::until(|| !is_ours()).await;
            }
        }
        let _ = fs::remove_file(self.stack_file());
    }
}

fn create_private(folder: &Path) -> Result<()> {
    DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(folder)
        .with_context(|| format!("cannot create {}", folder.display()))
}

/// Whole or not at all, and readable by its owner alone.
pub fn write_private(path: &Path, text: &str) -> Result<()> {
    let draft = path.with_extension("draft");
    let mut file = File::options().write(true).create(true).truncate(true).mode(0o600).open(&draft)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    fs::rename(draft, path).with_context(|| format!("cannot write {}", path.display()))
}
