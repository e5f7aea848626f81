//! The runbook's point-in-time recovery, with the settings and the statements that it prints.

use std::{
    fs::{self, File, Permissions},
    io::Write,
    os::unix::fs::PermissionsExt,
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::{
    drill::{
        ground::Ground,
        report::Outcome,
        season::Season,
        servers::{
            installation::{Installation, Settings},
            mailpit::Mailpit,
            output_of,
            postgres::{HERE, Postgres, hand_over, psql, unprivileged},
            valkey::Valkey,
        },
        site::{Site, new_address},
    },
    wait::until,
};

const RUNBOOK: &str = include_str!("../../../../docs/server/runbook.md");
const KEPT: usize = 20;

pub fn undo_a_mistake(ground: &Ground) -> Result<Outcome> {
    let (kv, mail, database) = (Valkey::start(ground, "kv", "")?, Mailpit::start(ground, None)?, archiving(ground)?);
    let installation = Installation::start(ground, Settings::plain(&database, &kv.url, &mail), &database, &mail)?;
    let (site, port) = (installation.site().clone(), database.port);
    let (season, customer) = (Season::open(&site, 50)?, site.token_holder(&new_address())?);
    let book = |seat: usize| season.order(&customer, &seat.to_string(), season.seats[seat])?.require(201);

    let mut kept = vec![book(0)?];
    take_base_backup(ground, &database)?;
    kept.extend((1..KEPT).map(book).collect::<Result<Vec<_>>>()?);
    let (moment, lost) = (site.sql("select now()")?, book(KEPT)?);
    site.sql("update ticket set cancelled_at = now()")?;

    let began = Instant::now();
    drop(installation);
    let last = psql(&database.url, "select pg_walfile_name(pg_switch_wal())")?;
    until("the log is archived", || Ok(ground.folder.join(format!("wal/{last}.gz")).exists()))?;
    drop(database);
    let database = recover(ground, port, &moment)?;
    let installation = Installation::start(ground, Settings::plain(&database, &kv.url, &mail), &database, &mail)?;
    let (recovery, site) = (Some(began.elapsed()), installation.site());

    site.zaseki(&["check"])?;
    for booking in &kept {
        let ticket =
            format!("ticket where secret = '{}' and cancelled_at is null", booking.field("/tickets/0/secret")?);
        ensure!(site.count(&ticket)? == 1, "a ticket from before the moment is not back");
    }
    ensure!(
        site.count("booking")? == KEPT && site.count("api_token")? == 1,
        "the database is not as the runbook leaves it"
    );
    ensure!(sell_again(site, &season)? != lost.field("/reference")?, "a lost booking's reference was given again");
    Ok(Outcome { requests: KEPT + 4, bookings: KEPT + 2, recovery, ..Outcome::default() })
}

fn archiving(ground: &Ground) -> Result<Postgres> {
    // PostgreSQL passes through to the archive.
    fs::set_permissions(&ground.folder, Permissions::from_mode(0o711))?;
    hand_over(&ground.home("wal")?)?;
    let port = Postgres::create(ground, "database", None)?.port;
    configure(ground, "database", between("archive.conf <<'END'\n", "END\n")?)?;
    Postgres::start(ground, "database", port)
}

fn take_base_backup(ground: &Ground, database: &Postgres) -> Result<()> {
    let (home, mut copy) = (ground.home("base")?, unprivileged(ground, "pg_basebackup")?);
    hand_over(&home)?;
    output_of(copy.current_dir(home).args(["--checkpoint=fast", "--pgdata", HERE, "-d", &database.url])).map(drop)
}

fn recover(ground: &Ground, port: u16, moment: &str) -> Result<Postgres> {
    let data = ground.folder.join("recovered");
    output_of(Command::new("cp").arg("-a").arg(ground.home("base")?).arg(&data))?;
    File::create(data.join("recovery.signal"))?;
    hand_over(&data.join("recovery.signal"))?;
    configure(ground, "recovered", &between("recovery.conf <<END\n", "END\n")?.replace("$moment", moment))?;

    let database = Postgres::start(ground, "recovered", port)?;
    until(
        "it pauses at the moment",
        || Ok(psql(&database.url, "select pg_get_wal_replay_pause_state()")? == "paused"),
    )?;
    psql(&database.url, "select pg_promote()")?;
    let afterwards =
        format!("psql \"$URL\" --set ON_ERROR_STOP=1 {}", between("postgres -- psql zaseki ", "\nzaseki check")?);
    output_of(Command::new("sh").args(["-c", &afterwards]).env("URL", &database.url))?;
    Ok(database)
}

/// Returns the new booking's reference.
fn sell_again(site: &Site, season: &Season) -> Result<String> {
    let order = || season.order(&site.admin, "again", season.seats[KEPT]);
    order()?.require(409).context("the sale is not paused")?;
    let resume = json!({ "status": "published" });
    site.admin.patch(&format!("/api/v1/performances/{}", season.performance), &resume)?.require(200)?;
    order()?.require(201)?.field("/reference")
}

fn configure(ground: &Ground, server: &str, settings: &str) -> Result<()> {
    let mut file = File::options().append(true).open(ground.home(server)?.join("postgresql.conf"))?;
    Ok(file.write_all(settings.replace("/mnt/backup", &ground.folder.to_string_lossy()).as_bytes())?)
}

fn between(start: &str, end: &str) -> Result<&'static str> {
    let (_, section) = RUNBOOK.split_once("## Point-in-time recovery").unwrap_or_default();
    let text = section.split_once(start).and_then(|(_, rest)| rest.split_once(end));
    Ok(text.with_context(|| format!("the runbook no longer has {start:?}"))?.0)
}
