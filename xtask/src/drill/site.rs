//! A running site, whoever started it: lb in front, and the database and the mailbox behind.

use std::{collections::HashSet, process::Command};

use anyhow::Result;
use serde_json::json;
use uuid::Uuid;

use super::{
    ground::Ground,
    servers::{output_of, postgres::psql},
};
use crate::visitor::{Reply, Visitor};

pub const MAIL_DOMAIN: &str = "example.com";
const PASSWORD: &str = "open-sesame-42";

#[derive(Clone)]
pub struct Site {
    pub ground: Ground,
    /// Signed out, through lb.
    pub guest: Visitor,
    /// By bearer token, which no fault in kv takes away.
    pub admin: Visitor,
    pub database_url: String,
    mailbox: Visitor,
}

impl Site {
    pub fn with_new_admin(ground: &Ground, lb_url: String, database_url: String, mailbox_url: String) -> Result<Self> {
        let (guest, mailbox) = (Visitor::without_keep_alive(&lb_url), Visitor::new(&mailbox_url));
        let mut site = Self { ground: ground.clone(), admin: guest.clone(), guest, database_url, mailbox };
        let email = new_address();
        site.admin = site.token_holder(&email)?;
        site.promote(&email)?;
        Ok(site)
    }

    pub fn sign_up(&self, email: &str) -> Result<Visitor> {
        let details = json!({ "name": "A customer", "email": email, "password": PASSWORD });
        let made = self.guest.post("/api/v1/accounts", &details)?.require(201)?;
        // An address that nobody has confirmed gets only a few letters.
        self.sql(&format!("update account set confirmed_at = now() where email = '{email}'"))?;
        Ok(self.guest.after(&made))
    }

    pub fn sign_in(&self, email: &str) -> Result<Reply> {
        self.guest.post("/api/v1/session", &json!({ "email": email, "password": PASSWORD }))
    }

    /// An admin with a session, which the pages need.
    pub fn signed_in_admin(&self) -> Result<Visitor> {
        let email = new_address();
        let admin = self.sign_up(&email)?;
        self.promote(&email)?;
        Ok(admin)
    }

    /// A new customer who has a bearer token, and has not been mailed.
    pub fn token_holder(&self, email: &str) -> Result<Visitor> {
        let (id, token) = (Uuid::new_v4(), Uuid::new_v4());
        self.sql(&format!(
            "insert into account (id, email, name, confirmed_at) values ('{id}', '{email}', 'A program', now());
             insert into api_token (id, account_id, name, hash) values ('{id}', '{id}', 'Drill', sha256('{token}'))"
        ))?;
        Ok(self.guest.with("authorization", &format!("Bearer {token}")))
    }

    fn promote(&self, email: &str) -> Result<()> {
        self.sql(&format!("update account set role = 'admin' where email = '{email}'")).map(drop)
    }

    pub fn sql(&self, statements: &str) -> Result<String> {
        psql(&self.database_url, statements)
    }

    /// `rows` is what follows "from".
    pub fn count(&self, rows: &str) -> Result<usize> {
        Ok(self.sql(&format!("select count(*) from {rows}"))?.parse()?)
    }

    /// Fails with what the command said.
    pub fn zaseki(&self, arguments: &[&str]) -> Result<String> {
        output_of(Command::new(&self.ground.zaseki).args(arguments).env("DATABASE_URL", &self.database_url))
    }

    /// The keys of the jobs whose mail has arrived, which a Message-ID starts with.
    pub fn mailed(&self) -> Result<HashSet<String>> {
        let list = self.mailbox.get("/api/v1/messages?limit=20000")?.require(200)?.json();
        let ids = list["messages"].as_array().into_iter().flatten().filter_map(|mail| mail["MessageID"].as_str());
        Ok(ids.filter_map(|id| Some(id.split_once('@')?.0.to_owned())).collect())
    }
}

pub fn new_address() -> String {
    format!("{}@{MAIL_DOMAIN}", Uuid::new_v4().simple())
}

/// The key of the job that mails a booking's confirmation.
pub fn confirmation_of(booking: &str) -> String {
    format!("booking-confirmed.{booking}")
}
