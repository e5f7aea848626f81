//! The people at a sale, a thread each: four who book, and three who browse and follow links.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use anyhow::Result;
use uuid::Uuid;

use super::{
    customer::Customer,
    history::{Errand, History},
};
use crate::{
    drill::{
        season::{Season, follow},
        site::Site,
    },
    visitor::Reply,
};

/// Between one person's requests.
pub const PAUSE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Crowd {
    is_leaving: Arc<AtomicBool>,
    people: Vec<JoinHandle<()>>,
}

type Request = fn(&Site, &Season) -> Result<Reply>;

impl Crowd {
    pub fn gather(site: &Site, season: &Season, history: &Arc<History>) -> Result<Self> {
        let mut crowd = Self::default();
        // Two customers go along each half of the hall, so that every seat is contested.
        for seats in season.seats.chunks(season.seats.len().div_ceil(2)) {
            for mut customer in [Customer::with_session(site)?, Customer::with_token(site)?] {
                let (season, history, mut seats) =
                    (season.clone(), history.clone(), Vec::from(seats).into_iter().cycle());
                crowd.add(move || {
                    if let Some(seat) = seats.next() {
                        customer.buy(&season, seat, &history);
                    }
                });
            }
        }

        let browsing: [(Errand, Request); 3] = [
            (Errand::PublicPage, |site, _| site.guest.page("/")),
            (Errand::CachedLink, |site, season| follow(site, &season.link)),
            (Errand::UnknownLink, |site, _| follow(site, &Uuid::new_v4().simple().to_string()[..11])),
        ];
        for (errand, request) in browsing {
            let (site, season, history) = (site.clone(), season.clone(), history.clone());
            crowd.add(move || drop(history.record(errand, || request(&site, &season))));
        }
        Ok(crowd)
    }

    fn add(&mut self, mut errand: impl FnMut() + Send + 'static) {
        let is_leaving = self.is_leaving.clone();
        self.people.push(thread::spawn(move || {
            while !is_leaving.load(Ordering::Relaxed) {
                errand();
                thread::sleep(PAUSE);
            }
        }));
    }

    pub fn disperse(&mut self) {
        self.is_leaving.store(true, Ordering::Relaxed);
        for person in self.people.drain(..) {
            person.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        self.is_leaving.store(true, Ordering::Relaxed);
    }
}
