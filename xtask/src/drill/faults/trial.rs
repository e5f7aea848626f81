//! A trial under `./run` moves to a server that has the oldest PostgreSQL, and only that one's tools.

use std::{
    fs::{self, Permissions},
    os::unix::fs::PermissionsExt,
    process::Command,
    time::Instant,
};

use anyhow::Result;

use crate::drill::{
    ground::Ground,
    report::Outcome,
    sale::{Sale, audit},
    servers::{
        installation::{Installation, Settings},
        mailpit::Mailpit,
        output_of,
        postgres::{self, Postgres, psql},
        valkey::Valkey,
    },
};

pub fn move_to_a_server(ground: &Ground) -> Result<Outcome> {
    let (file, tools) = (ground.folder.join("trial.dump"), postgres::oldest()?);
    let (stack, site) = ground.stack()?;
    let receipts = Sale::endure(&site, |_| Ok(None))?.history.receipts();
    let began = Instant::now();
    output_of(Command::new(&ground.zaseki).arg("backup").arg(&file).arg("--data").arg(stack.data()))?;
    drop(stack);

    // This version's initdb returns to its folder by the full path.
    fs::set_permissions(&ground.folder, Permissions::from_mode(0o711))?;
    let mut database = Postgres::create(&Ground { postgres: Some(tools.clone()), ..ground.clone() }, "server", None)?;
    eprintln!("    The server has PostgreSQL {}", psql(&database.url, "show server_version")?);
    // With no more rights than the manual gives it.
    psql(&database.url, &format!("create user site password '{}' in role pg_monitor", ground.password))?;
    psql(&database.url, "create database site owner site")?;
    database.url = format!("postgres://site:{}@localhost:{}/site", ground.password, database.port);
    let (kv, mail) = (Valkey::start(ground, "kv", "")?, Mailpit::start(ground, None)?);
    let settings = Settings::plain(&database, &kv.url, &mail);
    output_of(settings.command(ground, "restore").arg(&file).arg("--keep-selling").env("PATH", &tools))?;

    let installation = Installation::start(ground, settings, &database, &mail)?;
    let recovery = began.elapsed();
    installation.endure(|sale| {
        let is_whole = !receipts.is_empty() && audit::lost(&sale.site, &receipts)?.is_empty();
        sale.promise("the trial's bookings are there", is_whole);
        let is_shut = sale.site.count("api_token where name = 'zaseki up'")? == 0;
        sale.promise("the trial's admin token is gone", is_shut);
        output_of(settings.command(ground, "backup").arg(&file).env("PATH", &tools))?;
        sale.promise_no_failure();
        Ok(Some(recovery))
    })
}
