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

    /// A demo stack, which stops when it is dropped.
    pub fn start(zaseki: &Path, data: &Path) -> Result<Self> {
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let mut command = Command::new(zaseki);
        command.args(["up", "--demo", "--port", &port.to_string(), "--data"]).arg(data);
        let supervisor =
            command.env_remove("SMTP_URL").env_remove("ZASEKI_PUBLIC_URL").stdout(Stdio::null()).spawn()?;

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
