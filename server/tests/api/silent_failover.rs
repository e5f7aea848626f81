//! A database whose connections go silent, while new ones reach its successor. The drill
//! `primary-vanished` does the same with dropped packets and a real standby.

use std::{
    io::{self, Read, Write},
    net::{Ipv4Addr, Shutdown, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::SeqCst},
    },
    thread,
};

use futures::future::join_all;
use sqlx::PgPool;
use url::Url;

use crate::{process::until, season::Season, site::Site};

/// Returns a way to the site's database. Raising the number silences the connections made before.
fn gateway(site: &Site) -> (Url, Arc<AtomicU32>) {
    let mut url: Url = std::env::var("DATABASE_URL").unwrap().parse().unwrap();
    let (server, era) = (url.socket_addrs(|| Some(5432)).unwrap(), Arc::new(AtomicU32::new(0)));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    url.set_path(site.db.connect_options().get_database().unwrap());
    url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
    let eras = era.clone();
    thread::spawn(move || -> io::Result<()> {
        for client in listener.incoming() {
            let (client, server) = (client?, TcpStream::connect(&*server)?);
            for (from, to) in [(client.try_clone()?, server.try_clone()?), (server, client)] {
                let (eras, born) = (eras.clone(), eras.load(SeqCst));
                thread::spawn(move || forward(from, to, || eras.load(SeqCst) == born));
            }
        }
        Ok(())
    });
    (url, era)
}

fn forward(mut from: TcpStream, mut to: TcpStream, is_heard: impl Fn() -> bool) -> io::Result<()> {
    let mut buffer = [0; 8192];
    to.set_nodelay(true)?;
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        if is_heard() {
            to.write_all(&buffer[..length])?;
        }
    }
    to.shutdown(Shutdown::Both)
}

#[sqlx::test(migrations = "../migrations")]
async fn bookings_resume_after_every_connection_has_gone_silent_in_mid_query(db: PgPool) {
    let mut site = Site::start(db).await;
    let (season, aki) = (Season::open(&site.staff("operator").await, 1).await, site.token_holder().await);
    let (url, era) = gateway(&site);
    site.set("DATABASE_URL", url.as_str());
    site.set("ZASEKI_DATABASE_CONNECTIONS", "1");
    let aki = aki.at(&site.add_app());

    let mut blocker = site.db.begin().await.unwrap();
    sqlx::raw_sql("lock table booking").execute(&mut *blocker).await.unwrap();
    let failover = async {
        let waiting = "pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
        until("a query is under way", async || (site.count(waiting).await > 0).then_some(())).await;
        era.fetch_add(1, SeqCst);
        blocker.rollback().await.unwrap();
    };
    let (answers, ()) = futures::join!(join_all((0..2).map(|_| aki.get("/api/v1/bookings"))), failover);
    assert!(answers.iter().any(|answer| answer.status == 503));

    until("a booking is made", async || (aki.order_under("key", season.order(&[0])).await.status == 201).then_some(()))
        .await;
}
