//! A stack started by `zaseki up`, as its stack.json describes it.

use std::{
    net::TcpListener,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use serde_json::Value;

/// Every test and drill calls from one address, and faster than a person.
pub const RATE_SCALE: &str = "100";

/// A developer's own account must be out of every test's reach.
pub const STRIPE_SETTINGS: [&str; 3] = ["STRIPE_SECRET_KEY", "STRIPE_WEBHOOK_SECRET", "STRIPE_API_URL"];

pub struct Stack {
    data: PathBuf,
    description: Value,
    /// Set if it is ours to stop.
    supervisor: Option<Child>,
}

impl Stack {
    /// The one that `./run` started.
    pub fn running() -> Result<Self> {
        let data = std::path::absolute(".data")?;
        let description = describe(&data).context("no stack is running. Start one with ./run in another terminal")?;
        Ok(Self { data, description, supervisor: None })
    }

    /// A stack that stops when it is dropped. `adjust` adds to the `zaseki up` command.
    pub fn start(zaseki: &Path, data: &Path, adjust: impl FnOnce(&mut Command) -> &mut Command) -> Result<Self> {
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let mut up = Command::new(zaseki);
        up.args(["up", "--port", &port.to_string(), "--data"]).arg(data).stdout(Stdio::null());
        up.env_remove("SMTP_URL").env_remove("ZASEKI_PUBLIC_URL").env("ZASEKI_RATE_SCALE", RATE_SCALE);
        for setting in STRIPE_SETTINGS {
            up.env_remove(setting);
        }
        let supervisor = adjust(&mut up).spawn()?;

        let mut stack = Self { data: data.to_owned(), description: Value::Null, supervisor: Some(supervisor) };
        while !data.join("stack.json").exists() {
            let ended = stack.supervisor.as_mut().map(Child::try_wait).transpose()?.flatten();
            ensure!(ended.is_none(), "the stack did not start");
            std::thread::sleep(Duration::from_millis(100));
        }
        stack.description = describe(data)?;
        Ok(stack)
    }

    pub fn url_of(&self, part: &str) -> String {
        self.description["parts"][part]["url"].as_str().unwrap_or_default().to_owned()
    }

    pub fn url_of_database(&self, name: &str) -> String {
        format!("{}/{name}", self.url_of("database").trim_end_matches("/postgres"))
    }

    /// Read afresh, because it changes when the part restarts.
    pub fn pid_of(&self, part: &str) -> Result<Pid> {
        let pid = describe(&self.data)?["parts"][part]["pid"].as_i64();
        Ok(Pid::from_raw(pid.with_context(|| format!("the stack has no {part}"))?.try_into()?))
    }

    pub fn supervisor(&self) -> Result<Pid> {
        let supervisor = self.supervisor.as_ref().context("the stack was started elsewhere")?;
        Ok(Pid::from_raw(supervisor.id().cast_signed()))
    }

    pub fn data(&self) -> &Path {
        &self.data
    }

    /// What the tests need to find it.
    pub fn environment(&self) -> Vec<(&'static str, String)> {
        vec![
            ("DATABASE_URL", self.url_of("database")),
            ("REDIS_URL", self.url_of("kv")),
            ("ZASEKI_DATA", self.data.display().to_string()),
        ]
    }
}

fn describe(data: &Path) -> Result<Value> {
    Ok(serde_json::from_slice(&std::fs::read(data.join("stack.json"))?)?)
}

impl Drop for Stack {
    fn drop(&mut self) {
        if let Some(supervisor) = &mut self.supervisor
            && matches!(supervisor.try_wait(), Ok(None))
        {
            let _ = kill(Pid::from_raw(supervisor.id().cast_signed()), Signal::SIGTERM);
            let _ = supervisor.wait();
        }
    }
}
