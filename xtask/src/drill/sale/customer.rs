//! A customer who sends each order, under one key, until the answer is yes or no.

use std::{thread::sleep, time::Instant};

use anyhow::Result;
use uuid::Uuid;

use super::{
    crowd::PAUSE,
    history::{Errand, History, Receipt},
};
use crate::{
    drill::{
        season::Season,
        site::{Site, new_address},
    },
    visitor::{Reply, Visitor},
    wait::PATIENCE,
};

pub struct Customer {
    site: Site,
    email: String,
    visitor: Visitor,
    errand: Errand,
}

impl Customer {
    pub fn with_session(site: &Site) -> Result<Self> {
        let email = new_address();
        Ok(Self { site: site.clone(), visitor: site.sign_up(&email)?, email, errand: Errand::OrderBySession })
    }

    pub fn with_token(site: &Site) -> Result<Self> {
        let email = new_address();
        Ok(Self { site: site.clone(), visitor: site.token_holder(&email)?, email, errand: Errand::OrderByToken })
    }

    /// A confirmed order is sent once more, as if its answer had been lost on the way.
    pub fn buy(&mut self, season: &Season, seat: i64, history: &History) {
        let key = Uuid::new_v4().to_string();
        for _ in 0..2 {
            let Some(reply) = self.insist(season, &key, seat, history).filter(|reply| reply.status == 201) else {
                return;
            };
            history.keep(Receipt {
                email: self.email.clone(),
                key: key.clone(),
                seat,
                booking: reply.field("/id").unwrap_or_default(),
                ticket_secret: reply.field("/tickets/0/secret").unwrap_or_default(),
            });
            sleep(PAUSE);
        }
    }

    fn insist(&mut self, season: &Season, key: &str, seat: i64, history: &History) -> Option<Reply> {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            match history.record(self.errand, || season.order(&self.visitor, key, seat)) {
                Some(reply) if reply.status == 401 => self.sign_in(history),
                Some(reply) if reply.status < 500 && reply.status != 429 => return Some(reply),
                _ => {}
            }
            sleep(PAUSE);
        }
        None
    }

    fn sign_in(&mut self, history: &History) {
        let reply = history.record(Errand::SignIn, || self.site.sign_in(&self.email));
        if let Some(reply) = reply.filter(|reply| reply.status == 200) {
            self.visitor = self.site.guest.after(&reply);
        }
    }
}
