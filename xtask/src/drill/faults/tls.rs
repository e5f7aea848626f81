//! PostgreSQL, Redis and SMTP all refuse to talk without TLS, as hosted services do.

use anyhow::Result;

use crate::{
    drill::{
        ground::Ground,
        report::Outcome,
        servers::{
            Process,
            certificates::Certificates,
            free_port,
            installation::{Installation, Settings},
            mailpit::Mailpit,
            output_of,
            postgres::Postgres,
            valkey::Valkey,
        },
    },
    wait::until,
};

pub fn encrypt_everything(ground: &Ground) -> Result<Outcome> {
    let (ours, strangers) = (Certificates::issue(ground, "ours")?, Certificates::issue(ground, "strangers")?);
    let (database, mail) = (Postgres::create(ground, "database", Some(&ours))?, Mailpit::start(ground, Some(&ours))?);
    let kv = encrypted_kv(ground, &ours)?;
    let settings = Settings {
        database_url: &format!("{}?sslmode=verify-full", database.url),
        redis_url: &format!("rediss://default:{}@localhost:{}", ground.password, kv.port),
        smtp_url: &mail.smtp_url,
        authority: Some(&ours.authority),
        connections: None,
    };
    let installation = Installation::start(ground, settings, &database, &mail)?;

    installation.endure(|sale| {
        let mut backup = settings.command(ground, "backup");
        output_of(backup.arg(ground.folder.join("backup")).env("PATH", std::env::var("PATH")?))?;
        let distrustful = Settings { authority: Some(&strangers.authority), ..settings };
        require_refusal(ground, distrustful, "DATABASE_URL")?;
        // With PostgreSQL's certificate unchecked, the start gets as far as kv's.
        let database_url = &format!("{}?sslmode=require", database.url);
        require_refusal(ground, Settings { database_url, ..distrustful }, "REDIS_URL")?;
        sale.promise_no_failure();
        Ok(None)
    })
}

fn encrypted_kv(ground: &Ground, Certificates { certificate, key, .. }: &Certificates) -> Result<Valkey> {
    let port = free_port()?;
    let settings =
        format!("port 0\ntls-port {port}\ntls-auth-clients no\ntls-cert-file {certificate:?}\ntls-key-file {key:?}");
    Valkey::launch(ground, "kv", port, "valkey-server", &settings)
}

/// An app must not start, and must name the setting whose server it does not believe.
fn require_refusal(ground: &Ground, settings: Settings, setting: &str) -> Result<()> {
    let mut serve = settings.command(ground, "serve");
    let mut app = Process::spawn(ground, setting, serve.env("ZASEKI_LISTEN", "127.0.0.1:0"))?;
    until(&format!("an app refuses the certificate at {setting}"), || {
        let log = std::fs::read_to_string(ground.log_path(setting))?;
        Ok(app.has_ended() && log.contains(setting) && log.contains("UnknownIssuer"))
    })
}
