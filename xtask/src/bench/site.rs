//! A stack as `zaseki up` starts it, with signed-in customers.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde_json::json;
use xshell::{Shell, cmd};

use super::Bench;
use crate::{stack::Stack, visitor::Visitor};

const CUSTOMERS: usize = 600;
/// For each customer and performance, as a real sale has one.
const LIMIT: usize = 50;

pub struct Site {
    pub stack: Stack,
    pub admin: Visitor,
    pub admin_token: String,
    /// A file with a session's `cookie` header on each line, and the same for one operator.
    pub customers: PathBuf,
    pub operator: PathBuf,
    pub show: String,
}

/// Its seats have consecutive ids.
pub struct Performance {
    pub id: String,
    pub first_seat: String,
}

impl Site {
    pub fn start(bench: &Bench, name: &str, instances: u8) -> Result<Self> {
        Self::start_with(bench, name, instances, &[])
    }

    pub fn start_with(bench: &Bench, name: &str, instances: u8, settings: &[(&str, &str)]) -> Result<Self> {
        let data = bench.scratch.join(name);
        // Every request still takes its token, from a bucket that never runs dry.
        let stack = Stack::start(&bench.zaseki, &data, |up| {
            up.args(["--instances", &instances.to_string()])
                .env("ZASEKI_RATE_SCALE", "1000000")
                .envs(settings.iter().copied())
        })?;
        let description: serde_json::Value = serde_json::from_slice(&fs::read(data.join("stack.json"))?)?;
        let guest = Visitor::new(&stack.url_of("lb"));
        let admin_token = description["admin_token"].as_str().unwrap_or_default().to_owned();
        let admin = guest.with("authorization", &format!("Bearer {admin_token}"));

        let sign_up = |name: String| {
            let details =
                json!({ "name": name, "email": format!("{name}@example.com"), "password": "a-long-password" });
            let reply = guest.post("/api/v1/accounts", &details)?.require(201)?;
            Ok(format!("cookie: {}\n", reply.header("set-cookie").split(';').next().unwrap_or_default()))
        };
        let (customers, operator) = (data.join("customers"), data.join("operator"));
        fs::write(
            &customers,
            (0..CUSTOMERS).map(|number| sign_up(format!("customer{number}"))).collect::<Result<String>>()?,
        )?;
        fs::write(&operator, sign_up("operator".to_owned())?)?;

        let show = admin.post("/api/v1/shows", &json!({ "title": "Hamlet" }))?.require(201)?.field("/id")?;
        let site = Self { stack, admin, admin_token, customers, operator, show };
        site.sql(
            "update account set confirmed_at = now(); update account set role = 'operator' where name = 'operator'",
        )?;
        Ok(site)
    }

    pub fn app(&self) -> String {
        self.stack.url_of("app-1")
    }

    pub fn lb(&self) -> String {
        self.stack.url_of("lb")
    }

    pub fn as_customer(&self, number: usize) -> Result<Visitor> {
        self.signed_in(&self.customers, number)
    }

    pub fn as_operator(&self) -> Result<Visitor> {
        self.signed_in(&self.operator, 0)
    }

    fn signed_in(&self, file: &Path, line: usize) -> Result<Visitor> {
        let headers = fs::read_to_string(file)?;
        let cookie = headers.lines().nth(line).and_then(|line| line.strip_prefix("cookie: ")).context("no session")?;
        Ok(Visitor::new(&self.app()).with("cookie", cookie))
    }

    /// An index is much quicker to build than to keep up while `fill` adds millions of rows.
    pub fn without_index(&self, name: &str, fill: impl FnOnce() -> Result<()>) -> Result<()> {
        let index = self.sql(&format!("select pg_get_indexdef('{name}'::regclass); drop index {name}"))?;
        fill()?;
        self.sql(&format!("set maintenance_work_mem = '1GB'; {index}")).map(drop)
    }

    /// Rows of 40, in one category.
    pub fn hall(&self, seats: usize) -> Result<String> {
        let plan: String = (0..seats).map(|seat| format!("Stalls,{},{},A\n", seat / 40 + 1, seat % 40 + 1)).collect();
        let plan = format!("zone,row,seat,category\n{plan}");
        self.admin.send("/api/v1/halls?name=Hall&time_zone=Asia/Tokyo", "text/csv", &plan)?.require(201)?.field("/id")
    }

    pub fn performance(&self, hall: &str) -> Result<Performance> {
        let day = self.sql("select date '2099-04-01' + count(*)::int from performance")?;
        let new = json!({
            "show_id": self.show, "hall_id": hall, "starts_at": day + "T19:00", "status": "published", "prices": { "A": 6000 },
            "max_seats_per_customer": LIMIT,
        });
        let id = self.admin.post("/api/v1/performances", &new)?.require(201)?.field("/id")?;
        Ok(Performance { id, first_seat: self.sql(&format!("select min(id) from seat where hall_id = '{hall}'"))? })
    }

    /// So that one round does not pay for the mail of the one before.
    pub fn drop_backlog(&self) -> Result<()> {
        self.sql("update job set done_at = now() where done_at is null").map(drop)
    }

    pub fn sql(&self, statements: &str) -> Result<String> {
        let (sh, database) = (Shell::new()?, self.stack.url_of("database"));
        Ok(cmd!(sh, "psql -XqAt --set ON_ERROR_STOP=1 {database}")
            .env("PGOPTIONS", "-c client_min_messages=warning")
            .stdin(statements)
            .quiet()
            .read()?)
    }

    /// A line of the process's status, such as `VmRSS`, in MB.
    pub fn memory(&self, part: &str, line: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.stack.pid_of(part)?))?;
        let figure = status.lines().find_map(|each| each.strip_prefix(line)?.split_whitespace().nth(1));
        Ok(figure.context("the kernel does not say")?.parse::<f64>()? * 1024.0 / 1e6)
    }

    pub fn check(&self, Bench { sh, zaseki, .. }: &Bench) -> Result<()> {
        Ok(cmd!(sh, "{zaseki} check").envs(self.stack.environment()).quiet().run()?)
    }
}
