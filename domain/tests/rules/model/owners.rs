//! Sales, cancellations, allocations, settlements and a transfer, all at once. Whoever wins, each keeps what they
//! were told that they have, and no seat has two owners.

use std::collections::HashMap;

use base::{
    Error, Result,
    actor::Actor,
    error::Refusal,
    ids::{AllocationId, BookingId, SeatId},
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    allocations,
    allocations::{Allocation, Settling},
    box_office,
    orders::Which,
    reports,
    rescheduling::{Grounds, transfer},
    shop,
    stock::SeatStatus,
};

use crate::scene::{Scene, plan};

const SEATS: usize = 16;
const ROUNDS: usize = 5;
const AT_ONCE: usize = 6;

/// A date is 0 for the one that is transferred, and 1 for the one that it goes to.
#[derive(Debug)]
enum Step {
    Book(usize, Vec<usize>),
    Cancel(BookingId),
    Hand(usize, Vec<usize>),
    TakeBack(AllocationId, Vec<SeatId>),
    Settle(AllocationId, Vec<SeatId>),
    Transfer,
}

enum Answer {
    Booked(BookingId, usize),
    Cancelled(BookingId),
    Handed(AllocationId, Vec<SeatId>),
    TookBack(AllocationId, usize),
    Settled(Allocation),
    Transferred,
}

struct Game {
    dates: [Scene; 2],
    customer: Actor,
    /// The customer's, each with how many seats it should have.
    sales: Vec<(BookingId, usize)>,
    settlements: Vec<(BookingId, usize)>,
    handed: Vec<Handed>,
}

struct Handed {
    id: AllocationId,
    seats: Vec<SeatId>,
    /// How many the seller should still have, or have sold.
    kept: usize,
    is_settled: bool,
}

impl Game {
    fn draw(&self, random: &mut StdRng) -> Step {
        let (date, first) = (random.random_range(0..2), random.random_range(1..SEATS - 1));
        let seats = Vec::from_iter(first..first + random.random_range(1..=3));
        let returns = self.handed.choose(random).map(|handed| {
            (handed.id, Vec::from_iter(handed.seats.iter().copied().filter(|_| random.random_bool(0.5))))
        });
        match (random.random_range(0..10), self.sales.choose(random), returns) {
            (0 | 1, Some(&(booking, _)), _) => Step::Cancel(booking),
            (2, _, Some((id, returned))) => Step::TakeBack(id, returned),
            (3 | 4, _, Some((id, returned))) => Step::Settle(id, returned),
            (5 | 6, ..) => Step::Hand(date, seats),
            _ => Step::Book(date, seats),
        }
    }

    async fn ask(&self, step: &Step) -> Result<Answer> {
        let [from @ Scene { db, operator, .. }, to] = &self.dates;
        Ok(match step {
            Step::Book(date, seats) => {
                Answer::Booked(self.dates[*date].book(self.customer, seats).await?.id, seats.len())
            }
            Step::Cancel(id) => Answer::Cancelled(shop::cancel(db, self.customer, *id, Which::All).await?.booking.id),
            Step::Hand(date, seats) => Answer::Handed(self.dates[*date].hand(seats, "8.8").await?, from.seats(seats)),
            Step::TakeBack(id, seats) => {
                Answer::TookBack(*id, allocations::take_back(db, *operator, *id, seats).await?)
            }
            Step::Settle(id, returned) => {
                let settling = Settling { allocation: *id, returned, sold: None };
                Answer::Settled(allocations::settle(db, *operator, None, settling).await?.record)
            }
            Step::Transfer => {
                let grounds = Grounds::because("A typhoon.");
                transfer::start(db, *operator, from.performance.id, to.performance.id, grounds).await?;
                while !transfer::step(db).await?.is_empty() {}
                Answer::Transferred
            }
        })
    }

    async fn race(&mut self, steps: &[Step]) {
        let answers = self.dates[0].off_the_mark(steps.iter().map(|step| Box::pin(self.ask(step)))).await;
        // A settlement is the last word on its allocation.
        let mut answers = Vec::from_iter(steps.iter().zip(answers));
        answers.sort_by_key(|(step, _)| matches!(step, Step::Settle(..)));
        for (step, answer) in answers {
            match (step, answer) {
                (_, Ok(answer)) => self.note(answer),
                (Step::Book(..) | Step::Hand(..), Err(Error::SeatsTaken { .. } | Error::Refused(Refusal::NotOnSale, _)))
                | (Step::TakeBack(..) | Step::Settle(..), Err(Error::Refused(Refusal::AlreadySettled, _)))
                // It was moved meanwhile, and the customer is asked to try again.
                | (Step::Cancel(_), Err(Error::Unavailable(_))) => {}
                (step, Err(error)) => panic!("{step:?} among {steps:?}: {error:?}"),
            }
        }
    }

    fn note(&mut self, answer: Answer) {
        match answer {
            Answer::Booked(id, seats) => self.sales.push((id, seats)),
            Answer::Cancelled(id) => self.sales.iter_mut().find(|sale| sale.0 == id).unwrap().1 = 0,
            Answer::Handed(id, seats) => self.handed.push(Handed { id, kept: seats.len(), seats, is_settled: false }),
            Answer::TookBack(id, seats) => self.handed(id).kept -= seats,
            Answer::Settled(Allocation { id, seats, booking, .. }) => {
                let (handed, sold) = (self.handed(id), seats as usize);
                assert!(!handed.is_settled && sold <= handed.kept, "{id} sold seats that it did not have");
                (handed.kept, handed.is_settled) = (sold, true);
                assert_eq!(booking.is_some(), sold > 0);
                self.settlements.extend(booking.map(|booking| (booking, sold)));
            }
            Answer::Transferred => {}
        }
    }

    fn handed(&mut self, id: AllocationId) -> &mut Handed {
        self.handed.iter_mut().find(|handed| handed.id == id).unwrap()
    }

    async fn verify(&self) {
        let (Scene { db, operator, .. }, mut owned) = (&self.dates[0], HashMap::new());
        let mut claim =
            |date, seat, status| assert_eq!(owned.insert((date, seat), status), None, "seat {seat} of {date}");
        for &(id, seats) in self.sales.iter().chain(&self.settlements) {
            let booking = box_office::booking(db, *operator, id).await.unwrap();
            assert_eq!(booking.live_tickets().count(), seats, "{booking:?}");
            booking.live_tickets().for_each(|ticket| claim(booking.performance.id, ticket.seat_id, SeatStatus::Booked));
        }
        for handed in &self.handed {
            let handover = allocations::get(db, *operator, handed.id).await.unwrap();
            let is_settled = handed.is_settled || handed.kept == 0;
            assert_eq!((handover.kept().count(), handover.allocation.is_settled), (handed.kept, is_settled));
            for seat in handover.kept().filter(|_| !is_settled) {
                claim(handover.performance.id, seat.id, SeatStatus::Allocated);
            }
        }
        for date in &self.dates {
            let status = |&seat: &SeatId| owned.get(&(date.performance.id, seat)).copied().unwrap_or(SeatStatus::Free);
            assert_eq!(date.statuses().await, Vec::from_iter(date.layout.ids().iter().map(status)));
        }
        let breaches = reports::check(db).await.unwrap();
        assert!(breaches.is_empty(), "{breaches:#?}");
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn no_seat_has_two_owners_when_allocations_and_a_transfer_race_with_sales(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::with_plan(options, &plan(&"S".repeat(SEATS))).await;
    let [customer] = scene.customers().await;
    for seed in 0..6 {
        println!("seed {seed}");
        let (mut random, from) = (StdRng::seed_from_u64(seed), scene.another_performance().await);
        let to = from.another_date().await;
        let mut game =
            Game { dates: [from, to], customer, sales: Vec::new(), settlements: Vec::new(), handed: Vec::new() };
        game.race(&[Step::Hand(0, vec![1, 2, 3]), Step::Hand(0, vec![15, 16]), Step::Book(0, vec![7, 8])]).await;

        let transfer_round = random.random_range(0..ROUNDS - 1);
        for round in 0..ROUNDS {
            let mut steps = Vec::from_iter((0..AT_ONCE).map(|_| game.draw(&mut random)));
            if round == transfer_round {
                steps[0] = Step::Transfer;
            }
            game.race(&steps).await;
            game.verify().await;
        }
    }
    scene.finish().await;
}
