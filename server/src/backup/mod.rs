//! `zaseki backup` and `zaseki restore`, through PostgreSQL's own tools.

use std::{
    ffi::OsStr,
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use domain::accounts::api_token;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use tempfile::NamedTempFile;
use url::Url;

use crate::settings::Database;

/// Runs with the restore, in its transaction.
const AFTERWARDS: &str = include_str!("restored.sql");

#[derive(Args)]
pub struct Backup {
    /// The backup, in pg_dump's custom format
    file: PathBuf,
    /// PostgreSQL, as postgres://user:password@host/database
    #[arg(long, env = "DATABASE_URL", hide_env_values = true, required_unless_present = "data")]
    database_url: Option<String>,
    /// The folder of a running `zaseki up`, in place of DATABASE_URL
    #[arg(long)]
    data: Option<PathBuf>,
}

#[derive(Args)]
pub struct Restore {
    #[command(flatten)]
    backup: Backup,
    /// Replace a site that is in use. All that it holds is lost
    #[arg(long)]
    replace: bool,
}

/// One snapshot, so it is safe during a sale. The file appears whole or not at all, for its owner alone.
pub fn backup(options: &Backup) -> Result<()> {
    let (file, database_url) = (std::path::absolute(&options.file)?, options.database()?.0.database_url);
    let cannot_write = || format!("cannot write {}", file.display());
    let folder = file.parent().with_context(cannot_write)?;
    let draft = NamedTempFile::new_in(folder).with_context(cannot_write)?;
    // To standard output, pg_dump would append a second table of contents instead of completing the first.
    let arguments = ["--format=custom", "--no-owner", "--no-privileges", "--file"];
    run(connected("pg_dump", &database_url)?.args(arguments).arg(draft.path()))?;
    draft.as_file().sync_all()?;
    draft.persist(&file).with_context(cannot_write)?;
    File::open(folder)?.sync_all()?;
    println!("Backed up to {}", file.display());
    Ok(())
}

/// One transaction, so a damaged file or a full disk leaves the site as it was.
pub async fn restore(Restore { backup, replace }: &Restore) -> Result<()> {
    let (database, admin_token) = backup.database()?;
    let script = as_script(&backup.file)?;
    let db = database.open(1).await?;
    if !replace && domain::database::is_in_use(&db).await? {
        bail!("this database holds a site that is in use. To replace it, and lose all that it holds, add --replace");
    }
    db.close().await;

    let mut psql = connected("psql", &database.database_url)?;
    psql.args(["--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse"]);
    psql.args(["--command", include_str!("emptied.sql"), "--file"]).arg(script.path()).args(["--command", AFTERWARDS]);
    run(psql.stdout(Stdio::null())).context("nothing was restored")?;

    let db = database.open_migrated(1).await?;
    if let Some(token) = admin_token {
        api_token::install_for_automation(&db, &token).await?;
    }
    println!("Restored {}. Running apps and workers now stop, to be started again.", backup.file.display());
    Ok(())
}

/// Read to its end first: fed straight to psql, a file that is cut short would commit as far as it goes.
fn as_script(file: &Path) -> Result<NamedTempFile> {
    let script = NamedTempFile::new()?;
    let read = |arguments: &[&OsStr]| run(Command::new("pg_restore").args(arguments).stdin(File::open(file)?));
    let unreadable = || format!("cannot read {} as a backup", file.display());
    let contents = read(&["--list".as_ref()]).with_context(unreadable)?;
    ensure!(contents.contains("one_live_ticket_per_seat"), "{} is not a backup of a Zaseki site", file.display());
    read(&["--no-owner".as_ref(), "--no-privileges".as_ref(), "--file".as_ref(), script.path().as_ref()])
        .with_context(unreadable)?;
    Ok(script)
}

impl Backup {
    /// With a stack's admin token, which must go on working.
    fn database(&self) -> Result<(Database, Option<String>)> {
        let Some(data) = &self.data else {
            return Ok((Database { database_url: self.database_url.clone().unwrap_or_default() }, None));
        };
        let stack =
            fs::read(data.join("stack.json")).with_context(|| format!("no stack is running in {}", data.display()))?;
        let stack: serde_json::Value = serde_json::from_slice(&stack)?;
        let database_url =
            stack["parts"]["database"]["url"].as_str().context("stack.json names no database")?.to_owned();
        Ok((Database { database_url }, stack["admin_token"].as_str().map(str::to_owned)))
    }
}

/// The password goes in the environment, because any user can read a command line.
fn connected(program: &str, database_url: &str) -> Result<Command> {
    let (mut command, mut url) =
        (Command::new(program), Url::parse(database_url).context("DATABASE_URL is not valid")?);
    if let Some(password) = url.password() {
        command.env("PGPASSWORD", &*percent_encoding::percent_decode_str(password).decode_utf8()?);
        let _ = url.set_password(None);
    }
    command.envs(authorities(database_url).map(|file| ("PGSSLROOTCERT", file)));
    command.args(["--no-password", "--dbname", url.as_str()]);
    Ok(command)
}

/// Those that the apps trust, where libpq would look only in ~/.postgresql. `sslrootcert` in the URL
/// still comes first. Its value `system` is no way out: sqlx, and libpq before 16, take it for a file.
fn authorities(database_url: &str) -> Option<PathBuf> {
    let mode = database_url.parse::<PgConnectOptions>().ok()?.get_ssl_mode();
    let verifies = matches!(mode, PgSslMode::VerifyCa | PgSslMode::VerifyFull);
    openssl_probe::probe().cert_file.filter(|_| verifies && std::env::var_os("PGSSLROOTCERT").is_none())
}

/// Returns what it printed.
fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output =
        command.output().with_context(|| format!("cannot run {program}. Put PostgreSQL's client programs on PATH"))?;
    ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
