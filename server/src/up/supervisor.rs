//! Starting the parts, restarting one that dies, and stopping them all.

use std::{io::ErrorKind, time::Duration};

use anyhow::Result;
use serde_json::{Map, json};

use super::{
    data_dir::{DataDir, write_private},
    logs,
    part::Part,
};

pub struct Supervisor<'a> {
    dir: &'a DataDir,
    url: String,
    /// In the order in which they started.
    parts: Vec<Part>,
}

impl<'a> Supervisor<'a> {
    pub fn new(dir: &'a DataDir, url: String) -> Self {
        Self { dir, url, parts: Vec::new() }
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    /// Starts parts side by side, and waits until all are ready.
    pub async fn start(&mut self, parts: impl IntoIterator<Item = Part>) -> Result<()> {
        let first = self.parts.len();
        for mut part in parts {
            part.spawn()?;
            self.parts.push(part);
        }
        for part in &mut self.parts[first..] {
            part.ready().await?;
        }
        Ok(())
    }

    /// Never ends by itself. The pause keeps a part that cannot start from spinning.
    pub async fn watch(&mut self) -> Result<()> {
        self.write_stack_file()?;
        loop {
            tokio::time::sleep(Duration::from_millis(500)).await;
            let mut restarted = false;
            for part in &mut self.parts {
                match logs::rotate(&self.dir.log(&part.name)) {
                    Err(error) if error.kind() != ErrorKind::NotFound => {
                        tracing::warn!(part = part.name, %error, "cannot rotate its log");
                    }
                    _ => {}
                }
                if part.has_died() {
                    tracing::warn!(part = part.name, "restarting; its log may say why it ended");
                    match part.spawn() {
                        Ok(()) => restarted = true,
                        Err(error) => tracing::error!("{error:#}"),
                    }
                }
            }
            if restarted && let Err(error) = self.write_stack_file() {
                tracing::error!("{error:#}");
            }
        }
    }

    pub async fn stop(self) {
        for part in self.parts.into_iter().rev() {
            part.stop().await;
        }
        let _ = std::fs::remove_file(self.dir.stack_file());
    }

    fn write_stack_file(&self) -> Result<()> {
        let entry = |part: &Part| json!({ "pid": part.pid(), "url": Some(&part.url).filter(|url| !url.is_empty()) });
        let parts: Map<_, _> = self.parts.iter().map(|part| (part.name.clone(), entry(part))).collect();
        let stack = json!({ "url": self.url, "admin_token": self.dir.secrets.admin_token, "parts": parts });
        write_private(&self.dir.stack_file(), &format!("{stack:#}\n"))
    }
}
