//! Random sequences of requests, answered by the database and by a few lines of Rust alike.

mod owners;
mod places;
mod wins;

use base::{Error, Result, actor::Actor, error::Refusal};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, subsequence},
    test_runner::{Config, RngSeed, TestRunner},
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    orders,
    orders::{Booking, Order, Which},
    reports,
    stock::SeatStatus,
};

use crate::scene::Scene;

const CUSTOMERS: usize = 3;
const LIMIT: usize = 3;

#[derive(Clone, Debug)]
enum Step {
    Hold(usize, Vec<usize>),
    Release(usize),
    HoldsRunOut,
    Book(usize, Vec<usize>),
    Replay(Index),
    /// A sale, and one of its tickets or all.
    Cancel(Index, Option<Index>),
}

fn step() -> impl Strategy<Value = Step> {
    let wish = || (0..CUSTOMERS, subsequence((1..=8).collect::<Vec<_>>(), 1..=3));
    prop_oneof![
        3 => wish().prop_map(|(who, seats)| Step::Hold(who, seats)),
        1 => (0..CUSTOMERS).prop_map(Step::Release),
        1 => Just(Step::HoldsRunOut),
        4 => wish().prop_map(|(who, seats)| Step::Book(who, seats)),
        1 => any::<Index>().prop_map(Step::Replay),
        3 => any::<(Index, Option<Index>)>().prop_map(|(sale, one)| Step::Cancel(sale, one)),
    ]
}

struct Sale {
    who: usize,
    order: Order,
    booking: Booking,
    seats: Vec<usize>,
    live: Vec<usize>,
}

#[derive(Default)]
struct Model {
    holds: [Vec<usize>; CUSTOMERS],
    sales: Vec<Sale>,
}

#[derive(Debug, PartialEq)]
enum Answer {
    Granted,
    OverLimit,
    Taken(Vec<usize>),
}

impl Model {
    fn is_sold(&self, seat: usize) -> bool {
        self.sales.iter().any(|sale| sale.live.contains(&seat))
    }

    fn holder(&self, seat: usize) -> Option<usize> {
        self.holds.iter().position(|held| held.contains(&seat))
    }

    /// `besides` is how many other seats the customer goes on holding.
    fn answer(&self, who: usize, seats: &[usize], besides: usize) -> Answer {
        let own = self.sales.iter().filter(|sale| sale.who == who);
        if own.flat_map(|sale| &sale.live).count() + seats.len() + besides > LIMIT {
            return Answer::OverLimit;
        }
        let is_lost = |&seat: &usize| self.is_sold(seat) || self.holder(seat).is_some_and(|by| by != who);
        let lost: Vec<_> = seats.iter().copied().filter(is_lost).collect();
        if lost.is_empty() { Answer::Granted } else { Answer::Taken(lost) }
    }

    fn status(&self, seat: usize, customers: &[Actor]) -> SeatStatus {
        match self.holder(seat) {
            _ if self.is_sold(seat) => SeatStatus::Booked,
            Some(who) => SeatStatus::Held { by: customers[who].id },
            None => SeatStatus::Free,
        }
    }

    async fn take(&mut self, step: Step, scene: &Scene, customers: &[Actor]) {
        match step {
            Step::Hold(who, seats) => {
                let result = scene.hold(customers[who], &seats).await;
                assert_eq!(answer(scene, &result), self.answer(who, &seats, 0));
                if result.is_ok() {
                    self.holds[who] = seats;
                }
            }
            Step::Release(who) => {
                ticketing::shop::release(&scene.db, customers[who], scene.performance.id).await.unwrap();
                self.holds[who].clear();
            }
            Step::HoldsRunOut => {
                // Long enough to end each spell of holding too.
                scene.pass_minutes(21).await;
                self.holds = Default::default();
            }
            Step::Book(who, seats) => {
                let order = scene.order(&seats);
                let result = orders::book(&scene.db, customers[who], &order).await;
                let mut still_held = self.holds[who].clone();
                still_held.retain(|seat| !seats.contains(seat));
                assert_eq!(answer(scene, &result), self.answer(who, &seats, still_held.len()));
                if let Ok(orders::Receipt { booking, .. }) = result {
                    self.holds[who] = still_held;
                    self.sales.push(Sale { who, order, booking, live: seats.clone(), seats });
                }
            }
            Step::Replay(_) | Step::Cancel(..) if self.sales.is_empty() => {}
            Step::Replay(sale) => {
                let sale = sale.get(&self.sales);
                let again = orders::book(&scene.db, customers[sale.who], &sale.order).await.unwrap();
                assert_eq!((again.replayed, again.booking.id), (true, sale.booking.id));
                let live: Vec<_> = again.booking.live_tickets().map(|ticket| ticket.seat_id).collect();
                assert_eq!(live, scene.seats(&sale.live));
            }
            Step::Cancel(sale, one) => {
                let sale = sale.get_mut(&mut self.sales);
                let one = one.map(|one| one.index(sale.seats.len()));
                let which = one.map_or(Which::All, |one| Which::One(sale.booking.tickets[one].id));
                scene.cancel(customers[sale.who], &sale.booking, which).await.unwrap();
                sale.live.retain(|&seat| one.is_some_and(|one| sale.seats[one] != seat));
            }
        }
    }
}

fn answer<T>(scene: &Scene, result: &Result<T>) -> Answer {
    match result {
        Ok(_) => Answer::Granted,
        Err(Error::Refused(Refusal::LimitExceeded, _)) => Answer::OverLimit,
        Err(Error::SeatsTaken { seats, .. }) => {
            Answer::Taken(seats.iter().map(|&id| scene.layout.position(id).unwrap() + 1).collect())
        }
        Err(other) => panic!("{other:?}"),
    }
}

async fn play(scene: &Scene, steps: Vec<Step>) {
    let scene = scene.another_performance().await.with_limit(LIMIT as i32).await;
    let customers: [_; CUSTOMERS] = scene.customers().await;
    let mut model = Model::default();
    for step in steps {
        model.take(step, &scene, &customers).await;
        let expected: Vec<_> = (1..=8).map(|seat| model.status(seat, &customers)).collect();
        assert_eq!(scene.statuses().await, expected);
    }
    let breaches = reports::check(&scene.db).await.unwrap();
    assert!(breaches.is_empty(), "{breaches:#?}");
}

#[sqlx::test(migrations = "../../migrations")]
async fn any_sequence_of_requests_ends_as_the_model_says(_: PgPoolOptions, options: PgConnectOptions) {
    explore(Scene::new(options).await, step, play).await;
}

/// Plays random sequences of steps, each on a date of its own.
async fn explore<S: Strategy<Value: Send + 'static>>(
    scene: Scene,
    step: impl FnOnce() -> S + Send + 'static,
    play: impl AsyncFn(&Scene, Vec<S::Value>) + Send + 'static,
) {
    let config = Config {
        cases: 24,
        max_shrink_iters: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };

    // proptest is not async, so it runs on a thread of its own while this one drives the sockets.
    let (runtime, stage) = (tokio::runtime::Handle::current(), scene.clone());
    let run = tokio::task::spawn_blocking(move || {
        TestRunner::new(config).run(&vec(step(), 1..40), |steps| {
            runtime.block_on(play(&stage, steps));
            Ok(())
        })
    });
    run.await.unwrap().unwrap();
    scene.finish().await;
}
