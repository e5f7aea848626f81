//! A private mail server, and reading what it caught.

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{
    process::{Process, free_port, program, until},
    visitor::{Visitor, text},
};

pub struct Mailbox {
    server: Option<Process>,
    folder: TempDir,
    web_port: u16,
    smtp_port: u16,
    pub inbox: Inbox,
}

/// Mailpit's API.
pub struct Inbox(pub Visitor);

impl Mailbox {
    pub async fn start() -> Self {
        let mut mailbox = Self::down();
        mailbox.accept(".*").await;
        mailbox
    }

    /// It has an address, where nothing listens yet.
    pub fn down() -> Self {
        let (web_port, smtp_port) = (free_port(), free_port());
        let inbox = Inbox(Visitor::new(&format!("http://127.0.0.1:{web_port}")));
        Self { server: None, folder: TempDir::new().unwrap(), web_port, smtp_port, inbox }
    }

    pub async fn accept(&mut self, recipients: &str) {
        self.restart(program("mailpit").arg(format!("--smtp-allowed-recipients={recipients}"))).await;
    }

    /// One that the worker does not have.
    pub async fn demand_a_password(&mut self) {
        let mut mailpit = program("mailpit");
        self.restart(mailpit.env("MP_SMTP_AUTH", "user:password").arg("--smtp-auth-allow-insecure")).await;
    }

    async fn restart(&mut self, mailpit: &mut Command) {
        self.server = None;
        mailpit.current_dir(&self.folder).args([
            "--database=mail.db",
            "--disable-version-check",
            "--smtp-disable-rdns",
            &format!("--listen=127.0.0.1:{}", self.web_port),
            &format!("--smtp=127.0.0.1:{}", self.smtp_port),
        ]);
        self.server = Some(Process::listening(mailpit, self.web_port).await);
    }

    pub fn smtp_url(&self) -> String {
        format!("smtp://127.0.0.1:{}", self.smtp_port)
    }
}

impl Inbox {
    /// Every message so far whose subject starts so.
    pub async fn about(&self, subject: &str) -> Vec<Value> {
        let list = self.0.get("/api/v1/messages").await.expect(200).json();
        let mut messages = Vec::new();
        for summary in list["messages"].as_array().unwrap() {
            if text(&summary["Subject"]).starts_with(subject) {
                messages.push(serde_json::from_str(&self.read(summary, "").await).unwrap());
            }
        }
        messages
    }

    /// Waits for a message to `{name}@example.com`.
    pub async fn wait_for(&self, name: &str, subject: &str) -> Value {
        let address = format!("{name}@example.com");
        until(&format!("{name} has the mail “{subject}”"), async || {
            let mut messages = self.about(subject).await.into_iter();
            messages.find(|message| message["To"][0]["Address"] == address)
        })
        .await
    }

    pub async fn attachment(&self, message: &Value) -> String {
        self.read(message, &format!("/part/{}", text(&message["Attachments"][0]["PartID"]))).await
    }

    pub async fn read(&self, message: &Value, view: &str) -> String {
        let path = format!("/api/v1/message/{}{view}", text(&message["ID"]));
        self.0.get(&path).await.expect(200).text
    }
}

/// The path of the link in a message, which must lead to `site`.
#[track_caller]
pub fn link(message: &Value, site: &str) -> String {
    let url = text(&message["Text"]).lines().find(|line| line.starts_with("http")).unwrap();
    url.strip_prefix(site).expect(url).to_owned()
}

#[track_caller]
pub fn token(link: &str) -> &str {
    link.split_once("token=").unwrap().1
}
