//! The site under test, with each part on a host of its own.

use std::{
    fs,
    net::{Ipv4Addr, SocketAddrV4, TcpListener},
    path::PathBuf,
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use nix::unistd::Pid;

use super::database::Database;
use crate::{
    compile::stand_in_beside,
    drill::{
        ground::Ground,
        servers::{
            Process, faketime, lb,
            network::{Host, Network},
            output_of,
            postgres::psql,
            valkey::Valkey,
        },
    },
    mail_sink::MailSink,
    visitor::Visitor,
    wait::{PATIENCE, until},
};

/// Each host has one thing listening.
const PORT: u16 = 8000;

/// In the order in which they start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    DatabaseA,
    DatabaseB,
    Kv,
    Stripe,
    App1,
    App2,
    /// The one whose clock can be set.
    App3,
    Worker,
    Lb,
}

impl Part {
    pub const ALL: [Self; 9] = [
        Self::DatabaseA,
        Self::DatabaseB,
        Self::Kv,
        Self::Stripe,
        Self::App1,
        Self::App2,
        Self::App3,
        Self::Worker,
        Self::Lb,
    ];
    pub const APPS: [Self; 3] = [Self::App1, Self::App2, Self::App3];
}

pub struct Site<'a> {
    pub ground: &'a Ground,
    pub network: &'a Network,
    pub database: Database<'a>,
    pub mail: MailSink,
    hosts: Vec<Host>,
    processes: [Option<Process>; Part::ALL.len()],
}

impl<'a> Site<'a> {
    pub fn start(ground: &'a Ground, network: &'a Network) -> Result<Self> {
        let add = |part: Part| network.add_host(&format!("{part:?}").to_lowercase(), part as u8 + 1);
        let hosts = Part::ALL.into_iter().map(add).collect::<Result<Vec<_>>>()?;
        let database = Database::create(ground, network, [&hosts[0], &hosts[1]])?;
        let mail = MailSink::start(TcpListener::bind((hosts[Part::Worker as usize].address(254), 0))?)?;
        let mut site = Self { ground, network, database, mail, hosts, processes: Default::default() };
        site.set_clock(0)?;
        site.mend()?;
        Ok(site)
    }

    pub fn host(&self, part: Part) -> &Host {
        &self.hosts[part as usize]
    }

    pub fn url(&self, part: Part) -> String {
        format!("http://{}", self.address(part))
    }

    pub fn primary(&self) -> Part {
        Part::ALL[self.database.primary]
    }

    pub fn standby(&self) -> Part {
        Part::ALL[1 - self.database.primary]
    }

    pub fn pid(&self, part: Part) -> Option<Pid> {
        self.processes[part as usize].as_ref().map(Process::pid)
    }

    pub fn kill(&mut self, part: Part) {
        self.processes[part as usize] = None;
    }

    pub fn fail_over(&mut self) -> Result<()> {
        let (old, new) = (self.primary(), self.standby());
        self.kill(old);
        self.database.fail_over(self.network, &self.hosts[old as usize], &self.hosts[new as usize])
    }

    /// Puts the third app's clock that many seconds ahead.
    pub fn set_clock(&self, seconds: i32) -> Result<()> {
        let draft = self.clock().with_extension("draft");
        fs::write(&draft, format!("{seconds:+}"))?;
        Ok(fs::rename(draft, self.clock())?)
    }

    /// Starts whatever is not running, as a service manager would, until the database takes writes and every app is up.
    pub fn mend(&mut self) -> Result<()> {
        until("the database has its standby", || {
            self.restart(&Part::ALL[..4]).and_then(|()| self.database.has_its_standby())
        })?;
        let apps = Part::APPS.map(|app| Visitor::new(&self.url(app)));
        let is_up = |app: &Visitor| app.get("/readyz").is_ok_and(|reply| reply.status == 200);
        until("the apps are up", || self.restart(&Part::ALL).map(|()| apps.iter().all(is_up)))
    }

    /// Until every job is done, and Stripe has been asked about every payment and refund.
    pub fn settle(&mut self) -> Result<()> {
        // Twice, since a call that had begun before the last mending can fail after it.
        for _ in 0..2 {
            self.sql("update checkout set check_at = now() where check_at is not null")?;
            self.wait_for_the_worker()?;
        }
        output_of(&mut self.zaseki("check")).map(drop)
    }

    pub fn panics(&self) -> Result<Vec<String>> {
        let mut panics = Vec::new();
        for part in Part::APPS.into_iter().chain([Part::Worker]) {
            let log = fs::read_to_string(self.ground.log_path(&self.host(part).name))?;
            panics.extend(log.lines().filter(|line| line.contains("panicked at")).map(String::from));
        }
        Ok(panics)
    }

    fn wait_for_the_worker(&mut self) -> Result<()> {
        // A job or a call that failed in an outage would wait for minutes more.
        let hurry =
            "update job set run_at = now(), relay_at = now() where done_at is null and first_failed_at is not null
                                                                       and run_at > now() + interval '31 seconds';
                     update refund set check_at = now() where check_at > now()";
        let open = "select (select count(*) from job where done_at is null and dead_at is null)
                         + (select count(*) from refund where status in ('requested', 'pending'))
                         + (select count(*) from checkout where check_at <= now())";
        let (mut least, mut fell_at) = (u64::MAX, Instant::now());
        while least > 0 {
            self.mend()?;
            self.sql(hurry)?;
            // Counting a long backlog takes time from the worker.
            sleep(Duration::from_secs(if (20_000..u64::MAX).contains(&least) { 15 } else { 2 }));
            let left = self.sql(open)?.parse()?;
            if left < least {
                (least, fell_at) = (left, Instant::now());
            }
            ensure!(fell_at.elapsed() < PATIENCE, "{left} jobs, refunds and payments are never seen to");
        }
        Ok(())
    }

    pub fn sql(&self, statements: &str) -> Result<String> {
        psql(&self.database.url(), statements)
    }

    fn restart(&mut self, parts: &[Part]) -> Result<()> {
        for &part in parts {
            if self.processes[part as usize].as_mut().is_none_or(Process::has_ended) {
                self.processes[part as usize] = Some(self.spawn(part)?);
            }
        }
        Ok(())
    }

    fn spawn(&self, part: Part) -> Result<Process> {
        let (ground, host) = (self.ground, self.host(part));
        let mut command = match part {
            Part::DatabaseA | Part::DatabaseB => return self.database.spawn(host),
            Part::Kv => {
                let settings = format!("bind {} {}\nappendonly yes", Ipv4Addr::LOCALHOST, host.address(1));
                return host.run(|| Ok(Valkey::launch(ground, &host.name, PORT, "valkey-server", &settings)?.process));
            }
            Part::Lb => {
                return host.run(|| {
                    lb::start(ground, &host.name, self.address(part), &Part::APPS.map(|app| self.address(app)))
                });
            }
            Part::Stripe => {
                let mut stand_in = Command::new(stand_in_beside(&ground.zaseki)?);
                stand_in.args([format!("--address={}", host.address(1)), format!("--port={PORT}")]);
                stand_in.arg(format!("--webhooks-to={}/pay/stripe", self.url(Part::Lb))).envs(self.stripe_settings());
                stand_in
            }
            Part::Worker => self.zaseki("worker"),
            Part::App1 | Part::App2 | Part::App3 => self.zaseki("serve"),
        };
        command.env("ZASEKI_LISTEN", self.address(part).to_string());
        if part == Part::App3 {
            command.envs(faketime::with("FAKETIME_TIMESTAMP_FILE", &self.clock().to_string_lossy())?);
        }
        host.run(|| Process::spawn(ground, &host.name, &mut command))
    }

    fn zaseki(&self, subcommand: &str) -> Command {
        let mut zaseki = Command::new(&self.ground.zaseki);
        zaseki.arg(subcommand).env_clear().envs(self.stripe_settings()).envs([
            ("DATABASE_URL", self.database.url()),
            ("REDIS_URL", format!("redis://default:{}@{}", self.ground.password, self.address(Part::Kv))),
            ("SMTP_URL", format!("smtp://{}", self.mail.address)),
            ("ZASEKI_PUBLIC_URL", self.url(Part::Lb)),
            ("ZASEKI_TRUSTED_PROXIES", self.host(Part::Lb).address(1).to_string()),
            ("ZASEKI_RATE_SCALE", "1000000".to_owned()),
            ("TOKIO_WORKER_THREADS", "1".to_owned()),
            ("RUST_LOG", "warn".to_owned()),
        ]);
        zaseki
    }

    fn stripe_settings(&self) -> [(&'static str, String); 3] {
        [
            ("STRIPE_SECRET_KEY", format!("sk_test_{}", self.ground.password)),
            ("STRIPE_WEBHOOK_SECRET", format!("whsec_{}", self.ground.password)),
            ("STRIPE_API_URL", self.url(Part::Stripe)),
        ]
    }

    fn address(&self, part: Part) -> SocketAddrV4 {
        SocketAddrV4::new(self.host(part).address(1), PORT)
    }

    fn clock(&self) -> PathBuf {
        self.ground.folder.join("clock")
    }
}
