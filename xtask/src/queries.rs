//! .sqlx/ records what PostgreSQL says of each query, so that building needs no database.

use std::{collections::BTreeMap, ffi::OsString, fs, path::Path};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, TempDir, cmd};

use crate::{stack::Stack, step};

pub fn prepare(sh: &Shell, stack: &Stack) -> Result<()> {
    step("Describing the queries");
    let fresh = describe(sh, stack, cmd!(sh, "cargo check --locked --quiet --package site"))?;
    sh.remove_path(".sqlx")?;
    for (name, description) in contents(fresh.path())? {
        sh.write_file(Path::new(".sqlx").join(name), description)?;
    }
    Ok(())
}

/// `compile` is any command that compiles all of `domain`, so that this costs no build of its own.
pub fn verify_during(sh: &Shell, stack: &Stack, compile: Cmd) -> Result<()> {
    let fresh = describe(sh, stack, compile)?;
    ensure!(contents(fresh.path())? == contents(Path::new(".sqlx"))?, ".sqlx/ is out of date. Run ./run prepare.");
    Ok(())
}

/// Against a scratch database with the migrations as they are now.
fn describe(sh: &Shell, stack: &Stack, compile: Cmd) -> Result<TempDir> {
    let server = stack.url_of("database");
    let scratch = stack.url_of_database("describe_queries");
    let reset = [
        "set client_min_messages = warning",
        "drop database if exists describe_queries",
        "create database describe_queries template template0",
    ];
    let reset = reset.map(|statement| format!("--command={statement}"));
    cmd!(sh, "psql --quiet {server} {reset...}").quiet().run()?;
    for migration in sh.read_dir("migrations")? {
        cmd!(sh, "psql --quiet --set ON_ERROR_STOP=1 {scratch} --file {migration}").quiet().run()?;
    }

    let fresh = sh.create_temp_dir()?;
    compile
        .env("DATABASE_URL", scratch)
        .env("SQLX_OFFLINE", "false")
        .env("SQLX_OFFLINE_DIR", fresh.path())
        .quiet()
        .run()?;
    Ok(fresh)
}

fn contents(folder: &Path) -> Result<BTreeMap<OsString, Vec<u8>>> {
    fs::read_dir(folder)?
        .map(|entry| entry.and_then(|entry| Ok((entry.file_name(), fs::read(entry.path())?))))
        .map(|entry| Ok(entry?))
        .collect()
}
