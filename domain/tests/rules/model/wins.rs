//! The same for a lottery, from its draw into the general sale. The model says who wins, and with which choice. Any
//! free seats that are together will do.

use std::ops::Range;

use base::{actor::Actor, error::Refusal};
use proptest::prelude::*;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    lottery::results::EntryStatus::{self, Accepted, Lost, Released, Waiting, Won},
    orders::{Booking, Which},
    payments::expiry,
    reports,
};

use super::explore;
use crate::{
    lotteries::{Draw, open},
    scene::{Scene, plan, refusal, taken},
};

const HALL: &str = "SSSSS\nBBB";
const SEATS: usize = 8;
const ENTRANTS: usize = 7;
const WISHES: [(usize, &[&str]); ENTRANTS] = [
    (3, &["1:S", "1:B"]),
    (2, &["1:B", "1:S"]),
    (4, &["1:S"]),
    (1, &["1:B"]),
    (2, &["1:"]),
    (1, &["1:S", "1:"]),
    (3, &["1:"]),
];

/// A number is a place in the drawn order or a seat, counted from 0.
#[derive(Clone, Debug)]
enum Step {
    Accept(usize),
    Cancel(usize),
    Lapse(usize),
    SellAtTheDesk(usize),
    BookOnline(usize),
    WorkerLooks,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        3 => (0..ENTRANTS).prop_map(Step::Accept),
        3 => (0..ENTRANTS).prop_map(Step::Cancel),
        3 => (0..ENTRANTS).prop_map(Step::Lapse),
        1 => (0..SEATS).prop_map(Step::SellAtTheDesk),
        1 => (0..SEATS).prop_map(Step::BookOnline),
        4 => Just(Step::WorkerLooks),
    ]
}

struct Entrant {
    customer: Actor,
    count: usize,
    choices: &'static [&'static str],
    standing: EntryStatus,
    win: Option<Booking>,
}

struct Model {
    /// In the drawn order.
    entrants: Vec<Entrant>,
    is_sold: [bool; SEATS],
    has_ended: bool,
}

fn seats_of(scene: &Scene, booking: &Booking) -> Vec<usize> {
    let seats = booking.tickets.iter().map(|ticket| scene.layout.position(ticket.seat_id).unwrap());
    let mut seats = Vec::from_iter(seats);
    seats.sort_unstable();
    seats
}

/// Each way to seat so many together, in the first of the choices that has one.
fn ways_to_seat(is_sold: &[bool], count: usize, choices: &[&str]) -> Vec<Vec<usize>> {
    let rows: [(&str, Range<usize>); 2] = [("1:S", 0..5), ("1:B", 5..SEATS)];
    for choice in choices {
        let mut ways: Vec<Vec<usize>> = Vec::new();
        for (_, row) in rows.iter().filter(|(name, _)| name.starts_with(*choice)) {
            ways.extend(Vec::from_iter(row.clone()).windows(count).map(<[usize]>::to_vec));
        }
        ways.retain(|seats| seats.iter().all(|&seat| !is_sold[seat]));
        if !ways.is_empty() {
            return ways;
        }
    }
    Vec::new()
}

impl Model {
    async fn take(&mut self, step: Step, scene: &Scene, draw: &Draw, outsider: Actor) {
        match step {
            Step::Accept(place) if self.entrants[place].standing == Won => {
                draw.accept(self.entrants[place].customer).await;
                self.entrants[place].standing = Accepted;
            }
            Step::Cancel(place) if matches!(self.entrants[place].standing, Won | Accepted) => {
                let win = self.release(scene, place);
                scene.cancel(self.entrants[place].customer, &win, Which::All).await.unwrap();
            }
            Step::Lapse(place) if self.entrants[place].standing == Won => {
                let win = self.release(scene, place);
                let overdue = sqlx::query("update booking set pay_by = now() where id = $1").bind(win.id.0);
                overdue.execute(&scene.db).await.unwrap();
                expiry::expire_overdue(&scene.db).await.unwrap();
            }
            Step::SellAtTheDesk(seat) => self.sell(scene, seat, scene.sell("Ben", &[seat + 1]).await),
            Step::BookOnline(seat) => {
                let result = scene.book(outsider, &[seat + 1]).await;
                if self.has_ended {
                    self.sell(scene, seat, result);
                } else {
                    assert_eq!(refusal(result), Refusal::NotOnSale);
                }
            }
            Step::WorkerLooks => {
                draw.advance().await;
                self.go_down_the_order(scene, draw).await;
            }
            Step::Accept(_) | Step::Cancel(_) | Step::Lapse(_) => {}
        }
    }

    fn sell(&mut self, scene: &Scene, seat: usize, result: base::Result<Booking>) {
        if self.is_sold[seat] {
            assert_eq!(taken(result), [scene.seat(seat + 1)]);
        } else {
            assert_eq!(seats_of(scene, &result.unwrap()), [seat]);
        }
        self.is_sold[seat] = true;
    }

    fn release(&mut self, scene: &Scene, place: usize) -> Booking {
        let win = self.entrants[place].win.take().unwrap();
        self.entrants[place].standing = Released;
        for seat in seats_of(scene, &win) {
            self.is_sold[seat] = false;
        }
        win
    }

    async fn go_down_the_order(&mut self, scene: &Scene, draw: &Draw) {
        for entrant in self.entrants.iter_mut().filter(|entrant| entrant.standing == Waiting) {
            let ways = ways_to_seat(&self.is_sold, entrant.count, entrant.choices);
            if ways.is_empty() {
                continue;
            }
            let win = draw.win(entrant.customer).await.expect("an entry that fits wins");
            let seats = seats_of(scene, &win);
            assert!(ways.contains(&seats), "{seats:?} is not among {ways:?}");
            for seat in seats {
                self.is_sold[seat] = true;
            }
            (entrant.standing, entrant.win) = (Won, Some(win));
        }
        self.has_ended |= self.entrants.iter().all(|entrant| entrant.standing != Won);
        if self.has_ended {
            for entrant in self.entrants.iter_mut().filter(|entrant| entrant.standing == Waiting) {
                entrant.standing = Lost;
            }
        }
    }
}

async fn play(scene: &Scene, steps: Vec<Step>) {
    let scene = scene.another_performance().await;
    let draw = open(&scene, &[]).await.unwrap();
    let customers: [_; ENTRANTS] = scene.customers().await;
    let [outsider] = scene.customers().await;
    // Another list makes another order.
    let mut wishes = WISHES;
    wishes.rotate_left(steps.len() % ENTRANTS);
    for (customer, (count, choices)) in customers.into_iter().zip(wishes) {
        draw.enter(customer, count, choices).await.unwrap();
    }
    draw.run().await;

    let entrants = draw.results().await.0.into_iter().map(|number| {
        let (customer, (count, choices)) = (customers[number as usize - 1], wishes[number as usize - 1]);
        Entrant { customer, count, choices, standing: Waiting, win: None }
    });
    let mut model = Model { entrants: entrants.collect(), is_sold: [false; SEATS], has_ended: false };
    model.go_down_the_order(&scene, &draw).await;
    for step in steps {
        Box::pin(model.take(step, &scene, &draw, outsider)).await;
        assert_eq!(draw.results().await.1, Vec::from_iter(model.entrants.iter().map(|entrant| entrant.standing)));
        assert_eq!(scene.map().await, String::from_iter(model.is_sold.map(|is_sold| if is_sold { 'B' } else { '.' })));
    }
    let breaches = reports::check(&scene.db).await.unwrap();
    assert!(breaches.is_empty(), "{breaches:#?}");
}

#[sqlx::test(migrations = "../../migrations")]
async fn any_sequence_of_answers_to_a_lottery_ends_as_the_model_says(_: PgPoolOptions, options: PgConnectOptions) {
    explore(Scene::with_plan(options, &plan(HALL)).await, step, play).await;
}
