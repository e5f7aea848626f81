//! A running site: one app or more, on a private database and a private kv.

use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use nix::sys::signal::Signal;
use serde_json::json;
use sqlx::{AssertSqlSafe, Connection, PgConnection, PgPool};
use stripe_stand_in::StandIn;
use url::Url;
use uuid::Uuid;

use crate::{
    mailbox::Mailbox,
    process::{Process, until, zaseki},
    valkey::Valkey,
    visitor::Visitor,
};

/// Differs from where the apps listen, as it does behind a proxy. Nothing connects to it.
pub const PUBLIC_URL: &str = "http://tickets.example";
pub const PASSWORD: &str = "open-sesame-42";

pub struct Site {
    pub db: PgPool,
    /// Signed out, at the first app.
    pub guest: Visitor,
    pub kv: Valkey,
    pub stripe: Option<StandIn>,
    apps: Vec<Process>,
    settings: BTreeMap<&'static str, String>,
}

impl Site {
    pub async fn start(db: PgPool) -> Self {
        Self::start_with(db, &[]).await
    }

    pub async fn start_with(db: PgPool, settings: &[(&'static str, &str)]) -> Self {
        let (guest, kv) = (Visitor::new(""), Valkey::start().await);
        let mut site = Self { db, guest, kv, stripe: None, apps: Vec::new(), settings: BTreeMap::new() };
        settings.iter().for_each(|(name, value)| site.set(name, value));
        site.guest = Visitor::new(&site.add_app());
        site
    }

    /// For the processes that start from now on.
    pub fn set(&mut self, name: &'static str, value: &str) {
        self.settings.insert(name, value.to_owned());
    }

    /// Returns its URL.
    pub fn add_app(&mut self) -> String {
        self.add_app_logging_to(Stdio::inherit())
    }

    pub fn add_app_logging_to(&mut self, log: impl Into<Stdio>) -> String {
        let mut serve = self.command("serve");
        serve.args(["--listen", "127.0.0.1:0"]).stdout(Stdio::piped()).stderr(log);
        self.apps.push(Process(serve.spawn().unwrap()));
        self.printed("Listening on ")
    }

    /// The newest app's resident memory.
    pub fn megabytes(&self) -> u64 {
        self.memory("VmRSS:")
    }

    /// The most that it has ever been.
    pub fn peak_megabytes(&self) -> u64 {
        self.memory("VmHWM:")
    }

    fn memory(&self, figure: &str) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.apps.last().unwrap().0.id())).unwrap();
        let kilobytes = status.split_once(figure).unwrap().1.split_whitespace().next().unwrap();
        kilobytes.parse::<u64>().unwrap() / 1024
    }

    /// Gracefully.
    pub async fn stop_apps(&mut self) {
        self.apps.iter().for_each(|app| app.signal(Signal::SIGTERM));
        self.until_apps_end().await;
    }

    pub async fn until_apps_end(&mut self) {
        for mut app in self.apps.drain(..) {
            assert!(until("an app has ended", async || app.0.try_wait().unwrap()).await.success());
        }
    }

    /// What follows `opening` on the newest app's next line of output.
    pub fn printed(&mut self, opening: &str) -> String {
        let stdout = self.apps.last_mut().unwrap().0.stdout.as_mut().unwrap();
        let mut line = String::new();
        // A larger buffer would swallow the line after.
        BufReader::with_capacity(1, stdout).read_line(&mut line).unwrap();
        let rest = line.trim().strip_prefix(opening);
        rest.unwrap_or_else(|| panic!("the app printed {line:?}")).to_owned()
    }

    pub fn worker(&self, mailbox: &Mailbox) -> Process {
        Process(self.command("worker").env("SMTP_URL", mailbox.smtp_url()).spawn().unwrap())
    }

    /// The exit code and the output of `zaseki check`.
    pub fn check(&self) -> (i32, String) {
        let output = self.command("check").output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    }

    pub fn command(&self, subcommand: &str) -> Command {
        let mut database: Url = std::env::var("DATABASE_URL").unwrap().parse().unwrap();
        database.set_path(self.db.connect_options().get_database().unwrap());
        let mut command = zaseki(subcommand);
        command
            .env("DATABASE_URL", database.as_str())
            .env("REDIS_URL", self.kv.url())
            .env("ZASEKI_PUBLIC_URL", PUBLIC_URL)
            .env("RUST_LOG", "error")
            .envs(&self.settings);
        command
    }

    pub async fn id(&self) -> Uuid {
        sqlx::query_scalar("select id from site").fetch_one(&self.db).await.unwrap()
    }

    /// Ends every connection to the database, and refuses new ones until `during` is over.
    pub async fn without_database<T>(&self, during: impl Future<Output = T>) -> T {
        let name = self.db.connect_options().get_database().unwrap().to_owned();
        let url = std::env::var("DATABASE_URL").unwrap();
        let mut outside = PgConnection::connect(&url).await.unwrap();
        let mut run = async |sql: String| sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut outside).await.unwrap();
        run(format!(r#"alter database "{name}" allow_connections false"#)).await;
        run(format!("select pg_terminate_backend(pid, 60000) from pg_stat_activity where datname = '{name}'")).await;
        let outcome = during.await;
        run(format!(r#"alter database "{name}" allow_connections true"#)).await;
        outcome
    }

    /// Until the first app's probe has found a part "up" or "down".
    pub async fn until_it_is(&self, part: &str, state: &str) {
        let is_so = async || (self.guest.get("/readyz").await.expect(200).json()[part] == state).then_some(());
        until(&format!("{part} is {state}"), is_so).await;
    }

    /// Signed in as `{name}@example.com`.
    pub async fn customer(&self, name: &str) -> Visitor {
        self.guest.sign_up(name, &format!("{name}@example.com")).await
    }

    /// Signed in as `{role}@example.com`.
    pub async fn staff(&self, role: &str) -> Visitor {
        let member = self.customer(role).await;
        let promote = sqlx::query("update account set role = $1::role where name = $1");
        promote.bind(role).execute(&self.db).await.unwrap();
        member
    }

    pub async fn sign_in(&self, name: &str) -> Visitor {
        let credentials = json!({ "email": format!("{name}@example.com"), "password": PASSWORD });
        self.guest.after(self.guest.post("/api/v1/session", credentials).await.expect(200))
    }

    /// A new customer who has a bearer token and no password.
    pub async fn token_holder(&self) -> Visitor {
        self.token_holders(1).await.remove(0)
    }

    pub async fn token_holders(&self, count: usize) -> Vec<Visitor> {
        let ids: Vec<_> = (0..count).map(|_| Uuid::new_v4()).collect();
        let insert = sqlx::query(
            "with holder as (insert into account (id, email, name)
                             select id, id || '@example.com', id from unnest($1) as id returning id)
             insert into api_token (id, account_id, name, hash)
             select id, id, 'test', sha256(id::text::bytea) from holder",
        );
        insert.bind(&ids).execute(&self.db).await.unwrap();
        ids.iter().map(|id| self.guest.with("authorization", &format!("Bearer {id}"))).collect()
    }

    pub async fn account_id(&self, name: &str) -> Uuid {
        let select = sqlx::query_scalar("select id from account where email = $1 || '@example.com'");
        select.bind(name).fetch_one(&self.db).await.unwrap()
    }

    pub async fn sql(&self, statements: &'static str) {
        sqlx::raw_sql(statements).execute(&self.db).await.unwrap();
    }

    /// `rows` is what follows "from".
    pub async fn count(&self, rows: &str) -> i64 {
        let select = AssertSqlSafe(format!("select count(*) from {rows}"));
        sqlx::query_scalar(select).fetch_one(&self.db).await.unwrap()
    }

    /// Runs a worker until all that is queued has been mailed.
    pub async fn deliver_to(&self, mailbox: &Mailbox) {
        let _worker = self.worker(mailbox);
        self.until_jobs_end().await;
    }

    /// Makes every hold, offer, pause and wait for payment that much older.
    pub async fn pass_minutes(&self, minutes: i32) {
        let shift = |table: &str, columns: &[&str]| {
            let columns = columns.iter().map(|column| format!("{column} = {column} - interval '{minutes} minutes'"));
            format!("update {table} set {};", columns.collect::<Vec<_>>().join(", "))
        };
        let all = shift("stock", &["held_until"])
            + &shift("hold", &["started_at", "expires_at"])
            + &shift("waiting_party", &["offered_until"])
            + &shift("performance", &["paused_at"])
            + &format!("update booking set pay_by = pay_by - interval '{minutes} minutes' where pay_by is not null;")
            + &shift("checkout", &["check_at"]);
        sqlx::raw_sql(AssertSqlSafe(all)).execute(&self.db).await.unwrap();
    }

    pub async fn until_jobs_end(&self) {
        let unfinished = "job where done_at is null and dead_at is null";
        until("every job has ended", async || (self.count(unfinished).await == 0).then_some(())).await;
    }

    /// A hash of each table, to show that nothing changed.
    pub async fn contents(&self) -> BTreeMap<String, String> {
        let select = sqlx::query_scalar::<_, String>(
            "select string_agg(format(
                 'select %L, md5(coalesce(string_agg(t::text, %L order by t::text), %2$L)) from %1$I t',
                 tablename, ''), ' union all ')
             from pg_tables where schemaname = 'public'",
        );
        let select = AssertSqlSafe(select.fetch_one(&self.db).await.unwrap());
        sqlx::query_as(select).fetch_all(&self.db).await.unwrap().into_iter().collect()
    }
}
