//! The worker's pace through a backlog of confirmations, to a mail server that answers at once.

use std::{
    net::{Ipv4Addr, TcpListener},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};

use super::{
    Bench,
    bookings::{SEATS, freeze_idle_worker},
    site::Site,
    table::{Table, Target},
    wrk::Load,
};
use crate::mail_sink::MailSink;

pub fn backlog(bench: &Bench, _: &Site, table: &mut Table) -> Result<()> {
    let sink = MailSink::start(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?)?;
    let site = Site::start_with(bench, "mail", 1, &[("SMTP_URL", &format!("smtp://{}", sink.address))])?;
    let (hall, worker) = (site.hall(SEATS)?, freeze_idle_worker(&site)?);
    for _ in 0..3 {
        Load::book(bench, &site.app(), &site.customers, &site.performance(&hall)?).rate()?;
    }
    let waiting = site.sql("select count(*) from job where done_at is null")?;
    drop(worker);

    sleep(Duration::from_secs(2));
    let (began, before) = (Instant::now(), sink.count());
    sleep(Duration::from_secs(10));
    let rate = (sink.count() - before) as f64 / began.elapsed().as_secs_f64();
    ensure!(site.sql("select count(*) from job where done_at is null")? != "0", "the backlog ran out");
    let detail = format!("from a backlog of {waiting} confirmations");
    table.figure("Mail, to a server that answers at once", detail, rate, "a second", Target::AtLeast(500.0));
    Ok(())
}
