//! `zaseki backup` and `zaseki restore`, through PostgreSQL's own tools.

mod script;

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, Write},
    path::PathBuf,
    process::{Command, Stdio},
};

use accounts::api_token;
use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use script::Script;
use site::status;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use tempfile::NamedTempFile;
use url::Url;

use crate::settings::Database;

#[derive(Args)]
pub struct Backup {
    /// The backup: SQL, compressed with gzip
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
    /// Leave the sales open, and tokens and sessions working. Only if nothing has happened since the backup
    #[arg(long)]
    keep_selling: bool,
}

/// One snapshot, so it is safe during a sale. The file appears whole or not at all, for its owner alone.
pub async fn backup(options: &Backup) -> Result<()> {
    let (file, database) = (std::path::absolute(&options.file)?, options.database()?.0);
    let cannot_write = || format!("cannot write {}", file.display());
    let folder = file.parent().with_context(cannot_write)?;
    let draft = NamedTempFile::new_in(folder).with_context(cannot_write)?;
    // As SQL, because an older PostgreSQL's tools cannot read a newer one's archive.
    let arguments = ["--format=plain", "--compress=6", "--encoding=UTF8", "--no-owner", "--no-privileges", "--file"];
    run(connected("pg_dump", &database.database_url)?.args(arguments).arg(draft.path()))?;
    draft.as_file().sync_all()?;
    draft.persist(&file).with_context(cannot_write)?;
    File::open(folder)?.sync_all()?;
    println!("Backed up to {}", file.display());

    // A standby, or a user who may only read, gives a backup that is as good.
    let noted = async { anyhow::Ok(status::note_backup(&database.open(1).await?).await?) };
    if let Err(error) = noted.await {
        eprintln!("warning: the site could not note this backup, and will call it missing: {}", error.root_cause());
    }
    Ok(())
}

/// One transaction, so a damaged file or a full disk leaves the site as it was.
pub async fn restore(Restore { backup, replace, keep_selling }: &Restore) -> Result<()> {
    let (database, admin_token) = backup.database()?;
    let script = Script::open(&backup.file)?;
    let db = database.open(1).await?;
    if !replace && base::database::is_in_use(&db).await? {
        bail!("this database holds a site that is in use. To replace it, and lose all that it holds, add --replace");
    }
    db.close().await;

    let mut afterwards = Vec::new();
    // First, because it knows a trial by its token.
    if backup.data.is_none() {
        afterwards.push(include_str!("trial_ended.sql"));
    }
    if !keep_selling {
        afterwards.extend([
            include_str!("paused.sql"),
            include_str!("numbers_skipped.sql"),
            include_str!("signed_out.sql"),
        ]);
    }
    apply(&script, &afterwards.concat(), &database.database_url).context("nothing was restored")?;

    let db = database.open_migrated(1).await?;
    if let Some(token) = admin_token {
        api_token::install_for_automation(&db, &token).await?;
    }
    println!("Restored {}. Running apps and workers now stop, to be started again.", backup.file.display());
    if !keep_selling {
        println!("Every coming date is paused. Enter any bookings made since the backup at the desk, then resume it.");
        println!("Every session, API token and mailed token has ended. Issue the API tokens again.");
        println!(
            "If you take money online, refund nothing until the worker has listed on /admin/attention what moved since."
        );
    }
    Ok(())
}

/// The commit is the last thing sent, so psql rolls back if its input ends early.
fn apply(script: &Script, afterwards: &str, database_url: &str) -> Result<()> {
    let mut psql = connected("psql", database_url)?;
    psql.args(["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse", "--file=-"]);
    let mut complaints = tempfile::tempfile()?;
    let psql = psql.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(complaints.try_clone()?).spawn();
    let mut psql = psql.with_context(|| missing("psql"))?;

    let mut input = BufWriter::new(psql.stdin.take().context("psql takes no input")?);
    let sent = writeln!(input, "begin;\n{}", include_str!("emptied.sql"))
        .and_then(|()| script.write_to(&mut input))
        .and_then(|()| writeln!(input, "{}\n{afterwards}\ncommit;", include_str!("restored.sql")))
        .and_then(|()| input.flush());
    drop(input);
    if !psql.wait()?.success() {
        complaints.rewind()?;
        bail!("psql failed: {}", io::read_to_string(complaints)?.trim());
    }
    Ok(sent?)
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

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| missing(&program))?;
    ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(())
}

fn missing(program: &str) -> String {
    format!("cannot run {program}. Put PostgreSQL's client programs on PATH")
}
