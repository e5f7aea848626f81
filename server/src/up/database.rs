//! database: a private PostgreSQL, with its durability settings left as they are.

use std::{fs, os::unix::fs::chown};

use anyhow::{Context, Result, ensure};
use nix::unistd::User;
use tokio::process::Command;

use super::{
    data_dir::{DataDir, write_private},
    part::{Part, Readiness, require_programs, unprivileged_user},
    ports,
};

/// The working folder. Named so, it can be reached by a user who has no right to the folders above it.
const HERE: &str = "/proc/self/cwd";

pub async fn part(dir: &DataDir, apps: u8) -> Result<Part> {
    let (user, password, port) = (unprivileged_user()?, &dir.secrets.database_password, ports::free()?);
    if !dir.path.join("database/PG_VERSION").exists() {
        initialise(dir, user.as_ref()).await?;
    }
    let mut part = Part::new(dir, "database", launcher(user.as_ref(), "postgres"))?;
    drop_root(&mut part.command, user.as_ref(), "postgres")?;
    part.command.args(["-D", HERE]);
    part.command.args(["-h", "127.0.0.1", "-k", "", "-p", &port.to_string()]);
    part.command.args(["-c", &format!("max_connections={}", 200 + 25 * u32::from(apps))]);
    // Details quote the row at fault, which may hold a ticket's secret.
    part.command.args(["-c", "log_error_verbosity=terse"]);

    let mut probe = Command::new("pg_isready");
    probe.args(["-h", "127.0.0.1", "-p", &port.to_string(), "-U", "zaseki", "-d", "postgres"]);
    part.readiness = Readiness::Probe(Box::new(probe));
    part.url = format!("postgres://zaseki:{password}@127.0.0.1:{port}/postgres");
    Ok(part)
}

/// Made under another name and then renamed, so that an interrupted start leaves no half of one.
async fn initialise(dir: &DataDir, user: Option<&User>) -> Result<()> {
    fs::remove_dir_all(dir.home("database.new")?)?;
    let home = dir.home("database.new")?;
    let password_file = dir.path.join("database.password");
    write_private(&password_file, &dir.secrets.database_password)?;
    for path in [&home, &password_file] {
        chown(path, user.map(|user| user.uid.as_raw()), user.map(|user| user.gid.as_raw()))?;
    }

    let mut initdb = Command::new(launcher(user, "initdb"));
    drop_root(&mut initdb, user, "initdb")?;
    initdb.current_dir(&home).kill_on_drop(true).stdin(fs::File::open(&password_file)?).args(["-D", HERE]);
    initdb.args([
        "--username=zaseki",
        "--pwfile=/dev/stdin",
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--locale=C.UTF-8",
    ]);
    let output = initdb.output().await.context("cannot run initdb")?;
    let advice = user.map(|user| format!("Under root it runs as {}, who must be able to reach its files.", user.name));
    ensure!(
        output.status.success(),
        "initdb failed: {}{}",
        String::from_utf8_lossy(&output.stderr),
        advice.unwrap_or_default()
    );
    fs::rename(home, dir.path.join("database"))?;
    Ok(fs::remove_file(password_file)?)
}

/// PostgreSQL refuses to run as root. `Command::uid` would give up root before entering the working
/// folder; setpriv does it after.
fn launcher<'a>(user: Option<&User>, program: &'a str) -> &'a str {
    if user.is_some() { "setpriv" } else { program }
}

fn drop_root(command: &mut Command, user: Option<&User>, program: &str) -> Result<()> {
    if let Some(user) = user {
        require_programs(&["setpriv"])?;
        command.args([format!("--reuid={}", user.uid), format!("--regid={}", user.gid)]);
        command.arg("--clear-groups").arg(which::which(program)?);
    }
    Ok(())
}
