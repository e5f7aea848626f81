//! The clients. Each does one thing after another with no pause, and sends a request again until it is told yes or no.

use std::{
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use fastrand::Rng;
use serde_json::{Value, json};
use uuid::Uuid;

use super::{
    history::{Answer, Event, History, Request},
    programme::{PASSWORD, Performance, Programme, SEATS, SEATS_IN_THE_STUDIO},
};
use crate::{
    drill::ground::Ground,
    visitor::{Reply, Visitor},
    wait::{PATIENCE, until},
};

pub struct Crowd {
    pub history: History,
    pub booked: AtomicUsize,
    pub is_over: AtomicBool,
    programme: Programme,
    /// Everyone picks among this many seats, which move through the hall by two for each pick.
    contested: usize,
    picks: AtomicUsize,
}

impl Crowd {
    pub fn new(ground: &Ground, programme: Programme, contested: usize) -> Result<Self> {
        let history = History::create(ground.log_path("history"))?;
        Ok(Self { history, booked: 0.into(), is_over: false.into(), programme, contested, picks: 0.into() })
    }

    /// So that a long sale has its faults spread over it, and is at full speed between them.
    pub fn sell_up_to(&self, bookings: usize) -> Result<()> {
        while let booked = self.booked.load(Relaxed)
            && booked < bookings
            && !self.is_over.load(Relaxed)
        {
            until("the sale goes on", || Ok(self.booked.load(Relaxed) > booked || self.is_over.load(Relaxed)))?;
        }
        Ok(())
    }

    pub fn be_client(&self, number: usize, seed: u64) -> Result<()> {
        let (rng, guest) = (Rng::with_seed(seed << 8 | number as u64), Visitor::new(&self.programme.lb_url));
        let (customer, seller) = (guest.clone(), guest.clone());
        let mut client = Client { crowd: self, number, rng, guest, customer, seller, visits: number };
        while !self.is_over.load(Relaxed) {
            client.visit().inspect_err(|_| self.is_over.store(true, Relaxed))?;
        }
        Ok(())
    }
}

struct Client<'a> {
    crowd: &'a Crowd,
    number: usize,
    rng: Rng,
    /// With a connection of its own.
    guest: Visitor,
    /// With sessions, which kv may lose.
    customer: Visitor,
    seller: Visitor,
    visits: usize,
}

struct Bought {
    id: Uuid,
    body: Value,
}

impl Client<'_> {
    /// By turns and not by chance, so that a short run has some of each.
    fn visit(&mut self) -> Result<()> {
        self.visits += 1;
        let buyer = self.guest.with("authorization", self.crowd.programme.any_token(&mut self.rng));
        match self.visits % 50 {
            3 | 28 => self.hold_and_book(),
            6 => self.pay_by_card(&buyer),
            9 => self.exchange(&buyer),
            12 | 37 => self.try_the_studio(&buyer),
            turn => {
                let (performance, seat) = self.pick()?;
                let seats = if turn % 10 == 0 { vec![seat, seat + 1] } else { vec![seat] };
                match self.book(&buyer, performance, seats, false)? {
                    Some(bought) if turn % 12 == 1 => self.cancel(&buyer, bought.id),
                    _ => Ok(()),
                }
            }
        }
    }

    fn pick(&mut self) -> Result<(Performance, i64)> {
        let (pick, room) = (self.crowd.picks.fetch_add(2, Relaxed), SEATS - self.crowd.contested - 1);
        let performance = self.crowd.programme.date(pick / room)?;
        Ok((performance, performance.first_seat + (pick % room + self.rng.usize(..self.crowd.contested)) as i64))
    }

    fn hold_and_book(&mut self) -> Result<()> {
        let (performance, seat) = self.pick()?;
        self.customer = self.signed_in(&self.customer, "customer")?;
        let (customer, form) = (self.customer.clone(), format!("performance={}&seat[]={seat}", performance.id));
        let hold = Request::Hold { performance: performance.id, seats: vec![seat] };
        if self.send(&hold, || customer.submit("/api/actions/hold", &form), led_to("/checkout/"))?.0 == Answer::Done {
            self.book(&customer, performance, vec![seat], false)?;
        }
        Ok(())
    }

    /// Some never pay, some cancel as they pay, and some cancel afterwards.
    fn pay_by_card(&mut self, buyer: &Visitor) -> Result<()> {
        let ((performance, seat), way) = (self.pick()?, self.rng.u8(..8));
        let Some(Bought { id, body }) = self.book(buyer, performance, vec![seat], true)? else { return Ok(()) };
        if let Some(page) = body["checkout_url"].as_str().filter(|_| way > 0) {
            let pay = || self.crowd.programme.stripe.post("/control/pay", &json!({ "payment": page }));
            self.send(&Request::Pay { booking: id }, pay, as_the_api)?;
            for _ in 0..if way == 1 { 0 } else { 10 } {
                sleep(Duration::from_millis(50));
                let read = self.send(
                    &Request::Read { booking: id },
                    || buyer.get(&format!("/api/v1/bookings/{id}")),
                    as_the_api,
                )?;
                if read.1["status"] == "confirmed" {
                    break;
                }
            }
        }
        if way < 4 { self.cancel(buyer, id) } else { Ok(()) }
    }

    fn exchange(&mut self, buyer: &Visitor) -> Result<()> {
        let (performance, seat) = self.pick()?;
        let Some(Bought { id, body }) = self.book(buyer, performance, vec![seat], false)? else { return Ok(()) };
        self.seller = self.signed_in(&self.seller, "seller")?;
        let to = (seat + self.rng.i64(1..self.crowd.contested as i64)).min(performance.first_seat + SEATS as i64 - 1);
        let form = format!(
            "ticket={}&to={}&seat[]={to}",
            body["tickets"][0]["id"].as_str().unwrap_or_default(),
            performance.id
        );
        let exchange = || self.seller.submit(&format!("/admin/bookings/{id}/move"), &form);
        self.send(&Request::Exchange { booking: id, to }, exchange, led_to(&format!("/admin/bookings/{id}"))).map(drop)
    }

    /// Whoever gets a seat there gives it back, and whoever gets none waits a moment for an offer.
    fn try_the_studio(&mut self, buyer: &Visitor) -> Result<()> {
        let studio = self.crowd.programme.studio;
        let half = (SEATS_IN_THE_STUDIO / 2) as i64;
        let first = studio.first_seat + self.rng.i64(0..=half);
        let mut bought = self.book(buyer, studio, Vec::from_iter(first..first + half), false)?;
        if bought.is_none() {
            let list = format!("/api/v1/performances/{}/waiting-list", studio.id);
            if self.send(&Request::JoinList, || buyer.post(&list, &json!({ "count": half + 1 })), as_the_api)?.0
                == Answer::Done
            {
                sleep(Duration::from_millis(200));
                let offer = buyer.get(&list).map(|reply| reply.json()["seat_ids"].take()).unwrap_or_default();
                if let Some(seats) = serde_json::from_value::<Vec<i64>>(offer).ok().filter(|seats| !seats.is_empty()) {
                    bought = self.book(buyer, studio, seats, false)?;
                }
            }
            self.send(&Request::LeaveList, || buyer.delete(&list), as_the_api)?;
        }
        let Some(bought) = bought else { return Ok(()) };
        sleep(Duration::from_millis(100));
        self.cancel(buyer, bought.id)
    }

    /// One order in twenty is sent once more after its answer, as by a double tap.
    fn book(
        &mut self,
        buyer: &Visitor,
        performance: Performance,
        seats: Vec<i64>,
        by_card: bool,
    ) -> Result<Option<Bought>> {
        let (key, method) = (Uuid::new_v4(), if by_card { "card" } else { "door" });
        let order = json!({ "performance_id": performance.id, "seat_ids": seats, "payment_method": method });
        let (buyer, is_repeated) = (buyer.with("idempotency-key", &key.to_string()), self.rng.u8(..20) == 0);
        let request = Request::Book { key, performance: performance.id, seats, by_card };
        let send = || self.send(&request, || buyer.post("/api/v1/bookings", &order), as_the_api);
        let (Answer::Booking { id, .. }, body) = send()? else { return Ok(None) };
        self.crowd.booked.fetch_add(1, Relaxed);
        if is_repeated {
            send()?;
        }
        Ok(Some(Bought { id, body }))
    }

    fn cancel(&self, buyer: &Visitor, booking: Uuid) -> Result<()> {
        self.send(&Request::Cancel { booking }, || buyer.delete(&format!("/api/v1/bookings/{booking}")), as_the_api)
            .map(drop)
    }

    fn signed_in(&self, visitor: &Visitor, role: &str) -> Result<Visitor> {
        let credentials = json!({ "email": format!("{role}-{}@example.com", self.number), "password": PASSWORD });
        let mut visitor = visitor.clone();
        until("a client is signed in", || {
            let status = visitor.get(&format!("/api/v1/bookings/{}", Uuid::nil()))?.status;
            if status == 401 {
                visitor = visitor.after(&visitor.post("/api/v1/session", &credentials)?.require(200)?);
            }
            Ok(status == 404)
        })?;
        Ok(visitor)
    }

    /// Records each attempt. Returns the answer that settles it, with its body.
    fn send(
        &self,
        request: &Request,
        send: impl Fn() -> Result<Reply>,
        read: impl Fn(&Reply, &Value) -> Answer,
    ) -> Result<(Answer, Value)> {
        let (history, first) = (&self.crowd.history, Instant::now());
        loop {
            let (began, reply) = (history.now(), send());
            let (ended, body) = (history.now(), reply.as_ref().map(Reply::json).unwrap_or_default());
            let answer = match reply {
                Ok(reply) if reply.status < 500 => read(&reply, &body),
                Ok(reply) => Answer::Unknown(reply.status.to_string()),
                Err(silence) => Answer::Unknown(silence.root_cause().to_string()),
            };
            history.add(&Event { began, ended, request: request.clone(), answer: answer.clone() })?;
            if !matches!(answer, Answer::Unknown(_)) {
                return Ok((answer, body));
            }
            ensure!(first.elapsed() < 3 * PATIENCE, "{request:?} was never answered: {answer:?}");
            sleep(Duration::from_millis(200));
        }
    }
}

fn as_the_api(reply: &Reply, body: &Value) -> Answer {
    let id = body["id"].as_str().and_then(|id| id.parse().ok()).filter(|_| body["reference"].is_string());
    match (reply.status, id) {
        (400.., _) => Answer::Refused(body["code"].as_str().map_or_else(|| reply.status.to_string(), String::from)),
        (_, Some(id)) => Answer::Booking { id, status: body["status"].as_str().unwrap_or_default().to_owned() },
        (_, None) => Answer::Done,
    }
}

/// A form has worked if it leads on to that page, and not back or to signing in.
fn led_to(page: &str) -> impl Fn(&Reply, &Value) -> Answer {
    move |reply, _| match reply.header("location") {
        next if next.starts_with(page) && !next.contains("/move") => Answer::Done,
        _ => Answer::Refused(reply.status.to_string()),
    }
}
