//! What an app weighs on the server, and a page in the browser.

use std::{process::Stdio, time::Duration};

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use super::{
    Bench,
    pages::half_sold,
    site::Site,
    table::{Table, Target},
    wrk::Load,
};
use crate::{browser, visitor::Visitor, wait::until};

pub fn memory(bench: &Bench, site: &Site, table: &mut Table) -> Result<()> {
    // app-2 has taken its share of all the load that came through lb.
    let detail = "the peak of an app behind lb".to_owned();
    table.figure("Memory under load", detail, site.memory("app-2", "VmHWM")?, "MB", Target::AtMost(100.0));

    let (performance, app) = (site.performance(&site.hall(2000)?)?, site.stack.url_of("app-2"));
    let feed = format!("{app}/performances/{}/live", performance.id);
    // A viewer has loaded the page first. Without that, wrk's instant retries starve the first reading of the hall.
    Visitor::new(&app).page(&format!("/performances/{}", performance.id))?.require(200)?;
    let mut viewers = std::process::Command::new("wrk");
    let mut viewers = viewers
        .args(["-t", "1", "-c", "5000", "-d", "120s", "--timeout", "120s", &feed])
        .stdout(Stdio::null())
        .spawn()?;
    let are_all_open = || Ok(Visitor::new(&app).get("/metrics")?.text.contains("zaseki_app_live_maps 5000"));
    let measured = (|| {
        until("5,000 maps are open", are_all_open)?;
        // Few and slow, so that seats keep changing without selling out.
        Load::book(bench, &app, &site.customers, &performance).clients(2).with("pause", 20).run(3)?;
        std::thread::sleep(Duration::from_secs(1));
        ensure!(are_all_open()?, "some maps have closed");
        site.memory("app-2", "VmRSS")
    })();
    viewers.kill()?;
    viewers.wait()?;
    table.figure(
        "Memory with 5,000 live maps",
        "while seats are being sold".to_owned(),
        measured?,
        "MB",
        Target::AtMost(200.0),
    );
    Ok(())
}

pub fn browser(bench: &Bench, site: &Site, table: &mut Table) -> Result<()> {
    let (sh, path) = (bench.sh, format!("/performances/{}", half_sold(site)?.id));
    let page = Visitor::new(&site.lb()).page(&path)?.require(200)?.text;
    ensure!(page.matches(r#"name="seat[]""#).count() == 1000, "the page does not hold its map");
    let wasm = page.split('"').find(|text| text.ends_with(".wasm")).context("the page names no wasm")?;

    let sent = |path: &str, encoding: &str| {
        let (url, header) = (site.lb() + path, format!("Accept-Encoding: {encoding}"));
        let bytes = cmd!(sh, "curl --silent --fail --noproxy '*' --header {header} {url}").quiet().output()?.stdout;
        anyhow::Ok(bytes.len() as f64 / 1000.0)
    };
    table.figure(
        "The wasm, compressed",
        "brotli, as it is sent".to_owned(),
        sent(wasm, "br")?,
        "KB",
        Target::AtMost(200.0),
    );
    table.figure(
        "The 1,000-seat page, compressed",
        "gzip, map included".to_owned(),
        sent(&path, "gzip")?,
        "KB",
        Target::AtMost(40.0),
    );

    cmd!(sh, "npm ci --prefix end2end --no-audit --no-fund").quiet().read()?;
    browser::install(sh)?;
    let url = site.lb() + &path;
    let paint = cmd!(sh, "node end2end/load/paint.ts {url}").quiet().read()?.parse()?;
    table.figure(
        "Choosing a seat, until it is painted",
        "median of 9, CPU slowed 4 times".to_owned(),
        paint,
        "ms",
        Target::AtMost(100.0),
    );
    Ok(())
}
